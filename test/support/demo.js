import * as assert from 'uvu/assert';
import { withPage } from './browser.js';

/** Opens a page of the built demo, and waits until it has drawn. */
export function withDemo(path, play, options = {}) {
  return withPage({ url: `/dist/demo/${path}`, viewport: [1200, 800], ...options }, async (page) => {
    await page.waitFor(() => globalThis.world?.stats.draws > 0 || globalThis.uncaughtErrors.length > 0);
    assert.equal(await page.takeErrors(), []);
    await play(page);
  });
}

/** The text of the page's note. */
export const note = (page) => page.run(() => document.querySelector('.note').textContent);

/** Stops the frame loop, so that a test sets the pace, and leaves the intro if there is one. */
export async function takeOver(page) {
  await page.run(() => {
    document.querySelector('#enter')?.click();
    world.stop();
  });
}

export function advance(page, seconds) {
  return page.run(async (seconds) => {
    // Each await lets walks that have ended start whatever follows them.
    for (let step = 0; step < seconds * 20; step++) {
      globalThis.update?.(0.05);
      await world.step(0.05);
    }
    world.render();
  }, seconds);
}

/** Clicks a point of the world, and returns where that was on the page. */
export async function clickAt(page, ...place) {
  const point = await pointAt(page, ...place);
  await page.click(...point);
  return point;
}

/** Moves the camera to a point of the world, and gives its place on the page. */
export function pointAt(page, x, y, z = 0) {
  return page.run(
    ([x, y, z]) => {
      world.camera.follow(null);
      Object.assign(world.camera, { x, y });
      world.render();
      const point = world.toScreen(x, y, z);
      const { left, top } = world.canvas.getBoundingClientRect();
      return [Math.round(left + point.x), Math.round(top + point.y)];
    },
    [x, y, z],
  );
}

/** Begins a game with the frame loop stopped and with repeatable chance, so that a test sets the pace. */
export async function begin(page) {
  await takeOver(page);
  await page.run(() => {
    let state = 1;
    Math.random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
  });
  await answer(page);
  await advance(page, 0.05);
}

/** Gives the first answer to a game's dialog. */
export async function answer(page) {
  await page.run(() => document.querySelector('dialog button').click());
  await page.waitFor(() => !document.querySelector('dialog'));
}

/** The title of a game's dialog, if one is open. */
export const asked = (page) => page.run(() => document.querySelector('dialog h1')?.textContent);
export const status = (page) => page.run(() => document.querySelector('#status').textContent);
export const named = (page, name) =>
  page.run((name) => world.entities.filter((entity) => entity.name === name).map(({ x, y }) => ({ x, y })), name);

export const press = (page, id) => page.run((id) => document.getElementById(id).click(), id);
