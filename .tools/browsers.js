// The oldest browsers that run the package. `node .tools/browsers.js` derives them, and says what decides each.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { root } from './files.js';

/** The build's target and the README's claim. test/slow/browsers.test.js holds it to what `deriveBrowsers` finds. */
export const BROWSERS = { chrome: '113', firefox: '113', safari: '16.4' };

/** What the type checker cannot see: the binary's instructions, syntax that esbuild leaves alone, and names in strings. */
const UNTYPED = [
  'webassembly.fixed-width-SIMD',
  'webassembly.bulk-memory-operations',
  'api.OffscreenCanvas.getContext.2d_context',
  'api.HTMLInputElement.cancel_event',
  'api.EventTarget.addEventListener.options_parameter.options_signal_parameter',
  'javascript.builtins.Error.Error.options_cause_parameter',
  'javascript.regular_expressions.lookbehind_assertion',
  'javascript.regular_expressions.unicode_character_class_escape',
];

/** Features that the source does without where they are missing, or that only one documented option needs. */
const OPTIONAL = [
  // Animated images.
  /^api\.(ImageDecoder|ImageTrack|VideoFrame)/,
  /\.devicePixelContentBoxSize$/,
  /RenderingContext2D\.filter$/,
];

/** For each browser, its oldest version and the features that need it; and all the features used. */
export async function deriveBrowsers() {
  const data = createRequire(import.meta.url)('@mdn/browser-compat-data');
  const supportOf = (path) => path.split('.').reduce((node, key) => node?.[key], data)?.__compat?.support;
  const unknown = UNTYPED.find((path) => !supportOf(path));
  if (unknown) throw new Error(`MDN's data has no ${unknown}.`);
  const used = (await listPlatformUses()).flatMap((paths) => paths.find(supportOf) ?? []);
  const features = [...new Set([...UNTYPED, ...used])];
  const required = features.filter((path) => !OPTIONAL.some((pattern) => pattern.test(path)));
  const browsers = Object.keys(BROWSERS).map((browser) => {
    const versions = required.map((path) => firstVersion(supportOf(path)[browser]));
    const version = Math.max(...versions);
    return [browser, { version: `${version}`, needs: required.filter((_, i) => versions[i] === version) }];
  });
  return { browsers: Object.fromEntries(browsers), features };
}

/** The first version with the feature under its own name and no flag, in part or whole. */
function firstVersion(statements) {
  const plain = [statements].flat().filter(({ flags, prefix, alternative_name: alias }) => !flags && !prefix && !alias);
  return Math.min(
    ...plain.map(({ version_added: added }) => Number.parseFloat(`${added}`.replace('≤', '')) || Infinity),
  );
}

/** Each name in src/ that TypeScript's own libraries declare, as the paths that it may have in MDN's data. */
async function listPlatformUses() {
  const [{ API }, { isIdentifier }] = await Promise.all([import('typescript/sync'), import('typescript/ast/is')]);
  const api = new API({ cwd: root });
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [`${root}/tsconfig.json`] }).getProjects();
    const names = [];
    const visit = (node) => {
      if (isIdentifier(node)) names.push(node);
      node.forEachChild(visit);
    };
    for (const file of program.getSourceFileNames()) {
      if (/\/src\//.test(file) && !file.includes('/node_modules/')) visit(program.getSourceFile(file));
    }
    const isPlatform = (symbol) => symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
    const symbols = checker.getSymbolAtLocation(names);
    return names.flatMap((node, i) => {
      if (!isPlatform(symbols[i])) return [];
      // A mixin declares many members, while MDN lists them under each interface that has it.
      const object = node.parent.name === node && node.parent.expression;
      const type = object && checker.getNonNullableType(checker.getTypeAtLocation(object)).getSymbol();
      return [pathsOf(symbols[i].name, [symbols[i].getParent()?.name, type?.name].filter(Boolean))];
    });
  } finally {
    api.close();
  }
}

function pathsOf(name, owners) {
  const members = owners.flatMap((owner) => {
    const type = owner.replace(/^Readonly|Constructor$/g, '');
    return [
      ...[name, `${name}_static`, `${name.replace(/^on/, '')}_event`].map((member) => `api.${type}.${member}`),
      `javascript.builtins.${type}.${name}`,
      ...(/\dArray$|ClampedArray$/.test(type) ? [`javascript.builtins.TypedArray.${name}`] : []),
    ];
  });
  const globals = [`api.${name}.${name}`, `api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  return owners.length ? members : globals;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [browser, { version, needs }] of Object.entries((await deriveBrowsers()).browsers)) {
    console.log(`${browser} ${version}: ${needs.join(', ')}`);
  }
}
