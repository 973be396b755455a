// The demo's valley, played with the mouse and keys.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { advance, clickAt, note, press, takeOver, withDemo } from '../support/demo.js';

const count = (page, name) => page.run((name) => world.entities.filter((entity) => entity.name === name).length, name);
const hero = (page) =>
  page.run(() => {
    const { x, y, z, level } = world.entities.find(({ name }) => name === 'hero');
    return { x, y, z, level };
  });

test('in the valley, clicks lead over the bridge, under it, and up the castle wall', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    const goTo = async (...place) => {
      await clickAt(page, ...place);
      await advance(page, 20);
      const { x, y, z, level } = await hero(page);
      return [Math.floor(x), Math.floor(y), Math.round(z), level];
    };
    assert.equal(await goTo(27.4, 34.5, 48), [27, 34, 48, 'deck']);
    assert.equal(await goTo(27.9, 31.5), [27, 31, 0, 'ground']);
    assert.equal(await goTo(14.6, 11.5, 48), [14, 11, 48, 'ground']);
  }));

test('in the valley, a tree can be chopped or burnt, and loading brings it back', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    const trees = await count(page, 'tree');
    await press(page, 'save');
    await clickAt(page, 24, 26.5, 45);
    await advance(page, 4);
    assert.is(await count(page, 'stump'), 1);
    await press(page, 'torch');
    await clickAt(page, 31.8, 27, 45);
    await advance(page, 6);
    assert.is(await count(page, 'fire'), 1);
    await press(page, 'load');
    assert.equal([await note(page), await count(page, 'tree')], ['Loaded.', trees]);
  }));

test('in the valley, the keys steer the hero, Space chops, and a save opens after a reload', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    await page.keyboard.down('ArrowLeft');
    await advance(page, 0.7);
    await page.keyboard.up('ArrowLeft');
    await page.keyboard.press(' ');
    const before = await hero(page);
    await press(page, 'save');
    await page.goto('/dist/demo/?again');
    await page.waitFor(() => 'world' in globalThis);
    await press(page, 'load');
    assert.equal([await hero(page), await count(page, 'stump')], [before, 1]);
  }));

test('in the valley, Load puts the boat and the birds back, and they go on from there', () =>
  withDemo('', async (page) => {
    const trafficAfter = (...pressAndWait) =>
      page.run(async ([id, frames]) => {
        document.getElementById(id).click();
        await T.frames(frames);
        return world.entities.filter(({ art }) => /boat|bird/.test(art.name)).map(({ x, y }) => [x, y]);
      }, pressAndWait);
    await press(page, 'enter');
    const saved = await trafficAfter('save', 0);
    await page.waitFor((from) => world.entities.find(({ art }) => art.name === 'kit.boat').x > from + 0.6, saved[0][0]);
    const loaded = await trafficAfter('load', 2);
    for (const [index, [x, y]] of loaded.entries()) {
      assert.ok(Math.hypot(x - saved[index][0], y - saved[index][1]) < (index ? 1 : 0.3), `${[index, x, y]}`);
    }
    await page.waitFor(() => !document.querySelector('.note').textContent);
  }));

test('in the valley, the toolbar follows the world and passes the keys on, and the panel is kept when closed', () =>
  withDemo('', async (page) => {
    await press(page, 'enter');
    await page.run(() => Object.assign(world, { season: 'winter' }).fog.set({ enabled: true }) && T.frames(2));
    const shown = await page.run(() =>
      ['season', 'fog'].map((id) => document.getElementById(id)).map((control) => control.ariaPressed ?? control.value),
    );
    assert.equal(shown, ['winter', 'true']);

    await takeOver(page);
    const slider = await page.run(() => document.getElementById('time').getBoundingClientRect().toJSON());
    await page.click(Math.round(slider.x + slider.width / 2), Math.round(slider.y + slider.height / 2));
    const [time, before] = [await page.run(() => Object.assign(world, { dayLength: 0 }).time), await hero(page)];
    await page.keyboard.down('ArrowLeft');
    await advance(page, 0.3);
    await page.keyboard.up('ArrowLeft');
    assert.is(await page.run(() => world.time), time);
    assert.not.equal(await hero(page), before);

    const isKept = await page.run(() => {
      const toggle = () => document.getElementById('panel').click() ?? document.querySelector('.lil-root');
      const first = toggle();
      return [toggle().offsetWidth === 0, toggle() === first, first.offsetWidth > 0];
    });
    assert.equal(isKept, [true, true, true]);
  }));

test('in the valley, a click on the lake sends the hero to its shore', () =>
  withDemo('', async (page) => {
    await takeOver(page);
    await clickAt(page, 16.5, 30.5);
    await advance(page, 12);
    const { x, y } = await hero(page);
    assert.ok(Math.hypot(x - 16.5, y - 30.5) < 4, `${[x, y]}`);
  }));

test.run();
