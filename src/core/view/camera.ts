import { between, type Checks, check, fields, orNull } from '../base/checks';
import { MAX_EXTENT, MAX_ZOOM, MIN_ZOOM } from '../base/limits';
import { clamp } from '../base/math';
import type { Point, Projection } from '../base/projection';
import { settable } from '../base/settable';
import { Entity } from '../entities/entity';
import { POSITION_CHECKS } from '../entities/entity-properties';
import { CameraControls, type ControlOptions } from './camera-controls';
import type { Pointers } from './pointers';

/** A rectangle of the ground, in tiles. */
export interface Area extends Point {
  width: number;
  depth: number;
}

export interface CameraSettings extends Point {
  zoom: number;
  /** Keeps the centre within this area. */
  bounds: Area | null;
}

export const CAMERA_CHECKS: Checks<CameraSettings> = {
  ...POSITION_CHECKS,
  zoom: between(MIN_ZOOM, MAX_ZOOM),
  bounds: orNull(fields({ ...POSITION_CHECKS, width: between(0, 2 * MAX_EXTENT), depth: between(0, 2 * MAX_EXTENT) })),
};

/** `x` and `y` are the ground point at the canvas's centre. */
export class Camera extends settable<CameraSettings>('camera', CAMERA_CHECKS) {
  #following: Entity | null = null;
  readonly #projection: Projection;
  readonly #pointers: Pointers;

  /** @internal */
  constructor(projection: Projection, pointers: Pointers) {
    super({ x: 0, y: 0, zoom: 1, bounds: null });
    this.#projection = projection;
    this.#pointers = pointers;
  }

  get following(): Entity | null {
    return this.#following;
  }

  /** Keeps an entity's feet at the centre. Dragging the view, or removing the entity, ends that. */
  follow(entity: Entity | null): void {
    check(
      'camera.follow: the target',
      entity,
      orNull((value) => !(value instanceof Entity) && 'an entity or null'),
    );
    this.#following = entity;
    this.update();
  }

  /** Turns on dragging, the wheel and pinching. Returns a function that turns them off. */
  controls(options: ControlOptions = {}): () => void {
    return this.#pointers.steer(new CameraControls(this, this.#projection, options));
  }

  /** @internal The centre in the world's pixels. A followed entity is drawn on whole ones, and would otherwise tremble. */
  get pixelX(): number {
    const x = this.#projection.toPixelX(this.values.x, this.values.y);
    return this.#following ? Math.round(x) : x;
  }

  /** @internal */
  get pixelY(): number {
    const y = this.#projection.toPixelY(this.values.x, this.values.y);
    return this.#following ? Math.round(y) : y;
  }

  /** @internal */
  update(): void {
    if (this.#following?.removed) this.#following = null;
    const target = this.#following;
    if (target)
      this.moveTo(target.x + this.#projection.toTileX(0, -target.z), target.y + this.#projection.toTileY(0, -target.z));
  }

  /** @internal */
  moveTo(x: number, y: number): void {
    const { values } = this;
    const { bounds } = values;
    values.x = clamp(bounds ? clamp(x, bounds.x, bounds.x + bounds.width) : x, -MAX_EXTENT, MAX_EXTENT);
    values.y = clamp(bounds ? clamp(y, bounds.y, bounds.y + bounds.depth) : y, -MAX_EXTENT, MAX_EXTENT);
  }

  protected override changed(): void {
    this.moveTo(this.values.x, this.values.y);
  }
}
