import type { Entity, World } from 'isorelief';
import { fail } from 'isorelief/loaders';
import { movement } from 'isorelief/movement';
import { type MapId, saves } from 'isorelief/saves';
import { type Planned, planOne } from './planned-map';
import { type MapSource, withMap } from './read-source';
import type { TiledMap } from './tiled-map';

/** Each holds for later changes of map too, until it is given again. */
export interface VisitOptions {
  /** A map that is left is found as it was on a return, and is part of every save. */
  remember?: boolean;
  /**
   * Adds the game's own things and handlers to a map, each time that the map starts from its file. A map of a `.world`
   * file is unloaded only if this returned a function, which is called first to take them away.
   */
  setup?: (map: TiledMap, world: World) => unknown;
}

const hosts = new WeakMap<World, MapHost>();

/** Puts one map after another in a world. */
export class MapHost {
  readonly #world: World;
  current?: Planned;
  /** Maps other than the current one, whose art a restore may need. */
  #lenders: Planned[] = [];
  /** How each map was read, by its path, in order of first visit. */
  readonly #visited = new Map<string, Pick<MapSource, 'options'> & { url: URL }>();
  #visit: VisitOptions = {};
  #loads = 0;

  static of(world: World): MapHost {
    if (!hosts.has(world)) hosts.set(world, new MapHost(world));
    return hosts.get(world) as MapHost;
  }

  constructor(world: World) {
    // A map's shapes become zones and transitions.
    this.#world = world.use(movement, saves);
    if (FULL_BUILD) Object.defineProperty(world, 'maps', { get: () => this.current?.maps ?? [] });
    world.provideArt((name) => {
      const owner = [this.current, ...this.#lenders].find((map) => map && name.startsWith(`${map.id.name}/`));
      return owner?.provider.provide(name);
    });
    world.system(saves).mapLoader = (...load) => this.#restore(...load);
    world.engine.signal.addEventListener('abort', () => hosts.delete(world));
  }

  /** Returns a function that throws if another load has begun since. */
  beginLoad(url: string | URL): () => void {
    const count = ++this.#loads;
    return () => {
      if (count !== this.#loads) throw new DOMException(`${url}: a later changeMap took its place.`, 'AbortError');
    };
  }

  /** Reads the other maps whose art a return to this one needs. */
  readLenders({ id }: MapSource): Promise<MapSource[]> {
    const store = this.#world.system(saves);
    return Promise.all(store.lendersTo(id).map((map) => this.#read(map, FULL_BUILD && store.artRemembered(id))));
  }

  enter(
    source: MapSource,
    kept: Entity[],
    options: VisitOptions & { at?: string },
    lenders: MapSource[] = [],
  ): TiledMap {
    const store = this.#world.system(saves);
    const { remember = this.#visit.remember, setup = this.#visit.setup, at } = options;
    const old = this.current;
    const leave = store.prepareToLeave(kept, !!remember && (!!old || this.#world.tileLayers.length > 0));
    const next = this.#plan(source, at);
    this.#visit = { remember, setup };
    leave(source.id);
    old?.remove();
    this.#build(next);
    try {
      this.#setUp(next, kept, !!remember && store.canReturnTo(source.id), !!remember);
      this.#borrow(lenders);
      if (remember) store.returnToMap(kept);
      // The maps round the start may not have been visited before.
      if (FULL_BUILD) next.open?.();
    } finally {
      this.#finishRestore();
      const door = at === undefined ? undefined : next.map.object(at);
      if (door) for (const entity of kept) entity.set({ x: door.x, y: door.y, level: door.level });
    }
    return next.map;
  }

  /** Loads a save's map, and the art that it has from others, round its restore. */
  async #restore(id: MapId, artFrom: MapId[], art: string[], restore: () => void): Promise<void> {
    const world = this.#world;
    const checkIsLatest = this.beginLoad(id.path);
    const old = this.current;
    const wanted = [id, ...artFrom].filter(({ path }) => path !== old?.id.path);
    const sources = await Promise.all(wanted.map((map) => this.#read(map, art)));
    if (FULL_BUILD) await old?.loadOwners?.(art);
    checkIsLatest();
    const store = world.system(saves);
    const source = sources.find((other) => other.id.path === id.path);
    const undo = source && store.checkpoint();
    const { following } = world.camera;
    const kept = following ? [following] : [];
    const { tile } = world;
    this.#lenders = old ? [old] : [];
    try {
      this.#borrow(sources.filter((other) => other !== source));
      if (source) {
        const next = this.#plan(source);
        this.#lenders.push(next);
        store.prepareToLeave(kept, false)(source.id);
        this.#build(next);
        // The game's handlers hold the things that `setup` made before, and the restore brings those back.
        this.#setUp(next, kept, !!this.#visit.remember && store.isBuilt(source.id), true);
      }
      restore();
      await Promise.all(this.#lenders.map(({ provider }) => provider.settled()));
    } catch (error) {
      world.engine.setTileSize(tile);
      if (old && this.current !== old) {
        store.prepareToLeave(kept, false)(old.id);
        this.#build(old);
      }
      this.current = old;
      undo?.();
      throw error;
    } finally {
      if (!world.destroyed) this.#finishRestore();
    }
  }

  /** Makes the art of maps that are not to be built. */
  #borrow(sources: MapSource[]): void {
    const { engine, tile } = this.#world;
    for (const source of sources) {
      this.#lenders.push(this.#plan(source));
      engine.setTileSize(tile);
    }
  }

  #finishRestore(): void {
    for (const lender of this.#lenders.splice(0)) if (lender !== this.current) lender.remove();
    this.#linkObjects();
  }

  /** A map that this page has not visited is read as the first one was. */
  #read({ path }: MapId, art: string[] | false): Promise<MapSource> {
    const [first] = this.#visited.values();
    const { url, options } = this.#visited.get(path) ?? {
      options: FULL_BUILD ? { ...first?.options, start: undefined } : { ...first?.options },
      url: new URL(path, first?.url ?? location.href),
    };
    url.search ||= first?.url.search ?? '';
    return withMap(this.#world.canvas, url, options, (source) => source, FULL_BUILD && (() => art || []));
  }

  /** Whatever can be refused is refused here, and leaves the world as it was. */
  #plan(source: MapSource, at?: string): Planned {
    const world = this.#world;
    const { data, grid } = source;
    const { projection, tile } = world;
    if (grid.projection !== projection) {
      const [has, needs] = [world, grid].map((other) => `${other.projection} tiles of ${other.tile.join('×')}`);
      fail(data.url, `it needs ${needs}, but this world has ${has}. Make a new world with loadTiled.`);
    }
    let planned: Planned | undefined;
    try {
      world.engine.setTileSize(grid.tile);
      planned = (FULL_BUILD && source.planWorld?.(world, () => this.#visit.setup)) || planOne(world, source);
      if (at !== undefined && !planned.map.object(at))
        fail(new URL(planned.map.url), `it has no object named "${at}".`);
      return planned;
    } catch (error) {
      planned?.remove();
      world.engine.setTileSize(tile);
      throw error;
    }
  }

  #build(next: Planned): void {
    const world = this.#world;
    const { id, url, data, map, options } = next;
    // A background that the user chose stays.
    if (world.background === (this.current?.data.background ?? null)) world.background = data.background ?? null;
    this.current = next;
    this.#visited.set(id.path, { url, options });
    next.build();
    Object.assign(world, { map });
  }

  /** `isKnown` says that the game has set this map up before, and that its handlers remain. */
  #setUp(next: Planned, kept: Entity[], isKnown: boolean, isToMark: boolean): void {
    const world = this.#world;
    const store = world.system(saves);
    const { setup } = this.#visit;
    if (!isKnown) {
      if (setup) store.forgetHandlers();
      setup?.(next.maps[0], world);
      store.forgetReplaced();
      if (isToMark) store.markBuilt(kept);
    }
    if (FULL_BUILD) next.open?.(isKnown);
  }

  /** An object's entity may be the one from an earlier visit, which the game still holds. */
  #linkObjects(): void {
    const stale = this.current?.maps.flatMap(({ objects }) => objects).filter(({ entity }) => entity?.removed) ?? [];
    if (!stale.length) return;
    const keyOf = (entity?: Entity): string => entity?.origin?.key ?? '';
    const byKey = new Map(this.#world.entities.map((entity) => [keyOf(entity), entity]));
    for (const object of stale)
      object.entity = (keyOf(object.entity) && byKey.get(keyOf(object.entity))) || object.entity;
  }
}
