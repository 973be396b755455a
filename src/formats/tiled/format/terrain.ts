import type { Entry } from './entry';
import type { Tile, Tileset } from './model';
import { listTiles, MAX_ID } from './tileset';

const known = /* @__PURE__ */ new WeakMap<Tileset, Set<number>>();

/** Whether a terrain or a Wang set of corners lists a tile, so that it is ground. */
export function isTerrain({ tileset, id }: Tile): boolean {
  if (!known.has(tileset)) known.set(tileset, listTerrain(tileset.entry));
  return !!known.get(tileset)?.has(id);
}

/** The tiles of corner sets, or of the terrains that came before them. Sets with edges also draw fences and walls. */
function listTerrain(entry: Entry): Set<number> {
  const sets = entry.list('wangsets', 'Wang set').filter((set) => set.text('type') === 'corner');
  return new Set([
    ...sets.flatMap((set) => set.list('wangtiles', 'Wang tile').map((tile) => tile.integer('tileid', 0, MAX_ID))),
    ...listTiles(entry).flatMap((tile) => (tile.has('terrain') ? tile.integer('id', 0, MAX_ID) : [])),
  ]);
}
