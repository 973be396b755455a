// The demo's night raid, played by mouse, keys and touch.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { advance, answer, asked, begin, clickAt, named, status, withDemo } from '../support/demo.js';

const left = async (page) => Number(/(\d+) left/.exec(await status(page))[1]);

/** Puts the first raider where the hero has a clear shot, and keeps him there. */
async function setUpTarget(page) {
  await begin(page);
  await page.run(() => world.entities.find(({ name }) => name === 'raider').set({ x: 21, y: 25, speed: 0.01 }));
}

test('two clicks fell a raider, and nothing is shot in a pause', () =>
  withDemo('raid/', async (page) => {
    await setUpTarget(page);
    await page.keyboard.press('p');
    const count = () => page.run(() => world.entities.length);
    const before = await count();
    await clickAt(page, 21, 25, 20);
    assert.equal([await page.run(() => world.timeScale), await count()], [0, before]);
    await page.keyboard.press('p');
    for (const expected of [10, 9]) {
      await clickAt(page, 21, 25, 20);
      await advance(page, 0.6);
      assert.is(await left(page), expected);
    }
  }));

test('a finger walks by dragging, and casts with the buttons', () =>
  withDemo(
    'raid/',
    async (page) => {
      await setUpTarget(page);
      const { x, y, width, height } = await page.run(() =>
        document.querySelector('#fireball').getBoundingClientRect().toJSON(),
      );
      await page.tap(Math.round(x + width / 2), Math.round(y + height / 2));
      await advance(page, 1);
      assert.is(await left(page), 9);

      const [before] = await named(page, 'hero');
      await page.run(() => world.on('drag', () => update(0.05)) && 0);
      await page.swipe([
        [100, 400],
        [200, 400],
      ]);
      const [after] = await named(page, 'hero');
      assert.ok(after.x > before.x && after.y < before.y, JSON.stringify([before, after]));
    },
    { viewport: [390, 760], touch: true },
  ));

test('a hero who does nothing is overrun', () =>
  withDemo('raid/', async (page) => {
    await begin(page);
    await advance(page, 40);
    assert.is(await asked(page), 'Overrun');
  }));

test('a hero who circles the fire with every key held sees the dawn', () =>
  withDemo('raid/', async (page) => {
    await begin(page);
    for (let wave = 1; wave <= 5; wave++) {
      if (wave > 1) await answer(page);
      await page.run(async () => {
        for (const code of ['Space', 'KeyF', 'KeyE'])
          document.body.dispatchEvent(new KeyboardEvent('keydown', { code, bubbles: true }));
        const hero = world.entities.find(({ name }) => name === 'hero');
        for (let step = 0; step < 4000 && !document.querySelector('dialog'); step++) {
          const angle = Math.atan2(hero.y - 22.5, hero.x - 22.5) + 0.6;
          if (!hero.removed)
            hero.walkTo({ x: 22.5 + 2.6 * Math.cos(angle), y: 22.5 + 2.6 * Math.sin(angle) }, { nearest: true });
          update(0.05);
          await world.step(0.05);
        }
      });
      assert.is(await asked(page), wave < 5 ? 'A lull' : 'Dawn');
    }
  }));

test.run();
