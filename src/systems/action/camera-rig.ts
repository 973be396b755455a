// The camera's easing, dead zone and shake, and bounds that hold the whole view.
import type { Camera, Pair, Point, SaveReader, System, SystemState } from '../../core';
import { POSITION } from '../../core/base/changes';
import { between, check, checkOptions, isCoordinate, oneOf, pairOf } from '../../core/base/checks';
import { clamp, lerp, noise } from '../../core/base/math';
import { defineAccessors, type Properties, PropertyTable } from '../../core/base/properties';
import type { Engine } from '../../core/engine';
import type { CameraRig, CameraSettings, FollowOptions } from '../../core/view/camera';

export type { FollowOptions };

type KeepInside = 'centre' | 'view';

interface SavedRig extends FollowOptions {
  keepInside?: KeepInside;
  /** Where a camera that lags is. */
  centre?: Pair;
}

interface Shake {
  pixels: number;
  seconds: number;
  left: number;
}

/** An eased camera rests once it is within this many pixels, so that a still scene is not drawn again. */
const REST_PIXELS = 0.02;
/** To keep it steady, the followed entity is drawn up to so many pixels from its place. */
const MAX_HELD_PIXELS = 1.5;
/** How often a shake jumps, each second. */
const SHAKE_RATE = 30;
/** From one jump's direction to the next, in radians: across the centre, and never the same way twice. */
const SHAKE_TURN = 2.4;

const isKeepInside = /* @__PURE__ */ oneOf('centre', 'view');
const FOLLOW_CHECKS = {
  ease: /* @__PURE__ */ between(0, 60),
  deadzone: /* @__PURE__ */ pairOf(/* @__PURE__ */ between(0, 1e5)),
};

class Rig implements SystemState<SavedRig | undefined>, CameraRig {
  readonly jolt = { x: 0, y: 0 };
  readonly #engine: Engine;
  readonly #camera: Camera;
  #ease = 0;
  #deadzone: Pair = [0, 0];
  /** The seconds that have been stepped since the camera last moved. */
  #seconds = 0;
  /** Where the followed entity was then, in the world's pixels. */
  #target?: Point;
  /** Its offset from the centre in the last frame, in the world's pixels: as it was, and as it was drawn. */
  #offset?: { exact: Point; drawn: Point };
  #shakes: Shake[] = [];
  #shakeClock = 0;

  constructor(engine: Engine) {
    const { camera } = engine;
    this.#engine = engine;
    this.#camera = camera;
    // This system saves the setting, and only if it is used, so that the core's part of a save stays the core's.
    const keepInside = { check: isKeepInside, initial: 'centre', affects: POSITION, saved: false };
    const properties = { ...camera.table.properties, keepInside } as Properties<CameraSettings>;
    Object.assign(camera, { rig: this, table: new PropertyTable(camera.table.label, properties) });
    Object.assign(camera.values, { keepInside: 'centre' });
    defineAccessors(camera, ['keepInside']);
    Object.defineProperties(camera, {
      shake: { value: (pixels: number, seconds: number) => this.#shake(pixels, seconds) },
      followOptions: { get: () => ({ ease: this.#ease, deadzone: [...this.#deadzone] }) },
    });
  }

  get #lags(): boolean {
    return this.#ease + this.#deadzone[0] + this.#deadzone[1] > 0;
  }

  configure(options?: FollowOptions): void {
    // `follow` may be given as a callback, with an index or an event in place of options.
    const given = options?.constructor === Object ? options : {};
    const { ease = 0, deadzone = [0, 0] } = checkOptions('camera.follow', given, FOLLOW_CHECKS);
    this.#ease = ease;
    this.#deadzone = [...deadzone];
    this.#target = undefined;
  }

  moveTo(x: number, y: number): void {
    const camera = this.#camera;
    const { projection } = this.#engine;
    const { values } = camera;
    if (!this.#lags || this.#seconds === Infinity) {
      camera.moveTo(x, y);
      return;
    }
    const target = { x: projection.toPixelX(x, y), y: projection.toPixelY(x, y) };
    const before = this.#target ?? target;
    const centreX = projection.toPixelX(values.x, values.y);
    const centreY = projection.toPixelY(values.x, values.y);
    const dx = this.#catchUp(before.x - centreX, target.x - centreX, this.#deadzone[0] / 2 / values.zoom);
    const dy = this.#catchUp(before.y - centreY, target.y - centreY, this.#deadzone[1] / 2 / values.zoom);
    if (this.#seconds || !this.#target) this.#target = target;
    this.#seconds = 0;
    camera.moveTo(values.x + projection.toTileX(dx, dy), values.y + projection.toTileY(dx, dy));
  }

  confine(centre: Point): void {
    const camera = this.#camera;
    const { bounds, zoom } = camera.values;
    if (!bounds || camera.keepInside !== 'view') return;
    const { projection, screen } = this.#engine;
    // A camera that follows is shown on a whole pixel, which must be inside too.
    const halfOf = (side: number): number =>
      camera.following ? Math.ceil(side / 2 / zoom) + +projection.isometric : side / 2 / zoom;
    const [halfWidth, halfHeight] = [halfOf(screen.viewport.width), halfOf(screen.viewport.height)];
    centre.x = keepWithin(centre.x, bounds.x, bounds.width, projection.toTileX(halfWidth, halfHeight));
    centre.y = keepWithin(centre.y, bounds.y, bounds.depth, projection.toTileY(-halfWidth, halfHeight));
  }

  /** Rounding changes its rule as the entity starts, stops and turns. That must not move it against its way on screen. */
  snapped(): void {
    const { following: entity, values, pixelX, pixelY } = this.#camera;
    const last = this.#offset;
    this.#offset = undefined;
    if (!entity || !this.#lags) return;
    const { projection } = this.#engine;
    const [dx, dy] = [entity.x - values.x, entity.y - values.y];
    const exact = { x: projection.toPixelX(dx, dy), y: projection.toPixelY(dx, dy) - entity.z };
    const centre = { x: pixelX - this.jolt.x, y: pixelY - this.jolt.y };
    const { anchor } = entity.instance;
    const drawn = { x: anchor.x - centre.x, y: anchor.y - centre.y };
    for (const axis of ['x', 'y'] as const) {
      if (!last || Math.abs(last.drawn[axis] - exact[axis]) > MAX_HELD_PIXELS) continue;
      const isWithItsWay = (drawn[axis] - last.drawn[axis]) * (exact[axis] - last.exact[axis]) > 1e-6;
      if (!isWithItsWay) drawn[axis] = last.drawn[axis];
    }
    entity.instance.drawAt(centre.x + drawn.x, centre.y + drawn.y);
    this.#offset = { exact, drawn };
  }

  step(seconds: number): void {
    this.#seconds = seconds;
    if (!this.#shakes.length) return;
    this.#shakeClock += seconds;
    for (const shake of this.#shakes) shake.left -= seconds;
    this.#shakes = this.#shakes.filter(({ left }) => left > 1e-9);
  }

  prepare(): void {
    this.#seconds = 0;
    if (this.#shakes.length || this.jolt.x || this.jolt.y) this.#updateJolt();
  }

  clear(): void {
    this.#shakes = [];
    this.#updateJolt();
  }

  /** On another map, the camera jumps to the entity. */
  enterMap(): void {
    this.#seconds = Infinity;
    this.#target = undefined;
  }

  save(): SavedRig | undefined {
    const { x, y, keepInside, following, followOptions } = this.#camera;
    const saved: SavedRig = following && this.#lags ? { ...followOptions, centre: [x, y] } : {};
    if (keepInside !== 'centre') saved.keepInside = keepInside;
    return Object.keys(saved).length ? saved : undefined;
  }

  load(saved: SavedRig = {}, reader: SaveReader): () => void {
    const rules = { ...FOLLOW_CHECKS, keepInside: isKeepInside, centre: pairOf(isCoordinate) };
    const { keepInside = 'centre', centre, ...options } = checkOptions('camera', saved, rules);
    return () => {
      if (reader.isReturn) return;
      this.configure(options);
      this.#seconds = 0;
      this.#camera.keepInside = keepInside;
      if (centre) this.#camera.moveTo(...centre);
    };
  }

  /**
   * How far to move along one axis, given the entity's offset from the centre before and after the step. This is the exact
   * lag of a first-order filter behind steady motion, so uneven frames do not make the entity tremble.
   */
  #catchUp(before: number, after: number, slack: number): number {
    const [gapBefore, gap] = [before - clamp(before, -slack, slack), after - clamp(after, -slack, slack)];
    if (Math.abs(gap) < (this.#ease ? REST_PIXELS : 1e-9)) return 0;
    if (!this.#ease) return gap;
    if (!this.#seconds) return 0;
    const lapse = this.#seconds / this.#ease;
    const closed = -Math.expm1(-lapse);
    return gap - gapBefore * (1 - closed) - ((gap - gapBefore) * closed) / lapse;
  }

  #shake(pixels: number, seconds: number): void {
    check('camera.shake: pixels', pixels, between(0, 1024));
    check('camera.shake: seconds', seconds, between(0, 3600));
    if (!pixels || !seconds || globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches) return;
    // Those that this one outdoes from now on are dropped.
    this.#shakes = this.#shakes.filter((other) => other.left > seconds || strengthOf(other) > pixels);
    this.#shakes.push({ pixels, seconds, left: seconds });
  }

  /** Whole pixels of the world, so that everything in the picture moves as one. */
  #updateJolt(): void {
    const { projection } = this.#engine;
    const { x, y } = this.#camera.values;
    const jump = Math.floor(this.#shakeClock * SHAKE_RATE);
    const strength = this.#shakes.reduce((most, shake) => Math.max(most, strengthOf(shake)), 0);
    const reach = strength * lerp(0.7, 1, noise(jump, 0));
    const [dx, dy] = [reach * Math.cos(jump * SHAKE_TURN), reach * Math.sin(jump * SHAKE_TURN)];
    const shaken = { x: x + projection.toTileX(dx, dy), y: y + projection.toTileY(dx, dy) };
    if (strength) this.confine(shaken);
    this.jolt.x = Math.round(projection.toPixelX(shaken.x - x, shaken.y - y));
    this.jolt.y = Math.round(projection.toPixelY(shaken.x - x, shaken.y - y));
  }
}

function strengthOf({ pixels, seconds, left }: Shake): number {
  return (pixels * left) / seconds;
}

/** Keeps `half` on each side of a value within a span, or centres the value in a span that is too short. */
function keepWithin(value: number, start: number, length: number, half: number): number {
  const margin = Math.min(half, length / 2);
  return clamp(value, start + margin, start + length - margin);
}

export const cameraRig: System<Rig> = { name: 'action/camera', create: (world) => new Rig(world.engine) };

declare module '../../core' {
  interface Camera {
    /** The options that `follow` was last given. */
    readonly followOptions: Required<FollowOptions>;
    /** Shakes the view by up to so many pixels of art, dying away. It is still under `prefers-reduced-motion`. */
    shake(pixels: number, seconds: number): void;
  }
}

declare module '../../core/view/camera' {
  interface CameraSettings {
    /** What `bounds` holds: the centre of the view, or all of it. */
    keepInside: KeepInside;
  }
}
