// The limits of a world. docs/limits.md explains them.
export { MAX_LEVELS, MAX_SWAY, MAX_Z } from '../../../assembly/layout';

export const MAX_MEMORY_BYTES = 1 << 30;
export const MAX_ENTITIES = 1_000_000;
/** Tiles from the origin, each way. */
export const MAX_EXTENT = 100_000;
/** Pixels along a side of a piece of art. */
export const MAX_ART_SIZE = 4096;
export const MAX_TILE_SIZE = 2048;
/** Tiles along a side of a footprint. */
export const MAX_FOOTPRINT = 256;
export const MAX_TILE_KINDS = 65_535;
/** With their cliffs, and those just outside the view. */
export const MAX_TILES_IN_VIEW = 3_000_000;
export const MAX_CANVAS_SIZE = 8192;
export const MAX_CANVAS_PIXELS = 4096 * 4096;
export const MAX_SNAPSHOT_SIZE = 16_384;
export const MAX_SNAPSHOT_PIXELS = 8192 * 8192;
export const MIN_ZOOM = 1 / 16;
export const MAX_ZOOM = 64;
/** Pixels that a tile layer can be shifted, by its offset and parallax together. */
export const MAX_LAYER_SHIFT = 32_768;
export const MAX_TILE_LAYERS = 4096;
/** Cells that one call may scatter over, or reveal. */
export const MAX_REGION_CELLS = 2048 * 2048;
export const MAX_LEAVES = 256;
/** Tiles along a side of a zone or a transition. */
export const MAX_ZONE_SIZE = 512;
/** Tiles that one move goes at most, as each is walked stride by stride. */
export const MAX_MOVE = 4096;
/** Cells that one search for a path may visit. */
export const MAX_SEARCHED_CELLS = 1_000_000;
