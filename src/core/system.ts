// The interface between the core and whatever is added to it. docs/systems.md explains it with an example.
import type { Art } from './art/art';
import type { Clip } from './art/clip';
import type { Check } from './base/checks';
import type { Held } from './base/origin';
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
  /** The emptied world is to hold the map of this path, which is '' for the world that code built. */
  enterMap?(path: string): void;
  /** The game is about to set the map up from the start, so handlers from an earlier visit would be doubled. */
  resetMap?(): void;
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
  /** The entities that go on to another map. What they are doing is no part of this one. */
  readonly leaving: ReadonlySet<Entity>;
  /** The name under which art is saved. */
  art(art: Art | Clip): string;
  /** The values of an object with a table of properties. */
  settings<T extends object>(target: Settable<T>): object;
  /** A copy of the user's own data. `label` starts the error if it cannot be saved. */
  data(label: string, value: unknown): unknown;
  /**
   * Writes things that the game may hold, such as zones, with what `reader.things` finds each one again by. Those that an
   * entity carries off to another map are left out.
   */
  things<T extends Held, Saved extends object>(
    kind: ThingKind<T>,
    things: Iterable<T>,
    write: (thing: T) => Saved,
  ): Saved[];
}

export interface SaveReader {
  /** True on a return to a remembered map. What is not of the map, such as a clock, should then run on. */
  readonly isReturn: boolean;
  /** For a save of changes: those, as it holds them. Each system's part has been merged with the built world's. */
  readonly changes?: object;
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
  /**
   * Checks saved settings, and returns a function that assigns them. One that the save lacks gets its default.
   * On a return to a map, it assigns nothing.
   */
  settings<T extends object>(target: Settable<T>, saved: unknown): () => void;
  /**
   * Checks the origins of what `writer.things` wrote. `things` is the world's own live collection. The function that it
   * returns calls `put` with each record and the thing that it is of, if the game has that, to be brought back.
   */
  things<T extends Held, Saved extends object>(
    kind: ThingKind<T>,
    things: Iterable<T>,
    saved: Saved[],
  ): (put: (saved: Saved, old: T | undefined, index: number) => T) => void;
}

/** A kind of thing that stays the same object through a restore. */
export interface ThingKind<T> {
  /** What it is known by, as its saved record has them too. */
  identify(thing: T): { id?: number; name?: string; x?: number; y?: number; level?: string; carrier?: Entity | null };
  /** Whether to keep it for a restore even when the game no longer holds it, as it has handlers. */
  hasHandlers?(thing: T): boolean;
}
