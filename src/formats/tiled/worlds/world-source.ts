// Reads a .world file, and its maps as they are asked for.
import { fail, type Loader, MissingFile, pathOf } from 'isorelief/loaders';
import type { Bounds } from 'isorelief/plugin';
import type { ClassDefaults } from '../format/entry';
import { readMap } from '../format/map';
import type { Point } from '../format/model';
import { refuseEmpty, WorldData, type WorldEntry } from '../format/world';
import { Grid } from '../grid';
import type { MapSource } from '../read-source';

/** What the maps of one world have in common. */
type Shared = Pick<MapSource, 'id' | 'url' | 'settings' | 'options'>;

export interface MemberSource extends MapSource {
  entry: WorldEntry;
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

  /** `artNames` are from a save that is about to be restored. */
  static async read(
    loader: Loader,
    shared: Shared,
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
    readonly shared: Shared,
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
    const { id } = this.shared;
    try {
      const data = await readMap(loader, entry.url, this.defaults);
      return { ...this.shared, prefix: `${id.name}/${entry.name}`, data, grid: new Grid(data, entry), entry };
    } catch (error) {
      const isAbsent = error instanceof MissingFile && error.message.startsWith(`${pathOf(entry.url)}:`);
      if (entry.isGuess && isAbsent) return undefined;
      throw error;
    }
  }
}

export function around({ x, y }: Point, reachX: number, reachY: number): Bounds {
  return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
}

/** The names of this world's art, without the world's own name. */
function pathsIn(artNames: string[], { id }: Shared): string[] {
  return artNames.filter((name) => name.startsWith(`${id.name}/`)).map((name) => name.slice(id.name.length + 1));
}
