import { check, checkOptions, isBoolean, isFunction, labelErrors, refuse } from '../../core/base/checks';
import type { Entity } from '../../core/entities/entity';
import type { SystemState } from '../../core/system';
import type { World } from '../../core/world';
import { changesOf } from './changes/diff';
import { Contents, refuseUnbuilt } from './contents';
import type { Save, SavedMap, State } from './format';
import { type MapId, Maps, type VisitedMap } from './maps';
import { copy, type GameVersion, isVersion, type OwnFields, parse, toSave, type Upgrade } from './parse';
import { Register } from './register';

export interface SaveOptions {
  /** Saves only what has changed since `markBuilt`. */
  changes?: boolean;
}

/**
 * Puts a save's map in the world and calls `restore`. If that throws, it puts the earlier map back. `art` has the names
 * of the save's art.
 */
export type MapLoader = (map: MapId, artFrom: MapId[], art: string[], restore: () => void) => Promise<void>;

const REFUSAL = 'Cannot restore the save';

/** A world's saves: the game's version, the world as it was built, and the maps that it has left. */
export class Saves implements SystemState {
  /** Set by whatever loads the world's maps. */
  mapLoader?: MapLoader;
  readonly #world: World;
  readonly #register: Register;
  readonly #contents: Contents;
  #maps = new Maps();
  #game?: GameVersion;

  constructor(world: World) {
    this.#world = world;
    this.#register = new Register(world.engine);
    this.#contents = new Contents(world, this.#register);
  }

  setGameVersion(version: number, upgrade?: Upgrade): void {
    check('setGameVersion: the version', version, isVersion);
    if (upgrade !== undefined) check('setGameVersion: upgrade', upgrade, isFunction);
    this.#game = { version, upgrade };
  }

  /** `visitors` came from another map, and are no part of this one. */
  markBuilt(visitors: Entity[] = []): void {
    const { current, others } = this.#maps;
    // The time and the weather on a later map are those that the player brought, and not what the game builds.
    current.built = this.#contents.write(visitors, { omitSettings: others.length > 0 });
  }

  write(options: SaveOptions = {}): Save {
    // A click's event may be passed in their place.
    const { changes } = checkOptions('save', options?.constructor === Object ? options : {}, { changes: isBoolean });
    const { current, others } = this.#maps;
    const whole = this.#contents.write();
    const save = changes ? changesOf(current.built ?? labelErrors('save', refuseUnbuilt), whole) : whole;
    if (this.#game) save.gameVersion = this.#game.version;
    if (!current.path && !others.length) return toSave(save);
    const maps = others.map(({ path, name, state, built }): SavedMap => {
      const isToShrink = changes && built && state && !state.changes;
      return { path, name, state: isToShrink ? changesOf(built, state) : state };
    });
    return toSave({ ...save, mapPath: current.path, maps: copy(maps) });
  }

  restore(given: unknown): OwnFields {
    const [state, own] = this.#parse(given);
    this.#restore(state);
    return own;
  }

  async restoreAsync(given: unknown): Promise<OwnFields> {
    const [save, own] = this.#parse(given);
    const [map, ...others] = this.#maps.listIn(save);
    const names = Object.keys(save.art ?? {});
    const load = this.mapLoader;
    if (load && map.path) await load(map, ownersOf(names, others), names, () => this.#restore(save));
    else this.#restore(save);
    return own;
  }

  // ---- For whatever loads maps

  get map(): MapId {
    return this.#maps.current;
  }

  /** Whether the world has a memory of this map to return to, and has set the map up on this visit to the page. */
  canReturnTo(map: MapId): boolean {
    const { state, built } = this.#maps.find(map);
    return !!(state && built);
  }

  /** The names of the art that a return to this map needs. */
  artRemembered({ path }: MapId): string[] {
    return Object.keys(this.#maps.others.find((map) => map.path === path)?.state?.art ?? {});
  }

  /** The other maps that some of that art is from, such as a companion's who was left there. */
  lendersTo(map: MapId): MapId[] {
    const { current, others } = this.#maps;
    return ownersOf(this.artRemembered(map), [current, ...others]).filter(({ name }) => name !== map.name);
  }

  /**
   * Returns a function that empties the world for another map, apart from the `kept` entities. With `remember`, the state
   * that this map has now is kept for a return.
   */
  prepareToLeave(kept: Entity[], remember: boolean): (next: MapId) => void {
    const state = remember ? this.#contents.write(kept) : undefined;
    return (next) => {
      this.#maps.current.state = state;
      this.#world.engine.clear(kept);
      this.#enter(this.#maps.find(next));
    };
  }

  /** Whether the game has set this map up, and marked it, on this visit to the page. */
  isBuilt(map: MapId): boolean {
    return !!this.#maps.find(map).built;
  }

  forgetReplaced(): void {
    this.#register.forgetReplaced();
  }

  /** Has the systems forget the handlers of this map's earlier visits. */
  forgetHandlers(): void {
    for (const system of this.#systems) system.resetMap?.();
  }

  /** Brings this map, which has just been built, back to how it was left. */
  returnToMap(kept: Entity[]): void {
    const { current } = this.#maps;
    const { state, built } = current;
    if (state)
      labelErrors(`Cannot bring back ${current.path} as it was left`, () =>
        this.#contents.check(copy(state), built, kept),
      )();
    current.state = undefined;
  }

  /** Returns a function that puts back the world's contents, and all that it remembers, as they are now. */
  checkpoint(): () => void {
    const save = this.write();
    const { current } = this.#maps;
    const forgetLaterMaps = this.#maps.checkpoint();
    return () => {
      forgetLaterMaps();
      this.#enter(current);
      this.restore(save);
    };
  }

  destroy(): void {
    this.#register.clear();
    this.#maps = new Maps();
  }

  #parse(given: unknown): [State, OwnFields] {
    return labelErrors(REFUSAL, () => parse(given, this.#world, this.#game));
  }

  #restore(save: State): void {
    const [id, ...others] = this.#maps.listIn(save);
    const map = this.#maps.find(id);
    const load = labelErrors(REFUSAL, () => {
      if (map !== this.#maps.current && (map.path || save.changes)) {
        const remedy = this.mapLoader ? 'Use world.restoreAsync, which loads that' : 'Make the world with loadTiled';
        refuse(map.path ? `it is of the map ${map.path}. ${remedy}.` : 'it is of the world before any map was loaded.');
      }
      return this.#contents.check(save, map.built);
    });
    if (map !== this.#maps.current) this.#enter(map);
    this.#maps.restore(others);
    load();
  }

  #enter(map: VisitedMap): void {
    this.#maps.enter(map);
    this.#register.enterMap(map.name);
    for (const system of this.#systems) system.enterMap?.(map.path);
  }

  get #systems(): SystemState[] {
    return [...this.#world.engine.stage.systems.values()] as SystemState[];
  }
}

function ownersOf(art: string[], maps: MapId[]): MapId[] {
  return maps.filter(({ path, name }) => path && art.some((piece) => piece.startsWith(`${name}/`)));
}
