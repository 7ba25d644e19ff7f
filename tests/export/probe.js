// Added to a copy of the page. It uses the page as a reader would, and leaves what it saw as JSON in
// the element #probe.
'use strict';
{
  const seen = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const press = (selector, label) => all(selector).find((node) => node.textContent === label).click();
  const send = (canvas, Kind, type, x, y, more = {}) => {
    const box = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new Kind(type, {clientX: box.left + x, clientY: box.top + y, bubbles: true, ...more}));
  };
  const tipAt = (canvas, x, y) => {
    send(canvas, PointerEvent, 'pointermove', x, y);
    return document.getElementById('tooltip').hidden ? [] : texts('#tooltip > div');
  };
  const colorsOf = (canvas) =>
    new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;

  seen.title = document.title;
  seen.images = all('img').length;
  seen.sections = texts('h2');
  seen.findings = texts('#findings li p');
  seen.efficiency = texts('.metrics b');
  seen.blank_canvases = all('canvas').filter((canvas) => colorsOf(canvas) < 3).length;
  seen.nonsense = /NaN|undefined|Infinity|\[object/.test(document.querySelector('main').textContent);

  const regions = () => texts('#regions td:first-child');
  if (seen.sections.includes('Regions')) {
    seen.by_self = regions();
    press('#regions th button', 'Region');
    seen.by_name = regions();
  }

  const [timeline] = all('#timeline .rows canvas');
  const middle = (176 + timeline.clientWidth) / 2;
  const inView = () => texts('#timeline .remark')[0];
  seen.views = [inView()];
  seen.activity_tip = tipAt(timeline, middle, 12);
  seen.call_tip = tipAt(timeline, middle, 34);
  press('#timeline button', '+');
  seen.views.push(inView());
  send(timeline, WheelEvent, 'wheel', middle, 12, {ctrlKey: true, deltaY: -100 * Math.log(1.25)});
  seen.views.push(inView());
  send(timeline, MouseEvent, 'dblclick', middle, 34);
  seen.views.push(inView());
  press('#timeline button', 'Fit');
  seen.views.push(inView());

  seen.flame_tips = all('#call-paths canvas').map((canvas) => tipAt(canvas, 20, 8));
  seen.curves = texts('#speedups figure p');
  seen.curve_tips = all('#speedups canvas').map((canvas) => tipAt(canvas, canvas.clientWidth - 16, 40));
  seen.matrix_tips = all('canvas.matrix').map((canvas) => tipAt(canvas, 160, 40));

  const background = () => getComputedStyle(document.body).backgroundColor;
  const before = background();
  document.getElementById('theme').click();
  seen.theme_changes = background() !== before;

  const result = document.createElement('script');
  Object.assign(result, {id: 'probe', type: 'application/json', text: JSON.stringify(seen).replaceAll('<', '\\u003c')});
  document.body.append(result);
}
