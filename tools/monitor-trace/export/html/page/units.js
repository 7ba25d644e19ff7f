
function scaled(value, units) {
  let unit = 0;
  for (; Math.abs(value) >= 999.5 && unit + 1 < units.length; ++unit) value /= 1000;
  return (unit === 0 ? String(Math.round(value)) : value >= 999.5 ? count(value) : value.toPrecision(3)) + units[unit];
}

const count = (value) => Math.round(value).toLocaleString('en-US');
const compact = (value) => (value < 1e6 ? count(value) : scaled(value, ['', 'k', 'M', 'G', 'T']));
const duration = (ns) => scaled(ns, [' ns', ' µs', ' ms', ' s']);
const bytes = (value) => scaled(value, [' B', ' kB', ' MB', ' GB', ' TB']);
const percentage = (percent) => `${percent.toFixed(1)}%`;
const shareOf = (part, whole) => (whole > 0 ? 100 * part / whole : 0);
const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

// A moment of the run, with enough digits to tell it from one that is `step` away.
function moment(ns, step, latest = ns) {
  const unit = clamp(Math.floor(Math.log10(Math.max(latest, 1)) / 3), 0, 3);
  const digits = clamp(3 * unit - Math.floor(Math.log10(step)), 0, 3 * unit);
  return (ns / 1000 ** unit).toFixed(digits) + [' ns', ' µs', ' ms', ' s'][unit];
}

// 1, 2 or 5 times a power of ten, and at least `least`.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= least);
}
