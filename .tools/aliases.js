// The build puts these in place of `Math.min` and the like, so that the minifier can shorten them.
const { abs, ceil, floor, hypot, max, min, round } = Math;
const { assign, entries, fromEntries, keys, values } = Object;

export {
  abs as 'Math.abs',
  assign as 'Object.assign',
  ceil as 'Math.ceil',
  entries as 'Object.entries',
  floor as 'Math.floor',
  fromEntries as 'Object.fromEntries',
  hypot as 'Math.hypot',
  keys as 'Object.keys',
  max as 'Math.max',
  min as 'Math.min',
  round as 'Math.round',
  values as 'Object.values',
};
