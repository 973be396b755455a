// What a world was built with, for comparing it with what it has now.

import type { Art, ArtOptions, Clip, Emitter, Entity, FollowOptions, Lamp, Level, TileLayer, World } from 'isorelief';
import { fog } from 'isorelief/fog';
import { nature } from 'isorelief/nature';
import { History } from './history';
import { literal, PREFIX, type Subject } from './source';

/** What the panel can add to a world, or remove from it. */
export type Thing = Entity | Lamp | Emitter;

const byWorld = new WeakMap<World, Changes>();

/** A world's changes outlast its panels, so one that is opened again has the same code and the same strokes to undo. */
export function changesOf(world: World): Changes {
  if (!byWorld.has(world)) byWorld.set(world, new Changes(world));
  return byWorld.get(world) as Changes;
}

/**
 * Settings are noted at once. Entities, lamps, cells and art are noted before the panel first edits them, which costs
 * nothing in a large world and leaves out whatever the game moves or makes by itself.
 */
export class Changes {
  /** For each property, or each cell as "x, y": the code of its built value, or '' if it must always be given. */
  readonly built = new Map<Subject, Map<string, string>>();
  /** The art and clips that have been edited, and the options that each of their pieces was built with. */
  readonly art = new Set<Art | Clip>();
  readonly builtOptions = new Map<Art, ArtOptions>();
  readonly added = new Set<Subject>();
  readonly removed = new Set<Thing>();
  /** Statements that remake part of a map, which the rest of the code builds on. */
  readonly calls: (() => string)[] = [];
  /** The statement that restores the save which was last imported. */
  imported = '';
  /** Whom the camera last followed, and how. */
  followed: Entity | null;
  followOptions?: FollowOptions;
  readonly history: History;
  #lastNumber = 0;

  constructor(readonly world: World) {
    const { engine, camera } = world;
    this.followed = camera.following;
    this.history = new History(world);
    const settings: Subject[] = [world, world.sun, camera, ...Object.values(world.layers), ...world.levels];
    if (engine.has(nature)) settings.push(world.weather, world.wind);
    if (engine.has(fog)) settings.push(world.fog);
    for (const subject of [...settings, ...world.tileLayers]) {
      // A running clock is not an edit.
      for (const key of subject.table.keys) if (key !== 'time' || !world.dayLength) this.note(subject, key);
    }
    this.note(camera, 'following');
    if (FULL_BUILD) {
      this.note(camera, 'followOptions');
      this.followOptions = camera.followOptions;
    }
  }

  /** Call it before a property or a cell is edited. `was` is the code of its old value, if it has been edited already. */
  note(subject: Subject, key: string, was = read(subject, key)): void {
    const built = this.built.get(subject) ?? new Map<string, string>();
    if (!built.has(key) && key !== 'debugView') built.set(key, this.added.has(subject) && !isCell(key) ? '' : was);
    this.built.set(subject, built);
    // An edit may take a map's object out of its layer's order, for good.
    if ((subject as Entity).authoredIn && !built.has('authoredIn')) this.note(subject, 'authoredIn');
  }

  /** Notes a property, and assigns it. */
  assign<T extends Subject>(subject: T, key: keyof T & string, value: unknown): void {
    this.note(subject, key);
    subject[key] = value as never;
  }

  /** Makes a thing, with a name by which the code finds it again in a save. */
  add<T extends Thing, Values extends object>(values: Values, make: (values: Values) => T): T {
    const named = { name: this.nextName(), ...values };
    const thing = make(named);
    this.added.add(thing);
    for (const key in named) this.note(thing, key);
    return thing;
  }

  nextName(): string {
    return PREFIX + ++this.#lastNumber;
  }

  /** Call it before adding things, as a save may have brought some that a panel named on another visit. */
  skipUsedNames(): void {
    const { entities, lamps } = this.world;
    for (const { name } of [...entities, ...lamps, ...((FULL_BUILD && this.world.emitters) || [])]) {
      if (name.startsWith(PREFIX)) this.#lastNumber = Math.max(this.#lastNumber, +name.slice(PREFIX.length) || 0);
    }
  }

  /** Has the camera follow an entity as it last followed one, or stop. */
  follow(entity: Entity | null): void {
    const { camera } = this.world;
    if (!entity && camera.following) {
      this.followed = camera.following;
      if (FULL_BUILD) this.followOptions = camera.followOptions;
    }
    if (FULL_BUILD && entity) camera.follow(entity, this.followOptions);
    else camera.follow(entity);
  }

  remove(thing: Thing): void {
    this.note(thing, 'name');
    thing.remove();
    this.removed.add(thing);
  }

  /** Whatever has been noted, and is in the world now. */
  subjects(): Subject[] {
    const { lamps, levels, tileLayers } = this.world;
    const listed = new Set<Subject>([...lamps, ...levels, ...tileLayers]);
    // The world's own settings have no name, and are always there.
    const isPresent = (subject: Subject): boolean =>
      listed.has(subject) || (subject as Entity).removed === false || !('name' in subject);
    return [...this.built.keys()].filter(isPresent);
  }

  /** Each key whose value is not the built one, with the code of that value. */
  differences(subject: Subject): [key: string, code: string][] {
    return [...(this.built.get(subject) ?? [])].flatMap(([key, was]) => {
      const now = read(subject, key);
      return now === was ? [] : [[key, now]];
    });
  }
}

export function isCell(key: string): boolean {
  return key.includes(',');
}

/** The code of a property's value, or of the arguments that give a cell its tile or its obstruction. */
function read(subject: Subject, key: string): string {
  if (!isCell(key)) return literal(subject[key as never]);
  const [x, y] = key.split(',').map(Number);
  if (subject.table.label === 'level') return `${(subject as Level).isBlocked(x, y)}`;
  const art = (subject as TileLayer).get(x, y);
  return art ? `${literal(art)}, ${(subject as TileLayer).zAt(x, y)}` : 'null';
}
