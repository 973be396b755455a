// Small sprite sheets for tests to serve.
import { png } from './tiled-maps.js';

/** Eight 16 px cells in two rows. Cell n is the colour [n, 0, 0], and reaches further right as n grows. */
export const CELLS = png(64, 32, (x, y) => {
  const n = (x >> 4) + 4 * (y >> 4);
  return x % 16 >= 4 && x % 16 < 8 + n && [n, 0, 0, 255];
});
export const cell = (n, more) => ({ frame: { x: (n % 4) * 16, y: (n >> 2) * 16, w: 16, h: 16 }, ...more });
export const aseprite = (frames, frameTags) => JSON.stringify({ frames, meta: { image: 'cells.png', frameTags } });
export const TIMED = [0, 1, 2, 3].map((n) => cell(n, { filename: `f${n}`, duration: n === 1 ? 200 : 100 }));

/** In the page: each sheet's error, and how much art a refused one left behind. */
export async function trySheets(requests) {
  const world = await IsoRelief.createWorld(T.canvas());
  const count = () => world.engine.allArt.length;
  const results = [];
  for (const [url, options] of requests) {
    const before = count();
    const error = await T.errorOf(async () => {
      const { frames, clips } = await world.loadSheet(url, { name: `${results.length}`, ...options });
      const entities = [...Object.values(frames), ...Object.values(clips)].map((art) => world.add(art));
      world.step(0.25);
      world.render();
      for (const entity of entities) entity.remove();
    });
    results.push({ error, left: error ? count() - before : 0 });
  }
  return results;
}
