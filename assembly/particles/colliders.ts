// What particles can hit: the ground, and the flat art, boxes, ramps and hills of every level, walkable or not.
// Each step lists them by cell, in a grid for each chunk that a particle enters. Most cells hold only level ground,
// and most particles are above all that their cell holds, so the usual test is one comparison.
// Input: the chunks, so `flushDirtyInstances` must run first.
import { halfX, halfY, isBillboard, isWalkable, peakOf, shapeOf } from '../art/sprite';
import { surfaceAt } from '../art/surface';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { clamp, roundDown, roundUp } from '../base/math';
import { toTileX } from '../base/projection';
import { levelAt, levelZ, setting } from '../base/settings';
import { has, spriteOf } from '../draws/draw';
import { resolveElevation } from '../elevation/lookup';
import {
  CHUNK_CELLS,
  CHUNK_INSTANCE_COUNT,
  CHUNK_INSTANCES,
  CHUNK_PLANES,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  FLAT,
  HILL,
  INSTANCE_X,
  INSTANCE_Y,
  IS_HIDDEN,
  IS_HIGHLIGHT,
  LEVEL_COUNT,
  LEVEL_SPAN,
  MAX_Z,
  PALETTE,
  PLANE_IS_SHADOW,
  PLANE_NEXT,
  PLANE_RAISES,
  PLANE_TILES,
  SPRITE_REACH,
  TILE_HEIGHT,
} from '../layout';
import { instanceReachOf, reachBound } from '../world/bounds';
import { cellIndex, chunkOfCell, findChunk } from '../world/chunks';

/** A surface at most this far above a particle is a slope that it goes up, and not a wall, px. */
const STEP_HEIGHT = 4.0;
/** Below anything. */
const NO_FLOOR = -4 * MAX_Z;
/** Particles that are spread over more chunks than this meet only level ground in the rest. */
const MOST_GRIDS = 4096;
/** A solid's anchor is looked for at most this many chunks from a particle's. */
const FARTHEST_CHUNKS = 8;

const GRID_X = 0;
const GRID_Y = 4;
const GRID_NEXT = 8;
const GRID_CELLS = 16;
const CELL_GROUND = 0; // i16, the top of the ground level's terrain, which is solid all the way down
const CELL_TOP = 2; // i16, nothing in the cell is higher
const CELL_SOLIDS = 4; // the first of a list
const CELL_SHIFT = 3;
const GRID_BYTES = GRID_CELLS + (CHUNK_CELLS << CELL_SHIFT);
const SOLID_X = 0; // f64
const SOLID_Y = 8; // f64
const SOLID_Z = 16; // f32
const SOLID_SPRITE = 20;
const SOLID_LEVEL = 24;
const SOLID_NEXT = 28;
const SOLID_BYTES = 32;

// Grids and solids are known by their offsets in these buffers. Offset 0 is none, and its grid is bare ground.
const GRIDS = memory.data(BUFFER_BYTES);
const SOLIDS = memory.data(BUFFER_BYTES);
/** The first grid for each value of the low four bits of a chunk's x and y. */
const BUCKETS = memory.data(256 << 2, 4);
let gridBytes = 0;
let solidBytes = 0;

/** What the last `floorUnder` found: whether the point is inside something, and the level of the floor. */
export let isInside = false;
export let floorLevel = 0;

export function clearColliders(): void {
  memory.fill(BUCKETS, 0, 256 << 2);
  fillGround(reserve(GRIDS, GRID_BYTES), levelZ(0));
  gridBytes = GRID_BYTES;
  solidBytes = SOLID_BYTES;
}

export function cellAt(x: f64, y: f64): usize {
  const cellX = roundDown(x);
  const cellY = roundDown(y);
  const chunkX = cellX >> CHUNK_SHIFT;
  const chunkY = cellY >> CHUNK_SHIFT;
  let grid = load<i32>(bucketOf(chunkX, chunkY));
  while (grid && (gridField(grid, GRID_X) !== chunkX || gridField(grid, GRID_Y) !== chunkY))
    grid = gridField(grid, GRID_NEXT);
  if (!grid) grid = addGrid(chunkX, chunkY);
  return addressOf(GRIDS) + grid + GRID_CELLS + (cellIndex(cellX, cellY) << CELL_SHIFT);
}

export function topOfCell(cell: usize): f64 {
  return load<i16>(cell, CELL_TOP);
}

/** The highest surface under a point, or a little above it. */
export function floorUnder(x: f64, y: f64, z: f64): f64 {
  const cell = cellAt(x, y);
  const ground = f64(load<i16>(cell, CELL_GROUND));
  isInside = ground > z + STEP_HEIGHT;
  floorLevel = 0;
  let floor = isInside ? f64(NO_FLOOR) : ground;
  for (let offset = load<i32>(cell, CELL_SOLIDS); offset; ) {
    const solid = addressOf(SOLIDS) + offset;
    offset = load<i32>(solid, SOLID_NEXT);
    const base = f64(load<f32>(solid, SOLID_Z));
    if (base > z + STEP_HEIGHT) continue;
    const sprite = load<usize>(solid, SOLID_SPRITE);
    const top = base + surfaceAt(sprite, x - load<f64>(solid, SOLID_X), y - load<f64>(solid, SOLID_Y));
    if (top > z + STEP_HEIGHT) isInside = true;
    else if (top > floor) {
      floor = top;
      floorLevel = load<i32>(solid, SOLID_LEVEL);
    }
  }
  return floor;
}

function bucketOf(chunkX: i32, chunkY: i32): usize {
  return BUCKETS + (cellIndex(chunkX, chunkY) << 2);
}

function gridField(grid: i32, field: i32): i32 {
  return load<i32>(addressOf(GRIDS) + grid + field);
}

function fillGround(grid: usize, z: i32): void {
  const cell = i32x4((z & 0xffff) | (z << 16), 0, (z & 0xffff) | (z << 16), 0);
  for (let at = grid + GRID_CELLS; at < grid + GRID_BYTES; at += 16) v128.store(at, cell);
}

function addGrid(chunkX: i32, chunkY: i32): i32 {
  if (gridBytes > MOST_GRIDS * GRID_BYTES) return 0;
  const offset = gridBytes;
  gridBytes += GRID_BYTES;
  const grid = reserve(GRIDS, gridBytes) + offset;
  store<i32>(grid, chunkX, GRID_X);
  store<i32>(grid, chunkY, GRID_Y);
  store<i32>(grid, load<i32>(bucketOf(chunkX, chunkY)), GRID_NEXT);
  store<i32>(bucketOf(chunkX, chunkY), offset);
  fillGround(grid, NO_FLOOR);
  const around = min(chunksWithin(reachBound()), FARTHEST_CHUNKS);
  for (let level = 0; level < setting(LEVEL_COUNT); level++) {
    addTiles(grid, level);
    for (let y = -around; y <= around; y++) {
      for (let x = -around; x <= around; x++) {
        const chunk = findChunk(level, chunkX + x, chunkY + y);
        if (chunk && max(abs(x), abs(y)) <= chunksWithin(instanceReachOf(chunk))) addEntities(grid, chunk, level);
      }
    }
  }
  // The ground level is open everywhere, even with no tiles.
  for (let cell = grid + GRID_CELLS; cell < grid + GRID_BYTES; cell += 1 << CELL_SHIFT) {
    if (load<i16>(cell, CELL_GROUND) === NO_FLOOR) raiseGround(cell, levelZ(0));
  }
  return offset;
}

function chunksWithin(pixels: i32): i32 {
  return roundUp(max(toTileX(pixels, pixels), pixels / f64(setting(TILE_HEIGHT))) / CHUNK_SIZE);
}

function addTiles(grid: usize, level: i32): void {
  const left = load<i32>(grid, GRID_X) << CHUNK_SHIFT;
  const top = load<i32>(grid, GRID_Y) << CHUNK_SHIFT;
  const span = load<i32>(levelAt(level), LEVEL_SPAN);
  const home = chunkOfCell(level, left, top);
  if (!span && !(home && load<usize>(home, CHUNK_PLANES))) return;
  for (let y = top - span; y < top + CHUNK_SIZE + span; y++) {
    for (let x = left - span; x < left + CHUNK_SIZE + span; x++) {
      const isHome = u32((x - left) | (y - top)) < u32(CHUNK_SIZE);
      const chunk = isHome ? home : chunkOfCell(level, x, y);
      const index = cellIndex(x, y);
      for (let plane = chunk ? load<usize>(chunk, CHUNK_PLANES) : 0; plane; plane = load<usize>(plane, PLANE_NEXT)) {
        const sprite = load<usize>(usize(setting(PALETTE)) + (i32(load<u16>(plane + (index << 1), PLANE_TILES)) << 2));
        if (!sprite || isBillboard(sprite) || load<bool>(plane, PLANE_IS_SHADOW)) continue;
        const raises = load<usize>(plane, PLANE_RAISES);
        const z = levelZ(level) + (raises ? i32(load<i16>(raises + (index << 1))) : 0);
        if (!level && isHome) raiseGround(grid + GRID_CELLS + (index << CELL_SHIFT), z);
        if (level || shapeOf(sprite) !== FLAT || (z && span)) addSolid(grid, sprite, x + 0.5, y + 0.5, z, level);
      }
    }
  }
}

function addEntities(grid: usize, chunk: usize, level: i32): void {
  for (let slot = 0; slot < load<i32>(chunk, CHUNK_INSTANCE_COUNT); slot++) {
    const instance = load<usize>(load<usize>(chunk, CHUNK_INSTANCES) + (slot << 2));
    const sprite = spriteOf(instance);
    if (isBillboard(sprite) || has(instance, IS_HIGHLIGHT) || (has(instance, IS_HIDDEN) && !isWalkable(sprite)))
      continue;
    const z = resolveElevation(instance);
    addSolid(grid, sprite, load<f64>(instance, INSTANCE_X), load<f64>(instance, INSTANCE_Y), z, level);
  }
}

function raiseGround(cell: usize, z: i32): void {
  store<i16>(cell, max<i32>(load<i16>(cell, CELL_GROUND), z), CELL_GROUND);
  store<i16>(cell, max<i32>(load<i16>(cell, CELL_TOP), z), CELL_TOP);
}

/** Lists a solid in each of the grid's cells that its footprint overlaps. */
function addSolid(grid: usize, sprite: usize, x: f64, y: f64, z: f64, level: i32): void {
  const reach = shapeOf(sprite) === HILL ? f64(chunksWithin(load<i32>(sprite, SPRITE_REACH) << CHUNK_SHIFT)) : 0;
  const left = load<i32>(grid, GRID_X) << CHUNK_SHIFT;
  const top = load<i32>(grid, GRID_Y) << CHUNK_SHIFT;
  const endX = min(roundUp(x + max(reach, halfX(sprite))), left + CHUNK_SIZE);
  const endY = min(roundUp(y + max(reach, halfY(sprite))), top + CHUNK_SIZE);
  const highest = clamp(roundUp(z) + peakOf(sprite) + 1, NO_FLOOR, -NO_FLOOR);
  for (let cellY = max(roundDown(y - max(reach, halfY(sprite))), top); cellY < endY; cellY++) {
    for (let cellX = max(roundDown(x - max(reach, halfX(sprite))), left); cellX < endX; cellX++) {
      const cell = grid + GRID_CELLS + (cellIndex(cellX, cellY) << CELL_SHIFT);
      const solid = reserve(SOLIDS, solidBytes + SOLID_BYTES) + solidBytes;
      store<f64>(solid, x, SOLID_X);
      store<f64>(solid, y, SOLID_Y);
      store<f32>(solid, f32(z), SOLID_Z);
      store<usize>(solid, sprite, SOLID_SPRITE);
      store<i32>(solid, level, SOLID_LEVEL);
      store<i32>(solid, load<i32>(cell, CELL_SOLIDS), SOLID_NEXT);
      store<i32>(cell, solidBytes, CELL_SOLIDS);
      store<i16>(cell, max<i32>(load<i16>(cell, CELL_TOP), highest), CELL_TOP);
      solidBytes += SOLID_BYTES;
    }
  }
}
