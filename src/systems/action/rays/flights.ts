import type { Entity, Hit, SaveReader, SaveWriter } from '../../../core';
import { between, checkOptions, checkRecord, fields, isBoolean, isShare, listOf } from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';
import { velocityTo } from './aim';
import { Flight, type FlightState } from './flight';
import { type Ignored, ignoredOf, isIgnored } from './ignored';
import type { Point3, Ray } from './ray';

export interface LaunchOptions {
  /** Pixels a second, each second (600). */
  gravity?: number;
  /** The share of its speed that it keeps as it bounces (0). */
  bounce?: number;
  /** The seconds after which it ends wherever it is (30). */
  life?: number;
  /** What it passes through. */
  ignore?: Ignored;
  /** Whether it points the way that it flies, by its `facing` and `rotation` (false). */
  align?: boolean;
}

export interface LaunchAtOptions extends LaunchOptions {
  /** Tiles a second, measured along the straight line to the target (12). */
  speed?: number;
}

export interface SavedFlight extends FlightState {
  entity: number;
  ignore: number[];
}

const GRAVITY = 600;
const isSpeed = /* @__PURE__ */ between(-1e9, 1e9);
const VELOCITY_CHECKS = { x: isSpeed, y: isSpeed, z: isSpeed };
const FLIGHT_CHECKS = {
  gravity: /* @__PURE__ */ between(-1e6, 1e6),
  bounce: isShare,
  life: /* @__PURE__ */ between(0, 3600),
  align: isBoolean,
};

/** A world's flights. It checks what users give it. */
export class Flights {
  readonly all = new Map<Entity, Flight>();
  readonly #engine: Engine;
  readonly #ray: Ray;

  constructor(engine: Engine, ray: Ray) {
    this.#engine = engine;
    this.#ray = ray;
    engine.changes.entities.observe(this);
  }

  launch(entity: Entity, velocity: Partial<Point3>, options: LaunchOptions): Promise<Hit | null> {
    const { x = 0, y = 0, z = 0 } = checkOptions('launch: the velocity', velocity, VELOCITY_CHECKS);
    const checked = checkOptions('launch', options, { ...FLIGHT_CHECKS, ignore: isIgnored });
    const { gravity = GRAVITY, bounce = 0, life = 30, align = false, ignore } = checked;
    if (entity.removed) return Promise.resolve(null);
    const state = { velocity: { x, y, z }, gravity, bounce, life, align, drops: entity.character, isDropping: false };
    const flight = this.#add(entity, state, ignoredOf(ignore));
    flight.ignoreEnclosing();
    flight.align();
    return new Promise((resolve) => {
      flight.report = resolve;
    });
  }

  launchAt(entity: Entity, target: Point3, options: LaunchAtOptions): Promise<Hit | null> {
    const rules = { ...FLIGHT_CHECKS, ignore: isIgnored, speed: between(0.01, 1e6) };
    const { speed = 12, ...rest } = checkOptions('launchAt', options, rules);
    const velocity = velocityTo(entity, target, speed, rest.gravity ?? GRAVITY, this.#engine.projection);
    return this.launch(entity, velocity, rest);
  }

  step(seconds: number): void {
    const { events, signal } = this.#engine;
    for (const flight of [...this.all.values()]) {
      const { entity, state } = flight;
      if (signal.aborted || this.all.get(entity) !== flight) continue;
      const wasDropping = state.isDropping;
      const hit = flight.step(seconds);
      if (hit === undefined) continue;
      if (!state.isDropping) this.all.delete(entity);
      flight.report?.(hit);
      if (!wasDropping) events.emit('land', entity, hit);
    }
  }

  /** It observes only to hear of removals. */
  readonly affects = 0;

  selects(entity: Entity): boolean {
    return this.all.has(entity);
  }

  dropped(entity: Entity): void {
    this.all.get(entity)?.report?.(null);
    this.all.delete(entity);
  }

  endAll(): void {
    for (const entity of this.all.keys()) this.dropped(entity);
  }

  save({ leaving }: SaveWriter): SavedFlight[] {
    const isSaved = (entity: Entity): boolean =>
      this.#engine.entities.byId.get(entity.id) === entity && !leaving.has(entity);
    return [...this.all.values()]
      .filter(({ entity }) => isSaved(entity))
      .map(({ entity, state, ignored }) => ({
        ...state,
        entity: entity.id,
        ignore: [...ignored].filter(isSaved).map(({ id }) => id),
      }));
  }

  /** The records must have passed `checkFlight`. */
  restore(saved: SavedFlight[]): void {
    const find = (id: number): Entity => this.#engine.entities.byId.get(id) as Entity;
    for (const { entity, ignore, ...state } of saved) {
      this.#add(find(entity), { ...state, velocity: { ...state.velocity } }, new Set(ignore.map(find)));
    }
  }

  #add(entity: Entity, state: FlightState, ignored: Set<Entity>): Flight {
    const flight = new Flight(this.#engine, this.#ray, entity, state, ignored);
    this.dropped(entity);
    this.all.set(entity, flight);
    this.#engine.changes.entities.reselect(entity, this);
    return flight;
  }
}

export function checkFlight(saved: SavedFlight, { isEntity }: SaveReader): void {
  // Gravity may have taken it past the speed that it could be launched at.
  const isFast = between(-1e10, 1e10);
  checkRecord('A flight', saved, {
    ...FLIGHT_CHECKS,
    entity: isEntity,
    ignore: listOf(isEntity),
    velocity: fields({ x: isFast, y: isFast, z: isFast }),
    drops: isBoolean,
    isDropping: isBoolean,
  });
}
