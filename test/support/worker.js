// A process that runs the test files which runner.js sends it, and answers with their output and counts.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { closeBrowser } from './browser.js';
import { UNSUPPORTED } from './unsupported.js';

// uvu's own command prints no line with the number failed, and stops at a file that does not load. So this file
// takes its place: with UVU_DEFER set, `test.run()` only queues a suite.
globalThis.UVU_DEFER = 1;

// The last line's end is held back, so that the runner can add the file's time to that line.
let lineEnd = '';
process.stdout.write = (chunk) => {
  const text = lineEnd + chunk;
  lineEnd = text.endsWith('\n') ? '\n' : '';
  return process.send({ text: lineEnd ? text.slice(0, -1) : text });
};

process.on('message', async (file) => {
  // A test that awaits something which can never happen then ends the process, and does not hang the run.
  process.channel.unref();
  const counts = { passed: 0, failed: 0, skipped: 0 };
  try {
    await runFile(file, counts);
  } catch (error) {
    console.log('\n  FAIL ', error);
    counts.failed++;
  }
  lineEnd = '';
  process.channel.ref();
  process.send({ counts });
});

process.on('disconnect', () => closeBrowser().finally(() => process.exit()));

async function runFile(file, counts) {
  const suites = [];
  globalThis.UVU_QUEUE = [suites];
  await import(pathToFileURL(resolve(file)));
  if (!suites.length) throw new Error(`${file} never calls test.run().`);
  for (const runSuite of suites) {
    const [errors, passed, skipped, total] = await runSuite();
    const reports = errors === true ? [] : errors.split(/^(?= {2}\S* FAIL )/m);
    const unsupported = reports.filter((report) => report.includes(UNSUPPORTED));
    for (const report of reports) {
      console.log(unsupported.includes(report) ? report.replace('FAIL', 'SKIP').split('\n', 2).join('\n') : report);
    }
    counts.passed += passed;
    counts.failed += total - passed - unsupported.length;
    counts.skipped += skipped + unsupported.length;
  }
}
