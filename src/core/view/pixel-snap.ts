import type { Point, Projection } from '../base/projection';
import { type Entity, MAX_LISTED_MOVERS } from '../entities/entity';

/** A move of more pixels than this in one frame is a jump, and not motion. */
const LONGEST_MOVE = 48;
/** Lengths under this, in pixels, are rounding errors. */
const EPSILON = 1e-6;

/** A point in the world's pixels, from frame to frame. */
class Track implements Point {
  x = NaN;
  y = NaN;
  dx = 0;
  dy = 0;
  /** Whether it has moved a little in this frame, and in the one before. */
  isSteady = false;
  #movedAt = -1;

  update(x: number, y: number, frame: number): void {
    this.dx = x - this.x;
    this.dy = y - this.y;
    this.x = x;
    this.y = y;
    const distance = Math.abs(this.dx) + Math.abs(this.dy);
    const hasMoved = distance > 0 && distance < LONGEST_MOVE;
    // A game may draw two frames for each of its steps.
    this.isSteady = hasMoved && frame - this.#movedAt <= 2;
    if (hasMoved) this.#movedAt = frame;
  }
}

/**
 * Chooses the whole pixels on which the camera and moving entities are drawn. Rounded separately, two things that move
 * together would tremble against each other. So while both move, the camera is rounded, and each entity's offset from it.
 */
export class PixelSnap {
  /** The camera's exact centre in the last frame. */
  readonly exact = new Track();
  /** The pixel that the view was centred on, if `isSnapped`. */
  readonly centre = { x: 0, y: 0 };
  isSnapped = false;
  readonly #projection: Projection;
  readonly #tracks = new WeakMap<Entity, Track>();
  readonly #offset = { x: 0, y: 0 };
  #frame = 2;

  constructor(projection: Projection) {
    this.#projection = projection;
  }

  /** Takes the camera's centre in the world's pixels, and the entities that have moved since the last frame. */
  update(x: number, y: number, movers: Entity[], followed: Entity | null, isEnlarged: boolean): void {
    const { exact, centre } = this;
    exact.update(x, y, ++this.#frame);
    if (exact.dx !== 0 || exact.dy !== 0 || (followed && !this.isSnapped)) {
      this.isSnapped = !!followed || (exact.isSteady && (this.isSnapped || movers.length > 0));
      snap(centre, x, y, isEnlarged && exact.isSteady ? exact.dx : 0, exact.dy);
    }
    const isActive = movers.length < MAX_LISTED_MOVERS && (isEnlarged || this.isSnapped);
    for (const entity of movers) {
      entity.isListedAsMoved = false;
      if (isActive && entity !== followed && !entity.removed) this.#place(entity, isEnlarged, false);
    }
    movers.length = 0;
    if (followed) this.#place(followed, isEnlarged, true);
  }

  #place(entity: Entity, isEnlarged: boolean, isFollowed: boolean): void {
    const { exact, centre, isSnapped } = this;
    const offset = this.#offset;
    const track = this.#tracks.get(entity) ?? new Track();
    const x = this.#projection.toPixelX(entity.x, entity.y);
    const y = this.#projection.toPixelY(entity.x, entity.y) - entity.z;
    if (Number.isNaN(track.x)) this.#tracks.set(entity, track);
    track.update(x, y, this.#frame);
    if (!isFollowed && !(track.isSteady && (isEnlarged || exact.isSteady))) return;
    const slope = isEnlarged && track.isSteady ? 1 : 0;
    if (isSnapped) snap(offset, x - exact.x, y - exact.y, slope && track.dx - exact.dx, track.dy - exact.dy);
    else snap(offset, x, y, slope && track.dx, track.dy);
    // Along an axis on which it stands still, it stays with the ground.
    const isCentredX = isFollowed && Math.abs(x - exact.x) < EPSILON;
    const isCentredY = isFollowed && Math.abs(y - exact.y) < EPSILON;
    entity.instance.drawAt(
      isCentredX || (track.isSteady && Math.abs(track.dx) > EPSILON) ? offset.x + (isSnapped ? centre.x : 0) : NaN,
      isCentredY || (track.isSteady && Math.abs(track.dy) > EPSILON) ? offset.y + (isSnapped ? centre.y : 0) : NaN,
    );
  }
}

/** Rounds a point that is moving by (dx, dy). The slower axis steps only when the faster does, so a diagonal is no staircase. */
function snap(out: Point, x: number, y: number, dx: number, dy: number): void {
  out.x = Math.round(x + EPSILON);
  out.y = Math.round(y + EPSILON);
  if (!(Math.min(Math.abs(dx), Math.abs(dy)) > EPSILON)) return;
  if (Math.abs(dx) > Math.abs(dy) - EPSILON) out.y = Math.round(y + ((out.x - x) * dy) / dx + EPSILON);
  else out.x = Math.round(x + ((out.y - y) * dx) / dy + EPSILON);
}
