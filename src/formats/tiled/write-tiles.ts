import { CHUNK_SHIFT, PLANE_RAISES, PLANE_TILES } from '../../../assembly/layout';
import type { Engine } from '../../core/engine';
import type { TileLayer } from '../../core/tiles/tile-layer';
import { cellIndex } from '../../core/wasm/chunks';
import type { TilePlan } from './tile-plan';

/**
 * Fills an empty layer. The first tile of each kind and of each chunk goes through `set`, which does the bookkeeping,
 * and the rest straight into the kernels' memory: `set` for all took most of a large map's load.
 */
export function writeTiles({ stage: { heap }, tiles }: Engine, layer: TileLayer, plan: TilePlan): void {
  const { level, grid } = layer;
  const chunks = new Set<number>();
  let { view } = heap;
  let [chunkX, chunkY, plane] = [0, 0, 0];
  plan.each((x, y, kind) => {
    if (x >> CHUNK_SHIFT !== chunkX || y >> CHUNK_SHIFT !== chunkY) {
      chunkX = x >> CHUNK_SHIFT;
      chunkY = y >> CHUNK_SHIFT;
      plane = grid.planeAt(x, y);
    }
    const z = kind.z - level.z;
    const raises = plane && z && view.getInt32(plane + PLANE_RAISES, true);
    if (plane && kind.entry && (raises || !z)) {
      const offset = 2 * cellIndex(x, y);
      // Where the chunks of a damaged file overlap, the first keeps the cell, so that counts stay true.
      if (!view.getUint16(plane + PLANE_TILES + offset, true)) {
        view.setUint16(plane + PLANE_TILES + offset, kind.entry.index, true);
        if (z) view.setInt16(raises + offset, z, true);
        kind.entry.cells++;
      }
      return;
    }
    if (layer.get(x, y)) return;
    layer.set(x, y, kind.art, z);
    kind.entry = tiles.palette.kindOf(kind.art);
    plane = grid.planeAt(x, y);
    chunks.add(heap.kernels.findChunk(level.index, chunkX, chunkY));
    view = heap.view;
  });
  const reach = plan.kinds.reduce((most, { entry }) => Math.max(most, entry?.reach ?? 0), 0);
  for (const chunk of chunks) heap.kernels.extendReach(chunk, reach);
  if (chunks.size) tiles.editedThroughout(level);
}
