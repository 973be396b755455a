// Minifies the script a second time. SWC names variables so that gzip finds more repeats than in esbuild's output.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { minify } from '@swc/core';

/** Rewrites a file and its source map. */
export async function minifyAgain(file) {
  const { code, map } = await minify(readFileSync(file, 'utf8'), {
    ecma: 2022,
    // Inlined functions would gzip no smaller, and some would become closures made at each call.
    compress: { passes: 3, inline: 0, reduce_funcs: false },
    mangle: true,
    // ASCII, so the page's charset does not matter. The comments that are kept are licences.
    format: { asciiOnly: true, comments: 'some' },
    sourceMap: { content: readFileSync(`${file}.map`, 'utf8') },
  });
  writeFileSync(file, `${code}\n//# sourceMappingURL=${basename(file)}.map\n`);
  writeFileSync(`${file}.map`, map);
}
