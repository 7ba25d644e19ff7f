
// All curves have one scale, so that their slopes compare.
function paintCurve(pen, points, scale, width, height) {
  const [left, right, top, bottom] = [40, width - 16, 10, height - 22];
  const x = (speedup) => left + (right - left) * speedup / scale.speedup;
  const y = (gain) => bottom - (bottom - top) * (clamp(gain, scale.low, scale.high) - scale.low) / (scale.high - scale.low);
  pen.textAlign = 'right';
  for (let gain = scale.low; gain <= scale.high; gain += scale.step) {
    pen.fillStyle = gain === 0 ? theme.muted : theme.line;
    pen.fillRect(left, Math.round(y(gain)), right - left, 1);
    pen.fillStyle = theme.muted;
    pen.fillText(`${gain}%`, left - 6, y(gain));
  }
  pen.textAlign = 'center';
  for (let speedup = 0; speedup <= scale.speedup; speedup += roundStep(scale.speedup / 5)) {
    pen.fillText(`${speedup}%`, x(speedup), bottom + 13);
  }
  const trace = (some, key) => {
    for (const point of some) pen.lineTo(x(point.speedup_percent), y(point.has_interval ? point[key] : point.predicted_percent));
  };
  pen.fillStyle = pen.strokeStyle = theme.accent;
  pen.globalAlpha = 0.16;
  pen.beginPath();
  trace(points, 'low_percent');
  trace([...points].reverse(), 'high_percent');
  pen.fill();
  pen.globalAlpha = 1;
  pen.lineWidth = 1.8;
  pen.beginPath();
  trace(points, 'predicted_percent');
  pen.stroke();
  for (const point of points) {
    pen.beginPath();
    pen.arc(x(point.speedup_percent), y(point.predicted_percent), 2.4, 0, 2 * Math.PI);
    pen.fillStyle = point.has_interval ? theme.accent : theme.card;
    pen.fill();
    pen.stroke();
  }
}

function curveFigure(points, scale) {
  const {location, point: progressPoint, point_kind: goal} = points[0];
  points.sort((a, b) => a.speedup_percent - b.speedup_percent);
  const drawing = new Drawing('canvas', `The predicted effect of speeding up ${location}`, () => 170,
    (pen, width, height) => paintCurve(pen, points, scale, width, height));
  addTooltip(drawing.canvas, (x) => {
    const distance = (point) => Math.abs(point.speedup_percent - (x - 40) / (drawing.width - 56) * scale.speedup);
    const near = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    return [`${near.speedup_percent}% faster here gains ${percentage(near.predicted_percent)}`,
      near.has_interval ? `Between ${percentage(near.low_percent)} and ${percentage(near.high_percent)}`
        : near.speedup_percent > 0 && 'Too few experiments for a confidence interval'];
  });
  return element('figure', {}, element('h3', {title: location}, location),
    element('p.hint', {}, goal === 'throughput' || goal === 'latency' ? `The ${goal} of ${progressPoint}` : 'The whole run'), drawing.canvas);
}

// The predictions come ranked.
function causalSection({items}) {
  const mostShown = 24;
  const curves = new Map();
  for (const item of items) {
    const key = JSON.stringify([item.location, item.kind, item.point, item.point_kind]);
    curves.set(key, [...curves.get(key) ?? [], item]);
  }
  const shown = [...curves.values()].slice(0, mostShown);
  const gains = shown.flat().map((item) => item.predicted_percent);
  const [low, high] = [Math.min(0, ...gains), Math.max(5, ...gains)];
  const step = roundStep((high - low) / 5);
  const scale = {
    step, low: Math.floor(low / step) * step, high: Math.ceil(high / step) * step,
    speedup: Math.max(10, ...items.map((item) => item.speedup_percent)),
  };
  return section('Speedups', 'what the program would gain (up) if this code were faster (across)', null,
    element('div.curves', {}, shown.map((points) => curveFigure(points, scale))),
    element('p.hint', {}, 'A steep curve is worth optimising; a flat one is not. The band is the 95% confidence interval, which a hollow point lacks.',
      curves.size > mostShown && ` These are the first ${mostShown} of the report's ranking.`));
}
