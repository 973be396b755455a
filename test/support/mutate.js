import fc from 'fast-check';

const VALUES = [
  '0',
  '-1',
  '1',
  '3',
  '0.5',
  '4096',
  '1e9',
  '4294967295',
  '1e999',
  'null',
  'true',
  '[]',
  '{}',
  '""',
  'x',
];

/** `count` damaged copies of a JSON or XML text, the same for the same seed. Most still parse. */
export function mutants(text, count, seed) {
  const values = [...text.matchAll(/-?\d+(\.\d+)?|true|false|(?<=: ?)"[^"]*"|(?<==")[a-z][^"]*/g)];
  const replaced = fc
    .tuple(fc.constantFrom(...values), fc.constantFrom(...VALUES))
    .map(([found, value]) => text.slice(0, found.index) + value + text.slice(found.index + found[0].length));
  const cut = fc
    .tuple(fc.nat(text.length), fc.nat(40))
    .map(([start, length]) => text.slice(0, start) + text.slice(start + length));
  const mutant = fc.oneof({ arbitrary: replaced, weight: 5 }, { arbitrary: cut, weight: 1 });
  return fc.sample(mutant, { numRuns: count, seed, unbiased: true });
}
