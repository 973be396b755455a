// lil-gui injects a <style> with a data: font, which a strict Content Security Policy blocks and a shadow root never
// sees. The panel adopts the same rules as a constructed style sheet, so it needs them as text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { root } from './files.js';

export const embedGuiStyles = {
  name: 'embed-gui-styles',
  setup(build) {
    build.onResolve({ filter: /^lil-gui\/.*\.css$/ }, ({ path }) => ({ path: join(root, 'node_modules', path) }));
    build.onLoad({ filter: /lil-gui\.css$/ }, ({ path }) => {
      // The font's four icons are ordinary characters, which every system has.
      const rules = readFileSync(path, 'utf8')
        .replace(/@font-face {[^}]*}|font-family: "lil-gui";/g, '')
        // The panel always has a container, and never forces the styles for touch.
        .replace(/^\.lil-gui\.lil-(auto-place|force-touch-styles)[^}]*}/gm, '')
        // Each list of fonts comes down to its generic family.
        .replace(/(--font-family[\w-]*:).*, /g, '$1');
      const { code } = transformSync(rules, { loader: 'css', minify: true });
      return {
        contents: `/* lil-gui, by George Michael Brower, MIT */${code.replaceAll(': ', ':').trim()}`,
        loader: 'text',
      };
    });
    // Where lil-gui is bundled, its own copy of the rules, and its code to inject them and to place itself, would be dead weight.
    build.onLoad({ filter: /lil-gui\.esm\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        .replace(/(var stylesheet = )`[^`]*`/, "$1''")
        .replace(/if \( (!stylesInjected && injectStyles|autoPlace) \)/g, 'if ( false )'),
    }));
  },
};
