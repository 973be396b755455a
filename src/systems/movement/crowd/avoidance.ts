// Local avoidance: steering round nearby movers, and right of way between those that touch.
import { clamp } from '../../../core/base/math';
import { type Body, lengthOf, normal } from '../body';
import { type Cell, indexOf } from '../cell';
import type { Walk } from './walk';

/** How far ahead of its edge a walker looks for others, in tiles. */
const LOOKAHEAD = 1;
/** The room that it tries to leave in passing, in tiles. */
export const MARGIN = 0.08;
/** The most that it swerves, as the tangent of the angle. */
const MAX_SWERVE = 1.3;
/** A follower closes the room between it and its leader in this many seconds. */
const HEADWAY_SECONDS = 0.25;
/** Rather than creep along at less than this share of its speed, it stands. */
const SLOWEST_PACE = 0.2;
/** Movers whose edges are this close, in tiles, are touching. */
const CONTACT = 0.08;

/** Filled by `findMovers`, and valid until its next call. */
export const neighbours: Body[] = [];

/** Lists in `neighbours` the other movers in the cells within `reach` of a point, and returns their number. */
export function findMovers(walk: Walk, cell: Cell, x: number, y: number, reach: number): number {
  const left = Math.floor(x - reach);
  const top = Math.floor(y - reach);
  let count = 0;
  for (let row = top; row < y + reach; row++) {
    for (let column = left; column < x + reach; column++) {
      const isInChunk = !(((column ^ cell.x) | (row ^ cell.y)) >> 4);
      const chunk = isInChunk ? cell.chunk : cell.floor.findChunk(column, row);
      const index = indexOf(column, row);
      const other = chunk?.obstacles[index] ? chunk.cells[index] : undefined;
      if (!other) continue;
      const { solids } = other;
      for (let i = 0; i < solids.length; i++) {
        const body = solids[i];
        if (!body.isMover || body.entity === walk.entity) continue;
        // A body that overlaps several of these cells is taken from the first.
        if (Math.max(body.left, left) === column && Math.max(body.top, top) === row) neighbours[count++] = body;
      }
    }
  }
  return count;
}

/** What `lookAhead` has decided. */
export const outlook = {
  /** How far to veer to the right, as a tangent. */
  swerve: 0.5,
  /** The share of its speed at which to go. */
  pace: 0.5,
  /** The walker that it is queueing behind. */
  leader: undefined as Walk | undefined,
};

/**
 * Steers a walker round those within `gap` tiles ahead, and slows it behind those that it cannot pass.
 * Walkers who meet head on both keep right, and so form lanes.
 */
export function lookAhead(walk: Walk, cell: Cell, gap: number): void {
  const { x, y, radius, speed } = walk.entity.values;
  const { wishX, wishY } = walk;
  const reach = radius + LOOKAHEAD / 2;
  const count = findMovers(walk, cell, x + (wishX * LOOKAHEAD) / 2, y + (wishY * LOOKAHEAD) / 2, reach);
  let swerve = 0;
  outlook.leader = undefined;
  outlook.pace = 1;
  for (let i = 0; i < count; i++) {
    const other = neighbours[i];
    const ahead = (other.x - x) * wishX + (other.y - y) * wishY;
    const right = (other.y - y) * wishX - (other.x - x) * wishY;
    const width = radius + other.radius + other.halfX + MARGIN;
    if (ahead <= 0 || Math.abs(right) >= width || ahead > gap + width - 2 * MARGIN) continue;
    const leader = other.walk;
    if (leader && isBehindHolder(walk, leader)) {
      outlook.leader = leader;
      outlook.swerve = outlook.pace = 0;
      return;
    }
    const along = leader ? leader.velocityX * wishX + leader.velocityY * wishY : 0;
    const closing = clamp(1 - along / speed, 0, 1.5);
    // Whoever stands on the goal is walked up to, and not round.
    if (closing < 0.15 || (!leader?.isOrdered && lengthOf(ahead - gap, right) < width - MARGIN)) continue;
    const bias = 0.15 * Math.max(closing - 0.9, 0.1) + 0.2 * clamp(walk.swerve, -0.5, 0.5);
    const side = right < bias * width * 2 ? 1 : -1;
    swerve += (side * closing * (width + side * right)) / Math.max(ahead, width);
  }
  outlook.swerve = clamp(swerve, -MAX_SWERVE, MAX_SWERVE);
  const scale = 1 / lengthOf(1, outlook.swerve);
  const dirX = (wishX - outlook.swerve * wishY) * scale;
  const dirY = (wishY + outlook.swerve * wishX) * scale;
  for (let i = 0; i < count; i++) {
    const other = neighbours[i];
    const leader = other.walk;
    if (!leader?.isOrdered || leader.rank > walk.rank || alignment(walk, leader) < -0.3) continue;
    const ahead = (other.x - x) * dirX + (other.y - y) * dirY;
    const right = (other.y - y) * dirX - (other.x - x) * dirY;
    const width = radius + other.radius + MARGIN;
    if (ahead <= 0 || Math.abs(right) >= width - MARGIN / 2) continue;
    const room = ahead - Math.sqrt(width * width - right * right) - MARGIN;
    const pace = (Math.max(leader.velocityX * dirX + leader.velocityY * dirY, 0) + room / HEADWAY_SECONDS) / speed;
    if (pace >= outlook.pace) continue;
    outlook.pace = pace < SLOWEST_PACE ? 0 : pace;
    outlook.leader = leader;
  }
}

/** Whether the one ahead is waiting for its turn at a passage that this walker is heading for too. */
export function isBehindHolder(walk: Walk, leader: Walk): boolean {
  const { holder } = leader;
  if (!holder || holder === walk || walk.reservation.lanes.length) return false;
  return alignment(walk, leader) > 0.5 && alignment(walk, holder) > 0;
}

/** The cosine of the angle between two walkers' courses. */
function alignment(a: Walk, b: Walk): number {
  return a.courseX * b.courseX + a.courseY * b.courseY;
}

/** Lists in `neighbours` the movers that touch a walker on the side that it is heading for, and returns their number. */
export function findBlockers(walk: Walk, cell: Cell, hit: Body | undefined, dirX: number, dirY: number): number {
  const { x, y, radius } = walk.entity.values;
  const found = findMovers(walk, cell, x, y, radius + CONTACT);
  let count = 0;
  let hasHit = !hit?.isMover;
  for (let i = 0; i < found; i++) {
    const other = neighbours[i];
    const isBlocking = other.distanceTo(x, y) < radius + CONTACT && normal.x * dirX + normal.y * dirY < -0.1;
    if (isBlocking || other === hit) neighbours[count++] = other;
    hasHit ||= other === hit;
  }
  // Across a link, it is on another level.
  if (!hasHit) neighbours[count++] = hit as Body;
  return count;
}

/** Whether a walker is heading away from a point, so that whoever is there need only follow. */
export function isLeaving(walk: Walk, x: number, y: number): boolean {
  const dx = walk.entity.values.x - x;
  const dy = walk.entity.values.y - y;
  return walk.wishX * dx + walk.wishY * dy > 0.35 * lengthOf(dx, dy);
}
