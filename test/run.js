// Builds, then runs the uvu tests in the given files and folders, or all of them: node test/run.js [PATH...]
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesUnder, root } from '../.tools/files.js';
import { closeBrowser } from './support/browser.js';
import { build } from './support/build.js';
import { UNSUPPORTED } from './support/unsupported.js';

// uvu's own command prints no line with the number failed, and stops at a file that does not load. So this runner
// takes its place: with UVU_DEFER set, `test.run()` only queues a suite.
globalThis.UVU_DEFER = 1;
const counts = { passed: 0, failed: 0, skipped: 0 };

process.chdir(root);
const paths = process.argv.length > 2 ? process.argv.slice(2) : ['test'];
const files = paths.flatMap((path) => (statSync(path).isFile() ? path : filesUnder(path, '.test.js')));

// A test that awaits something which can never happen ends the process early, and must not look like success.
let isFinished = false;
process.on('exit', () => {
  if (!isFinished) fail('The run ended before its tests did.');
  console.log(
    `\n${counts.passed} passed, ${counts.failed} failed${counts.skipped ? `, ${counts.skipped} skipped` : ''}`,
  );
  process.exitCode = counts.failed ? 1 : 0;
});

if (build({ fast: !files.some((file) => /demo|docs|package|bench/.test(file)) })) {
  for (const file of files) await runFile(file).catch(fail);
  await closeBrowser();
} else {
  fail('No test ran.');
}
isFinished = true;

async function runFile(file) {
  const suites = [];
  globalThis.UVU_QUEUE = [suites];
  process.stdout.write(`${file} `);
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

function fail(reason) {
  console.error(reason);
  counts.failed++;
}
