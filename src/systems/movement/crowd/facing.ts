import { lengthOf } from '../body';
import type { Walk } from './walk';

/** Seconds in which the way it faces catches up with the way it moves, in a crowd. */
const TURN_SECONDS = 0.15;

/** Updates its velocity and facing after a step that began at (x, y). */
export function updateFacing(walk: Walk, x: number, y: number, seconds: number): void {
  const { values } = walk.entity;
  if (walk.isDeflected || walk.swerve) {
    const share = Math.min(seconds / TURN_SECONDS, 1);
    walk.velocityX += ((values.x - x) / seconds - walk.velocityX) * share;
    walk.velocityY += ((values.y - y) / seconds - walk.velocityY) * share;
    // It keeps facing its goal while it shuffles.
    const bias = walk.settle ? 0.4 * values.speed : 0;
    const aim = walk.itinerary.follower;
    const gap = aim ? lengthOf(aim.x - x, aim.y - y) : 0;
    const faceX = walk.velocityX + (aim && gap ? (bias * (aim.x - x)) / gap : 0);
    const faceY = walk.velocityY + (aim && gap ? (bias * (aim.y - y)) / gap : 0);
    if (values.x !== x || values.y !== y) face(walk, faceX, faceY, lengthOf(faceX, faceY) > 0.2 * values.speed);
  } else {
    const isMoving = values.x !== x || values.y !== y;
    const velocityX = isMoving ? walk.wishX * values.speed : 0;
    const velocityY = isMoving ? walk.wishY * values.speed : 0;
    const hasTurned = Math.abs(velocityX - walk.velocityX) + Math.abs(velocityY - walk.velocityY) > 1e-6;
    walk.velocityX = velocityX;
    walk.velocityY = velocityY;
    if (isMoving) face(walk, velocityX, velocityY, hasTurned);
  }
}

function face(walk: Walk, x: number, y: number, hasTurned: boolean): void {
  const { entity } = walk;
  if (hasTurned) entity.turnTo(walk.crowd.space.stage.projection.facingOf(x, y));
  entity.isSteered = true;
}
