
// Where time lies on a canvas: to the right of the rows' names, and left of a scroll bar.
class TimeAxis {
  constructor(from, to, width) {
    this.left = width < 600 ? 96 : 176;
    this.width = Math.max(width - this.left, 1);
    this.from = from;
    this.to = to;
    this.perPixel = (to - from) / this.width;
  }

  x(time) { return this.left + (time - this.from) / this.perPixel; }
  time(x) { return this.from + (x - this.left) * this.perPixel; }

  get step() { return roundStep(Math.max(110 * this.perPixel, 1)); }

  get ticks() {
    const {step} = this;
    const first = Math.ceil(this.from / step);
    return Array.from({length: Math.floor(this.to / step) - first + 1}, (_, i) => (first + i) * step);
  }
}

// Stacks the activities' shares, each as one shape, from the bottom up.
function paintShares(pen, shares, left, top, height, whole = 1) {
  const columns = shares[0].length;
  const levels = [];
  shares.forEach((own, activity) => {
    levels.push(activity ? own.map((share, x) => share + levels[activity - 1][x]) : own);
  });
  for (let activity = shares.length - 1; activity >= 0; --activity) {
    if (!shares[activity].some(Boolean)) continue;
    let y = top + height;
    pen.beginPath();
    pen.moveTo(left, y);
    for (let x = 0; x <= columns; ++x) {
      const next = top + height - (x < columns ? Math.round(2 * height * Math.min(levels[activity][x] / whole, 1)) / 2 : 0);
      if (next === y) continue;
      pen.lineTo(left + x, y);
      pen.lineTo(left + x, y = next);
    }
    pen.fillStyle = theme[activities[activity].color];
    pen.fill();
  }
}

// The whole run, with the part out of view dimmed, above the ruler of the part in view.
function paintOverview(pen, model, shares, width, height) {
  const whole = new TimeAxis(model.begin, model.end, width);
  const chartHeight = height - 28;
  const peak = largest(shares[0].map((_, x) => sum(shares.map((own) => own[x]))));
  pen.fillStyle = theme.wash;
  pen.fillRect(whole.left, 0, whole.width, chartHeight);
  paintShares(pen, shares, whole.left, 0, chartHeight, peak || 1);
  const left = Math.min(whole.x(model.from), width - 3);
  const right = Math.max(whole.x(model.to), left + 3);
  if (right - left < whole.width - 0.5) {
    pen.globalAlpha = 0.62;
    pen.fillStyle = theme.card;
    pen.fillRect(whole.left, 0, left - whole.left, chartHeight);
    pen.fillRect(right, 0, width - right, chartHeight);
    pen.globalAlpha = 1;
    pen.strokeStyle = theme.text;
    pen.strokeRect(left + 0.5, 0.5, right - left - 1, chartHeight - 1);
  }
  pen.fillStyle = theme.muted;
  pen.fillText('All threads', 0, chartHeight / 2);
  const axis = new TimeAxis(model.from, model.to, width);
  for (const tick of axis.ticks) {
    const x = Math.round(axis.x(tick));
    const label = moment(tick, axis.step, axis.to);
    pen.fillStyle = theme.line;
    pen.fillRect(x, height - 18, 1, 18);
    pen.fillStyle = theme.muted;
    if (x + 5 + pen.measureText(label).width < width) pen.fillText(label, x + 5, height - 11);
  }
}

function paintLane(pen, model, axis, lane, top, colors) {
  const height = TimelineModel.laneHeight - 1;
  let painted = -Infinity;
  for (let i = lane.firstEndingFrom(axis.from); i < lane.length && lane.begins[i] <= axis.to; ++i) {
    const right = Math.min(axis.x(lane.ends[i]), axis.left + axis.width);
    if (right <= painted) continue;
    const left = Math.max(axis.x(lane.begins[i]), axis.left, painted);
    const width = Math.max(right - left, 0.5);
    const slice = model.slice(lane, i);
    pen.fillStyle = colors[lane.field(i, 0)] ??= regionColor(slice.name, slice.kind);
    pen.globalAlpha = slice.count > 1 ? 0.25 + 0.75 * slice.busy : 1;
    pen.fillRect(left, top, width > 5 ? width - 0.75 : width, height);
    pen.globalAlpha = 1;
    painted = left + width;
    if (width < 30) continue;
    pen.fillStyle = theme.ink;
    writeFitted(pen, sliceTitle(slice), left + 4, top + height / 2 + 0.5, width - 8);
  }
}

function sliceTitle({name, kind, count: calls, isMixed}) {
  if (calls === 1 || (kind === 'sample' && !isMixed)) return name;
  return isMixed ? `${counted(calls, kind === 'sample' ? 'sample' : 'call')}, such as ${name}` : `${name} × ${count(calls)}`;
}

function paintRowName(pen, model, row, above, room) {
  const y = row.top + model.stripHeight / 2 + 0.5;
  pen.fillStyle = theme.muted;
  if (row.lanes.length) {
    const corners = row.isOpen ? [[0, -2], [7, -2], [3.5, 2.5]] : [[1.5, -3.5], [1.5, 3.5], [6, 0]];
    pen.beginPath();
    for (const [dx, dy] of corners) pen.lineTo(dx, y + dy);
    pen.fill();
  }
  let x = 13;
  if (!model.hasOneOwner && row.owner !== above?.owner) {
    pen.font = canvasFont(600);
    pen.fillStyle = theme.text;
    x += writeFitted(pen, row.owner, x, y, room - x) + 6;
    pen.font = canvasFont();
    pen.fillStyle = theme.muted;
  } else if (model.hasOneOwner) {
    pen.fillStyle = theme.text;
  } else {
    x += 10;
  }
  writeFitted(pen, row.name, x, y, room - x);
}

// With more in view than can be told apart, none is drawn.
function paintMessages(pen, model, axis) {
  const {messages, rows} = model;
  const inView = [];
  for (let i = 0; i < messages.length; i += 4) {
    if (messages[i + 1] <= axis.to && messages[i + 3] >= axis.from) inView.push(messages.slice(i, i + 4));
  }
  if (inView.length > Math.max(axis.width / 8, 4 * rows.length)) return;
  pen.beginPath();
  pen.rect(axis.left, 0, axis.width, model.height);
  pen.clip();
  pen.strokeStyle = pen.fillStyle = theme.text;
  pen.globalAlpha = 0.6;
  pen.lineWidth = 0.8;
  for (const [sender, sent, receiver, received] of inView) {
    const [x0, x1] = [axis.x(sent), axis.x(received)];
    const [y0, y1] = [sender, receiver].map((row) => rows[row].top + model.stripHeight / 2);
    const angle = Math.atan2(y1 - y0, x1 - x0);
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.lineTo(x1, y1);
    pen.stroke();
    pen.beginPath();
    pen.moveTo(x1, y1);
    for (const turn of [-0.42, 0.42]) pen.lineTo(x1 - 6 * Math.cos(angle + turn), y1 - 6 * Math.sin(angle + turn));
    pen.fill();
  }
}

function paintRows(pen, model, scroll, width, height) {
  const axis = new TimeAxis(model.from, model.to, width);
  pen.fillStyle = theme.line;
  for (const tick of axis.ticks) pen.fillRect(Math.round(axis.x(tick)), 0, 1, height);
  pen.translate(0, -scroll);
  const colors = [];
  model.rows.forEach((row, place) => {
    if (row.bottom < scroll || row.top > scroll + height) return;
    paintRowName(pen, model, row, model.rows[place - 1], axis.left - 8);
    const shares = addShares(noShares(axis.width), row.activity, axis.from, axis.to);
    paintShares(pen, shares, axis.left, row.top, model.stripHeight);
    row.shownLanes.forEach((lane, depth) =>
      paintLane(pen, model, axis, lane, row.lanesTop + depth * TimelineModel.laneHeight, colors));
  });
  if (model.showsMessages) paintMessages(pen, model, axis);
}
