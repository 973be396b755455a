import { LOOK, POSITION } from '../base/changes';
import { between, type Check, isCoordinate, isHeight, isShare, isString, orNull, refuse } from '../base/checks';
import { isColor, parseColor } from '../base/color';
import { MAX_Z } from '../base/limits';
import { lerp, noise } from '../base/math';
import type { Origin } from '../base/origin';
import type { Point } from '../base/projection';
import { PropertyTable, settable } from '../base/properties';
import { opacityOf } from '../base/visibility';
import type { Entities } from '../entities/entities';
import { Entity } from '../entities/entity';
import type { EntityObserver } from '../entities/entity-changes';
import { GROUND } from '../tiles/levels';
import { LampList } from '../wasm/lamp-list';

export interface LampSettings extends Point {
  name: string;
  level: string;
  /** How far it is above the surface, or above its carrier's feet, in pixels. */
  lift: number;
  /** How far its light reaches, in tiles. */
  radius: number;
  color: string;
  /** 1 lights what is beside it to its own colours. Past 2 it brightens them, by day too. */
  intensity: number;
  /** How much it wavers, from 0 to 1. */
  flicker: number;
  /** An entity that carries it, in place of `x`, `y` and `level`. The lamp goes when its carrier does. */
  carrier: Entity | null;
}

export const isCarrier: Check = (value) => (!(value instanceof Entity) || value.removed) && 'an entity in the world';

export const LAMP_PROPERTIES = new PropertyTable<LampSettings>('lamp', {
  name: { check: isString, initial: '' },
  x: { check: isCoordinate, initial: 0, affects: POSITION },
  y: { check: isCoordinate, initial: 0, affects: POSITION },
  level: { check: isString, initial: GROUND, affects: POSITION },
  lift: { check: isHeight, initial: 32, affects: POSITION },
  radius: { check: between(0, 64), initial: 4, affects: LOOK },
  color: { check: isColor, initial: '#ffd08a', affects: LOOK },
  intensity: { check: between(0, 4), initial: 1, affects: LOOK },
  flicker: { check: isShare, initial: 0, affects: LOOK },
  carrier: { check: orNull(isCarrier), initial: null, affects: POSITION },
});

export const LAMP_CHECKS = LAMP_PROPERTIES.checks;

/** The part of an intensity above this brightens art past its own colours. */
const GLARING = 2;
const MAX_LAMP_PIXELS = 4096;
/** A flame takes this many new strengths a second. */
const FLICKER_RATE = 9;
/** It goes from one to the next in this many steps, as each redraws all that it lights. */
const FLICKER_STEPS = 2;
/** A lamp on a raised level lights nothing more than this far below it, px, or it would shine through its floor. */
const FLOOR_SLACK = 8;

/** A light for night and indoors. */
export class Lamp extends settable(LAMP_PROPERTIES) {
  /** What a save knows it by. */
  origin?: Origin;
  /** @internal The record that holds its settings, or -1 if they have changed since it was written. */
  record = -1;
  /** @internal The strength that was written there. */
  strength = 0;
  readonly #owner: Lamps;

  /** @internal */
  constructor(
    owner: Lamps,
    /** Counts from 1, in the order that the world's lamps were made. */ readonly number: number,
  ) {
    super();
    this.#owner = owner;
  }

  /** Takes it out of the world. Doing so again is harmless. */
  remove(): void {
    if (this.#owner.all.delete(this)) this.#owner.attach(this, this.carrier, null);
  }

  protected override build({ level, carrier }: Partial<LampSettings>): void {
    const { entities, all } = this.#owner;
    entities.levels.get(level);
    if (carrier && entities.byId.get(carrier.id) !== carrier) refuse('lamp: carrier belongs to another world.');
    if (carrier !== undefined && all.has(this)) this.#owner.attach(this, this.carrier, carrier);
  }

  protected override invalidate(): void {
    this.record = -1;
  }
}

/** A world's lamps. It observes their carriers, to remove each one's lamps with it. */
export class Lamps implements EntityObserver {
  readonly affects = 0;
  /** In order of creation. */
  readonly all = new Set<Lamp>();
  /** The time of flickering, in seconds. */
  clock = 0;
  readonly #carried = new Map<Entity, Set<Lamp>>();
  readonly #list: LampList;
  #made = 0;

  constructor(readonly entities: Entities) {
    this.#list = new LampList(entities.stage.heap);
  }

  /** `old` is a removed lamp to bring back, in place of a new one. */
  add(settings: Partial<LampSettings> = {}, old?: Lamp): Lamp {
    this.entities.stage.heap.checkRoom(0);
    const lamp = (old ?? new Lamp(this, ++this.#made)).set(settings);
    lamp.origin ??= this.entities.stage.originOf?.(settings.carrier, settings);
    lamp.record = -1;
    this.all.add(lamp);
    this.attach(lamp, null, lamp.carrier);
    return lamp;
  }

  /** Moves a lamp from one carrier's list to another's. */
  attach(lamp: Lamp, from: Entity | null, to: Entity | null): void {
    const before = from && this.#carried.get(from);
    if (before?.delete(lamp) && !before.size) this.#carried.delete(from as Entity);
    if (!to) return;
    this.#carried.set(to, (this.#carried.get(to) ?? new Set()).add(lamp));
    this.entities.changes.reselect(to, this);
  }

  selects(entity: Entity): boolean {
    return this.#carried.has(entity);
  }

  dropped(carrier: Entity): () => void {
    const lamps = [...(this.#carried.get(carrier) ?? [])];
    for (const lamp of lamps) lamp.remove();
    return () => {
      for (const lamp of lamps) this.add({}, lamp);
      // A flame's flicker goes by its place in the list.
      for (const lamp of [...this.all].sort((a, b) => a.number - b.number)) this.all.delete(lamp) && this.all.add(lamp);
    };
  }

  /** Writes the lamps that may have changed since the last frame. The lamp of a hidden carrier would give him away. */
  prepare(darkness: number, opacity: number, view: { hides(carrier: Entity): boolean }): void {
    const { levels, stage } = this.entities;
    const { projection } = stage;
    const list = this.#list;
    const tilePixels = projection.tileWidth * (projection.isometric ? Math.SQRT1_2 : 1);
    const isGroundNew = list.begin(this.all.size, darkness);
    let index = -1;
    for (const lamp of this.all) {
      const { values } = lamp;
      const { carrier, intensity, flicker } = values;
      const { x, y, level: levelName } = carrier?.values ?? values;
      const level = levels.get(levelName);
      const glare = intensity > GLARING ? opacity * (1 - GLARING / intensity) : 0;
      const strength = darkness || glare ? intensity * opacityOf(level.values) : 0;
      const isWritten = lamp.record === ++index && lamp.strength === strength;
      if (isWritten && !(strength && (isGroundNew || carrier || flicker || intensity > GLARING))) continue;
      lamp.record = index;
      lamp.strength = strength;
      if (!strength || (carrier && view.hides(carrier))) {
        list.putOut(index);
        continue;
      }
      const z = (carrier ? carrier.z : levels.elevationAt(x, y, levelName)) + values.lift;
      const floor = level.z > 0 ? level.z - FLOOR_SLACK : -MAX_Z;
      const radius = Math.min(values.radius * tilePixels, MAX_LAMP_PIXELS);
      list.place(index, projection.toPixelX(x, y), projection.toPixelY(x, y), z, floor, radius);
      list.color(index, parseColor(values.color), strength, 1 - flicker * this.#waver(index), glare);
    }
  }

  /** From 0 to a half. Lamps take their steps at different moments, so that no frame redraws them all. */
  #waver(index: number): number {
    const time = Math.floor(this.clock * FLICKER_RATE * FLICKER_STEPS + noise(index, -1)) / FLICKER_STEPS;
    const beat = Math.floor(time);
    return lerp(noise(index, beat), noise(index, beat + 1), time - beat) / 2;
  }
}
