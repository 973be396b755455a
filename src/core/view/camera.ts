import { POSITION } from '../base/changes';
import { between, check, checkNoOptions, fields, isCoordinate, orNull, POSITION_CHECKS } from '../base/checks';
import { MAX_EXTENT, MAX_ZOOM, MIN_ZOOM } from '../base/limits';
import { clamp } from '../base/math';
import type { Area, Pair, Point, Projection } from '../base/projection';
import { type Properties, PropertyTable, settable } from '../base/properties';
import { type Entity, isEntity } from '../entities/entity';
import { CameraControls, type ControlOptions } from './camera-controls';
import { PixelSnap } from './pixel-snap';
import type { Pointers } from './pointers';

/** Systems add their own to these. */
export interface CameraSettings extends Point {
  zoom: number;
  /** Keeps the centre within this area. */
  bounds: Area | null;
}

/** These need the `action` system. */
export interface FollowOptions {
  /** The seconds that the camera lags by (0). */
  ease?: number;
  /** The width and height, in canvas points, of a box about the centre in which the entity moves freely. */
  deadzone?: Pair;
}

/** What a system adds to the camera's movement. */
export interface CameraRig {
  /** From the camera's centre to the one that is shown, in whole pixels of the world. */
  readonly jolt: Point;
  /** Takes the options of `follow`, or refuses them. */
  configure(options?: FollowOptions): void;
  /** Moves the camera towards the point that would centre the followed entity. */
  moveTo(x: number, y: number): void;
  /** Narrows the camera's bounds. */
  confine(centre: Point): void;
  /** Called once a frame's pixels have been chosen. */
  snapped(): void;
}

const isSide = between(0, 2 * MAX_EXTENT);

const CAMERA_PROPERTIES = new PropertyTable<CameraSettings>('camera', {
  x: { check: isCoordinate, initial: 0, affects: POSITION },
  y: { check: isCoordinate, initial: 0, affects: POSITION },
  zoom: { check: between(MIN_ZOOM, MAX_ZOOM), initial: 1, affects: POSITION },
  bounds: {
    check: orNull(fields({ ...POSITION_CHECKS, width: isSide, depth: isSide })),
    initial: null,
    affects: POSITION,
  },
} as Properties<CameraSettings>);

/** `x` and `y` are the ground point at the canvas's centre. */
export class Camera extends settable(CAMERA_PROPERTIES) {
  /** @internal */
  rig?: CameraRig;
  #following: Entity | null = null;
  readonly #projection: Projection;
  readonly #pointers: Pointers;
  readonly #snap: PixelSnap;

  /** @internal */
  constructor(projection: Projection, pointers: Pointers) {
    super();
    this.#projection = projection;
    this.#pointers = pointers;
    this.#snap = new PixelSnap(projection);
  }

  get following(): Entity | null {
    return this.#following;
  }

  /** Keeps an entity's feet at the centre. Dragging the view, or removing the entity, ends that. */
  follow(entity: Entity | null, options?: FollowOptions): void {
    check('camera.follow: the target', entity, (value) => orNull(isEntity)(value) && 'an entity or null');
    if (this.rig) this.rig.configure(options);
    else checkNoOptions('camera.follow', options);
    this.#following = entity;
    this.update();
  }

  /** Turns on dragging, the wheel and pinching. Returns a function that turns them off. */
  controls(options: ControlOptions = {}): () => void {
    return this.#pointers.steer(new CameraControls(this, this.#projection, options));
  }

  /** @internal The centre in the world's pixels, as a frame shows it. */
  get pixelX(): number {
    return this.#shown('x', this.#projection.toPixelX(this.values.x, this.values.y));
  }

  /** @internal */
  get pixelY(): number {
    return this.#shown('y', this.#projection.toPixelY(this.values.x, this.values.y));
  }

  /** @internal Whether the centre is a whole pixel on which something that moves with the camera is held. */
  get isSnapped(): boolean {
    return this.#snap.isSnapped;
  }

  /** @internal Chooses this frame's pixels for itself and for the entities that have moved. */
  snapToPixels(movers: Entity[], ratio: number): void {
    const { x, y, zoom } = this.values;
    const projection = this.#projection;
    this.#snap.update(projection.toPixelX(x, y), projection.toPixelY(x, y), movers, this.#following, zoom * ratio >= 2);
    this.rig?.snapped();
  }

  /** @internal */
  update(): void {
    if (this.#following?.removed) this.#following = null;
    const target = this.#following;
    const projection = this.#projection;
    if (target)
      (this.rig ?? this).moveTo(
        target.x + projection.toTileX(0, -target.z),
        target.y + projection.toTileY(0, -target.z),
      );
    else this.invalidate();
  }

  /** @internal */
  moveTo(x: number, y: number): void {
    const { values } = this;
    const { bounds } = values;
    values.x = clamp(bounds ? clamp(x, bounds.x, bounds.x + bounds.width) : x, -MAX_EXTENT, MAX_EXTENT);
    values.y = clamp(bounds ? clamp(y, bounds.y, bounds.y + bounds.depth) : y, -MAX_EXTENT, MAX_EXTENT);
    this.rig?.confine(values);
  }

  #shown(axis: 'x' | 'y', exact: number): number {
    const snap = this.#snap;
    const jolt = this.rig?.jolt[axis] ?? 0;
    if (snap.isSnapped && snap.exact[axis] === exact) return snap.centre[axis] + jolt;
    return (this.#following ? Math.round(exact) : exact) + jolt;
  }

  protected override invalidate(): void {
    this.moveTo(this.values.x, this.values.y);
  }
}
