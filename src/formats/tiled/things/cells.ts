// Lookups by cell.
import type { Chunk, LayerData } from '../format/model';
import type { Grid } from '../grid';

/** Cells are keyed `y * ROW + x`. */
export const ROW = 2 ** 18;

export function keyOf(x: number, y: number): number {
  return y * ROW + x;
}

/** Adds a value to the list of a key. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

const BUCKET_SHIFT = 4;

/** Reads a tile layer by the world's cells. */
export class LayerCells {
  readonly chunks: Chunk[];
  readonly #grid: Grid;
  /** For an infinite map, the indices of the chunks that touch each square of 16 cells. */
  readonly #buckets = new Map<number, number[]>();

  constructor(layer: LayerData, grid: Grid) {
    this.#grid = grid;
    this.chunks = layer.chunks;
    if (this.chunks.length === 1) return;
    for (const [index, { x, y, width, height }] of this.chunks.entries()) {
      for (let row = y >> BUCKET_SHIFT; row <= (y + height - 1) >> BUCKET_SHIFT; row++) {
        for (let column = x >> BUCKET_SHIFT; column <= (x + width - 1) >> BUCKET_SHIFT; column++)
          append(this.#buckets, keyOf(column, row), index);
      }
    }
  }

  /** An index into the layer's palette, or -1. */
  at(worldX: number, worldY: number): number {
    const { x, y } = this.#grid.worldToCell(worldX, worldY);
    const chunk = this.chunks[this.#chunkAt(x, y)];
    return chunk ? chunk.tiles[(y - chunk.y) * chunk.width + x - chunk.x] - 1 : -1;
  }

  /** Visits the cells whose palette entries are wanted. */
  each(wanted: boolean[], visit: (x: number, y: number, index: number) => void): void {
    if (!wanted.includes(true)) return;
    for (const { x, y, width, tiles } of this.chunks) {
      for (let i = 0; i < tiles.length; i++) {
        if (!tiles[i] || !wanted[tiles[i] - 1]) continue;
        const cell = this.#grid.cellToWorld(x + (i % width), y + Math.floor(i / width));
        visit(cell.x, cell.y, tiles[i] - 1);
      }
    }
  }

  #chunkAt(x: number, y: number): number {
    if (this.chunks.length === 1) return holds(this.chunks[0], x, y) ? 0 : -1;
    const near = this.#buckets.get(keyOf(x >> BUCKET_SHIFT, y >> BUCKET_SHIFT));
    return near?.find((index) => holds(this.chunks[index], x, y)) ?? -1;
  }
}

function holds(chunk: Chunk, x: number, y: number): boolean {
  return x >= chunk.x && x < chunk.x + chunk.width && y >= chunk.y && y < chunk.y + chunk.height;
}

const BLOCK_SIZE = 1 << BUCKET_SHIFT;

/** A set of cells, which takes a byte for each cell of the squares that it touches. */
export class CellSet {
  readonly #blocks = new Map<number, Uint8Array>();
  size = 0;

  add(x: number, y: number): void {
    const key = keyOf(x >> BUCKET_SHIFT, y >> BUCKET_SHIFT);
    let block = this.#blocks.get(key);
    if (!block) {
      block = new Uint8Array(BLOCK_SIZE * BLOCK_SIZE);
      this.#blocks.set(key, block);
    }
    this.size += 1 - block[indexInBlock(x, y)];
    block[indexInBlock(x, y)] = 1;
  }

  has(x: number, y: number): boolean {
    return this.#blocks.get(keyOf(x >> BUCKET_SHIFT, y >> BUCKET_SHIFT))?.[indexInBlock(x, y)] === 1;
  }
}

function indexInBlock(x: number, y: number): number {
  return (y & (BLOCK_SIZE - 1)) * BLOCK_SIZE + (x & (BLOCK_SIZE - 1));
}

/** Divides items into the groups that chains of links connect (union-find). */
export function connect<Item>(items: Item[], links: Iterable<[Item, Item]>): Item[][] {
  const parents = new Map<Item, Item>();
  const rootOf = (item: Item): Item => {
    let root = item;
    while (parents.has(root)) root = parents.get(root) as Item;
    for (let at = item; at !== root; ) {
      const next = parents.get(at) as Item;
      parents.set(at, root);
      at = next;
    }
    return root;
  };
  for (const [a, b] of links) if (rootOf(a) !== rootOf(b)) parents.set(rootOf(b), rootOf(a));
  const groups = new Map<Item, Item[]>();
  for (const item of items) append(groups, rootOf(item), item);
  return [...groups.values()];
}
