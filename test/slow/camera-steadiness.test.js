import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';

/** Runs in the page. Films a hero who sets out, walks in uneven frames and stops. Lists what turns back on screen. */
async function findTrembling() {
  const faults = [];
  const cases = ['topdown', 'isometric'].flatMap((projection) =>
    [1, 2.3, 3].flatMap((zoom) =>
      [{ ease: 0.25 }, { deadzone: [30, 20] }, { ease: 0.2, deadzone: [21, 15] }].map((follow) => ({
        projection,
        zoom,
        follow,
      })),
    ),
  );
  for (const [index, { projection, zoom, follow }] of cases.entries()) {
    const canvas = T.canvas(180, 140);
    const world = await IsoRelief.createWorld(canvas, { projection, tile: [projection === 'topdown' ? 16 : 32, 16] });
    const [dx, dy] = [
      [1.3, 0],
      [0.8, 0.8],
      [-1.1, 0.5],
      [0.3, -1.2],
    ][index % 4];
    const [hero] = ['#f00', '#0f0'].map((color, far) => {
      const image = T.paint(2, 2, (context) => Object.assign(context, { fillStyle: color }).fillRect(0, 0, 2, 2));
      return world.add(world.art(image, { shadow: 'none' }), {
        x: 5.07 + far * (dx + dy * 0.3),
        y: 5.02 + far * (dy - dx * 0.3),
      });
    });
    world.camera.set({ x: hero.x, y: hero.y, zoom }).follow(hero, follow);
    const tracks = { walking: [], stopped: [], ground: [] };
    for (let frame = 0; frame < 150; frame++) {
      const seconds = (1 + 0.3 * Math.sin(frame * 7)) / 60;
      if (frame < 100) hero.set({ x: hero.x + dx * seconds, y: hero.y + dy * seconds });
      world.step(seconds);
      world.render();
      const { data, width } = T.pixels(canvas);
      for (const [channel, track] of [frame < 100 ? tracks.walking : tracks.stopped, tracks.ground].entries()) {
        let at = 0;
        while (at < data.length && data[at + channel] <= 2 * data[at + 1 - channel]) at += 4;
        if (at < data.length) track.push([(at / 4) % width, Math.floor(at / 4 / width)]);
      }
    }
    for (const [name, track] of Object.entries(tracks)) {
      for (const axis of [0, 1]) {
        const places = track.map((point) => point[axis]).filter((value, at, all) => value !== all[at - 1]);
        const signs = new Set(places.slice(1).map((value, at) => Math.sign(value - places[at])));
        if (signs.size > 1 || track.length < 40)
          faults.push(`${JSON.stringify(cases[index])} ${name} ${axis}: ${places}`);
      }
    }
    world.destroy();
    canvas.remove();
  }
  return faults;
}

for (const pixelRatio of [1, 1.25]) {
  test(`at pixel ratio ${pixelRatio}, nothing trembles behind easing or a dead zone`, () =>
    withPage({ pixelRatio }, async (page) => assert.is((await page.run(findTrembling)).join('\n'), '')));
}

test.run();
