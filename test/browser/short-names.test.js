// The script's internal properties have short names, and most of the modules' do not. Nothing that a game sees may differ.
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { root } from '../../.tools/files.js';
import { inPage } from '../support/browser.js';
import { histories } from '../support/random-world.js';
import { SCRIPT } from '../support/site.js';
import { BLUE, GREEN, layer, png, properties, tag, tileset, tmx } from '../support/tiled-maps.js';

const contents = ['index', 'tiled', 'kit'].map((name) => `export * from './dist/esm/${name}.js';`).join('');
// The smaller script's world is the core with five systems. Its leaves do not fall as the effects' particles do.
const SYSTEMS = ['loaders', 'movement', 'fog', 'nature', 'saves'];
const withoutEffects = `${SYSTEMS.map((name) => `import { ${name} } from './dist/esm/${name}.js';`).join('')}
  import * as core from './dist/esm/core.js';
  export const createWorld = async (...given) => (await core.createWorld(...given)).use(${SYSTEMS});`;
const bundle = buildSync({
  bundle: true,
  format: 'esm',
  write: false,
  logLevel: 'error',
  stdin: { contents: SCRIPT === 'isorelief' ? contents + withoutEffects : contents, resolveDir: root },
});
const files = {
  'modules.js': bundle.outputFiles[0].text,
  'tiles.png': png(64, 32, (x) => [GREEN, BLUE][x >> 5]),
  'town.tmx': tmx(
    {},
    tileset('tiles', [32, 32], {}, tag('tile', { id: 1 }, properties({ cost: 3 }))),
    layer('ground', (x) => 1 + (x % 2)),
    tag(
      'objectgroup',
      { id: 9, name: 'things' },
      tag('object', { id: 1, gid: 2, x: 32, y: 64, width: 32, height: 32 }),
    ),
  ),
};

test('the script writes the same saves as the modules', async () => {
  const [script, modules] = await inPage(
    async (all) => {
      const { meadow } = await import('/test/support/meadow.js');
      const { play } = await import('/test/support/random-world-page.js');
      const saveAll = async (engine) => {
        globalThis.IsoRelief = engine;
        const town = await engine.loadTiled(T.canvas(), '/town.tmx');
        const kit = engine.starterKit(town);
        town.markBuilt();
        town.add(kit.walker, { x: 0.5, y: 0.5 }).walkTo({ x: 5.5, y: 4.5 });
        town.step(0.5);
        const worlds = [town];
        for (const history of all) {
          const scene = await meadow();
          scene.world.markBuilt();
          play(scene, history);
          worlds.push(scene.world);
        }
        return worlds.flatMap((world) => {
          const saves = [false, true].map((changes) => JSON.stringify(world.save({ changes })));
          world.destroy();
          return saves;
        });
      };
      return [await saveAll(IsoRelief), await saveAll(await import('/modules.js'))];
    },
    histories(8, 3),
    { files },
  );
  assert.is(script.length, 18);
  for (const [index, save] of script.entries()) assert.is(save, modules[index]);
});

test.run();
