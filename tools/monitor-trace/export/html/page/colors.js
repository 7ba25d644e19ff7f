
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

function activityColorOf(kind) {
  if (kind.startsWith('mpi')) return 'mpi';
  if (kind.startsWith('openmp') && kind !== 'openmp_work') return 'openmp';
  return {lock_wait: 'lock', other_wait: 'other'}[kind];
}

// Waits have their activity's colour. The program's own code has cool ones, the same for a name
// wherever it shows.
function regionColor(name, kind, lookUp = (key) => theme[key]) {
  const activity = activityColorOf(kind);
  if (activity) return lookUp(activity);
  let hash = 7;
  for (let i = 0; i < name.length; ++i) hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1) >>> 3;
  return `hsl(${150 + hash % 80} ${48 + (hash >> 8) % 24}% ${lookUp('slice-lightness')})`;
}

const totalTime = (time) => sum(activities.map(({key}) => time[key]));

const timeMeter = (time, whole = totalTime(time), tag = 'div.meter') =>
  meter(activities.map(({key, color}) => [shareOf(time[key], whole), cssColor(color)]), tag);

const legendOf = (time, withShares) => element('ul.legend', {}, activities.map(({key, name, color}) =>
  time[key] > 0 && element('li', {}, swatch(cssColor(color)), name,
    withShares && [' ', element('b', {}, percentage(shareOf(time[key], totalTime(time))))])));
