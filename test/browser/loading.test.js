import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { FIXTURES, layer, png, RED, tileset, tmx } from '../support/tiled-maps.js';

const IMAGE = png(32, 32, () => RED);

/** Runs `use(origin)` against a server of the test's own, for answers that come late or never end. */
async function withServer(answer, use) {
  const server = createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    answer(request.url, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return use(`http://127.0.0.1:${server.address().port}`).finally(() => server.close().closeAllConnections());
}

async function loadErrors(urls) {
  const world = await IsoRelief.createWorld(T.canvas());
  return Promise.all(urls.map((url) => T.errorOf(() => world.loadArt(url))));
}

test('an image that cannot be loaded gets an error with its name and the cause', async () => {
  const huge = Buffer.from(IMAGE);
  huge.writeUInt32BE(1e7, 16);
  const files = {
    'page.png': '<html>Oops</html>',
    'cut.png': IMAGE.subarray(0, 50),
    'huge.png': huge,
    'ok.png': IMAGE,
  };
  const [gone, page, cut, big, ok] = await inPage(loadErrors, ['gone.png', ...Object.keys(files)], { files });
  assert.match(gone, /gone\.png: the server answered 404/);
  assert.match(page, /page\.png: got an HTML page/);
  assert.match(cut, /cut\.png: it is cut short/);
  assert.match(big, /huge\.png: .*limit of 8192×8192/);
  assert.is(ok, null);
});

test('a download that breaks off says so', async () => {
  const answer = (_, response) => {
    response.writeHead(200, { 'content-length': 9000, 'content-type': 'image/png' });
    response.write(Buffer.alloc(4000), () => response.socket.end());
  };
  const [error] = await withServer(answer, (origin) => inPage(loadErrors, [`${origin}/tree.png`]));
  assert.match(error, /tree\.png: .*cut short/);
});

test('a page opened from disk is told the two ways out, and a data URL works there', async () => {
  const folder = mkdtempSync(`${tmpdir()}/isorelief-`);
  copyFileSync('dist/isorelief.js', `${folder}/isorelief.js`);
  writeFileSync(`${folder}/tree.png`, IMAGE);
  writeFileSync(
    `${folder}/index.html`,
    '<!doctype html><canvas id="game"></canvas><script src="isorelief.js"></script>',
  );
  const tryBoth = async (dataUrl) => {
    const world = await IsoRelief.createWorld(document.querySelector('canvas'));
    const error = await world.loadArt('tree.png').catch(({ message }) => message);
    world.add(await world.loadArt(dataUrl), { x: 0, y: 0 });
    return [error, world.snapshot().width >= 32];
  };
  const url = pathToFileURL(`${folder}/index.html`).href;
  const [error, isDrawn] = await inPage(tryBoth, `data:image/png;base64,${IMAGE.toString('base64')}`, { url }).finally(
    () => rmSync(folder, { recursive: true }),
  );
  assert.match(error, /tree\.png: .*from disk.*Serve the folder.*data URL/);
  assert.ok(isDrawn);
});

test("a map's images are fetched together, and progress rises to 1", async () => {
  const names = ['a', 'b', 'c'];
  const map = tmx(
    {},
    ...names.map((name, i) => tileset(name, [32, 32], { firstgid: i + 1 })),
    layer('l', (x) => 1 + (x % 3)),
  );
  const waiting = [];
  // No image is sent until all have been asked for.
  const answer = (path, response) => {
    if (path === '/a.tmx') response.end(map);
    else if (waiting.push(response) === names.length) for (const each of waiting) each.end(IMAGE);
  };
  const load = async (url) => {
    const fractions = [];
    await IsoRelief.loadTiled(T.canvas(), url, { onProgress: (fraction) => fractions.push(fraction) });
    return fractions;
  };
  const fractions = await withServer(answer, (origin) => inPage(load, `${origin}/a.tmx`, { timeout: 30 }));
  assert.is(fractions.length, 5);
  assert.ok(fractions.every((fraction, i) => fraction > (fractions[i - 1] ?? 0)));
  assert.is(fractions.at(-1), 1);
});

test('the intro screen covers the canvas while a load runs, and goes when it is cancelled', async () => {
  const answer = (path, response) =>
    path === '/a.tmx' &&
    response.end(
      tmx(
        {},
        tileset('never', [32, 32]),
        layer('l', () => 1),
      ),
    );
  const load = async (url) => {
    const canvas = T.canvas(300, 200);
    const controller = new AbortController();
    let during;
    const onProgress = () => {
      const bar = document.querySelector('progress');
      const { left, top, width, height } = bar.parentNode.getBoundingClientRect();
      during = {
        box: [left, top, width, height],
        hasMoved: bar.value > 0,
        logo: document.images[0].getAttribute('src'),
      };
      setTimeout(() => controller.abort(), 50);
    };
    const options = { intro: { logo: 'logo.png' }, signal: controller.signal, onProgress };
    const error = await IsoRelief.loadTiled(canvas, url, options).catch(({ name }) => name);
    return { during, error, isGone: !document.querySelector('progress') };
  };
  const files = { 'logo.png': IMAGE };
  assert.equal(await withServer(answer, (origin) => inPage(load, `${origin}/a.tmx`, { files })), {
    during: { box: [0, 0, 300, 200], hasMoved: true, logo: 'logo.png' },
    error: 'AbortError',
    isGone: true,
  });
});

test('a map loads from dropped files, with or without their folders', async () => {
  const load = async (folder) => {
    const names = ['collection.tmx', 'props.xml', 'squares.xml', 'squares.png', 'post.png', 'sign.png'];
    const blobs = await Promise.all(names.map(async (name) => (await fetch(folder + name)).blob()));
    const pictureOf = async (url, files) =>
      (await IsoRelief.loadTiled(T.canvas(), url, { files })).snapshot().toDataURL();
    const served = await pictureOf(folder + names[0]);
    const loose = names.map((name, i) => new File([blobs[i]], name.toUpperCase()));
    const inFolder = new Map(names.map((name, i) => [`my game/${name}`, blobs[i]]));
    return [
      (await pictureOf(names[0], loose)) === served,
      (await pictureOf(`my game/${names[0]}`, inFolder)) === served,
      await T.errorOf(() => pictureOf(names[0], loose.slice(0, -1))),
    ];
  };
  const [loose, inFolder, error] = await inPage(load, FIXTURES);
  assert.ok(loose && inFolder);
  assert.match(error, /^sign\.png: it is not among the files given/);
});

test('a name among the files is found however its accents and folders are written', async () => {
  const load = async (bytes) => {
    const world = await IsoRelief.createWorld(T.canvas());
    const sizeOf = async (url, path) =>
      (await world.loadArt(url, { files: [[path, new Blob([new Uint8Array(bytes)])]] })).size;
    return [await sizeOf('\u00e9t\u00e9.png', 'e\u0301te\u0301.png'), await sizeOf('a/e\u0301.png', 'a\\\u00c9.png')];
  };
  assert.equal(await inPage(load, [...IMAGE]), [
    [32, 32],
    [32, 32],
  ]);
});

test('the paths in a file count from where it was redirected to', async () => {
  const moved = (location) => ({ body: '', status: 302, headers: { location } });
  const files = {
    'latest/a.tmx': moved('/v2/a.tmx'),
    'v2/a.tmx': tmx(
      {},
      '<tileset firstgid="1" source="t.tsx"/>',
      layer('l', () => 1),
    ),
    'v2/t.tsx': moved('/v3/t.tsx'),
    'v3/t.tsx': tileset('t', [32, 32]),
    'latest/s.json': moved('/v3/s.json'),
    'v3/s.json': JSON.stringify({ frames: { a: { frame: { x: 0, y: 0, w: 8, h: 8 } } }, meta: { image: 't.png' } }),
    'v3/t.png': IMAGE,
  };
  const load = async () => {
    const world = await IsoRelief.loadTiled(T.canvas(), 'latest/a.tmx');
    return [world.map.tileAt(0, 0, 'l').tileset, (await world.loadSheet('latest/s.json')).frames.a.name];
  };
  assert.equal(await inPage(load, null, { files }), ['t', 'latest/s.json#a']);
});

test.run();
