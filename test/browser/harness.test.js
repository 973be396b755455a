// The harness itself: other tests rely on it to notice errors and to deliver real input in every browser.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';

const failureOf = (promise) => promise.then(assert.unreachable, (error) => error.message);

function recordEvents(types) {
  document.documentElement.style.cssText = 'height: 100%; touch-action: none';
  globalThis.seen = [];
  for (const type of types) {
    addEventListener(type, (event) => {
      const { isTrusted, pointerType, key, clientX, clientY } = event;
      if (isTrusted) seen.push([type, pointerType, key, clientX, clientY].filter(Boolean).join(' '));
    });
  }
}

test('a script gets its argument, the engine, the helpers and its own files', async () => {
  const script = async (name) => [typeof IsoRelief, typeof T.canvas, await (await fetch(name)).text()];
  assert.equal(await inPage(script, 'a.txt', { files: { 'a.txt': 'hello' } }), ['object', 'function', 'hello']);
});

test('an error thrown by the script, or uncaught in the page, fails the test', async () => {
  assert.match(await failureOf(inPage(() => Promise.reject(new Error('thrown')))), /thrown/);
  const files = { 'index.html': '<script>throw new Error("stray")</script>' };
  assert.match(await failureOf(inPage(() => 1, null, { files })), /stray/);
});

test('scripts share a page, which keeps none of their worlds, elements, globals, timers or files', async () => {
  const litter = async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    // The document's own properties are not reset.
    document.earlier = { world, calls: 0 };
    const count = () => document.earlier.calls++;
    setInterval(count);
    const loop = () => requestAnimationFrame(loop) && count();
    loop();
    localStorage.setItem('score', 1);
    globalThis.added = 1;
    console.warn = null;
  };
  const inspect = async () => {
    const { world, calls } = document.earlier;
    await T.frames(3);
    return {
      isDestroyed: world.destroyed,
      laterCalls: document.earlier.calls - calls,
      elements: document.body.children.length,
      stored: localStorage.length,
      types: [typeof added, typeof console.warn],
      status: (await fetch('a.txt')).status,
    };
  };
  await inPage(litter, null, { files: { 'a.txt': 'hello' } });
  assert.equal(await inPage(inspect), {
    isDestroyed: true,
    laterCalls: 0,
    elements: 0,
    stored: 0,
    types: ['undefined', 'function'],
    status: 404,
  });
});

test('an error uncaught in the shared page fails its own test, and not the next', async () => {
  const strays = [
    () => void Promise.reject(new Error('stray')),
    () => reportError(new Error('stray')),
    () => void setTimeout(() => reportError(new Error('stray'))),
  ];
  for (const stray of strays) {
    assert.match(await failureOf(inPage(stray)), /Uncaught.*stray/);
    assert.is(await inPage(() => T.frames(2).then(() => 'clean')), 'clean');
  }
});

test('a screenshot shows the viewport at its pixel ratio', () =>
  withPage({ viewport: [600, 400], pixelRatio: 2 }, async (page) => {
    const view = await page.run(() => {
      T.canvas(10, 10).style.background = '#f00';
      return [innerWidth, innerHeight, devicePixelRatio];
    });
    assert.equal(view, [600, 400, 2]);
    const { width, height, data } = await page.screenshot();
    assert.equal([width, height], [1200, 800]);
    assert.equal([...data.subarray(4 * 19, 4 * 21)], [255, 0, 0, 255, 255, 255, 255, 255]);
    await page.resize(500, 300);
    assert.equal(await page.run(() => [innerWidth, innerHeight, devicePixelRatio]), [500, 300, 2]);
  }));

test('mouse and keys arrive as trusted events', () =>
  withPage({}, async (page) => {
    await page.run(recordEvents, ['pointerdown', 'pointerup', 'wheel', 'keydown']);
    await page.drag([10, 20], [60, 70]);
    await page.mouse.wheel(0, 100);
    await page.waitFor(() => seen.length === 3);
    await page.keyboard.press('ArrowLeft');
    const expected = ['pointerdown mouse 10 20', 'pointerup mouse 60 70', 'wheel 60 70', 'keydown ArrowLeft'];
    assert.equal(await page.run(() => seen), expected);
  }));

test('two fingers arrive as trusted events', () =>
  withPage({ touch: true }, async (page) => {
    await page.run(recordEvents, ['pointerup']);
    const finger = (fromX, toX) => [fromX, toX].map((x) => [x, 100]);
    await page.swipe(finger(100, 50), finger(200, 250));
    assert.equal(await page.run(() => seen.sort()), ['pointerup touch 250 100', 'pointerup touch 50 100']);
  }));

test.run();
