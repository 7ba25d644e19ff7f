
function titleBlock({job, run, events, lost}) {
  const facts = [
    [job.is_filtered ? 'Whole run' : 'Duration', duration(run.duration_ns)],
    job.hosts > 1 && ['Hosts', count(job.hosts)],
    job.ranks > 0 && ['Ranks', count(job.ranks)],
    job.processes > Math.max(job.ranks, 1) && ['Processes', count(job.processes)],
    ['Threads', count(job.threads)],
    ['Events', compact(events)],
    lost > 0 && ['Lost', compact(lost)],
  ];
  return element('div.title', {},
    element('div', {}, element('h1', {}, job.program),
      element('code', {title: `${job.command}\nRun ${run.key}, ${new Date(run.start_realtime_ns / 1e6)}`}, job.command)),
    element('dl.facts', {}, facts.map((fact) =>
      fact && element('div', {}, element('dt', {}, fact[0]), element('dd', {}, fact[1])))));
}

function findingItem({kind, percent, text, is_loss: isLoss}) {
  const color = cssColor(!isLoss ? 'accent' : percent >= 15 ? 'poor' : percent >= 5 ? 'fair' : 'muted');
  const words = kind.replaceAll('_', ' ').replace('openmp', 'OpenMP').replace('mpi', 'MPI').replace('cpu', 'CPU');
  return element('li', {},
    element('div', {}, element('b', {style: `color:${color}`}, percentage(percent)), meter([[percent, color]])),
    element('div', {}, element('h3', {}, words[0].toUpperCase() + words.slice(1)), element('p', {}, text)));
}

function findingsSection({findings, notes, job}) {
  const mostShown = 5;
  const remarks = job.is_filtered ? ['Filters chose this part of the run.', ...notes] : notes;
  return section('Findings', findings.length > 0 && 'losses first, by cost', null,
    findings.length > 0 ? element('ol.findings', {}, findings.slice(0, mostShown).map(findingItem))
      : element('p.muted', {}, 'No wait or imbalance costs as much as 1% of the time.'),
    element('ul.notes', {}, remarks.map((note) => element('li', {}, note))));
}

function popMetrics(title, metrics) {
  const line = (tag, name, percent, meaning) => [
    element(tag, {title: meaning}, name),
    meter([[percent, cssColor(percent >= 80 ? 'good' : percent >= 60 ? 'fair' : 'poor')]]),
    element('b', {}, percentage(percent)),
  ];
  return metrics && [element('h3', {}, title), element('div.metrics', {},
    line('span', 'Parallel efficiency', metrics.parallel_percent, 'The product of the two below'),
    line('span.part', 'Load balance', metrics.load_balance_percent, 'The mean useful time over the longest'),
    line('span.part', 'Communication', metrics.communication_percent, 'The longest useful time over the run time'))];
}

// A column for each row of the timeline, so that imbalance shows at a glance.
function balanceFigure({rows, begin, end, hasOneOwner}) {
  const totals = rows.map((row) => addShares(noShares(1), row.activity, begin, end).map(([share]) => share));
  const tallest = largest(totals.map(sum)) || 1;
  const drawing = new Drawing('canvas', 'How each thread spent its time', () => 124, (pen, width, height) => {
    const pitch = width / rows.length;
    const gap = pitch > 24 ? 6 : pitch > 6 ? 1 : 0;
    const edge = (place) => Math.round(place * (width + gap) / rows.length);
    let labelled = 0;
    rows.forEach((row, place) => {
      let y = height - 18;
      totals[place].forEach((share, activity) => {
        const length = (height - 18) * share / tallest;
        pen.fillStyle = theme[activities[activity].color];
        pen.fillRect(edge(place), y -= length, edge(place + 1) - edge(place) - gap, length);
      });
      const label = hasOneOwner ? row.name : row.owner;
      const isNew = hasOneOwner || row.owner !== rows[place - 1]?.owner;
      if (!isNew || edge(place) < labelled || edge(place) > width - 40) return;
      pen.fillStyle = theme.muted;
      const room = Math.min(Math.max(pitch - 12, 80), width - edge(place));
      labelled = edge(place) + writeFitted(pen, label, edge(place), height - 7, room) + 8;
    });
  });
  addTooltip(drawing.canvas, (x) => {
    const place = clamp(Math.floor(x / drawing.width * rows.length), 0, rows.length - 1);
    return [`${rows[place].owner}, ${rows[place].name}`, ...describeShares(totals[place])];
  });
  return element('figure.balance', {}, drawing.canvas);
}

function efficiencySection({time, efficiency}, timeline) {
  return section('Efficiency', `${duration(totalTime(time))} over the threads at work`, null,
    timeline.rows.length > 1 ? balanceFigure(timeline) : timeMeter(time, totalTime(time), 'div.meter.tall'),
    legendOf(time, true),
    popMetrics('MPI', efficiency.mpi), popMetrics('OpenMP', efficiency.openmp));
}
