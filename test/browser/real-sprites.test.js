// Real art, with padding, soft edges and baked shadows, given no option but its shape.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';

/** For the deer and the skeleton at each place, the share of its opaque pixels that show beside some scenery. */
function sharesShown(file, shape, places) {
  return inPage(
    async ({ file, shape, places }) => {
      const scene = await T.scene({ size: [400, 300], centre: [-1, -1] });
      const { world } = scene;
      const load = (name, options) => world.loadArt(`/data/sprites/unknown-horizons/${name}.png`, options);
      const sheet = await createImageBitmap(await (await fetch('/data/sprites/flare/skeleton.png')).blob());
      const skeleton = world.art(
        T.paint(64, 64, (context) => context.drawImage(sheet, -320, -320)),
        { anchor: [32, 48] },
      );
      const arts = [await load('reddeer-move/315/0', { shape: 'grounded' }), skeleton];
      const scenery = await load(file, { shape });
      return arts.map((art) => {
        // Nothing else in the picture is pure black.
        const walker = world.add(art, { tint: '#000', character: true });
        const alone = scene.shot().count([0, 0, 0]);
        const entity = world.add(scenery);
        const own = walker.set({ visible: false }) && scene.shot().count([0, 0, 0]);
        const shares = places.map(
          ([x, y]) => (walker.set({ x, y, visible: true }) && scene.shot().count([0, 0, 0]) - own) / alone,
        );
        for (const gone of [walker, entity]) gone.remove();
        return shares;
      });
    },
    { file, shape, places },
  );
}

needsData(test)('the deer and the skeleton climb the mountain whole, and sink behind it', async () => {
  const places = Array.from({ length: 41 }, (_, step) => [2.5 - step / 10, 2.5 - step / 10]);
  for (const shares of await sharesShown('mountain5x5', 'hill', places)) {
    assertAtLeast(Math.min(...shares.slice(0, 29)), 0.97, 'the least that shows on the near side');
    assertAtMost(shares.at(-1), 0.2, 'what shows at the far foot');
    assertAll(
      shares.slice(1).map((share, step) => share <= shares[step] + 0.04),
      true,
      'sinking steadily',
    );
  }
});

needsData(test)('the deer and the skeleton are whole before the house, and hidden behind it', async () => {
  const front = [-0.9, -0.3, 0.3, 0.9].flatMap((along) => [
    [along, 1.1],
    [1.1, along],
  ]);
  const behind = [
    [-1.1, -0.4],
    [-1.1, -1.1],
    [-0.4, -1.1],
  ];
  for (const shares of await sharesShown('stonehouse1', 'box', [...front, ...behind])) {
    assertAtLeast(Math.min(...shares.slice(0, front.length)), 0.9, 'the least that shows in front');
    assertAtMost(Math.max(...shares.slice(front.length)), 0.02, 'the most that shows behind');
  }
});

needsData(test)('a house is measured from its outline, and nothing shades itself', async () => {
  const { footprint, selfShaded } = await inPage(async () => {
    const scene = await T.scene({ shadows: true, centre: [-1, -1] });
    const { world } = scene;
    const shapes = {
      stonehouse1: 'box',
      farm0: 'box',
      mountain5x5: 'hill',
      'tree-birch0': 'upright',
      'reddeer-move/45/0': 'grounded',
    };
    const [arts, selfShaded] = [[], []];
    for (const [name, shape] of Object.entries(shapes)) {
      arts.push(await world.loadArt(`/data/sprites/unknown-horizons/${name}.png`, { shape }));
      const entity = world.add(arts.at(-1));
      const plain = scene.unshaded();
      for (const hour of [6.5, 9, 12, 15, 17.5]) {
        world.time = hour;
        const count = scene.shade().filter((at) => plain.pixel(...at)[3] === 255).length;
        selfShaded.push(count && `${name} at ${hour}: ${count}`);
      }
      entity.remove();
    }
    return { footprint: arts[0].footprint, selfShaded };
  });
  assert.is(footprint.length, 2);
  for (const side of footprint) assertNear(side, 2, 0.25, "a side of the house's two tiles");
  assertAll(selfShaded, 0);
});

test.run();
