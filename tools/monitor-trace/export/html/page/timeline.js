
function describeSlice(slice) {
  const length = slice.end - slice.begin;
  return [
    sliceTitle(slice),
    `${duration(length * (slice.count > 1 ? slice.busy : 1))} from ${moment(slice.begin, Math.max(length / 10, 1))}`,
    slice.kind === 'sample' && counted(slice.count, 'sample'),
    slice.count > 1 && slice.kind !== 'sample' && 'Merged, being too short to keep one by one',
  ];
}

function describeActivity(row, time, slack) {
  const i = row.activity.at(time, 0);
  if (i < 0) return null;
  const [begin, end] = [row.activity.begins[i], row.activity.ends[i]];
  const [from, to] = end - begin > slack ? [begin, end] : [time - slack, time + slack];
  const shares = addShares(noShares(1), row.activity, from, to);
  return [`${row.owner}, ${row.name}`, `${duration(to - from)} from ${moment(from, Math.max(slack, 1))}`,
    ...describeShares(shares.map(([share]) => share))];
}

function timelineLimits({grain_ns: grain, rows_per_band: band, messages, message_count: sent, helpers}) {
  const limits = [
    band > 1 && `Each line is the mean of ${count(band)} rows; export with --rank or --pid to see their calls.`,
    grain > 0 && `What is shorter than ${duration(grain)} may be merged; export with --from and --to for finer detail.`,
    sent > messages.length / 4 && `Arrows show the ${count(messages.length / 4)} of ${count(sent)} messages that were awaited longest.`,
    helpers > 0 && `Not drawn: ${counted(helpers, 'helper thread')} that only slept.`,
  ].filter(Boolean);
  return limits.length > 0 && element('p.hint', {}, limits.join(' '));
}

function timelineLegend({rows, begin, end}) {
  const shares = rows.reduce((all, row) => addShares(all, row.activity, begin, end), noShares(1));
  return legendOf(Object.fromEntries(activities.map(({key}, activity) => [key, shares[activity][0]])));
}

function timelineSection(model, data) {
  const inView = element('span');
  const content = element('div');
  const scroller = element('div.rows', {onscroll: () => camera.requestFrame()}, content);
  const rows = new Drawing('canvas', 'What each thread did over time',
    () => Math.min(model.height, 559),
    (pen, width, height) => {
      content.style.height = `${model.height}px`;
      inView.textContent = `${duration(model.to - model.from)} in view`;
      paintRows(pen, model, scroller.scrollTop, width, height);
    });
  content.append(rows.canvas);
  const axisNow = () => new TimeAxis(model.from, model.to, rows.width);
  const wholeAxis = () => new TimeAxis(model.begin, model.end, rows.width);

  let allShares = noShares(0);
  const overview = new Drawing('canvas.overview', 'What all threads did over the whole run', () => 64,
    (pen, _, height) => {
      const {width} = wholeAxis();
      if (allShares[0].length !== width) {
        allShares = noShares(width);
        for (const row of model.rows) addShares(allShares, row.activity, model.begin, model.end);
      }
      paintOverview(pen, model, allShares, rows.width, height);
    });

  const draw = () => { rows.draw(); overview.draw(); };
  const camera = new Camera(model, draw);
  steerRows(rows.canvas, camera, axisNow);
  steerOverview(overview.canvas, camera, wholeAxis);

  const pointedAt = (x, y) => {
    const axis = axisNow();
    const row = model.rowAt(y + scroller.scrollTop);
    const isName = x < axis.left;
    const slice = row && !isName && model.sliceAt(row, y + scroller.scrollTop, axis.time(x), 2 * axis.perPixel);
    return {axis, row, isName, slice};
  };
  addTooltip(rows.canvas, (x, y) => {
    const {axis, row, isName, slice} = pointedAt(x, y);
    if (!row) return null;
    if (isName) return [row.owner, row.name];
    return slice ? describeSlice(slice) : describeActivity(row, axis.time(x), axis.perPixel);
  });
  rows.canvas.addEventListener('click', (event) => {
    const {row, isName} = pointedAt(...placeIn(rows.canvas, event));
    if (!row || !isName) return;
    row.isOpen = !row.isOpen;
    model.layOut();
    draw();
  });
  rows.canvas.addEventListener('dblclick', (event) => {
    const [x, y] = placeIn(rows.canvas, event);
    const {axis, isName, slice} = pointedAt(x, y);
    const margin = slice && (slice.end - slice.begin) / 8;
    if (slice) camera.glide(slice.begin - margin, slice.end + margin);
    else if (!isName) camera.zoom(0.25, (x - axis.left) / axis.width);
  });

  const toggle = (label, title, isOn, set) => {
    const node = button(label, title, () => {
      node.ariaPressed = isOn = !isOn;
      set(isOn);
      draw();
    });
    node.ariaPressed = isOn;
    return node;
  };
  const controls = element('div.buttons', {},
    model.rows.some((row) => row.lanes.length) &&
      toggle('Calls', 'Show the calls under each row', model.rows[0].isOpen, (isOn) => model.openAll(isOn)),
    data.messages.length > 0 &&
      toggle('Messages', 'Show messages when few are in view', true, (isOn) => { model.showsMessages = isOn; }),
    button('−', 'Zoom out', () => camera.zoom(2)),
    button('+', 'Zoom in', () => camera.zoom(0.5)),
    button('Fit', 'Show the whole run', () => camera.glide(model.begin, model.end)));
  return section('Timeline', inView, controls, overview.canvas, scroller,
    element('div.under', {}, timelineLegend(model),
      element('p.hint', {}, 'Drag to move. Ctrl and wheel, a double click, or W and S zoom. Click a name for its calls.')),
    timelineLimits(data));
}
