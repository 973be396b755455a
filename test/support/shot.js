// For looking at things: node test/support/shot.js SCRIPT.js OUT.png [--size 800x600] [--ratio 1] [--zoom 1]
// Runs the script's default export in a test page, and saves the canvas that it returns, or else the page.
// In place of a script, a page's path, such as dist/demo/index.html, is opened and saved after --wait seconds.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { closeBrowser, withPage } from './browser.js';
import { build } from './build.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { size: text('800x600'), ratio: text('1'), zoom: text('1'), wait: text('1') },
});
const [source, output = 'shot.png'] = positionals;
const isScript = source.endsWith('.js');
if (!build({ fast: isScript })) process.exit(1);

const options = {
  viewport: values.size.split('x').map(Number),
  pixelRatio: Number(values.ratio),
  ...(isScript ? { files: { '/shot.js': readFileSync(source) } } : { url: source }),
};
await withPage(options, async (page) => {
  const base64 = isScript ? await page.run(runScript, Number(values.zoom)) : await sleep(values.wait * 1000);
  if (base64) writeFileSync(output, base64, 'base64');
  else await page.screenshot(output);
}).finally(closeBrowser);

async function runScript(zoom) {
  const result = await (await import('/shot.js')).default();
  if (!result?.getContext) return result === undefined ? undefined : console.log(JSON.stringify(result));
  const enlarged = T.paint(result.width * zoom, result.height * zoom, (context) => {
    context.imageSmoothingEnabled = false;
    context.drawImage(result, 0, 0, result.width * zoom, result.height * zoom);
  });
  return enlarged.toDataURL().split(',')[1];
}
