// Remakes docs/images/ from the demo and the kit, as WebP.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { closeBrowser, withPage } from '../test/support/browser.js';
import { build } from '../test/support/build.js';
import { root } from './files.js';

const VALLEY = { url: '/dist/demo/', viewport: [1200, 830] };
const lesson = (name) => ({ url: `/dist/demo/learn/?${name}`, viewport: [1280, 480] });

/** Each picture's page, the script that arranges `world` in it, and that script's argument. */
const PICTURES = {
  valley: [VALLEY, look, { time: 19.1, x: 18.5, y: 26.5 }],
  'valley-day': [VALLEY, look, { time: 15.5, x: 24.6, y: 22.6 }],
  bridge: [lesson('bridge'), look, { time: 15 }],
  lamps: [lesson('lamps'), look, {}],
  kit: [{}, showKit, 'isometric'],
  'kit-topdown': [{}, showKit, 'topdown'],
};

if (!build({ fast: false })) process.exit(1);
mkdirSync(join(root, 'docs/images'), { recursive: true });
try {
  for (const [name, [options, arrange, argument]] of Object.entries(PICTURES)) {
    await withPage(options, async (page) => {
      if (options.url) await page.waitFor(() => 'world' in globalThis);
      await page.run(arrange, argument);
      const bytes = Buffer.from(await page.run(encode), 'base64');
      writeFileSync(join(root, `docs/images/${name}.webp`), bytes);
      console.log(`docs/images/${name}.webp: ${Math.round(bytes.length / 1000)} KB`);
    });
  }
} finally {
  await closeBrowser();
}

function look({ x = world.camera.x, y = world.camera.y, ...settings }) {
  world.stop();
  world.camera.follow(null);
  Object.assign(world.camera, { x, y, zoom: 1 });
  Object.assign(world, { dayLength: 0, ...settings });
  for (let frame = 0; frame < 150; frame++) world.step(1 / 30);
}

/** Sets the pieces out in rows on the grass. Each row is its y on the canvas, its spacing, and its art. */
async function showKit(projection) {
  const world = await IsoRelief.createWorld(T.canvas(900, 520), { projection });
  const kit = IsoRelief.starterKit(world);
  const named = (names) => names.split(' ').map((name) => kit[name]);
  const trees = ['oak', 'birch', 'cherry', 'pine'].map((kind) => kit.tree(kind));
  const tiles = [kit.block(), kit.ramp('-y'), kit.stairs('-x'), kit.wall(['+y']), kit.bridge(), kit.fence()];
  const rows = [
    [205, 170, named('house tower inn windmill cottage')],
    [350, 82, [...trees, ...named('burningTree burntTree lamp well pier'), kit.mound(3)]],
    [430, 72, [...tiles, ...named('water sand paving field flowers campfire')]],
    [500, 58, named('walker farmer maid mage knight raider horse sheep boat bird rock bush stump crate')],
  ];
  world.addTileLayer('ground').fill(-20, -20, 40, 40, kit.grass);
  world.time = 15;
  world.render();
  for (const [top, spacing, pieces] of rows) {
    for (const [index, art] of pieces.entries()) {
      const { x, y } = world.pick(450 + (index - (pieces.length - 1) / 2) * spacing, top);
      world.add(art, { x, y, facing: 45 });
    }
  }
  globalThis.world = world;
}

function encode() {
  world.render();
  // Flat colours are smallest kept exact, and the gradients of lamps and fog are not.
  const [smallest] = [1, 0.85]
    .map((quality) => world.canvas.toDataURL('image/webp', quality))
    .sort((a, b) => a.length - b.length);
  return smallest.split(',')[1];
}
