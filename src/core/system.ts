// The interface between the core and whatever is added to it. docs/systems.md explains it with an example.
import type { Art } from './art/art';
import type { Clip } from './art/clip';
import type { Check } from './base/checks';
import type { Point } from './base/projection';
import type { Settable } from './base/properties';
import type { Entity } from './entities/entity';
import type { EntityPropertyTable } from './entities/entity-properties';
import type { World } from './world';

/** A feature that `world.use` adds to a world. One definition serves any number of worlds. */
export interface System<State extends SystemState = SystemState> {
  /** Names its state, and its part of a save. */
  name: string;
  /** Systems to add before it. */
  needs?: System[];
  /** Makes its state for one world. */
  create(world: World): State;
  /** Properties for every entity. They get accessors and checks, and are saved. */
  entityProperties?: EntityPropertyTable;
  /** The names of the events that it emits. */
  events?: string[];
  /** Methods and getters to add to the world, to entities and to levels. In each, `this.system(...)` gives the state. */
  adds?: { world?: object; entity?: object; level?: object };
}

/** A system's state in one world. The engine calls whichever of these it has, in the order that systems were added. */
export interface SystemState<Saved = unknown> {
  /** Advances it by so many seconds. */
  step?(seconds: number): void;
  /** Brings derived data up to date, after a step and before a frame. */
  prepare?(): void;
  /** The world is being emptied, for a restore or another map. */
  clear?(): void;
  /** Its part of a save, as plain JSON. */
  save?(writer: SaveWriter): Saved;
  /**
   * Checks its part of a save, which is undefined if the save has none, and throws if that is damaged.
   * It changes nothing, and returns a function that loads the part once the world's entities are back.
   */
  load?(saved: Saved | undefined, reader: SaveReader): () => void;
  /** Whether it keeps an entity, or this point of it, from being seen and picked. */
  hides?(entity: Entity, point: Point): boolean;
  /** The world is being destroyed. */
  destroy?(): void;
}

export interface SaveWriter {
  /** The name under which art is saved. */
  art(art: Art | Clip): string;
  /** The values of an object with a table of properties. */
  settings<T extends object>(target: Settable<T>): object;
  /** A copy of the user's own data. `label` starts the error if it cannot be saved. */
  data(label: string, value: unknown): unknown;
}

export interface SaveReader {
  /** The names of the save's levels, in order. */
  readonly levels: string[];
  /** Passes the name of one of them. */
  readonly isLevel: Check;
  /** Passes the id of an entity in the save. */
  readonly isEntity: Check;
  /** The art of a saved name. It throws if there is none. */
  art(name: string): Art | Clip;
  /** Checks what `writer.data` wrote, and returns a function that gives the value once the entities are back. */
  data(saved: unknown): () => unknown;
  /** Checks saved settings, and returns a function that assigns them. One that the save lacks gets its default. */
  settings<T extends object>(target: Settable<T>, saved: unknown): () => void;
}
