import type { Entry } from './files';

/** Files that make one piece of art. */
export interface Source {
  kind: 'picture' | 'sheet' | 'frames';
  name: string;
  /** The picture, the sheet's data file, or the numbered frames in order. */
  paths: string[];
}

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const TEXT = /\.(json|xml|t[ms][xj]|t[xj]|tiled-project)$/i;
/** What systems leave in folders and archives. */
const LITTER = /(^|\/)(\.|__MACOSX\/)/;
/** Two numbered files are more often variants than an animation. */
const LEAST_FRAMES = 3;

/** Every file that has been dropped, and what each is for. A file dropped again replaces the earlier one. */
export class Shelf {
  readonly files = new Map<string, File>();
  /** Numbered files that the visitor wants as separate pictures. */
  readonly separate = new Set<string>();
  readonly #texts = new Map<string, string>();
  /** A map's folder also holds screenshots and spare tilesets, which are not wanted in the scene. */
  readonly #besideMaps = new Set<string>();

  /** Returns the paths that it took. */
  async add(entries: Entry[]): Promise<string[]> {
    const taken = entries.filter(([path]) => (IMAGE.test(path) || TEXT.test(path)) && !LITTER.test(path));
    for (const [path, file] of taken) {
      this.files.set(path, file);
      // Without its zero bytes, UTF-16 reads well enough to be recognised. The loader reports an unreadable file.
      if (TEXT.test(path)) this.#texts.set(path, (await file.text().catch(() => '')).replaceAll('\0', ''));
    }
    const paths = taken.map(([path]) => path);
    const hasMap = paths.some((path) => this.#isMap(path));
    for (const path of paths) hasMap ? this.#besideMaps.add(path) : this.#besideMaps.delete(path);
    return paths;
  }

  /** Forgets these files, and those that only they name. */
  remove(paths: string[]): void {
    const others = [...this.#texts.keys()].filter((path) => !paths.includes(path));
    const kept = this.neededBy(others);
    for (const path of this.neededBy(paths).filter((path) => !kept.includes(path))) {
      this.files.delete(path);
      this.#texts.delete(path);
    }
  }

  get maps(): string[] {
    return [...this.files.keys()].filter((path) => this.#isMap(path)).sort(byNumber);
  }

  get sources(): Source[] {
    const named = new Set(this.neededBy([...this.#texts.keys()]));
    const paths = [...this.files.keys()].filter((path) => !this.#besideMaps.has(path)).sort(byNumber);
    const sheets = paths.filter((path) => this.#isSheet(path));
    const pictures = paths.filter((path) => IMAGE.test(path) && !named.has(path));
    const single = (kind: Source['kind'], path: string): Source => ({ kind, name: path, paths: [path] });

    const runs = new Map<string, string[]>();
    for (const path of pictures) {
      const pattern = this.separate.has(path) ? path : path.replace(/\d+(?=\D?\.\w+$)/, '*');
      runs.set(pattern, [...(runs.get(pattern) ?? []), path]);
    }
    return [
      ...sheets.map((path) => single('sheet', path)),
      ...[...runs].flatMap(([name, run]): Source[] =>
        run.length < LEAST_FRAMES ? run.map((path) => single('picture', path)) : [{ kind: 'frames', name, paths: run }],
      ),
    ];
  }

  /** These files, and all that they name, directly or through others. */
  neededBy(paths: string[]): string[] {
    const byName = new Map<string, string[]>();
    for (const path of this.files.keys()) byName.set(nameOf(path), [...(byName.get(nameOf(path)) ?? []), path]);
    const needed = new Set(paths);
    for (const path of needed) {
      const values = this.#texts.get(path)?.match(/"[^"<>\n]*\.[\w-]+"/g) ?? [];
      const names = values.map((value) => nameOf(value.slice(1, -1).replaceAll('&amp;', '&')));
      // A sheet falls back on the PNG of its own name.
      if (this.#isSheet(path)) names.push(nameOf(path).replace(/\w+$/, 'png'));
      for (const name of names) for (const other of byName.get(name) ?? []) needed.add(other);
    }
    return [...needed];
  }

  #isMap(path: string): boolean {
    return /\.tm[xj]$/i.test(path) || /"type"\s*:\s*"map"|<map\s/.test(this.#texts.get(path) ?? '');
  }

  #isSheet(path: string): boolean {
    return /"frames"\s*:|<TextureAtlas\s/.test(this.#texts.get(path) ?? '');
  }
}

function nameOf(path: string): string {
  return path
    .replace(/.*[/\\]/, '')
    .normalize()
    .toLowerCase();
}

function byNumber(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}
