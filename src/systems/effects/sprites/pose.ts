import type { Geometry } from '../../../core/art/geometry';
import { bytesOf, type Recipe, type Sprite } from '../../../core/art/sprite';
import { MAX_FOOTPRINT } from '../../../core/base/limits';
import type { Rectangle } from '../../../core/base/projection';
import type { Stage } from '../../../core/scene/stage';

/** Leaves out of a rectangle the row that a rounding error would add. */
const SLACK = 1e-6;
/** A smaller pose is not worth a look at the memory in use. */
const CHECKED_PIXELS = 1 << 20;

/** What stands in for a sprite while it is turned or scaled. It shares its source's pixels: see assembly/art/posed.ts. */
export class Pose {
  /** It starts with the cache's own reference, so the cache of sprites never counts it as idle. */
  users = 1;
  readonly address: number;
  readonly bounds: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  /** What it was last posed by, in one number. */
  key = 0;
  /** Whether it belongs to one entity, which changes it in place. */
  isOwned = false;
  /** Whether it has been asked for again since the last sweep, as in a cycle. */
  isReused = false;
  #outline?: { users: number; address: number };
  #geometry?: Geometry;
  #alongX = 0.5;
  #alongY = 0.5;
  #up = 0.5;
  readonly #stage: Stage;

  constructor(
    stage: Stage,
    readonly source: Sprite,
  ) {
    this.#stage = stage;
    this.address = stage.heap.kernels.createPosedSprite(source.address);
    stage.sprites.swap(undefined, source);
  }

  /** Scales its source along its own axes, and then turns it clockwise. A flat one turns on the ground, unless `onScreen`. */
  set(scaleX: number, scaleY: number, degrees: number, onScreen: boolean): void {
    const { heap, projection } = this.#stage;
    const { source, bounds } = this;
    const { shape, footprint } = source.geometry;
    const radians = (degrees * Math.PI) / 180;
    const isSquare = degrees % 90 === 0;
    const cos = isSquare ? Math.round(Math.cos(radians)) : Math.cos(radians);
    const sin = isSquare ? Math.round(Math.sin(radians)) : Math.sin(radians);
    // The view foreshortens the ground.
    const depth = shape === 'flat' && !onScreen ? projection.tileHeight / projection.tileWidth : 1;
    const a = cos * scaleX;
    const b = sin * scaleX * depth;
    const c = (-sin * scaleY) / depth;
    const d = cos * scaleY;
    const { x, y, width, height } = source.bounds;
    const centreX = a * (x + width / 2) + c * (y + height / 2);
    const centreY = b * (x + width / 2) + d * (y + height / 2);
    const halfX = (Math.abs(a) * width + Math.abs(c) * height) / 2 - SLACK;
    const halfY = (Math.abs(b) * width + Math.abs(d) * height) / 2 - SLACK;
    const left = Math.floor(centreX - halfX) | 0;
    const top = Math.floor(centreY - halfY) | 0;
    const across = (Math.ceil(centreX + halfX) | 0) - left;
    const down = (Math.ceil(centreY + halfY) | 0) - top;
    if (across * down > CHECKED_PIXELS) heap.checkRoom(bytesOf({ x, y, width: across, height: down }));
    bounds.x = left;
    bounds.y = top;
    bounds.width = across;
    bounds.height = down;
    this.#geometry = undefined;
    this.#alongX = Math.min(scaleX, MAX_FOOTPRINT / footprint[0]);
    this.#alongY = Math.min(
      projection.isometric || shape === 'upright' ? scaleX : scaleY,
      MAX_FOOTPRINT / footprint[1],
    );
    this.#up = scaleY;
    heap.kernels.poseSprite(this.address, left, top, across, down, a, b, c, d, this.#alongX, this.#alongY, scaleY);
    if (this.#outline) heap.kernels.fitOutline(this.#outline.address);
  }

  /** It has all that an instance reads of a sprite. */
  get asSprite(): Sprite {
    return this as unknown as Sprite;
  }

  /** The ring round it, which follows it and lasts as long as it does. */
  get outline(): Sprite {
    const { kernels } = this.#stage.heap;
    if (!this.#outline) {
      this.#outline = { users: 1, address: kernels.createPosedSprite(this.address) };
      kernels.fitOutline(this.#outline.address);
    }
    return this.#outline as Sprite;
  }

  /** Turning a picture leaves its volume as it was. */
  get geometry(): Geometry {
    if (this.#geometry) return this.#geometry;
    const { shape, walkable, footprint } = this.source.geometry;
    const scaled: Geometry['footprint'] = [footprint[0] * this.#alongX, footprint[1] * this.#alongY];
    this.#geometry = { shape, walkable, anchor: [0, 0], footprint: scaled };
    return this.#geometry;
  }

  get isBillboard(): boolean {
    return this.source.isBillboard;
  }

  get top(): number {
    return this.source.top * this.#up;
  }

  get peak(): number {
    return Math.ceil(this.source.peak * this.#up);
  }

  get reach(): number {
    const { x, y, width, height } = this.bounds;
    return Math.max(-x, -y, x + width, y + height);
  }

  get recipe(): Recipe {
    return this.source.recipe;
  }

  /** Frees what the kernels have made of it, which they make again when they need it. */
  empty(): void {
    const { kernels } = this.#stage.heap;
    kernels.emptyPosedSprite(this.address);
    if (this.#outline) kernels.emptyPosedSprite(this.#outline.address);
  }

  release(): void {
    const { heap, sprites } = this.#stage;
    if (this.#outline) heap.kernels.releasePosedSprite(this.#outline.address);
    heap.kernels.releasePosedSprite(this.address);
    sprites.swap(this.source, undefined);
  }
}
