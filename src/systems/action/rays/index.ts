// Rays, and the flight of what is thrown.
import type { Hit, Place, SaveReader, SaveWriter, System, SystemState, World } from '../../../core';
import {
  between,
  check,
  checkOptions,
  checkRecord,
  fields,
  isObject,
  isPoint,
  listOf,
} from '../../../core/base/checks';
import { MAX_EXTENT } from '../../../core/base/limits';
import { Entity } from '../../../core/entities/entity';
import { movement } from '../../movement';
import { checkFlight, Flights, type LaunchAtOptions, type LaunchOptions, type SavedFlight } from './flights';
import { type Ignored, ignoredOf, isIgnored } from './ignored';
import { type Filter, type Point3, Ray } from './ray';

export type { LaunchAtOptions, LaunchOptions } from './flights';
export type { Point3 } from './ray';

/** Without `z`, it is on the surface of its level. */
export interface RayEnd extends Place {
  z?: number;
}

export interface RayOptions {
  /** What the ray passes through. */
  ignore?: Ignored;
}

interface SavedRays {
  flights: SavedFlight[];
}

/** Rays may start and end far above and below anything that the world can hold, px. */
const MAX_RAY_Z = 1e9;
/** A ray passes out of an entity that it starts in, such as the one who looks. */
const stopsAll: Filter = ({ entity, walkable }, startsInside) => !(entity && startsInside && !walkable);

/** It makes its parts when they are first used, as they then follow every change to what is solid. */
export class Rays implements SystemState<SavedRays | undefined> {
  readonly #world: World;
  #ray?: Ray;
  #flights?: Flights;

  constructor(world: World) {
    this.#world = world;
  }

  /** @internal */
  get ray(): Ray {
    this.#ray ??= new Ray(this.#world.engine, this.#world.system(movement).space);
    return this.#ray;
  }

  /** @internal */
  get flights(): Flights {
    this.#flights ??= new Flights(this.#world.engine, this.ray);
    return this.#flights;
  }

  raycast(from: RayEnd, to: RayEnd, options?: RayOptions): Hit | null {
    const { ray } = this;
    let stops = stopsAll;
    if (options !== undefined) {
      const ignored = ignoredOf(checkOptions('raycast', options, { ignore: isIgnored }).ignore);
      stops = (volume, startsInside) => stopsAll(volume, startsInside) && !ignored.has(volume.entity as Entity);
    }
    return ray.cast(this.#endOf('raycast: from', from), this.#endOf('raycast: to', to), stops) ? ray.hit : null;
  }

  /** The point to aim at. For an entity, or a pick of a character, that is the middle of its height. */
  aimPointOf(target: RayEnd | Hit): Point3 {
    const picked = (target as Hit | undefined)?.entity;
    const entity = target instanceof Entity ? target : picked?.character && picked;
    return entity
      ? { x: entity.x, y: entity.y, z: entity.z + entity.geometry.peak / 2 }
      : this.#endOf('launchAt: the target', target);
  }

  velocityOf(entity: Entity): Point3 | null {
    const flight = this.#flights?.all.get(entity);
    return flight ? { ...flight.state.velocity } : null;
  }

  step(seconds: number): void {
    if (seconds && this.#flights?.all.size) this.#flights.step(seconds);
  }

  /** One that goes on to another map arrives on its feet. */
  clear(): void {
    for (const { entity, state } of this.#flights?.all.values() ?? []) if (state.drops) entity.lift = 0;
    this.destroy();
  }

  save(writer: SaveWriter): SavedRays | undefined {
    const flights = this.#flights?.save(writer);
    return flights?.length ? { flights } : undefined;
  }

  load(saved: SavedRays = { flights: [] }, reader: SaveReader): () => void {
    const { flights } = checkRecord('rays', saved, { flights: listOf(isObject) });
    for (const flight of flights) checkFlight(flight, reader);
    return () => {
      if (flights.length) this.flights.restore(flights);
    };
  }

  destroy(): void {
    this.#flights?.endAll();
  }

  #endOf(label: string, end: RayEnd): Point3 {
    if (!isWithin(end?.x, MAX_EXTENT) || !isWithin(end.y, MAX_EXTENT)) check(label, end, isPoint);
    const { x, y, z = this.#world.elevationAt(x, y, end.level) } = end;
    if (!isWithin(z, MAX_RAY_Z)) check(label, end, fields({ z: between(-MAX_RAY_Z, MAX_RAY_Z) }));
    return { x, y, z };
  }
}

function isWithin(value: number, limit: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= limit;
}

const worldMembers = {
  /** The first solid thing or ground on the line between two points, of any level. */
  raycast(from: RayEnd, to: RayEnd, options?: RayOptions): Hit | null {
    return this.system(rays).raycast(from, to, options);
  },
} satisfies ThisType<World>;

const entityMembers = {
  /** Throws it or makes it jump, at tiles and pixels a second. Resolves to what it lands on or hits. */
  launch(velocity: Partial<Point3>, options: LaunchOptions = {}): Promise<Hit | null> {
    return this.system(rays).flights.launch(this, velocity, options);
  },

  /** As `launch`, at the velocity that takes it to a place or an entity. */
  launchAt(target: RayEnd | Hit, options: LaunchAtOptions = {}): Promise<Hit | null> {
    const state = this.system(rays);
    return state.flights.launchAt(this, state.aimPointOf(target), options);
  },

  /** Its velocity while it is in the air from `launch`, and otherwise null. */
  get flightVelocity(): Point3 | null {
    return this.system(rays).velocityOf(this);
  },
} satisfies ThisType<Entity>;

export const rays: System<Rays> = {
  name: 'action/rays',
  needs: [movement],
  create: (world) => new Rays(world),
  events: ['land'],
  adds: { world: worldMembers, entity: entityMembers },
};

type WorldMembers = typeof worldMembers;
type EntityMembers = typeof entityMembers;
declare module '../../../core' {
  interface World extends WorldMembers {}
  interface Entity extends EntityMembers {}
  interface WorldEvents {
    /** A flight has ended, on what it landed on or hit. It is null if its `life` ran out, or it left the world. */
    land(entity: Entity, hit: Hit | null): void;
  }
}
