// Adds the maps of a .world file to a running world as the camera nears them, and takes far ones away.
import type { Art, Clip, Point, World } from 'isorelief';
import { fail, load, pathOf } from 'isorelief/loaders';
import { check, fields, isCoordinate, refuse } from 'isorelief/plugin';
import { frame } from '../build';
import type { WorldEntry } from '../format/world';
import { MapArt } from '../map-art';
import type { VisitOptions } from '../map-host';
import type { LayerPlan } from '../plan';
import { type Planned, type PlannedMap, planOne } from '../planned-map';
import { runAtOnce, runInSlices, type Steps } from '../steps';
import { joinInSteps } from '../things/joining';
import type { TiledMap } from '../tiled-map';
import { addMemberContents, addMemberTiles } from './add-member';
import { Resident } from './resident';
import { type SavedMember, streaming } from './streaming';
import { around, type MemberSource, type WorldSource } from './world-source';

/** A map loads once it is within half a view of the view's edge, or within this many pixels if that is more. */
const LEAST_MARGIN = 512;
/** A map is unloaded once it is this many times as far from the view's edge. */
const KEEP_MARGINS = 3;
/** The search for near maps is repeated when the view has changed by this many pixels. */
const SEARCH_STEP = 64;

type SetupOf = () => VisitOptions['setup'];

/** `setupOf` gives the game's function for each map that is added after the first. */
export function planWorld(world: World, source: WorldSource, setupOf: SetupOf): Planned {
  const streamer = new Streamer(world.use(streaming), source, setupOf);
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

export class Streamer {
  readonly #setupOf: SetupOf;
  readonly #world: World;
  readonly #source: WorldSource;
  /** The maps whose art has been made, by name. */
  readonly #planned = new Map<string, PlannedMap>();
  readonly #loading = new Map<string, Promise<void>>();
  /** Names that were made from a pattern, and have no file. */
  readonly #absent = new Set<string>();
  /** The art of the maps that are being planned. */
  readonly #unfinished = new Set<MapArt>();
  readonly #life = new AbortController();
  #added = new Set<string>();
  /** Those that were added while the world ran. The maps that were read with the source always stay. */
  readonly #residents = new Map<string, Resident>();
  /** The maps that were not far at the last search. One is considered for unloading as it leaves this. */
  #kept = new Set<WorldEntry>();
  /** Counts the times that the world's contents were replaced. */
  #restores = 0;
  /** What the last search found. A map that fails is tried again only after it has left this. */
  #near = new Set<WorldEntry>();
  #searched = [Infinity, 0, 0, 0];

  /** Makes the art of the maps that were read with the source. */
  constructor(world: World, source: WorldSource, setupOf: SetupOf) {
    this.#world = world;
    this.#source = source;
    this.#setupOf = setupOf;
    try {
      for (const member of source.opening) runAtOnce(this.#planMember(member));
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
    this.#addAtOnce(this.#source.data.first.name, true);
    frame(this.#world, data, grid, this.start.grid);
  }

  /** Builds the other maps that were read with the world. */
  addOpening(areKnown = false): void {
    for (const { entry } of this.#source.opening) this.#addAtOnce(entry.name, areKnown);
  }

  save(): SavedMember[] {
    return Array.from(this.#added, (name) => {
      const renamed = this.#layersOf(name).filter((layer) => layer.name !== layer.context.name);
      return { name, renamed: renamed.map((layer) => [layer.context.name, layer.name]) };
    });
  }

  restore(saved: SavedMember[]): void {
    this.#added = new Set(saved.map(({ name }) => name));
    this.#restores++;
    for (const [name, resident] of this.#residents) {
      if (this.#added.has(name)) continue;
      this.#residents.delete(name);
      resident.tearDown();
    }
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

  /** Starts to load the maps that the camera has come near, and to unload those that it has left behind. It runs on every frame. */
  follow(): void {
    const { camera, engine } = this.#world;
    const [x, y] = [engine.projection.toPixelX(camera.x, camera.y), engine.projection.toPixelY(camera.x, camera.y)];
    const view = [x, y, ...engine.viewSize.map((side) => side / camera.zoom)];
    if (view.every((value, i) => Math.abs(value - this.#searched[i]) < SEARCH_STEP)) return;
    this.#searched = view;
    const before = this.#near;
    this.#near = new Set(this.#entriesNear(camera));
    for (const entry of this.#near) {
      if (before.has(entry)) continue;
      // The camera may be far away by the time that it has come.
      this.#load(entry)
        .then(() => this.#unload(entry))
        .catch(reportError);
    }
    const kept = this.#kept;
    this.#kept = new Set(this.#entriesNear(camera, KEEP_MARGINS));
    for (const entry of kept) if (!this.#kept.has(entry)) this.#unload(entry).catch(reportError);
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
    for (const owner of [...this.#planned.values(), ...this.#unfinished]) owner.remove();
  }

  #layersOf(name: string): LayerPlan[] {
    return this.#planned.get(name)?.plan.layers ?? [];
  }

  #entriesNear({ x, y }: Point, margins = 1): WorldEntry[] {
    const { camera, engine } = this.#world;
    const [reachX, reachY] = engine.viewSize
      .map((side) => side / camera.zoom / 2)
      .map((half) => half + margins * Math.max(half, LEAST_MARGIN));
    return this.#source.data.within(around(this.start.grid.worldToScreen(x, y), reachX, reachY));
  }

  get #isRunning(): boolean {
    return !this.#life.signal.aborted && this.#world.system(streaming).streamer === this;
  }

  /** It always waits, so that no map is added in the middle of a step or a frame. */
  async #load(entry: WorldEntry): Promise<void> {
    const { name } = entry;
    const pending = this.#loading.get(name) ?? this.#readAndAdd(entry).finally(() => this.#loading.delete(name));
    this.#loading.set(name, pending);
    await pending;
  }

  async #readAndAdd(entry: WorldEntry): Promise<void> {
    const { name } = entry;
    if (!this.#planned.has(name) && !this.#absent.has(name)) await this.#read(entry);
    // A restore takes away the tiles that have been put so far, and the map then starts again.
    while (this.#isRunning && this.#planned.has(name) && !this.#added.has(name)) {
      const restores = this.#restores;
      const isWanted = () => this.#isRunning && this.#restores === restores && !this.#added.has(name);
      await runInSlices(this.#add(name), isWanted);
    }
  }

  /** It waits too. A map that the game has changed, or still needs, stays. */
  async #unload(entry: WorldEntry): Promise<void> {
    const { name } = entry;
    await new Promise((resolve) => setTimeout(resolve));
    const resident = this.#residents.get(name);
    if (!this.#isRunning || this.#kept.has(entry) || this.#loading.has(name)) return;
    if (this.#added.has(name) ? !resident?.canUnload : this.#isOpening(name)) return;
    resident?.tearDown();
    resident?.remove();
    this.#planned.get(name)?.remove();
    for (const list of [this.#residents, this.#added, this.#planned]) list.delete(name);
  }

  #isOpening(name: string): boolean {
    return this.#source.opening.some(({ entry }) => entry.name === name);
  }

  async #read(entry: WorldEntry): Promise<void> {
    const { signal } = this.#life;
    const { files } = this.#source.shared.options;
    try {
      const member = await load(entry.url, { files, signal }, (loader) => this.#source.readMember(loader, entry));
      if (member) await runInSlices(this.#planMember(member), () => !signal.aborted);
      else this.#absent.add(entry.name);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  *#planMember(member: MemberSource): Steps {
    const { data, grid, entry, settings } = member;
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
    const art = new MapArt(this.#world, `${member.id.name}/${entry.name}`);
    this.#unfinished.add(art);
    try {
      const joined = yield* joinInSteps({ map: data, grid, art, settings });
      yield;
      this.#planned.set(entry.name, planOne(this.#world, member, art, joined));
    } catch (error) {
      art.remove();
      const { message } = error as Error;
      throw message.startsWith(pathOf(data.url)) ? error : fail(data.url, message);
    } finally {
      this.#unfinished.delete(art);
    }
  }

  #addAtOnce(name: string, isKnown: boolean): void {
    if (this.#planned.has(name) && !this.#added.has(name)) runAtOnce(this.#add(name, isKnown));
  }

  /** Only its tiles are added in steps, so a save never holds a part of the rest. */
  *#add(name: string, isKnown = false): Steps {
    const world = this.#world;
    const planned = this.#planned.get(name) as PlannedMap;
    yield* addMemberTiles(world, planned);
    yield;
    this.#added.add(name);
    const add = () => addMemberContents(world, planned, name);
    const setup = isKnown ? undefined : this.#setupOf();
    if (this.#isOpening(name)) {
      add();
      setup?.(planned.map, world);
      return;
    }
    const resident = new Resident(world, planned, add);
    this.#residents.set(name, resident);
    if (setup) resident.setUp(() => setup(planned.map, world));
  }
}
