// The build puts these in place of `Math.min` and the like, so that the minifier can shorten them.
const { abs, ceil, floor, hypot, max, min, round } = Math;
const { assign, entries, fromEntries, keys, values } = Object;
const { isArray } = Array;
const { stringify } = JSON;

export {
  abs as 'Math.abs',
  assign as 'Object.assign',
  ceil as 'Math.ceil',
  entries as 'Object.entries',
  floor as 'Math.floor',
  fromEntries as 'Object.fromEntries',
  hypot as 'Math.hypot',
  isArray as 'Array.isArray',
  keys as 'Object.keys',
  max as 'Math.max',
  min as 'Math.min',
  round as 'Math.round',
  stringify as 'JSON.stringify',
  values as 'Object.values',
};
