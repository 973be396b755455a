// Compiles assembly/ and embeds the binary in the bundles.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { deflateSync } from 'node:zlib';
import { makeUnlessFresh } from './cache.js';
import { filesUnder } from './files.js';

const target = process.env.ISORELIEF_CHECKED ? 'checked' : 'release';

/** Whether functions keep their names, in WASM and in the script, so that a profile can be read. */
export const keepsNames = Boolean(process.env.ISORELIEF_NAMED);

/** The two builds of assembly/, by the name that src/ imports: the core's, and the one that also draws effects. */
const BUILDS = {
  kernels: ['assembly/index.ts'],
  effects: ['assembly/with-effects.ts', '--use', 'ISORELIEF_EFFECTS=1'],
};

/** Names of one word, such as `release`, stay: other objects have members of those names. */
const SHORT_EXPORTS = Object.fromEntries(
  readFileSync(new URL('../assembly/index.ts', import.meta.url), 'utf8')
    .match(/\b[a-z]+[A-Z]\w+(?=[^{}]*\} from)/g)
    .map((name, index) => [name, `_${index}`]),
);

const isShipped = target === 'release' && !keepsNames;
const binaryPath = (name) => `.cache/${name}.${target}${keepsNames ? '.named' : ''}.wasm`;

/** Runs asc for each binary that was not made from these very sources: it takes longer than the rest of the build. */
export async function compileKernels() {
  const inputs = [
    'asconfig.json',
    'package-lock.json',
    '.tools/kernels.js',
    '.tools/order-functions.js',
    ...filesUnder('assembly'),
  ];
  for (const [name, entry] of Object.entries(BUILDS)) {
    await makeUnlessFresh(binaryPath(name), inputs, async () => {
      const asc = await import('assemblyscript/asc');
      const flags = [...entry, '--target', target, '--outFile', binaryPath(name), ...(keepsNames ? ['--debug'] : [])];
      const { error } = await asc.main(flags, { stdout: process.stdout, stderr: process.stderr });
      if (error) throw new Error(`assembly/ does not compile: ${error.message}`);
      const bytes = readFileSync(binaryPath(name));
      const write = async (ending, exportNames) => {
        const ordered = isShipped && (await import('./order-functions.js')).orderFunctions(bytes, exportNames);
        writeFileSync(binaryPath(name) + ending, await pack(ordered || bytes, isShipped));
      };
      await write('.txt');
      if (name === 'kernels' && isShipped) await write('.short.txt', SHORT_EXPORTS);
    });
  }
}

/** What esbuild needs for dist/isorelief.js, whose binary no other code calls, and so has short names for its exports. */
export const withShortExports = isShipped && {
  mangleProps: new RegExp(`^(${Object.keys(SHORT_EXPORTS).join('|')})$`),
  mangleCache: SHORT_EXPORTS,
};

/** An esbuild plugin that makes each imported binary what src/core/wasm/unpack.ts takes. */
export const embedKernels = {
  name: 'embed-kernels',
  setup(build) {
    build.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: basename(path), namespace: 'embedded' }));
    build.onLoad({ filter: /^/, namespace: 'embedded' }, ({ path }) => {
      // A bare string would be inlined among the code, where it gzips worse.
      const isShort = path === 'kernels.wasm' && build.initialOptions.mangleCache === SHORT_EXPORTS;
      const text = readFileSync(binaryPath(basename(path, '.wasm')) + (isShort ? '.short.txt' : '.txt'));
      return { contents: `export default /* @__PURE__ */ atob('${text}');` };
    });
  },
};

/**
 * A binary as text: deflated and in base64, so the page's charset does not matter.
 *
 * Each byte after a `local.get`, `local.set` or `local.tee` (32 to 34) moves to the end, the first of them last. Similar
 * code that uses other locals then reads the same, which saves an eighth. Zopfli takes a few seconds to save 6% more.
 */
export async function pack(bytes, withZopfli) {
  const [main, locals] = [[], []];
  for (let i = 0; i < bytes.length; i++) {
    main.push(bytes[i]);
    if (bytes[i] >= 32 && bytes[i] <= 34 && i + 1 < bytes.length) locals.push(bytes[++i]);
  }
  const split = Buffer.from(main.concat(locals.reverse()));
  const deflated = withZopfli
    ? await (await import('@gfx/zopfli')).default.zlibAsync(split, { numiterations: 30 })
    : deflateSync(split);
  return Buffer.from(deflated).toString('base64');
}
