// The page is made only through `element`, which never reads a text as markup.

function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split('.');
  const node = document.createElement(name);
  if (classes.length) node.className = classes.join(' ');
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith('on')) node.addEventListener(key.slice(2), value);
    else node.setAttribute(key, value);
  }
  node.append(...children.flat(2).filter((child) => child || child === ''));
  return node;
}

function section(title, remark, controls, ...content) {
  const id = title.toLowerCase().replaceAll(' ', '-');
  const remarkNode = element('span.remark', {}, remark);
  return element('section', {id},
    element('header', {}, element('h2', {}, title), remarkNode, controls), content);
}

const button = (label, title, onclick) =>
  element('button', {type: 'button', title, 'aria-label': title, onclick}, label);

const swatch = (color) => element('span.swatch', {style: `background:${color}`});

// `parts` are pairs of a percentage and a colour.
const meter = (parts, tag = 'div.meter') => element(tag, {}, parts.map(([percent, color]) =>
  percent > 0.05 && element('span', {style: `width:${percent}%;background:${color}`})));

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

// `describe` is given the pointer's place in the node, and returns lines or nothing.
function addTooltip(node, describe) {
  const tip = document.getElementById('tooltip');
  node.addEventListener('pointerleave', () => { tip.hidden = true; });
  node.addEventListener('pointermove', (event) => {
    const lines = event.buttons ? null : describe(...placeIn(node, event));
    tip.hidden = !lines;
    if (!lines) return;
    tip.replaceChildren(...lines.filter(Boolean).map((line) => element('div', {}, line)));
    const below = event.clientY + 18;
    const fitsBelow = below + tip.offsetHeight < innerHeight;
    tip.style.left = `${clamp(event.clientX + 12, 4, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${fitsBelow ? below : event.clientY - tip.offsetHeight - 10}px`;
  });
}

function placeIn(node, event) {
  const box = node.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

// A canvas that is sharp on any screen, and paints again when its width or the theme changes.
class Drawing {
  static all = [];

  constructor(tag, label, heightFor, paint) {
    this.canvas = element(tag, {role: 'img', 'aria-label': label});
    this.heightFor = heightFor;
    this.paint = paint;
    Drawing.all.push(this);
  }

  get width() { return this.canvas.clientWidth; }

  draw() {
    const {canvas, width} = this;
    const height = this.heightFor(width);
    canvas.style.height = `${height}px`;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = canvasFont();
    pen.textBaseline = 'middle';
    pen.textRendering = 'optimizeSpeed';  // no ligatures
    this.paint(pen, width, height);
  }
}

const canvasFont = (weight = 400) => `${weight} 11.5px ${theme.font}`;

// Writes as much of a text as fits, and returns the width of that.
function writeFitted(pen, text, x, y, room) {
  let width = pen.measureText(text).width;
  for (let length = text.length; width > room;) {
    length = Math.min(length - 1, Math.floor(length * room / width));
    if (length < 2) return 0;
    text = `${text.slice(0, length)}…`;
    width = pen.measureText(text).width;
  }
  pen.fillText(text, x, y);
  return width;
}
