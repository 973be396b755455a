import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';
import { BLANK_PAGE } from '../support/site.js';

const SCENE = `
  globalThis.drawScene = async (canvas) => {
    const world = await IsoRelief.createWorld(canvas, { background: 'navy', pixelRatio: 2 });
    const kit = IsoRelief.starterKit(world);
    world.addTileLayer('ground').fill(-4, -4, 8, 8, kit.grass);
    world.add(kit.house, { x: -1, y: -1 });
    world.add(await world.loadArt('/test/fixtures/tiled/sign.png'), { x: 1, y: 1 });
    world.on('draw', (context) => context.fillRect(4, 4, 20, 10));
    world.time = 8;
    await new Promise((resolve) => world.start(() => resolve(world.stop())));
    return world;
  };`;

const WORKER = `
  importScripts('/dist/isorelief.js', '/scene.js');
  onmessage = async () => {
    const canvas = new OffscreenCanvas(400, 300);
    const world = await drawScene(canvas).catch(reportError);
    const { data } = canvas.getContext('2d').getImageData(0, 0, 400, 300);
    postMessage({ data, width: world.snapshot().width, hit: world.pick(100, 60).entity.id });
  };`;

test('a world in a worker draws the same pixels as one in the page', async () => {
  const { differences, colors, page, worker } = await inPage(
    async () => {
      await import('/scene.js');
      const canvas = T.canvas(200, 150);
      const world = await drawScene(canvas);
      const { data, ...worker } = await new Promise((resolve, reject) => {
        const onerror = ({ message }) => reject(new Error(message));
        Object.assign(new Worker('/worker.js'), { onmessage: ({ data }) => resolve(data), onerror }).postMessage(0);
      });
      return {
        differences: T.pixels(canvas).data.filter((value, index) => value !== data[index]).length,
        colors: new Set(new Int32Array(data.buffer)).size,
        page: { width: world.snapshot().width, hit: world.pick(100, 60).entity.id },
        worker,
      };
    },
    null,
    { files: { 'scene.js': SCENE, 'worker.js': WORKER } },
  );
  assert.is(differences, 0);
  assert.ok(colors > 10);
  assert.equal(worker, page);
});

/** What becomes of the scene under a policy that allows only these scripts, and fetching from the page's own site. */
function underPolicy(scripts) {
  const headers = { 'content-security-policy': `default-src 'none'; connect-src 'self'; script-src ${scripts}` };
  const start = `${SCENE}
    globalThis.violations = [];
    addEventListener('securitypolicyviolation', (event) => /favicon/.test(event.blockedURI) || violations.push(event.violatedDirective));
    globalThis.outcome = drawScene(document.querySelector('canvas')).then((world) => world.pick(150, 60).entity.id, String);`;
  const body = `${BLANK_PAGE.replace(/ style=".*?"/, '')}<canvas></canvas><script src="/start.js"></script>`;
  return inPage(async () => ({ outcome: await outcome, violations }), null, {
    files: { 'index.html': { body, headers }, 'start.js': start },
  });
}

test("a strict Content Security Policy needs only 'wasm-unsafe-eval'", async () => {
  assert.equal(await underPolicy("'self' 'wasm-unsafe-eval'"), { outcome: 1, violations: [] });
});

test('a policy without it gets an error that says what to add', async () => {
  assert.match((await underPolicy("'self'")).outcome, /Content Security Policy.*'wasm-unsafe-eval'/);
});

test('a browser without WebAssembly is told so', async () => {
  // In a new page, where the kernels have not yet been compiled.
  const message = await withPage({}, (page) =>
    page.run(() => {
      globalThis.WebAssembly = undefined;
      return T.errorOf(() => IsoRelief.createWorld(T.canvas()));
    }),
  );
  assert.match(message, /lacks WebAssembly SIMD/);
});

test.run();
