import {
  LAMP_BYTES,
  LAMP_COUNT,
  LAMP_FLOOR,
  LAMP_GROUND_Y,
  LAMP_RADIUS,
  LAMP_RED,
  LAMP_X,
  LAMP_Z,
  LAMPS,
  MAX_Z,
} from '../../../assembly/layout';
import { between, type Checks, isHeight, isShare, isString, orNull } from '../base/checks';
import { channelOf, isColor, parseColor } from '../base/color';
import { lerp, noise } from '../base/math';
import type { Point } from '../base/projection';
import { settable } from '../base/settable';
import type { EntityWatcher } from '../entities/entities';
import { Entity } from '../entities/entity';
import { POSITION_CHECKS } from '../entities/entity-properties';
import type { Stage } from '../scene/stage';
import { opacityOf } from '../tiles/level';
import { GROUND, type Levels } from '../tiles/levels';

export interface LampSettings extends Point {
  level: string;
  /** How far it is above the surface, or above its carrier's feet, in pixels. */
  lift: number;
  /** How far its light reaches, in tiles. */
  radius: number;
  color: string;
  /** 1 lights what is beside it to its own colours. */
  intensity: number;
  /** How much it wavers, from 0 to 1. */
  flicker: number;
  /** An entity that carries it, in place of `x`, `y` and `level`. The lamp goes when its carrier does. */
  carrier: Entity | null;
}

export const LAMP_CHECKS: Checks<LampSettings> = {
  ...POSITION_CHECKS,
  level: isString,
  lift: isHeight,
  radius: between(0, 64),
  color: isColor,
  intensity: between(0, 4),
  flicker: isShare,
  carrier: orNull((value) => (!(value instanceof Entity) || value.removed) && 'an entity in the world'),
};

const MAX_LAMP_PIXELS = 4096;
/** A flame takes this many new strengths a second. */
const FLICKER_RATE = 9;
/** A lamp on a raised level lights nothing more than this far below it, px, or it would shine through its floor. */
const FLOOR_SLACK = 8;

/** A light for night and indoors. */
export class Lamp extends settable<LampSettings>('lamp', LAMP_CHECKS) {
  readonly #owner: Lamps;

  /** @internal */
  constructor(owner: Lamps, settings: Partial<LampSettings>) {
    super({
      x: 0,
      y: 0,
      level: GROUND,
      lift: 32,
      radius: 4,
      color: '#ffd08a',
      intensity: 1,
      flicker: 0,
      carrier: null,
    });
    this.#owner = owner;
    this.set(settings);
  }

  remove(): void {
    const { all } = this.#owner;
    if (all.includes(this)) all.splice(all.indexOf(this), 1);
  }

  protected override vet({ level }: Partial<LampSettings>): void {
    this.#owner.levels.get(level);
  }
}

/** A world's lamps. */
export class Lamps implements EntityWatcher {
  readonly all: Lamp[] = [];
  /** The time of flickering, in seconds. */
  clock = 0;
  /** Whether fog hides a carrier, whose lamp would then give him away. */
  hides: (carrier: Entity) => boolean = () => false;
  readonly #stage: Stage;
  #capacity = 0;

  constructor(
    stage: Stage,
    readonly levels: Levels,
  ) {
    this.#stage = stage;
  }

  add(settings: Partial<LampSettings> = {}): Lamp {
    this.#stage.heap.checkRoom(LAMP_BYTES);
    const lamp = new Lamp(this, settings);
    this.all.push(lamp);
    return lamp;
  }

  removed(entity: Entity): void {
    for (let index = this.all.length - 1; index >= 0; index--)
      if (this.all[index].values.carrier === entity) this.all.splice(index, 1);
  }

  /** Writes the lamps for a frame. By day there are none. */
  prepare(darkness: number): void {
    const { heap, projection } = this.#stage;
    if (this.all.length > this.#capacity) {
      this.#capacity = 2 * this.all.length;
      heap.resize(heap.field(LAMPS), this.#capacity * LAMP_BYTES);
    }
    const tilePixels = projection.tileWidth * (projection.isometric ? Math.SQRT1_2 : 1);
    let count = 0;
    for (let index = 0; darkness && index < this.all.length; index++) {
      const { values } = this.all[index];
      const { carrier } = values;
      const { x, y, level: levelName } = carrier ?? values;
      const level = this.levels.get(levelName);
      const radius = Math.min(Math.round(values.radius * tilePixels), MAX_LAMP_PIXELS);
      const strength =
        darkness * values.intensity * opacityOf(level.values) * (1 - values.flicker * this.#waver(index));
      if (!radius || !strength || (carrier && this.hides(carrier))) continue;
      const lamp = heap.setting(LAMPS) + count++ * LAMP_BYTES;
      heap.update(lamp + LAMP_X, Math.round(projection.toPixelX(x, y)));
      heap.update(lamp + LAMP_GROUND_Y, Math.round(projection.toPixelY(x, y)));
      heap.update(
        lamp + LAMP_Z,
        Math.round((carrier ? carrier.z : this.levels.elevationAt(x, y, levelName)) + values.lift),
      );
      heap.update(lamp + LAMP_FLOOR, level.z > 0 ? level.z - FLOOR_SLACK : -MAX_Z);
      heap.update(lamp + LAMP_RADIUS, radius);
      for (let channel = 0; channel < 3; channel++) {
        heap.update(lamp + LAMP_RED + 4 * channel, Math.round(channelOf(parseColor(values.color), channel) * strength));
      }
    }
    heap.set(LAMP_COUNT, count);
  }

  /** From 0 to a half, smoothly. */
  #waver(index: number): number {
    const time = this.clock * FLICKER_RATE;
    const beat = Math.floor(time);
    return lerp(noise(index, beat), noise(index, beat + 1), time - beat) / 2;
  }
}
