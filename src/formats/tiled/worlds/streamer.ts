// Adds the maps of a .world file to a running world as the camera nears them. A map that has been added stays.
import type { Art, Clip, Point, System, SystemState, World } from 'isorelief';
import { fail, load, pathOf } from 'isorelief/loaders';
import { check, fields, isCoordinate, isString, listOf, pairOf, refuse } from 'isorelief/plugin';
import { frame } from '../build';
import type { WorldEntry } from '../format/world';
import type { LayerPlan } from '../plan';
import { type Planned, type PlannedMap, planOne } from '../planned-map';
import type { TiledMap } from '../tiled-map';
import { addMember } from './add-member';
import { around, type MemberSource, type WorldSource } from './world-source';

/** A map loads once it is within half a view of the view's edge, or within this many pixels if that is more. */
const LEAST_MARGIN = 512;
/** The search for near maps is repeated when the view has changed by this many pixels. */
const SEARCH_STEP = 64;

/** A map that has been added, and the tile layers that its own went to where their names differ. */
interface SavedMember {
  name: string;
  renamed: [own: string, shared: string][];
}

interface StreamingState extends SystemState<SavedMember[] | undefined> {
  streamer?: Streamer;
}

/** Its part of a save lists the maps that have been added. */
const streaming: System<StreamingState> = {
  name: 'tiledWorld',
  create() {
    const state: StreamingState = {
      enterMap(path) {
        if (state.streamer?.path !== path) state.streamer = undefined;
      },
      prepare: () => state.streamer?.follow(),
      save: () => state.streamer?.save(),
      load(saved = []) {
        check('its maps', saved, listOf(fields({ name: isString, renamed: listOf(pairOf(isString)) })));
        return () => state.streamer?.restore(saved);
      },
      destroy: () => state.streamer?.stop(),
    };
    return state;
  },
};

/** `setUp` is called for each map that is added after the first. */
export function planWorld(world: World, source: WorldSource, setUp: (map: TiledMap) => void): Planned {
  const streamer = new Streamer(world.use(streaming), source, setUp);
  return {
    ...source.opening[0],
    map: streamer.start.map,
    get maps() {
      return streamer.maps;
    },
    provider: streamer,
    build: () => streamer.begin(),
    remove: () => streamer.remove(),
    open: (areKnown) => streamer.addOpening(areKnown),
    loadOwners: (artNames) => streamer.loadOwners(artNames),
    loadNear(place) {
      check('loadMapsNear: the place', place, fields({ x: isCoordinate, y: isCoordinate }));
      return streamer.loadNear(place as Point);
    },
  };
}

class Streamer {
  readonly #setUp: (map: TiledMap) => void;
  readonly #world: World;
  readonly #source: WorldSource;
  /** The maps whose art has been made, by name. */
  readonly #planned = new Map<string, PlannedMap>();
  readonly #reading = new Map<string, Promise<void>>();
  readonly #life = new AbortController();
  #added = new Set<string>();
  /** What the last search found. A map that fails is tried again only after it has left this. */
  #near = new Set<WorldEntry>();
  #searched = [Infinity, 0, 0, 0];

  /** Makes the art of the maps that were read with the source. */
  constructor(world: World, source: WorldSource, setUp: (map: TiledMap) => void) {
    this.#world = world;
    this.#source = source;
    this.#setUp = setUp;
    try {
      for (const member of source.opening) this.#planMember(member);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  get path(): string {
    return this.#source.shared.id.path;
  }

  get maps(): TiledMap[] {
    return [...this.#added].flatMap((name) => this.#planned.get(name)?.map ?? []);
  }

  get start(): PlannedMap {
    return this.#planned.get(this.#source.start.name) as PlannedMap;
  }

  /** Builds the first map alone, in an empty world. */
  begin(): void {
    const [{ data, grid }] = this.#source.opening;
    this.#world.system(streaming).streamer = this;
    this.#added.clear();
    this.#add(this.#source.data.first.name, true);
    frame(this.#world, data, grid, this.start.grid);
  }

  /** Builds the other maps that were read with the world. */
  addOpening(areKnown = false): void {
    for (const { entry } of this.#source.opening) this.#add(entry.name, areKnown);
  }

  save(): SavedMember[] {
    return Array.from(this.#added, (name) => {
      const renamed = this.#layersOf(name).filter((layer) => layer.name !== layer.context.name);
      return { name, renamed: renamed.map((layer) => [layer.context.name, layer.name]) };
    });
  }

  restore(saved: SavedMember[]): void {
    this.#added = new Set(saved.map(({ name }) => name));
    // Which layers are shared depends on the order in which the maps were reached.
    for (const { name, renamed } of saved) {
      const names = new Map(renamed);
      for (const layer of this.#layersOf(name)) layer.name = names.get(layer.context.name) ?? layer.context.name;
    }
    this.#near.clear();
    this.#searched[0] = Infinity;
  }

  provide(name: string): Art | Clip | undefined {
    const [owner] = this.#source.ownersOf([name]);
    if (!owner) return undefined;
    const planned =
      this.#planned.get(owner.name) ?? refuse(`${owner.name} has not been loaded. Use world.restoreAsync.`);
    return planned.provider.provide(name);
  }

  /** Resolves once the art that a restore had to fetch has come. */
  settled(): Promise<unknown> {
    return Promise.all(Array.from(this.#planned.values(), ({ provider }) => provider.settled()));
  }

  /** Starts to load the maps that the camera has come near. It runs on every frame. */
  follow(): void {
    const { camera, engine } = this.#world;
    const [x, y] = [engine.projection.toPixelX(camera.x, camera.y), engine.projection.toPixelY(camera.x, camera.y)];
    const view = [x, y, ...engine.viewSize.map((side) => side / camera.zoom)];
    if (view.every((value, i) => Math.abs(value - this.#searched[i]) < SEARCH_STEP)) return;
    this.#searched = view;
    const before = this.#near;
    this.#near = new Set(this.#entriesNear(camera));
    for (const entry of this.#near) if (!before.has(entry)) this.#load(entry).catch(reportError);
  }

  /** Adds the maps that a view of this place needs. */
  loadNear(place: Point): Promise<unknown> {
    return Promise.all(this.#entriesNear(place).map((entry) => this.#load(entry)));
  }

  /** Adds the maps that this art is from. */
  loadOwners(artNames: string[]): Promise<unknown> {
    return Promise.all(this.#source.ownersOf(artNames).map((entry) => this.#load(entry)));
  }

  /** Drops the requests that are under way. */
  stop(): void {
    this.#life.abort();
  }

  /** Stops, and frees the art of its maps. */
  remove(): void {
    this.stop();
    for (const planned of this.#planned.values()) planned.remove();
  }

  #layersOf(name: string): LayerPlan[] {
    return this.#planned.get(name)?.plan.layers ?? [];
  }

  #entriesNear({ x, y }: Point): WorldEntry[] {
    const { camera, engine } = this.#world;
    const [reachX, reachY] = engine.viewSize
      .map((side) => side / camera.zoom / 2)
      .map((half) => half + Math.max(half, LEAST_MARGIN));
    return this.#source.data.within(around(this.start.grid.worldToScreen(x, y), reachX, reachY));
  }

  /** It always waits, so that no map is added in the middle of a step or a frame. */
  async #load(entry: WorldEntry): Promise<void> {
    const { name } = entry;
    if (!this.#planned.has(name) && !this.#reading.has(name)) this.#reading.set(name, this.#read(entry));
    await this.#reading.get(name);
    if (!this.#life.signal.aborted && this.#world.system(streaming).streamer === this) this.#add(name);
  }

  async #read(entry: WorldEntry): Promise<void> {
    const { signal } = this.#life;
    const { files } = this.#source.shared.options;
    try {
      const member = await load(entry.url, { files, signal }, (loader) => this.#source.readMember(loader, entry));
      if (member && !signal.aborted) this.#planMember(member);
    } catch (error) {
      this.#reading.delete(entry.name);
      if (!signal.aborted) throw error;
    }
  }

  #planMember(member: MemberSource): void {
    const { data, grid, entry } = member;
    const first = this.#source.opening[0].grid;
    const [has, needs] = [first, grid].map(({ projection, tile }) => `${projection} tiles of ${tile.join('×')}`);
    if (has !== needs)
      fail(data.url, `it has ${needs}, but its world's first map has ${has}. Give it a world of its own.`);
    const [x, y] = [grid.misfit.x - first.misfit.x, grid.misfit.y - first.misfit.y];
    if (Math.hypot(x, y) > 1) {
      console.warn(
        `isorelief moved ${pathOf(data.url)} by (${x}, ${y}) px, so that its cells line up with its world's.`,
      );
    }
    this.#planned.set(entry.name, planOne(this.#world, member, `${member.id.name}/${entry.name}`));
  }

  #add(name: string, isKnown = false): void {
    const planned = this.#planned.get(name);
    if (!planned || this.#added.has(name)) return;
    const isFirst = !this.#added.size;
    this.#added.add(name);
    addMember(this.#world, planned, name, isFirst);
    if (!isKnown) this.#setUp(planned.map);
  }
}
