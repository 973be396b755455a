// Runs the manual's examples. Those that continue from another are given stand-ins for what they leave out.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { PNG } from 'pngjs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder } from '../../.tools/files.js';
import { inPage, withPage } from '../support/browser.js';
import { examplesIn, withExampleProject } from '../support/docs.js';

const PAGES = ['README.md', ...filesUnder('docs', '.md')];

function image(width, height) {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([90, 140, 70, 255]));
  return PNG.sync.write(png);
}

const frame = (x) => ({ frame: { x, y: 0, w: 32, h: 64 }, duration: 100 });
const frameTags = ['walk', 'attack'].map((name) => ({ name, from: 0, to: 1, direction: 'forward' }));
const TOWN = `<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
  <tileset firstgid="1" name="stones" tilewidth="32" tileheight="32"><image source="/house.png" width="64" height="64"/></tileset>
  <layer name="Walls" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <objectgroup name="trees"><object id="1" name="start" type="teleport" x="8" y="8" width="4" height="4"/></objectgroup>
</map>`;
const files = {
  ...Object.fromEntries(
    ['tree', 'house', 'mountain', 'hero', 'logo', 'flag-1', 'flag-2'].map((name) => [`${name}.png`, image(64, 64)]),
  ),
  'skeleton.png': image(2048, 512),
  'hero.json': JSON.stringify({ frames: [frame(0), frame(32)], meta: { image: 'hero.png', frameTags } }),
  'knight.json': JSON.stringify({
    frames: Object.fromEntries(['body', 'helmet'].map((layer) => [`knight (${layer}).aseprite`, frame(0)])),
    meta: { image: 'hero.png', frameTags: [{ name: 'walk', from: 0, to: 0 }] },
  }),
  'game.tiled-project': '{}',
  'maps/land.world': JSON.stringify({ maps: [{ fileName: 'town.tmx', x: 0, y: 0, width: 64, height: 32 }] }),
  'town.tmx': TOWN,
  'maps/town.tmx': TOWN,
};

// The examples on testing are for Node, and are the tests themselves in short.
for (const path of PAGES.filter((page) => page !== 'docs/testing.md' && examplesIn(page).length)) {
  test(`the examples of ${path} run`, async () => {
    const run = async (examples) => (await import('/test/browser/docs-examples.js')).runExamples(examples);
    // The steps of the bridge are one program.
    const examples = path === 'docs/levels.md' ? [examplesIn(path).join('')] : examplesIn(path);
    assert.equal(await inPage(run, examples, { files }), []);
  });
}

test("the README's page draws a world with a panel", async () => {
  const [html] = examplesIn('README.md', 'html');
  const served = { 'readme.html': html, 'isorelief-full.js': readFileSync('dist/isorelief-full.js') };
  await withPage({ url: '/readme.html', files: served }, async (page) => {
    await page.waitFor(() => document.querySelector('.lil-gui') && T.pixel(game, 300, 300)[3] === 255);
  });
});

test('the first game can be won, over its bridge, and remembers that after its code is edited', async () => {
  const [code] = examplesIn('docs/getting-started.md');
  const scores = await inPage(async (source) => {
    localStorage.clear();
    const AsyncFunction = (async () => {}).constructor;
    const open = (code = source) => new AsyncFunction('game', `${code}; return { world, hero };`)(T.canvas());
    const { world, hero } = await open();
    const levels = new Set();
    for (const crate of world.entities.filter(({ name }) => name === 'crate')) {
      hero.walkTo({ x: crate.x, y: crate.y });
      while (hero.path) {
        world.step(0.05);
        levels.add(hero.level);
      }
      await T.frames(2);
    }
    const edited = source.replace('// The hero,', 'world.add(kit.well);\n//');
    const next = await open(edited);
    const added = next.world.entities.length - world.entities.length;
    return { won: hero.data.crates, levels: [...levels], reopened: next.hero.data.crates, added };
  }, code);
  assert.equal(scores, { won: 3, levels: ['ground', 'bridge'], reopened: 3, added: 1 });
});

test("the manual's system spreads its fire, and carries on from a save", async () => {
  const [game] = withExampleProject('docs/systems.md', (project) => {
    const contents = "export * from './game.ts'; export * from './fire.ts';";
    const options = { bundle: true, format: 'esm', write: false, logLevel: 'error' };
    return buildSync({ ...options, stdin: { contents, resolveDir: project } }).outputFiles;
  });
  const play = async () => {
    const log = [];
    console.log = (line) => log.push(line);
    T.canvas();
    const { world, fire } = await import('/game.js');
    const state = world.system(fire);
    const run = (seconds) => {
      for (let step = 0; step < 2 * seconds; step++) world.step(0.5);
      return `${state.burnt} burnt, ${state.reach} reach: ${world.entities.map(({ x, burning }) => `${x}/${burning}`)}`;
    };
    world.stop();
    state.reach = 1.25;
    const states = [run(3)];
    const saved = JSON.stringify(world.save());
    state.reach = 9;
    states.push(run(9));
    world.restore(saved);
    return { states: [...states, run(0), run(9)], log: log.slice(0, 2) };
  };
  const early = '1 burnt, 1.25 reach: 1/1,2/0,3/0,7/0';
  assert.equal(await inPage(play, null, { files: { 'game.js': game.text } }), {
    states: [early, '5 burnt, 9 reach: ', early, '4 burnt, 1.25 reach: 7/0'],
    log: ['1 burnt', '2 burnt'],
  });
});

/** The anchors that GitHub gives to a page's headings. */
function anchorsIn(path) {
  const headings = readFileSync(path, 'utf8').matchAll(/^#+ (.+)/gm);
  return Array.from(headings, ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link between pages leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap((path) =>
    [...readFileSync(path, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
      })
      .map(([link]) => `${path} ${link}`),
  );
  assert.equal(broken, []);
});

test.run();
