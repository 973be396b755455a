// The package as users get it: installed in a folder outside the checkout, from a tarball and from a git URL.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { root } from '../../.tools/files.js';
import { inPage } from '../support/browser.js';

describe('from npm pack', (folder) => {
  // Packing rebuilds dist/, which other tests are reading, so it happens in a copy.
  const copy = copyWorkingTree(join(folder, 'checkout'));
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  run(copy, 'npm', 'pack', '--pack-destination', folder);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
});

// A repository of the working tree, so that uncommitted changes are tested too.
describe('from a git URL', (folder) => {
  const repository = copyWorkingTree(join(folder, 'repository'));
  const git = (...args) => run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  git('init');
  git('add', '.');
  git('commit', '--no-gpg-sign', '--message', 'The working tree');
  return `git+${pathToFileURL(repository)}`;
});

function copyWorkingTree(folder) {
  const paths = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, path), join(folder, path));
  }
  return folder;
}

function describe(name, publish) {
  const test = suite(name);
  const folder = mkdtempSync(join(tmpdir(), 'isorelief-'));
  const project = join(folder, 'game');
  const installed = join(project, 'node_modules/isorelief');
  test.after(() => rmSync(folder, { recursive: true }));

  test('it installs, with its licence and without the tests', () => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    cpSync(join(root, 'test/package/game.ts'), join(project, 'game.ts'));
    run(project, 'npm', 'install', '--prefer-offline', '--no-audit', publish(folder));
    const has = (path) => existsSync(join(installed, path));
    assert.equal(['dist/isorelief.js', 'LICENSE', 'test', 'dist/demo'].map(has), [true, true, false, false]);
  });

  test("a user's file type-checks, and its mistakes are caught", () => {
    const tsc = [process.execPath, join(root, 'node_modules/typescript/bin/tsc'), 'game.ts', '--strict', '--noEmit'];
    for (const module of ['nodenext', 'preserve']) {
      assert.is(run(project, ...tsc, '--target', 'es2022', '--module', module), '');
    }
  });

  test('importing it on a server adds no global, prints nothing and lets the process end', () => {
    const script = `
      const before = Object.getOwnPropertyNames(globalThis);
      const modules = await Promise.all(['', '/tiled', '/panel', '/kit'].map((path) => import('isorelief' + path)));
      const { createWorld, loadTiled, debugPanel, starterKit } = Object.assign({}, ...modules);
      const added = Object.getOwnPropertyNames(globalThis).filter((name) => !before.includes(name));
      console.log(...[createWorld, loadTiled, debugPanel, starterKit].map((value) => typeof value), ...added);`;
    const output = run(project, process.execPath, '--input-type=module', '--eval', script);
    assert.is(output.trim(), 'function function function function');
  });

  test('a bundled game draws a frame', async () => {
    const options = { entryPoints: [join(project, 'game.ts')], bundle: true, format: 'esm', write: false };
    const files = { 'index.html': '<!doctype html><body>', 'game.js': buildSync(options).outputFiles[0].text };
    const script = async () => {
      const canvas = T.canvas();
      const isHousePicked = await (await import('/game.js')).play(canvas);
      return { isHousePicked, cornerAlpha: T.pixel(canvas, 80, 180)[3] };
    };
    assert.equal(await inPage(script, null, { files }), { isHousePicked: true, cornerAlpha: 255 });
  });

  test("the script draws a frame, whatever the page's character set", async () => {
    const body = '<!doctype html><body><script src="isorelief.js"></script>';
    const files = {
      'index.html': { body, headers: { 'content-type': 'text/html; charset=shift_jis' } },
      'isorelief.js': readFileSync(join(installed, 'dist/isorelief.js')),
    };
    const script = async () => {
      const canvas = T.canvas();
      const world = await IsoRelief.createWorld(canvas);
      world.addTileLayer('ground').set(0, 0, IsoRelief.starterKit(world).grass);
      world.render();
      return [T.pixel(canvas, 160, 136)[3], T.pixel(canvas, 160, 100)[3]];
    };
    assert.equal(await inPage(script, null, { files }), [255, 0]);
  });

  test.run();
}

/** What a command prints. It throws, with that text, if the command fails. */
function run(cwd, program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: 300_000 });
  if (status !== 0) throw new Error(`${program} ${args[0]} failed: ${error ?? ''}\n${stdout}${stderr}`);
  return stdout;
}
