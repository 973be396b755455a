// Makes and loads sheets as Aseprite exports them.
import { inPage } from './browser.js';
import { CELLS, cell } from './sheets.js';

export const APP = 'https://www.aseprite.org/';

/** Runs `script({ sheet, world, shown, picture })` on a sheet, or gives its error. */
export function onSheet(files, script, options, url = Object.keys(files)[0]) {
  const run = `async ([url, options]) => {
    const { shown, picture } = await import('/test/support/sheets-page.js');
    const world = await IsoRelief.createWorld(T.canvas());
    const sheet = await world.loadSheet(url, options).catch((error) => error.message);
    return sheet.clips ? (${script})({ sheet, world, shown, picture }) : sheet;
  }`;
  return inPage(run, [url, options ?? {}], { files: { ...files, 'cells.png': CELLS } });
}

/** Frames are `name=cell`, with commas between, and tags `name:from-to`. */
export function exported(frames, tags, meta) {
  const listed = frames.split(', ').map((frame) => frame.split('='));
  const frameTags = tags.match(/\S+/g)?.map((tag) => {
    const [name, from, to] = tag.split(/[:-]/);
    return { name, from: +from, to: +to };
  });
  return {
    'a.json': JSON.stringify({
      frames: listed.map(([filename, n]) => cell(+n, { filename })),
      meta: { app: APP, image: 'cells.png', frameTags, ...meta },
    }),
  };
}

export const ase = (title, cells, first = 0) =>
  [...cells].flatMap((n, i) => (n === '.' ? [] : `${title} ${first + i}.aseprite=${n}`)).join(', ');

export const clipsOf = (files, options) => onSheet(files, ({ sheet, shown }) => shown(sheet.clips), options);
