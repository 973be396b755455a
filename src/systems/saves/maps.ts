import type { SavedMap, State } from './format';

/** Which map a world holds. `name` is its file name, which is all that art and origins know it by. */
export interface MapId {
  path: string;
  name: string;
}

export interface VisitedMap extends SavedMap {
  /** Its save as the game built it on this visit to the page. */
  built?: State;
}

/** The maps that a world has held. The world that code built is the one with no path. */
export class Maps {
  current: VisitedMap = { path: '', name: '' };
  #byPath = new Map([['', this.current]]);

  get others(): VisitedMap[] {
    return [...this.#byPath.values()].filter((map) => map !== this.current && (map.path || map.state));
  }

  find({ path, name }: MapId): VisitedMap {
    return this.#byPath.get(path) ?? { path, name };
  }

  enter(map: VisitedMap): void {
    this.current = map;
    this.#byPath.set(map.path, map);
  }

  /** Returns a function that forgets the maps that are first entered after now. */
  checkpoint(): () => void {
    const before = new Map(this.#byPath);
    return () => {
      this.#byPath = before;
    };
  }

  /** The maps of a save, its own first, with the paths that they have now. */
  listIn({ mapName: name, mapPath, maps = [] }: State): SavedMap[] {
    const known = [this.current, ...this.#byPath.values()];
    const namesake = known.find((map) => map.name === name) ?? this.current;
    if (mapPath === undefined) return [{ path: namesake.path, name: namesake.name }];
    const saved = [{ path: mapPath, name: name ?? '' }, ...maps];
    // If the game's files have moved, a map that both know shows where to.
    const here = known.find(({ path }) => path && saved.some((map) => map.path === path)) ? undefined : this.current;
    const before = here && saved.find((map) => map.name === here.name);
    return saved.map((map) =>
      here && before && map.path ? { ...map, path: move(map.path, before.path, here.path) } : map,
    );
  }

  /** Replaces what is remembered of every map with what a save remembers. */
  restore(saved: SavedMap[]): void {
    for (const map of this.#byPath.values()) map.state = undefined;
    for (const map of saved) this.#byPath.set(map.path, Object.assign(this.find(map), { state: map.state }));
  }
}

/** Where `path` is, given that a file that was at `from` is at `to`. */
function move(path: string, from: string, to: string): string {
  if (path === from) return to;
  const [before, after] = [from, to].map((file) => file.split('/').slice(0, -1));
  while (before.length && before.at(-1) === after.at(-1)) for (const folders of [before, after]) folders.pop();
  const [oldRoot, newRoot] = [before, after].map((folders) => [...folders, ''].join('/'));
  return path.startsWith(oldRoot) ? newRoot + path.slice(oldRoot.length) : path;
}
