import type { Sequence } from './model';

export interface FrameName {
  /** The name without its extension. */
  base: string;
  /** The base without the number that it ends in, and what separates the two. */
  stem: string;
  number?: number;
}

/** `walk_01.png` has the stem `walk` and the number 1. */
export function parseFrameName(name: string): FrameName {
  const base = name.replace(/\.[a-z]\w{1,8}$/i, '');
  const match = /[ _./:#(-]{0,3}(\d{1,9})\)?$/.exec(base);
  return { base, stem: base.slice(0, match?.index), number: match ? Number(match[1]) : undefined };
}

/** The indices that share a key, for each key in the order of its first use. */
export function groupIndices<T>(keys: T[]): Map<T, number[]> {
  const groups = new Map<T, number[]>();
  for (const [index, key] of keys.entries()) {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(index);
  }
  return groups;
}

/** A clip for each set of names that differ only in an evenly rising number. Bare numbers make one called `unnamed`. */
export function numberedSequences(names: string[], unnamed: string): Map<string, Sequence> {
  const parsed = names.map(parseFrameName);
  const numberOf = (index: number) => parsed[index].number as number;
  const sequences = new Map<string, Sequence>();
  for (const [stem, indices] of groupIndices(parsed.map(({ stem, number }) => number === undefined || stem))) {
    if (stem === true || indices.length < 2) continue;
    const numbers = indices.sort((a, b) => numberOf(a) - numberOf(b)).map(numberOf);
    const step = numbers[1] - numbers[0];
    // Two frames prove no step but 1.
    const isEven =
      step > 0 && (step === 1 || numbers.length > 2) && numbers.every((n, i) => n === numbers[0] + i * step);
    if (isEven) sequences.set(stem || unnamed, { indices, loop: true, isGuess: true });
  }
  return sequences;
}
