/** Past these a map is refused, before the work is done. docs/limits.md lists them. */

/** Cells in all layers together: eight layers of 2048×2048. */
export const MAX_CELLS = 2 ** 25;
/** Cells along one side. */
export const MAX_SIDE = 8192;
/** Cells from the origin to a chunk. */
export const MAX_REACH = 50_000;
export const MAX_LAYERS = 1000;
export const MAX_OBJECTS = 200_000;
/** Groups within groups, and properties within properties. */
export const MAX_NESTING = 64;
/** Pixels in all the art made for one map. */
export const MAX_ART_PIXELS = 2 ** 25;
