// Reads a .world file, and its maps as they are asked for.
import { fail, Loader, MissingFile, pathOf } from 'isorelief/loaders';
import type { Bounds } from 'isorelief/plugin';
import type { MapId } from 'isorelief/saves';
import type { ClassDefaults } from '../format/entry';
import { readMap } from '../format/map';
import type { Point } from '../format/model';
import { readProject } from '../format/project';
import { refuseEmpty, WorldData, type WorldEntry } from '../format/world';
import { Grid } from '../grid';
import type { MapRequest, MapSource } from '../read-source';
import { PlacedGrid } from './placed-grid';
import { planWorld } from './streamer';

export interface MemberSource extends MapSource {
  entry: WorldEntry;
  grid: PlacedGrid;
}

/** Reads a map or a `.world` file, with its project's classes. `artOf` names the art that a restore will need. */
export async function readMapOrWorld(
  loader: Loader,
  request: MapRequest,
  artOf?: (map: MapId) => string[],
): Promise<MapSource> {
  const defaults = await readProject(loader, request.options.project);
  if (/\.world$/i.test(request.url.pathname)) {
    const source = await WorldSource.read(loader, request, defaults, artOf?.(request.id) ?? []);
    return { ...source.opening[0], planWorld: (world, setupOf) => planWorld(world, source, setupOf) };
  }
  const data = await readMap(loader, request.url, defaults);
  return { ...request, data, grid: new Grid(data) };
}

/**
 * The maps this near the middle of the starting one load with it, px. It does not depend on the canvas, so that a game
 * builds the same world on every screen, as a save of changes needs.
 */
const START_REACH = 1024;

export class WorldSource {
  /** The maps that were read with the world. The one that every visit builds comes first. */
  readonly opening: MemberSource[] = [];
  readonly start: WorldEntry;
  readonly #images = new Map<string, Promise<ImageData> | WeakRef<ImageData>>();

  /** `artNames` are from a save that is about to be restored. */
  static async read(
    loader: Loader,
    shared: MapRequest,
    defaults: ClassDefaults | undefined,
    artNames: string[],
  ): Promise<WorldSource> {
    const { start } = shared.options;
    const hints = [start ?? [], ...pathsIn(artNames, shared).map((path) => path.split('/')[0])].flat();
    const source = new WorldSource(await WorldData.read(loader, shared.url, hints), shared, defaults);
    const { data } = source;
    const { x, y, width, height } = source.start;
    const near = data.within(around({ x: x + width / 2, y: y + height / 2 }, START_REACH, START_REACH));
    const wanted = new Set([data.first, source.start, ...source.ownersOf(artNames), ...near]);
    const members = await Promise.all(Array.from(wanted, (entry) => source.readMember(loader, entry)));
    if (!members[0] || !members.some((member) => member?.entry === source.start)) refuseEmpty(shared.url);
    source.opening.push(...members.filter((member) => !!member));
    return source;
  }

  constructor(
    readonly data: WorldData,
    readonly shared: MapRequest,
    readonly defaults: ClassDefaults | undefined,
  ) {
    const { start } = shared.options;
    this.start = start === undefined ? data.first : (data.find(start) ?? fail(shared.url, `it has no map "${start}".`));
  }

  /** The maps that this art is from. */
  ownersOf(artNames: string[]): WorldEntry[] {
    return [...new Set(pathsIn(artNames, this.shared).flatMap((path) => this.data.ownerOf(path) ?? []))];
  }

  /** Gives nothing for a name that was guessed from a pattern, if there is no such file. */
  async readMember(loader: Loader, entry: WorldEntry): Promise<MemberSource | undefined> {
    this.#shareImages(loader);
    try {
      const data = await readMap(loader, entry.url, this.defaults);
      return { ...this.shared, data, grid: new PlacedGrid(data, entry), entry };
    } catch (error) {
      const isAbsent = error instanceof MissingFile && error.message.startsWith(`${pathOf(entry.url)}:`);
      if (entry.isGuess && isAbsent) return undefined;
      throw error;
    }
  }

  /** Has a loader take the images that another map is using, and not decode them again. */
  #shareImages(loader: Loader): void {
    const images = this.#images;
    loader.image = async (url) => {
      const known = images.get(url.href);
      // Another map's request may have been dropped with its load.
      const shared = known instanceof WeakRef ? known.deref() : await known?.catch(() => undefined);
      if (shared) return shared;
      const pending = Loader.prototype.image.call(loader, url);
      images.set(url.href, pending);
      const image = await pending;
      images.set(url.href, new WeakRef(image));
      return image;
    };
  }
}

export function around({ x, y }: Point, reachX: number, reachY: number): Bounds {
  return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
}

/** The names of this world's art, without the world's own name. */
function pathsIn(artNames: string[], { id }: MapRequest): string[] {
  return artNames.filter((name) => name.startsWith(`${id.name}/`)).map((name) => name.slice(id.name.length + 1));
}
