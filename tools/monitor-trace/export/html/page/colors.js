
// In the order of the digits of the timeline's shares.
const activities = [
  {key: 'useful_ns', name: 'Useful work', color: 'useful'},
  {key: 'mpi_ns', name: 'MPI', color: 'mpi'},
  {key: 'openmp_wait_ns', name: 'OpenMP waiting', color: 'openmp'},
  {key: 'lock_wait_ns', name: 'Lock waiting', color: 'lock'},
  {key: 'other_wait_ns', name: 'Other waiting', color: 'other'},
  {key: 'paused_ns', name: 'Not recorded', color: 'paused'},
];

// The style sheet's values, for canvases.
const theme = {};

function applyTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  const style = getComputedStyle(document.body);
  const names = ['card', 'line', 'wash', 'text', 'muted', 'accent', 'ink', 'slice-lightness'];
  for (const name of [...names, ...activities.map((activity) => activity.color)]) {
    theme[name] = style.getPropertyValue(`--${name}`).trim();
  }
  theme.font = style.fontFamily;
}

const cssColor = (name) => `var(--${name})`;

// The first hue, the number of hues and the saturation: a wait is near its activity's colour, and
// the program's own code is cool.
function paletteOf(kind) {
  if (kind.startsWith('mpi')) return [24, 20, 88];
  if (kind.startsWith('openmp') && kind !== 'openmp_work') return [254, 22, 66];
  return {lock_wait: [350, 10, 80], other_wait: [220, 1, 14]}[kind] ?? [150, 76, 56];
}

// A name has the same colour wherever it shows.
function regionColor(name, kind, lightness = theme['slice-lightness']) {
  const [hue, hues, saturation] = paletteOf(kind);
  let hash = 7;
  for (let i = 0; i < name.length; ++i) hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1) >>> 3;
  return `hsl(${hue + hash % hues} ${saturation}% ${lightness})`;
}

const totalTime = (time) => sum(activities.map(({key}) => time[key]));

const timeMeter = (time, whole = totalTime(time), tag = 'div.meter') =>
  meter(activities.map(({key, color}) => [shareOf(time[key], whole), cssColor(color)]), tag);

const legendOf = (time, withShares) => element('ul.legend', {}, activities.map(({key, name, color}) =>
  time[key] > 0 && element('li', {}, swatch(cssColor(color)), name,
    withShares && [' ', element('b', {}, percentage(shareOf(time[key], totalTime(time))))])));

// Lines for a tooltip, from a number for each activity.
const describeShares = (shares) => activities.map(({name, color}, activity) => shares[activity] > 0 &&
  [swatch(cssColor(color)), `${name} ${Math.round(shareOf(shares[activity], sum(shares)))}%`]);
