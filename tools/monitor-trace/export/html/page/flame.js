
// Callers above their callees, each as wide as its CPU time. A click spreads one over the width.
function flameSection({nodes: flat, texts, samples}) {
  const rowHeight = 18;
  const tallest = 26 * rowHeight;
  const nodes = [];
  const levels = [];
  for (const [parentPlace, name, place, total, self] of flat) {
    const parent = nodes[parentPlace];
    const node = {
      name: parent ? texts[name] : 'All samples', place: texts[place], total, self, used: 0,
      depth: parent ? parent.depth + 1 : 0, start: parent ? parent.start + parent.used : 0,
    };
    if (parent) parent.used += total;
    nodes.push(node);
    (levels[node.depth] ??= []).push(node);
  }
  let focus = nodes[0];
  let wanted = '';
  const edgesOf = (node, width) =>
    [node.start, node.start + node.total].map((ns) => clamp((ns - focus.start) / focus.total, 0, 1) * width);
  const shownLevels = (width) => {
    const isVisible = (node) => node.total / focus.total * width >= 2 &&
      node.start < focus.start + focus.total && node.start + node.total > focus.start;
    return levels.map((level) => level.filter(isVisible)).filter((level) => level.length);
  };

  const content = element('div');
  const scroller = element('div.rows', {style: `border:0;max-height:${tallest}px`, onscroll: () => drawing.draw()}, content);
  const drawing = new Drawing('canvas', 'CPU time by call path',
    (width) => Math.min(shownLevels(width).length * rowHeight, tallest),
    (pen, width, height) => {
      const shown = shownLevels(width);
      content.style.height = `${shown.length * rowHeight}px`;
      shown.forEach((level, depth) => {
        const top = depth * rowHeight - scroller.scrollTop;
        if (top < -rowHeight || top > height) return;
        for (const node of level) {
          const [left, right] = edgesOf(node, width);
          const isRemark = node.depth === 0 || node.name.startsWith('[');
          pen.globalAlpha = node.depth < focus.depth || !node.name.toLowerCase().includes(wanted) ? 0.3 : 1;
          pen.fillStyle = isRemark ? theme.other : regionColor(node.name, 'sample');
          pen.fillRect(left, top, Math.max(right - left - 1, 0.5), rowHeight - 1);
          pen.fillStyle = pen.globalAlpha < 1 ? theme.text : theme.ink;
          pen.globalAlpha = 1;
          if (right - left > 28) writeFitted(pen, node.name, left + 5, top + rowHeight / 2, right - left - 10);
        }
      });
    });
  content.append(drawing.canvas);
  drawing.canvas.style.cursor = 'pointer';

  const nodeAt = (x, y) => levels[Math.floor((y + scroller.scrollTop) / rowHeight)]?.find((node) => {
    const [left, right] = edgesOf(node, drawing.width);
    return left <= x && x < right;
  });
  const cost = (ns) => `${duration(ns)} (${percentage(shareOf(ns, nodes[0].total))})`;
  addTooltip(drawing.canvas, (x, y) => {
    const node = nodeAt(x, y);
    return node && [node.name, node.place, `Total ${cost(node.total)}`, `Self ${cost(node.self)}`];
  });
  drawing.canvas.addEventListener('click', (event) => {
    focus = nodeAt(...placeIn(drawing.canvas, event)) ?? focus;
    drawing.draw();
  });
  const search = element('input', {
    type: 'search', placeholder: 'Highlight', 'aria-label': 'Highlight functions',
    oninput: () => { wanted = search.value.trim().toLowerCase(); drawing.draw(); },
  });
  return section('Call paths', `${duration(nodes[0].total)} of CPU time in ${counted(samples, 'sample')}`, search,
    scroller, element('p.hint', {}, 'Callers are above. Click a function to widen it, and the top bar to go back.'));
}
