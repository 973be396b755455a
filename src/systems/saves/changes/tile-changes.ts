import { eachRun, toStrips } from '../../../core/tiles/strips';
import { CHUNK_SIZE } from '../../../core/wasm/constants';
import type { SavedLayer } from '../format';

type Cells = Pick<SavedLayer, 'art' | 'tiles'>;

/** A cell is its art's number times this, plus its z. */
const Z_RANGE = 1 << 16;

/** The cells of a layer that differ from those that it was built with. */
export function changedCells(built: Cells, now: Cells): Cells {
  const names: (string | null)[] = [null, ...new Set([...built.art, ...now.art])];
  const numbers = new Map(names.map((name, number) => [name, number]));
  const chunks = new Map<string, [before: Float64Array, after: Float64Array]>();
  for (const [side, layer] of [built, now].entries()) {
    const kinds = layer.art.map((name) => (numbers.get(name) as number) * Z_RANGE);
    let [left, top, cells] = [NaN, NaN, new Float64Array(0) as Float64Array];
    eachRun(layer.tiles, (x, y, count, kind, z) => {
      if ((x & -CHUNK_SIZE) !== left || (y & -CHUNK_SIZE) !== top) {
        [left, top] = [x & -CHUNK_SIZE, y & -CHUNK_SIZE];
        const pair = chunks.get(`${left},${top}`) ?? [
          new Float64Array(CHUNK_SIZE ** 2),
          new Float64Array(CHUNK_SIZE ** 2),
        ];
        chunks.set(`${left},${top}`, pair);
        cells = pair[side];
      }
      const start = (y - top) * CHUNK_SIZE + x - left;
      for (let index = start; index < start + count; index++) cells[index] = kinds[kind] + z;
    });
  }
  const used = new Map<string | null, number>();
  const tiles = toStrips((add) => {
    for (const [corner, [before, after]] of chunks) {
      const [left, top] = corner.split(',').map(Number);
      for (let index = 0; index < after.length; index++) {
        if (after[index] === before[index]) continue;
        const number = Math.round(after[index] / Z_RANGE);
        if (!used.has(names[number])) used.set(names[number], used.size);
        const [x, y] = [left + (index % CHUNK_SIZE), top + Math.floor(index / CHUNK_SIZE)];
        add(x, y, used.get(names[number]) as number, after[index] - number * Z_RANGE);
      }
    }
  });
  return { art: [...used.keys()], tiles };
}

/** A restore fills strips in order, so changes need only come last. */
export function overlayCells(built: Cells, changes: Cells): Cells {
  const shifted = changes.tiles.map((strip) =>
    strip.map((value, index) => (index > 3 && index % 2 === 0 ? value + built.art.length : value)),
  );
  return { art: [...built.art, ...changes.art], tiles: [...built.tiles, ...shifted] };
}
