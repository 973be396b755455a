import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder } from '../../.tools/files.js';
import { KILOBYTE, measureSizes } from '../../.tools/sizes.js';

for (const [name, limit] of Object.entries({ script: 170, core: 70 })) {
  test(`the ${name} is at most ${limit} KB, minified and gzipped`, () => {
    const bytes = measureSizes('dist')[name];
    assert.ok(bytes <= limit * KILOBYTE, `It is ${bytes} bytes.`);
  });
}

test('the script and the modules have source maps that hold their sources', () => {
  const sources = ['dist/isorelief.js', ...filesUnder('dist/esm', '.js')].map((file) => {
    const map = JSON.parse(readFileSync(`${file}.map`, 'utf8'));
    assert.is(map.sourcesContent.length, map.sources.length, file);
    return map.sources;
  });
  assert.ok(sources[0].includes('../src/core/world.ts'));
  assert.ok(sources.slice(1).flat().includes('../../src/core/world.ts'));
});

test("the script's source map leads from an error's text to the line that holds it", () => {
  const text = 'This browser lacks WebAssembly SIMD';
  const before = readFileSync('dist/isorelief.js', 'utf8').split(text)[0].split('\n');
  const map = new SourceMap(JSON.parse(readFileSync('dist/isorelief.js.map', 'utf8')));
  const { originalSource, originalLine } = map.findEntry(before.length - 1, before.at(-1).length);
  assert.match(readFileSync(`dist/${originalSource}`, 'utf8').split('\n')[originalLine], text);
});

test('the script is strict, as its sources are', () => {
  assert.match(readFileSync('dist/isorelief.js', 'utf8').slice(0, 20), /^"use strict";/);
});

test.run();
