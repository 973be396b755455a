// Plays the recipes of docs/recipes.md with real input.
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../../support/browser.js';
import { examplesIn, withExampleProject } from '../../support/docs.js';

const [setup, ...recipes] = examplesIn('docs/recipes.md');

/** Opens a page with the recipe that holds this text. `play` gets the page, and the canvas point of a place. */
function withRecipe(text, play) {
  const code = setup + recipes.find((recipe) => recipe.includes(text));
  return withPage({}, async (page) => {
    await page.run(async (source) => {
      const AsyncFunction = (async () => {}).constructor;
      const run = new AsyncFunction('game', `${source}; return { world, kit, hero };`);
      Object.assign(globalThis, await run(T.canvas(800, 600)));
      globalThis.withArt = (art) => world.entities.filter((entity) => entity.art === art);
      await T.frames(2);
    }, code);
    await play(page, (...place) => page.run((at) => Object.values(world.toScreen(...at)).map(Math.round), place));
  });
}

test('P pauses and resumes', () =>
  withRecipe('Paused', async (page) => {
    const scales = [];
    for (let i = 0; i < 2; i++) {
      await page.keyboard.press('p');
      scales.push(await page.run(() => world.timeScale));
    }
    assert.equal(scales, [0, 1]);
  }));

test('an arrow makes the raider flash, and is then gone', () =>
  withRecipe('arrowArt', async (page, at) => {
    await page.run(() => {
      world.on('land', (_, hit) => setTimeout(() => (globalThis.flash = hit.entity?.flash ?? null)));
    });
    await page.click(...(await at(12, 6, 20)));
    await page.waitFor(() => globalThis.flash !== undefined && withArt(kit.raider)[0].flash === null);
    assert.equal(await page.run(() => [!!globalThis.flash, world.entities.length]), [true, 2]);
  }));

test('a click builds only where the ghost fits', () =>
  withRecipe('addGhost', async (page, at) => {
    for (const y of [13, 4, 4]) await page.click(...(await at(7, y)));
    assert.equal(await page.run(() => withArt(kit.cottage).map(({ x, y }) => [x, y])), [[7, 4]]);
  }));

test('a drag lays an unbroken road, but not on water', () =>
  withRecipe('cellsBetween', async (page, at) => {
    await page.drag(await at(5.5, 8.5), await at(5.5, 14.5));
    const kinds = await page.run(() => [8, 9, 10, 11, 12, 13, 14].map((y) => world.terrainAt(5, y).kind));
    assert.equal(kinds, ['road', 'road', 'road', 'road', 'water', 'water', 'road']);
  }));

test('a box selects the knights in it', () =>
  withRecipe('selectionBox', async (page, at) => {
    await page.drag(await at(4.5, 5.5, 60), await at(6.5, 5, 0));
    assert.equal(await page.run(() => withArt(kit.knight).map(({ outline }) => outline)), ['gold', 'gold', null]);
  }));

test('the minimap shows the hero and the river, and the HUD his health', async () => {
  const colorAt = (page, point) => page.run(([x, y]) => T.pixel(world.canvas, x, y).slice(0, 3), point);
  await withRecipe('minimap', async (page) => {
    assert.equal(await colorAt(page, [80, 48]), [255, 255, 255]);
    assert.equal(await colorAt(page, [60, 58]), [70, 130, 180]);
  });
  await withRecipe('Health', async (page) => {
    const top = await page.run(() => Math.round(hero.screenBounds.y));
    assert.equal(await colorAt(page, [400, top - 6]), [220, 20, 60]);
  });
});

test('the roof is gone while the hero is in the room', () =>
  withRecipe("addLevel('roof'", async (page) => {
    const opacities = await page.run(() =>
      [4.5, 10.5].map((x) => {
        hero.walkTo({ x, y: 5.5 });
        for (let step = 0; step < 60; step++) world.step(0.1);
        return world.level('roof').opacity;
      }),
    );
    assert.equal(opacities, [0, 1]);
  }));

test("the bundled game survives a mount, an unmount and a mount, as in React's strict mode", async () => {
  const [game] = withExampleProject('docs/recipes.md', (project) => {
    const options = { bundle: true, format: 'esm', write: false, logLevel: 'error' };
    return buildSync({ ...options, entryPoints: [`${project}/game.ts`] }).outputFiles;
  });
  const mountTwice = async () => {
    const { mount } = await import('/game.js');
    const canvas = T.canvas(200, 200);
    const untilAlpha = async (alpha) => {
      for (let frames = 0; frames < 600 && T.pixel(canvas, 100, 100)[3] !== alpha; frames++) await T.frames(1);
      return T.pixel(canvas, 100, 100)[3];
    };
    mount(canvas)();
    const unmount = mount(canvas);
    const mounted = await untilAlpha(255);
    unmount();
    return [mounted, await untilAlpha(0)];
  };
  assert.equal(await inPage(mountTwice, null, { files: { 'game.js': game.text } }), [255, 0]);
});

test.run();
