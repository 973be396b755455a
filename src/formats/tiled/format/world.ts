// A .world file places maps side by side: each by name, or all whose file names match a pattern.
import { fail, type Loader, resolvePath } from 'isorelief/loaders';
import type { Bounds } from 'isorelief/plugin';
import { type Entry, parseEntry } from './entry';
import type { Point } from './model';

/** A map's place in its world, in pixels. A file from before Tiled 1.4 may give no size, and then it is 0. */
export interface WorldEntry extends Point {
  /** Its path from the world's file. */
  name: string;
  url: URL;
  width: number;
  height: number;
  /** Its name was made from a pattern, so there may be no such file. */
  isGuess?: boolean;
}

interface Pattern {
  regexp: RegExp;
  step: Point;
  offset: Point;
  width: number;
  height: number;
  /** The name of one of its maps, from which those of the others are made. */
  sample?: string;
}

const MAX_MAPS = 10_000;
/** Names are guessed for no more than this many steps from the middle of an area. */
const GUESS_REACH = 4;

export class WorldData {
  readonly #url: URL;
  readonly #entries = new Map<string, WorldEntry>();
  readonly #patterns: Pattern[];
  /** The map that is always loaded, and that sets the projection and the size of tiles. */
  readonly first: WorldEntry;

  /** `names` are of maps that may be in it. A server does not list its folders, so they help with patterns. */
  static async read(loader: Loader, url: URL, names: string[]): Promise<WorldData> {
    const file = await loader.text(url);
    return new WorldData(
      parseEntry(file, 'world'),
      file.url,
      loader.files?.map(([path]) => path),
      names,
    );
  }

  constructor(root: Entry, url: URL, paths: string[] | undefined, names: string[]) {
    this.#url = url;
    const maps = root.list('maps', 'map');
    if (maps.length > MAX_MAPS) root.fail(`it has ${maps.length} maps, and the limit is ${MAX_MAPS}. Split it`);
    for (const map of maps) {
      const name = map.text('fileName') || map.expect('fileName', 'the path of a map');
      const size = { width: map.number('width'), height: map.number('height') };
      if (!this.#entries.has(name))
        this.#entries.set(name, { name, url: map.address('fileName'), ...map.point(), ...size });
    }
    this.#patterns = root.list('patterns', 'pattern').map(readPattern);
    for (const pattern of this.#patterns) {
      const listed = paths?.map((path) => path.replace(/.*[/\\]/, '')).sort();
      for (const name of listed ?? []) this.#match(pattern, name);
      if (listed) continue;
      pattern.sample = names.find((name) => this.#match(pattern, name));
      if (!pattern.sample && this.#match(pattern, nameAtOrigin(pattern), true)) pattern.sample = nameAtOrigin(pattern);
    }
    const [first] = this.#entries.values();
    this.first = first ?? refuseEmpty(url);
  }

  /** The map of this path from the world's file, or of a path that ends so, with or without its extension. */
  find(name: string): WorldEntry | undefined {
    const isNamed = (entry: WorldEntry) =>
      [entry.name, entry.name.replace(/\.\w+$/, '')].some((path) => `/${path}`.endsWith(`/${name}`));
    return this.#entries.get(name) ?? [...this.#entries.values()].find(isNamed);
  }

  /** The map whose name a path starts with, as the names of its art do. */
  ownerOf(path: string): WorldEntry | undefined {
    const parts = path.split('/');
    for (const pattern of this.#patterns) if (pattern.sample) this.#match(pattern, parts[0]);
    return parts.map((_, i) => this.#entries.get(parts.slice(0, i + 1).join('/'))).find(Boolean);
  }

  /** The maps that reach into an area, and those of unknown size. */
  within({ left, top, right, bottom }: Bounds): WorldEntry[] {
    for (const pattern of this.#patterns) this.#guess(pattern, { x: (left + right) / 2, y: (top + bottom) / 2 });
    return [...this.#entries.values()].filter(
      ({ x, y, width, height }) =>
        !(width && height) || (x < right && x + width > left && y < bottom && y + height > top),
    );
  }

  /** Lists the map of this name, if the pattern has it. */
  #match({ regexp, step, offset, width, height }: Pattern, name: string, isGuess = false): boolean {
    const [x, y] = regexp.exec(name)?.slice(1).map(Number) ?? [];
    if (!Number.isInteger(x) || !Number.isInteger(y)) return false;
    const place = { x: x * step.x + offset.x, y: y * step.y + offset.y, width, height };
    if (!this.#entries.has(name))
      this.#entries.set(name, { name, url: resolvePath(name, this.#url), ...place, isGuess });
    return true;
  }

  /** Lists the names that the pattern's maps round a point would have. */
  #guess(pattern: Pattern, centre: Point): void {
    const { regexp, sample, step, offset } = pattern;
    const spans = sample && regexp.exec(sample)?.indices?.slice(1);
    if (!sample || !spans) return;
    const [[startX, endX], [startY, endY]] = spans as [number, number][];
    // Zeros that pad a number may lie outside its group.
    const before = [sample.slice(0, startX), sample.slice(endX, startY)].map((text) => text.replace(/0+$/, ''));
    const numbers = [sample.slice(before[0].length, endX), sample.slice(endX + before[1].length, endY)];
    const digits = Math.max(1, ...numbers.map((text) => /^-?(0\d+)$/.exec(text)?.[1].length ?? 0));
    const spell = (value: number) => (value < 0 ? '-' : '') + `${Math.abs(value)}`.padStart(digits, '0');
    const [column, row] = (['x', 'y'] as const).map((axis) => Math.floor((centre[axis] - offset[axis]) / step[axis]));
    for (let y = row - GUESS_REACH; y <= row + GUESS_REACH; y++) {
      for (let x = column - GUESS_REACH; x <= column + GUESS_REACH; x++) {
        const name = before[0] + spell(x) + before[1] + spell(y) + sample.slice(endY);
        const [, foundX, foundY] = regexp.exec(name) ?? [];
        if (+foundX === x && +foundY === y) this.#match(pattern, name, true);
      }
    }
  }
}

export function refuseEmpty(url: URL): never {
  return fail(url, 'it lists no maps, and none is known to match a pattern. Name one in the start option.');
}

function readPattern(entry: Entry): Pattern {
  let regexp: RegExp;
  try {
    regexp = new RegExp(entry.text('regexp'), 'd');
  } catch {
    return entry.expect('regexp', 'a regular expression');
  }
  if (new RegExp(`${regexp.source}|`).exec('')?.length !== 3)
    entry.expect('regexp', 'a pattern with two groups, for x and y');
  const [x, y] = ['multiplierX', 'multiplierY'].map((key) => entry.number(key, 1) || entry.expect(key, 'other than 0'));
  return {
    regexp,
    step: { x, y },
    offset: { x: entry.number('offsetX'), y: entry.number('offsetY') },
    width: entry.number('mapWidth', Math.abs(x)),
    height: entry.number('mapHeight', Math.abs(y)),
  };
}

/** The name of the map at (0, 0), if the pattern is plain text apart from its groups. */
function nameAtOrigin({ regexp }: Pattern): string {
  return regexp.source.replace(/\([^)]*\)/g, '0').replace(/^\^|\$$|\\/g, '');
}
