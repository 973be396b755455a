import { type Check, check, isCell } from '../base/checks';
import { CHUNK_SIZE } from '../wasm/constants';

/** Cells along x that share a z: `[x, y, z, count, value, count, value, ...]`. */
export type Strip = number[];

/** Run-length encodes the cells that `each` adds. */
export function toStrips(each: (add: (x: number, y: number, value: number, z?: number) => void) => void): Strip[] {
  const strips: Strip[] = [];
  let strip: Strip = [];
  let next = 0;
  each((x, y, value, z = 0) => {
    if (isCell(x) || isCell(y)) return;
    // A strip stays within a chunk, so that a short save cannot ask for a vast world.
    if (x !== next || y !== strip[1] || z !== strip[2] || !(x % CHUNK_SIZE)) {
      strip = [x, y, z, 0, value];
      strips.push(strip);
    }
    if (value === strip[strip.length - 1]) strip[strip.length - 2]++;
    else strip.push(1, value);
    next = x + 1;
  });
  return strips;
}

export function eachRun(
  strips: Strip[],
  visit: (x: number, y: number, count: number, value: number, z: number) => void,
): void {
  for (const strip of strips) {
    for (let index = 3, x = strip[0]; index < strip.length; x += strip[index], index += 2) {
      visit(x, strip[1], strip[index], strip[index + 1], strip[2]);
    }
  }
}

/** Checks saved strips, and returns an upper bound on the number of chunks that they fill. */
export function checkStrips(label: string, strips: Strip[], isValue: Check, isZ: Check): number {
  check(label, strips, (value) => {
    const isStrip = (strip: Strip): boolean =>
      Array.isArray(strip) && strip.length > 4 && strip.every(Number.isInteger);
    return !(Array.isArray(value) && value.every(isStrip)) && 'an array of strips of whole numbers';
  });
  let [chunks, lastX, lastY] = [0, NaN, NaN];
  eachRun(strips, (x, y, count, value, z) => {
    const fits = count > 0 && (x & (CHUNK_SIZE - 1)) + count <= CHUNK_SIZE && !isCell(x + count - 1);
    if (!fits || isCell(x) || isCell(y) || isValue(value) || isZ(z)) {
      check(`${label}: a run`, { x, y, z, count, value }, () => 'within range');
    }
    const [chunkX, chunkY] = [x & -CHUNK_SIZE, y & -CHUNK_SIZE];
    if (chunkX !== lastX || chunkY !== lastY) chunks++;
    [lastX, lastY] = [chunkX, chunkY];
  });
  return chunks;
}
