import { readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withDemo } from '../support/demo.js';

const LESSONS = readdirSync('demo/learn/lessons').map((file) => file.replace('.ts', ''));
const PHONE = [390, 760];

for (const path of ['', 'raid/', 'settlement/', 'tactics/', 'drop/', ...LESSONS.map((name) => `learn/?${name}`)]) {
  test(`demo/${path} draws a picture, and fits a phone`, () =>
    withDemo(
      path,
      async (page) => {
        const { colors, overflow, height } = await page.run(() => ({
          colors: new Set(new Uint32Array(T.pixels(world.canvas).data.buffer)).size,
          overflow: document.documentElement.scrollWidth - innerWidth,
          height: world.canvas.clientHeight,
        }));
        assert.ok(colors > 6, `${colors} colours`);
        assert.ok(overflow <= 0 && height > 300, `${overflow} px too wide, canvas ${height} px high`);
      },
      { viewport: PHONE },
    ));
}

test('a lesson shows its own source, and every link of its menus leads to a page', () =>
  withDemo('learn/?bridge', async (page) => {
    const { shown, source, broken } = await page.run(async () => {
      const replies = await Promise.all([...document.links].map(({ href }) => fetch(href)));
      return {
        shown: document.querySelector('code').textContent,
        source: await (await fetch('/demo/learn/lessons/bridge.ts')).text(),
        broken: replies.filter(({ ok }) => !ok).map(({ url }) => url),
      };
    });
    assert.is(shown, source);
    assert.equal(broken, []);
  }));

test('on a wide screen, the board and its health bars are clear of the note and the buttons', () =>
  withDemo(
    'tactics/',
    async (page) => {
      const [above, below] = await page.run(() => {
        const [canvas, note, bar] = ['canvas', '.note', '.bar'].map((name) =>
          document.querySelector(name).getBoundingClientRect(),
        );
        const bars = world.entities
          .filter(({ art }) => art.name === 'kit.raider')
          .map(({ x, y, z }) => world.toScreen(x, y, z + 56).y);
        return [canvas.top + Math.min(...bars) - note.bottom, bar.top - canvas.top - world.toScreen(9, 9, -16).y];
      });
      assert.ok(above > 0 && below > 0, `${above} px above, ${below} px below`);
    },
    { viewport: [1280, 720] },
  ));

test.run();
