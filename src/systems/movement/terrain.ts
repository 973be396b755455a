// Reads a level's tiles into the collision grid: cost, height and solid tiles.
import { leadingFrame } from '../../core/art/clip';
import { MAX_EXTENT } from '../../core/base/limits';
import type { Bounds } from '../../core/base/projection';
import type { TileKind } from '../../core/tiles/palette';
import { tileIn } from '../../core/wasm/chunks';
import { hasRelief, readLevelSpan } from '../../core/wasm/scene-records';
import { Body, fit } from './body';
import { type Cell, type Chunk, IRREGULAR, indexOf } from './cell';
import type { Floor } from './floor';

const BLOCKING = 1;
/** A walkable tile covers the cell. */
const HAS_SURFACE = 2;
/** One of its walkable tiles slopes, or covers only part of it. */
const MAY_BE_UNEVEN = 4;
/** A cell is level if its surface is as high at these offsets from its corner as at its centre. */
const CORNERS = [0.01, 0.99];

const tileFlags = new Uint8Array(256);

/** Fills in an area of a chunk. */
export function readTerrain(chunk: Chunk, area: Bounds): void {
  const { floor, cost, z, cells, obstacles } = chunk;
  const { level } = floor;
  const { heap } = floor.ground.stage;
  const { left, top, right, bottom } = area;
  const isRaised = hasRelief(heap, level.index);
  const hasWideTiles = readLevelSpan(heap, level.index) > 0;
  // The limit falls on the sides of chunks.
  const isOutside = Math.min(left, top) < -MAX_EXTENT || Math.max(left, top) >= MAX_EXTENT;
  const levelZ = level.z;
  const bareZ = floor.isBare ? 0 : NaN;
  mergeLayers(chunk, area);
  for (let y = top; y < bottom; y++) {
    for (let x = left, index = indexOf(x, y); x < right; x++, index++) {
      const flags = tileFlags[index];
      const cell = cells[index];
      const hasPlatform = !!cell && cell.others.length > 0 && cell.others.some(isPlatform);
      const isBridged = hasPlatform && !!(flags & BLOCKING) && cell.others.some(isDeck);
      let height = flags & HAS_SURFACE ? levelZ : bareZ;
      let isUneven = false;
      if (isRaised || hasWideTiles || hasPlatform) {
        height = floor.surfaceAt(x + 0.5, y + 0.5);
        const mayBeUneven = hasPlatform || (isRaised && (hasWideTiles || !!(flags & MAY_BE_UNEVEN)));
        isUneven = (hasPlatform && isCovered(cell)) || (mayBeUneven && !isLevel(floor, x, y, height));
      }
      const isClosed = (flags & BLOCKING && !isBridged) || isOutside || (Number.isNaN(height) && !isUneven);
      z[index] = isUneven ? NaN : height;
      if (isClosed) cost[index] = Infinity;
      obstacles[index] = isUneven || cost[index] === Infinity || cell?.blocked || cell?.links ? IRREGULAR : 0;
      if (!cell) continue;
      cell.cost = cost[index];
      cell.z = z[index];
      cell.isBridged = isBridged;
      floor.hasBridges ||= isBridged;
      if (cell.solids.length) cell.solids = cell.solids.filter(isPlaced);
      obstacles[index] += cell.solids.length;
    }
  }
  if (floor.ground.solidSpan >= 0) addSolidTiles(chunk, area);
}

/** The body of a solid tile in the cell (x, y). */
export function bodyOfTile({ sprite, frame }: TileKind, x: number, y: number): Body | false {
  const { shape, walkable } = sprite.geometry;
  const { solid = shape === 'box' && !walkable, radius = 0.25 } = frame.options;
  if (!solid) return false;
  const body = fit(new Body(x + 0.5, y + 0.5), sprite, radius);
  body.solid = true;
  return body;
}

/** Writes the chunk's costs and `tileFlags`. Detail overrides base, and a later layer an earlier one. */
function mergeLayers({ floor, cost }: Chunk, { left, top, right, bottom }: Bounds): void {
  const { view } = floor.ground.stage.heap;
  tileFlags.fill(0);
  for (let y = top; y < bottom; y++) cost.fill(1, indexOf(left, y), indexOf(right - 1, y) + 1);
  for (const { grid } of [...floor.level.tileLayers].sort((a, b) => +a.detail - +b.detail)) {
    const plane = grid.planeAt(left, top);
    let last = 0;
    let ownCost = NaN;
    let set = 0;
    let keep = 0;
    for (let y = top; plane && y < bottom; y++) {
      for (let x = left, index = indexOf(x, y); x < right; x++, index++) {
        const tile = tileIn(view, plane, index);
        if (!tile) continue;
        if (tile !== last) {
          const kind = grid.kindIn(plane, x, y) as TileKind;
          const properties = leadingFrame(kind.art).options.properties;
          last = tile;
          ownCost = properties?.cost ?? NaN;
          set = (properties?.blocking ? BLOCKING : 0) | (grid.isShadow ? 0 : surfaceFlags(kind));
          keep = properties?.blocking === undefined ? ~0 : ~BLOCKING;
        }
        tileFlags[index] = (tileFlags[index] & keep) | set;
        if (ownCost >= 0) cost[index] = ownCost;
      }
    }
  }
}

function surfaceFlags({ sprite: { geometry, recipe } }: TileKind): number {
  const { shape, walkable, footprint } = geometry;
  if (!walkable) return 0;
  const isSlab = (shape === 'flat' || shape === 'box') && Math.min(...footprint) >= 1 && !recipe.pixels.heights;
  return isSlab ? HAS_SURFACE : HAS_SURFACE | MAY_BE_UNEVEN;
}

function isLevel(floor: Floor, x: number, y: number, z: number): boolean {
  return CORNERS.every((dx) => CORNERS.every((dy) => Object.is(z, floor.surfaceAt(x + dx, y + dy))));
}

/** Lists each solid tile in the cells of the area that it overlaps. */
function addSolidTiles(chunk: Chunk, { left, top, right, bottom }: Bounds): void {
  const { floor } = chunk;
  const { solidSpan, stage } = floor.ground;
  for (const { grid, detail } of floor.level.tileLayers) {
    if (grid.isShadow) continue;
    for (let y = top - solidSpan; y < bottom + solidSpan; y++) {
      for (let x = left - solidSpan, plane = grid.planeAt(x, y); x < right + solidSpan; x++) {
        if (!(x & 15)) plane = grid.planeAt(x, y);
        const kind = grid.kindIn(plane, x, y);
        const body = kind && bodyOfTile(kind, x, y);
        if (!body) continue;
        const raise = grid.zIn(plane, x, y);
        const reachX = Math.ceil(body.halfX + body.radius - 0.5);
        const reachY = Math.ceil(body.halfY + body.radius - 0.5);
        for (let row = Math.max(y - reachY, top); row <= Math.min(y + reachY, bottom - 1); row++) {
          for (let column = Math.max(x - reachX, left); column <= Math.min(x + reachX, right - 1); column++) {
            const z = floor.surfaceAt(column + 0.5, row + 0.5);
            const base = detail && !raise ? z : floor.level.z + raise;
            // One walks over a buried block, and under a lintel.
            if (base + kind.peak < z + 1 || base > z + stage.projection.tileHeight) continue;
            chunk.cell(indexOf(column, row)).add(body);
          }
        }
      }
    }
  }
}

function isCovered({ x, y, others }: Cell): boolean {
  return others.some((body) => body.isPlatform && body.distanceTo(x + 0.5, y + 0.5) < 0.71);
}

/** Whether it is anything but a tile. */
function isPlaced(body: Body): unknown {
  return body.entity || body.zone;
}

function isPlatform(body: Body): boolean {
  return body.isPlatform;
}

function isDeck(body: Body): boolean {
  return body.isDeck;
}
