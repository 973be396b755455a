import type { Entity, Hit } from '../../../core';
import { MAX_EXTENT, MAX_Z } from '../../../core/base/limits';
import { clamp } from '../../../core/base/math';
import type { Engine } from '../../../core/engine';
import { alignWith, pixelsInTile } from './aim';
import type { Filter, Point3, Ray } from './ray';
import type { Volume } from './volume';

/** What a save holds of a flight. */
export interface FlightState {
  /** Tiles a second along the ground, and pixels a second up. */
  velocity: Point3;
  gravity: number;
  bounce: number;
  /** The seconds that are left. */
  life: number;
  /** Whether it points the way that it flies. */
  align: boolean;
  /** Whether it drops to the ground after hitting something, as a character does, and does not stick. */
  drops: boolean;
  /** Whether it is dropping. Its flight has been reported as over. */
  isDropping: boolean;
}

/** An arc is cast as chords of at most so many seconds. At the default gravity they stray 0.005 px from it. */
const CHORD_SECONDS = 1 / 120;
/** A bounce that would rise by fewer pixels than this is a landing. */
const LEAST_HOP = 0.5;
/** It is put this many pixels away from what it has met, so that it sets out from outside that. */
const CLEARANCE = 0.1;
/** With more bounces than this within one chord, it is wedged. */
const MAX_BOUNCES = 64;

/** One entity's way through the air. */
export class Flight {
  /** Tells the game that it is over. */
  report?: (hit: Hit | null) => void;
  readonly #engine: Engine;
  readonly #ray: Ray;
  /** Its place while it is stepped. Between steps only `z` counts, as the entity may also be walking. */
  readonly #at: Point3;
  /** The `lift` that it last assigned. If the entity has another, the game has moved it. */
  #lift = NaN;
  readonly #stops: Filter = ({ entity, walkable }) =>
    entity !== this.entity && !this.ignored.has(entity as Entity) && (walkable || !this.state.isDropping);

  constructor(
    engine: Engine,
    ray: Ray,
    readonly entity: Entity,
    readonly state: FlightState,
    readonly ignored: Set<Entity>,
  ) {
    this.#engine = engine;
    this.#ray = ray;
    this.#at = { x: entity.x, y: entity.y, z: entity.z };
  }

  /** Ignores whatever it starts inside, such as the archer. */
  ignoreEnclosing(): void {
    const note: Filter = ({ entity, walkable }, startsInside) => {
      if (entity && startsInside && !walkable) this.ignored.add(entity);
      return false;
    };
    this.#ray.cast(this.#at, this.#at, note);
  }

  /** Turns it to the way that it flies, if it was launched with `align`. */
  align(): void {
    const { align, isDropping, velocity } = this.state;
    if (align && !isDropping) alignWith(this.entity, velocity, this.#engine.projection);
  }

  /** Returns what ended it, null if nothing did but it is over, or undefined while it goes on. */
  step(seconds: number): Hit | null | undefined {
    const { entity, state } = this;
    const at = this.#at;
    at.x = entity.x;
    at.y = entity.y;
    if (entity.lift !== this.#lift) at.z = entity.z;
    const flown = Math.min(seconds, state.life);
    const chords = state.gravity ? Math.ceil(flown / CHORD_SECONDS - 1e-9) : 1;
    let hit: Hit | undefined;
    for (let chord = 0; chord < chords && !hit && isInWorld(at); chord++) hit = this.#fly(flown / chords);
    state.life -= flown;
    const hasLanded = !!hit && this.#isFloor() && !!this.#ray.volume?.walkable;
    this.#place(hasLanded ? hit : undefined);
    this.align();
    if (hit && !hasLanded && state.drops && state.gravity > 0) {
      state.isDropping = true;
      state.bounce = state.velocity.x = state.velocity.y = 0;
      if (this.#ray.normal.z) state.velocity.z = 0;
    } else if (hit || state.life < 1e-9 || !isInWorld(at)) {
      state.isDropping = false;
      return hit ?? null;
    }
    return hit;
  }

  /** Follows one chord, with its bounces. Returns what stopped it. */
  #fly(seconds: number): Hit | undefined {
    const { velocity, gravity, bounce } = this.state;
    const [at, ray] = [this.#at, this.#ray];
    for (let left = seconds, bounces = 0; ; bounces++) {
      // A part of the chord at a time, if all of it would go far outside the world.
      const span = Math.min(left, MAX_EXTENT / Math.max(Math.abs(velocity.x), Math.abs(velocity.y)));
      const z = at.z + (velocity.z - (gravity * span) / 2) * span;
      const to = { x: at.x + velocity.x * span, y: at.y + velocity.y * span, z };
      const isHit = ray.cast(at, to, this.#stops, true);
      velocity.z -= gravity * span * ray.share;
      left -= span * ray.share;
      if (!isHit) {
        Object.assign(at, to);
        if (left > 0 && isInWorld(at)) continue;
        return undefined;
      }
      const { hit } = ray;
      // In pixels along all three axes.
      const side = pixelsInTile(this.#engine.projection);
      const length = Math.hypot(ray.normal.x / side, ray.normal.y / side, ray.normal.z) || 1;
      const [outX, outY, outZ] = [ray.normal.x / side / length, ray.normal.y / side / length, ray.normal.z / length];
      at.x = hit.x + (outX * CLEARANCE) / side;
      at.y = hit.y + (outY * CLEARANCE) / side;
      at.z = hit.z + outZ * (outZ < 1 ? CLEARANCE : 1e-4);
      const approach = -(velocity.x * outX + velocity.y * outY) * side - velocity.z * outZ;
      const isSpent = this.#isFloor() && (approach * bounce) ** 2 < 2 * gravity * LEAST_HOP;
      if (!bounce || isSpent || approach <= 0 || bounces === MAX_BOUNCES) return hit;
      velocity.x = (velocity.x + (2 * approach * outX) / side) * bounce;
      velocity.y = (velocity.y + (2 * approach * outY) / side) * bounce;
      velocity.z = (velocity.z + 2 * approach * outZ) * bounce;
    }
  }

  /** Whether the last cast met something from above. */
  #isFloor(): boolean {
    return this.#ray.normal.z > 0;
  }

  /** Puts the entity where the flight has got to, or on the surface that it has landed on. */
  #place(landing?: Hit): void {
    const { entity } = this;
    const at = this.#at;
    const { x, y } = landing ?? at;
    entity.moveTo(clamp(x, -MAX_EXTENT, MAX_EXTENT), clamp(y, -MAX_EXTENT, MAX_EXTENT));
    entity.level = landing ? (this.#ray.volume as Volume).level.name : this.#levelBelow();
    const lift = (landing ?? at).z - (entity.z - entity.lift);
    entity.lift = this.#lift = landing && !entity.flying && lift > -1 ? 0 : clamp(lift, -MAX_Z, MAX_Z);
  }

  /** Its own level while that has a surface under it, and otherwise the level with the nearest surface that is. */
  #levelBelow(): string {
    const { levels, stage } = this.#engine;
    const { x, y, z } = this.#at;
    let { level: best } = this.entity;
    let highest = -Infinity;
    for (const { index, name } of levels.all.length > 1 ? levels.all : []) {
      const surface = stage.surfaceAt(index, x, y);
      if (surface <= z + 1 && name === this.entity.level) return name;
      if (surface <= z + 1 && surface > highest) [best, highest] = [name, surface];
    }
    return best;
  }
}

function isInWorld({ x, y, z }: Point3): boolean {
  return Math.abs(x) <= MAX_EXTENT && Math.abs(y) <= MAX_EXTENT && Math.abs(z) <= MAX_Z;
}
