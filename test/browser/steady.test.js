// Steady motion must look steady. Each test reads where sprites are from the canvas's own pixels.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage, withSharedPage } from '../support/browser.js';

/** Runs in the page. Gives, for a red hero, a blue companion and a green post, the corner of each on every frame. */
async function film({ projection, zoom, velocity, camera, frames = 50 }) {
  const canvas = T.canvas(200, 160);
  const world = await IsoRelief.createWorld(canvas, {
    projection,
    tile: projection === 'topdown' ? [16, 16] : [32, 16],
  });
  const [hero, companion, post] = ['#f00', '#00f', '#0f0'].map((color, index) => {
    const image = T.paint(3, 3, (context) => {
      context.fillStyle = color;
      context.fillRect(0, 0, 3, 3);
    });
    return world.add(world.art(image, { shape: 'upright', shadow: 'none' }), {
      x: [5, 5.43, 5.3][index],
      y: [5, 5.16, 4.4][index],
    });
  });
  world.camera.set({ x: 5, y: 5, zoom });
  if (camera === 'follow') world.camera.follow(hero);
  const tracks = [[], [], []];
  for (let frame = -3; frame < frames; frame++) {
    for (const mover of [hero, companion]) mover.set({ x: mover.x + velocity[0], y: mover.y + velocity[1] });
    if (camera === 'ease') {
      world.camera.x += (hero.x - world.camera.x) * 0.1;
      world.camera.y += (hero.y - world.camera.y) * 0.1;
    }
    world.render();
    const { data, width } = T.pixels(canvas);
    for (const [index, channel] of frame < 0 ? [] : [0, 2, 1].entries()) {
      let at = 0;
      const isOwn = () =>
        data[at + 3] &&
        data[at + channel] > 2 * Math.max(data[at + ((channel + 1) % 3)], data[at + ((channel + 2) % 3)]);
      while (at < data.length && !isOwn()) at += 4;
      if (at < data.length) tracks[index].push([(at / 4) % width, Math.floor(at / 4 / width)]);
    }
  }
  post.remove();
  world.destroy();
  canvas.remove();
  return tracks;
}

const VELOCITIES = [
  [0.021, 0],
  [0.013, 0.013],
  [-0.017, 0.009],
];
const stepsOf = (track) => track.slice(1).map(([x, y], index) => [x - track[index][0], y - track[index][1]]);

function assertOneWay(track, label) {
  assert.ok(track.length > 10, `${label} is out of view`);
  for (const axis of [0, 1]) {
    const signs = new Set(stepsOf(track).map((step) => Math.sign(step[axis])));
    assert.not(signs.has(1) && signs.has(-1), `${label} trembles: ${track.map((point) => point[axis])}`);
  }
}

for (const pixelRatio of [1.25, 1.5]) {
  test(`at pixel ratio ${pixelRatio}, a followed hero and his companion are still`, () =>
    withPage({ pixelRatio }, async (page) => {
      for (const [index, velocity] of VELOCITIES.entries()) {
        const options = {
          projection: index % 2 ? 'topdown' : 'isometric',
          zoom: [1, 1, 2.3][index],
          velocity,
          camera: 'follow',
        };
        const [hero, companion, post] = await page.run(film, options);
        for (const track of [hero, companion])
          assert.is(new Set(track.map(String)).size, 1, JSON.stringify([options, track]));
        assertOneWay(post, 'the ground');
      }
    }));
}

test('behind an eased camera at zoom 3, nothing moves back and forth', () =>
  withSharedPage({}, async (page) => {
    for (const projection of ['topdown', 'isometric']) {
      for (const velocity of VELOCITIES) {
        const tracks = await page.run(film, { projection, zoom: 3, velocity, camera: 'ease' });
        for (const [index, track] of tracks.entries()) assertOneWay(track, `${projection} ${velocity} sprite ${index}`);
      }
    }
  }));

test('on a diagonal, an enlarged sprite or the ground under it steps on both axes at once', () =>
  withSharedPage({}, async (page) => {
    for (const camera of ['still', 'follow']) {
      const tracks = await page.run(film, { projection: 'topdown', zoom: 3, velocity: [0.013, 0.013], camera });
      const steps = stepsOf(tracks[camera === 'still' ? 1 : 2]).filter(([x, y]) => x || y);
      assert.ok(steps.length > 5 && steps.every(([x, y]) => x === y), `${camera}: ${steps.join(' ')}`);
    }
  }));

test.run();
