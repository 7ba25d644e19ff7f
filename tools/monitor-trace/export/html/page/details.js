
const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);
const placeOf = ({file, line}) => (file ? `${baseName(file)}:${line}` : '');
const dimmed = (text) => element('span.muted', {}, text);

function regionsSection({regions}) {
  const {items} = regions;
  const colorOf = (region) => regionColor(region.name, region.kind, '66%');
  const table = new Table([
    textColumn('Region', (item) => item.name, (name, item) => [swatch(colorOf(item)), name]),
    items.some((item) => item.file) && textColumn('Source', placeOf, dimmed),
    numberColumn('Count', 'count', count),
    numberColumn('Total', 'total_ns', duration),
    {title: 'Mean', value: (item) => item.total_ns / (item.count || 1), show: duration},
    numberColumn('Self', 'self_ns', duration),
    {title: 'Share', value: (item) => item.share_percent ?? undefined, show: percentage},
    barColumn('', 'self_ns', items, colorOf),
    ...counterColumns(items),
    items.some((item) => item.unfinished) && numberColumn('Unfinished', 'unfinished', count),
  ], regions, 'Self');
  return section('Regions', 'summed over threads', table.searchBox('Filter regions'), table.node);
}

function threadsSection({threads}) {
  const {items} = threads;
  const longest = largest(items.map((item) => item.life_ns));
  const table = new Table([
    textColumn('Thread', (item) => `${item.process}, thread ${item.numbers}`),
    textColumn('Role', (item) => item.role, dimmed),
    numberColumn('Life', 'life_ns', duration),
    {title: '', isBar: true, value: (item) => item.time.useful_ns, show: (_, item) => timeMeter(item.time, longest)},
    ...activities.map(({key, name}) => items.some((item) => item.time[key] > 0) &&
      {title: name.replace(/ waiting| work/, ''), value: (item) => shareOf(item.time[key], item.life_ns), show: percentage}),
    ...counterColumns(items),
  ], threads, 'Thread');
  return section('Threads', null, table.searchBox('Filter threads'), table.node);
}

function waitsTable(title, list, color) {
  const siteText = (site) => `${site.function}${site.file && ` (${placeOf(site)})`}`;
  return list.count > 0 && new Table([
    textColumn(title, (item) => item.name),
    textColumn('Called from', (item) => item.sites.map(siteText).join(', '), dimmed),
    numberColumn('Waits', 'waits', count),
    numberColumn('Longest', 'max_wait_ns', duration),
    numberColumn('Waited', 'wait_ns', duration),
    barColumn('', 'wait_ns', list.items, () => cssColor(color)),
  ], list, 'Waited').node;
}

function locksSection({locks, waits}) {
  return section(locks.count ? 'Locks' : 'Waits', null, null, waitsTable('Lock', locks, 'lock'),
    locks.count > 0 && waits.count > 0 && element('h3', {}, 'Other waits'),
    waitsTable('Condition, barrier, semaphore or thread', waits, 'other'));
}

function valuesSection({values}) {
  const table = new Table([
    textColumn('Name', (item) => item.name),
    numberColumn('Count', 'count', count),
    numberColumn('Least', 'min', count),
    {title: 'Mean', value: (item) => item.sum / item.count, show: (mean) => mean.toLocaleString('en-US')},
    numberColumn('Greatest', 'max', count),
    numberColumn('Sum', 'sum', count),
  ], values, 'Name');
  return section('Values', null, table.searchBox('Filter values'), table.node);
}
