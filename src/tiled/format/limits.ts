/** Past these a map is refused before anything is unpacked. docs/tiled.md lists them. */

/** Cells in all layers together: eight layers of 2048×2048. */
export const MAX_CELLS = 2 ** 25;
/** Cells along one side, and from the origin to a chunk. */
export const MAX_EXTENT = 8192;
export const MAX_LAYERS = 1000;
export const MAX_OBJECTS = 200_000;
/** Groups within groups, and properties within properties. */
export const MAX_NESTING = 64;
/** Pixels along one side of a tile or a tile object. */
export const MAX_TILE_SIZE = 8192;
