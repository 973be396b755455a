// Bad art, terrain and light are refused with the cause named, and the world is left as it was.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';

/** Each is run in the page, with a `world` that has a `hero`, a `ground` layer and a `lamp`, and an `image`. */
const MISTAKES = [
  [({ world, image }) => world.art(image, { shpae: 'box' }), /shpae/],
  [({ world, image }) => world.art(image, { shape: 'cone' }), /shape.*hill.*cone/],
  [({ world, image }) => world.art(image, { shape: 'box', footprint: [0, 2] }), /footprint.*\[0, ?2\]/],
  [({ world, image }) => world.art(image, { anchor: [NaN, 0] }), /anchor/],
  [({ world, image }) => world.art(image, { shape: 'ramp' }), /ramp needs rises/],
  [({ world, image }) => world.art(image, { heights: [1, 2, 3] }), /heights.*8×8.*3 values/],
  [({ world, image }) => world.art(image, { heights: new ImageData(4, 16) }), /heights.*8×8.*4×16/],
  [({ world, image }) => world.art(image, { heights: Array(64).fill(NaN) }), /heights.*NaN/],
  [({ world, image }) => world.art(image, { shadow: 'long' }), /shadow.*long/],
  [({ world }) => world.art(new ImageData(8, 8), { shape: 'hill' }), /hill needs solid pixels/],
  [({ world }) => world.art(new Image()), /empty|not loaded/],
  [({ world }) => world.art(Object.assign(new Image(), { src: '/slow.png' })), /not loaded/],
  [({ world }) => world.art('tree.png'), /loadArt/],
  [({ world }) => world.loadArt('/missing.png'), /missing\.png.*404/],
  [({ world, hero }) => world.add(hero.art, { x: NaN, y: 0 }), /x.*NaN/],
  [({ world, hero }) => world.add(hero.art, { hieght: 3 }), /hieght/],
  [({ hero }) => Object.assign(hero, { y: Infinity }), /y.*Infinity/],
  [({ hero }) => hero.set({ x: 1, lift: NaN }), /lift.*NaN/],
  [({ ground, hero }) => ground.set(0.5, 0, hero.art), /cell.*0\.5/],
  [({ ground, hero }) => ground.set(0, 0, hero.art, NaN), /z.*NaN/],
  [({ world }) => world.elevationAt(NaN, 0), /x.*NaN/],
  [({ world }) => world.pick(0, NaN), /y.*NaN/],
  [
    ({ world }) =>
      world.highlight([
        { x: 0, y: 0 },
        { x: NaN, y: 0 },
      ]),
    /cell/,
  ],
  [({ world }) => Object.assign(world, { time: NaN }), /time.*NaN/],
  [({ world }) => Object.assign(world, { dayLength: -1 }), /dayLength.*-1/],
  [({ world }) => world.sun.set({ direction: { x: NaN, y: 0 } }), /direction/],
  [({ world }) => world.addLamp({ radius: -1 }), /radius.*-1/],
  [({ lamp }) => lamp.set({ radius: 1, x: NaN }), /x.*NaN/],
];

test('each mistake is refused with its cause, and changes nothing', async () => {
  const results = await inPage(
    async (sources) => {
      const scene = (await T.scene({ light: true, shadows: true, size: [160, 120] })).floor();
      const { world, ground } = scene;
      world.time = 18.5;
      const parts = {
        world,
        ground,
        hero: scene.walker('red'),
        lamp: world.addLamp(),
        image: T.paint(8, 8, (context) => context.fillRect(0, 0, 8, 8)),
      };
      const before = scene.shot();
      const results = [];
      for (const source of sources) {
        const message = await T.errorOf(() => new Function(`return ${source}`)()(parts));
        results.push({ message, changed: scene.shot().changesFrom(before).length });
      }
      return results;
    },
    MISTAKES.map(([mistake]) => `${mistake}`),
  );
  for (const [index, [mistake, cause]] of MISTAKES.entries()) {
    assert.match(`${results[index].message}`, cause, `${mistake} gave: ${results[index].message}`);
    assert.is(results[index].changed, 0, `${mistake} changed the picture`);
  }
});

test.run();
