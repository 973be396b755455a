// Loads a source, and lists what can be shown of it. Each look has the code that loads it, for the downloaded page.
import type { Art, Clip, Pair, World } from 'isorelief';
import { cellsOf, guessCell } from './guess';
import type { Source } from './shelf';

export interface Look {
  name: string;
  art(): Art | Clip;
  code: string;
}

/** What the visitor chose for a picture: the size of its cells, or null for one picture. Undefined asks for a guess. */
export interface Grid {
  cell?: Pair | null;
}

const MOST_CELLS = 4096;

/** The best first. It fills in a guess at `grid.cell`. */
export async function loadLooks(world: World, source: Source, grid: Grid, files: Map<string, File>): Promise<Look[]> {
  const [path] = source.paths;
  if (source.kind === 'frames') return loadFrames(world, source.paths, files);
  if (source.kind === 'sheet' || /\.gif$/i.test(path)) return loadSheet(world, path, {}, files);

  const art = await world.loadArt(path, { files });
  if (grid.cell === undefined) grid.cell = guessCell(art) ?? null;
  if (!grid.cell) return [{ name: path, art: () => art, code: loadArtCode(path) }];

  const [columns, rows] = art.size.map((side, axis) => Math.floor(side / (grid.cell as Pair)[axis]));
  if (columns * rows > MOST_CELLS) throw new Error(`${path}: that makes over ${MOST_CELLS} cells. Give a larger size.`);
  const clips = cellsOf(art, grid.cell).flatMap((cells, row) => {
    const filled = cells.flatMap((cell, column) => (cell ? row * columns + column : []));
    return filled.length ? [[`row ${row + 1}`, { from: filled[0], to: filled.at(-1) }]] : [];
  });
  return loadSheet(world, path, { grid: grid.cell, clips: Object.fromEntries(clips) }, files);
}

/** A value as JavaScript that is safe inside a script element. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

async function loadFrames(world: World, paths: string[], files: Map<string, File>): Promise<Look[]> {
  const frames = await Promise.all(paths.map((path) => world.loadArt(path, { files })));
  const code = `world.clip(await Promise.all(${literal(paths)}.map((path) => world.loadArt(path, { files }))))`;
  return [
    { name: `all ${paths.length}, as a clip`, art: () => world.clip(frames), code },
    ...paths.map((path, index) => ({ name: path, art: () => frames[index], code: loadArtCode(path) })),
  ];
}

async function loadSheet(world: World, path: string, options: object, files: Map<string, File>): Promise<Look[]> {
  const { clips, frames } = await world.loadSheet(path, { ...options, files });
  const given = Object.entries(options).map(([key, value]) => `, ${key}: ${literal(value)}`);
  const sheet = `(await world.loadSheet(${literal(path)}, { files${given.join('')} }))`;
  const rank = (name: string): number => (clips[name].frames.length < 2 ? 2 : /walk|run|move/i.test(name) ? 0 : 1);
  return [
    ...Object.keys(clips)
      .sort((a, b) => rank(a) - rank(b))
      .map((name) => ({ name: `clip: ${name}`, art: () => clips[name], code: `${sheet}.clips[${literal(name)}]` })),
    ...Object.keys(frames).map((name) => ({
      name: `frame: ${name}`,
      art: () => frames[name],
      code: `${sheet}.frames[${literal(name)}]`,
    })),
  ];
}

function loadArtCode(path: string): string {
  return `await world.loadArt(${literal(path)}, { files })`;
}
