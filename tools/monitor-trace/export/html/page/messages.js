
// Senders go down and receivers across.
function matrixFigure({ranks, ranks_per_cell: perCell, cells}) {
  const side = Math.ceil(ranks / perCell);
  const [left, top] = [40, 22];
  const most = largest(cells.map((cell) => cell[3]));
  const cellSize = (width) => Math.min((width - left) / side, 84);
  const drawing = new Drawing('canvas.matrix', 'Bytes sent between ranks',
    (width) => Math.ceil(top + side * cellSize(width)),
    (pen, width) => {
      const size = cellSize(width);
      const gap = size > 10 ? 2 : 0;
      const fillCell = (from, to) => pen.fillRect(left + to * size, top + from * size, size - gap, size - gap);
      pen.fillStyle = theme.wash;
      if (!gap) pen.fillRect(left, top, side * size, side * size);
      for (let i = 0; gap && i < side * side; ++i) fillCell(Math.floor(i / side), i % side);
      pen.textAlign = 'center';
      for (const [from, to, , sent] of cells) {
        const strength = Math.sqrt(sent / (most || 1));
        pen.fillStyle = theme.mpi;
        pen.globalAlpha = 0.15 + 0.85 * strength;
        fillCell(from, to);
        pen.globalAlpha = 1;
        pen.fillStyle = strength > 0.6 ? theme.ink : theme.text;
        if (size > 54) pen.fillText(bytes(sent), left + (to + 0.5) * size - 1, top + (from + 0.5) * size);
      }
      pen.fillStyle = theme.muted;
      for (let i = 0; i < side; i += 2 ** Math.max(Math.ceil(Math.log2(36 / size)), 0)) {
        pen.textAlign = 'center';
        pen.fillText(i * perCell, left + (i + 0.5) * size, top - 10);
        pen.textAlign = 'right';
        pen.fillText(i * perCell, left - 8, top + (i + 0.5) * size);
      }
    });
  const ranksOf = (i) => (perCell === 1 ? `rank ${i}` : `ranks ${i * perCell}–${Math.min((i + 1) * perCell, ranks) - 1}`);
  addTooltip(drawing.canvas, (x, y) => {
    const [from, to] = [y - top, x - left].map((offset) => Math.floor(offset / cellSize(drawing.width)));
    const cell = cells.find((some) => some[0] === from && some[1] === to);
    return cell && [`From ${ranksOf(from)} to ${ranksOf(to)}`, `${bytes(cell[3])} in ${counted(cell[2], 'message')}`];
  });
  return element('figure', {}, element('h3', {}, 'Bytes from each rank (down) to each rank (across)'), drawing.canvas);
}

function messagesSection({messages, delays}) {
  const table = new Table([
    textColumn('Rank', (item) => item.rank),
    numberColumn('Made others wait', 'caused_ns', duration),
    barColumn('', 'caused_ns', delays.items, () => cssColor('mpi')),
    numberColumn('As late sender', 'as_sender_ns', duration),
    numberColumn('At collectives', 'at_collectives_ns', duration),
    numberColumn('Waited', 'waited_ns', duration),
  ], delays, 'Made others wait');
  const waits = element('div', {}, element('h3', {}, 'Who waits for whom'), table.node);
  const remark = `${counted(messages.sent, 'message')} of ${bytes(messages.bytes_sent)} in all, ` +
    `and ${counted(messages.collectives, 'collective')}`;
  return section('Messages', remark, null,
    messages.matrix.cells.length ? element('div.columns.apart', {}, matrixFigure(messages.matrix), waits) : waits);
}
