// Reads a level's tiles into the collision grid: cost, height and solid tiles.
import { leadingFrame } from '../../core/art/clip';
import { MAX_EXTENT } from '../../core/base/limits';
import type { Bounds } from '../../core/base/projection';
import type { TileKind } from '../../core/tiles/palette';
import { hasRelief, readLevelSpan } from '../../core/wasm/scene-records';
import { Body, fit } from './body';
import { type Chunk, indexOf } from './cell';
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
  const { floor, cost, z, cells } = chunk;
  const { level, isBare } = floor;
  const { heap } = floor.ground.stage;
  const isRaised = hasRelief(heap, level.index);
  const hasWideTiles = readLevelSpan(heap, level.index) > 0;
  mergeLayers(chunk, area);
  for (let y = area.top; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++) {
      const index = indexOf(x, y);
      const flags = tileFlags[index];
      const cell = cells[index];
      const hasPlatform = !!cell && cell.others.length > 0 && cell.others.some(isPlatform);
      let height = flags & HAS_SURFACE ? level.z : isBare ? 0 : NaN;
      if (isRaised || hasWideTiles || hasPlatform) height = floor.surfaceAt(x + 0.5, y + 0.5);
      const isBridged = hasPlatform && !!(flags & BLOCKING) && cell.others.some(isDeck);
      const mayBeUneven = hasPlatform || (isRaised && (hasWideTiles || !!(flags & MAY_BE_UNEVEN)));
      const isCovered =
        hasPlatform && cell.others.some((body) => body.isPlatform && body.distanceTo(x + 0.5, y + 0.5) < 0.71);
      const isUneven = isCovered || (mayBeUneven && !isLevel(floor, x, y, height));
      const isOutside = x < -MAX_EXTENT || y < -MAX_EXTENT || x >= MAX_EXTENT || y >= MAX_EXTENT;
      z[index] = isUneven ? NaN : height;
      if ((flags & BLOCKING && !isBridged) || isOutside || (Number.isNaN(height) && !isUneven)) cost[index] = Infinity;
      if (!cell) continue;
      cell.cost = cost[index];
      cell.z = z[index];
      cell.isBridged = isBridged;
      floor.hasBridges ||= isBridged;
      if (cell.solids.length) cell.solids = cell.solids.filter((body) => body.entity || body.zone);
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
function mergeLayers({ floor, cost, left, top }: Chunk, area: Bounds): void {
  const { tileLayers } = floor.level;
  tileFlags.fill(0);
  for (let y = area.top; y < area.bottom; y++) cost.fill(1, indexOf(area.left, y), indexOf(area.right - 1, y) + 1);
  for (const { grid } of [...tileLayers].sort((a, b) => +a.detail - +b.detail)) {
    const plane = grid.planeAt(left, top);
    if (!plane) continue;
    let last: TileKind | undefined;
    let [ownCost, set, keep] = [NaN, 0, 0];
    for (let y = area.top; y < area.bottom; y++) {
      for (let x = area.left; x < area.right; x++) {
        const kind = grid.kindIn(plane, x, y);
        if (!kind) continue;
        if (kind !== last) {
          const properties = leadingFrame(kind.art).options.properties;
          last = kind;
          ownCost = properties?.cost ?? NaN;
          set = (properties?.blocking ? BLOCKING : 0) | (grid.isShadow ? 0 : surfaceFlags(kind));
          keep = properties?.blocking === undefined ? ~0 : ~BLOCKING;
        }
        const index = indexOf(x, y);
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

function isPlatform(body: Body): boolean {
  return body.isPlatform;
}

function isDeck(body: Body): boolean {
  return body.isDeck;
}
