// Shares test files out among worker processes, each with a browser of its own, and sums their results.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { filesUnder, root } from '../../.tools/files.js';
import { build } from './build.js';

/** What `npm test` runs. */
export const QUICK = ['test/browser', 'test/wasm', 'test/package'];

const WORKERS = Number(process.env.ISORELIEF_WORKERS) || Math.min(availableParallelism(), 4);
const ONE_FAILURE = { passed: 0, failed: 1, skipped: 0 };

process.chdir(root);

/** Builds, then runs the tests in these files and folders. Returns `{ passed, failed, skipped }`. */
export async function runTests(paths, { except = [], env: extraEnv } = {}) {
  const start = performance.now();
  const env = { ...process.env, ...extraEnv };
  const queue = paths
    .flatMap((path) => (statSync(path).isFile() ? path : filesUnder(path, '.test.js')))
    .filter((file) => !except.some((path) => file.startsWith(path)));
  if (!build({ fast: !queue.some((file) => /demo|docs|package|bench/.test(file)), env })) {
    console.error('No test ran.');
    return ONE_FAILURE;
  }

  const results = [];
  const workerCount = Math.min(WORKERS, queue.length);
  const work = async () => {
    let worker;
    while (queue.length) {
      if (!worker?.connected) worker = fork(new URL('worker.js', import.meta.url), { env });
      results.push(await runFile(worker, queue.shift(), { isAlone: workerCount === 1 }));
    }
    if (!worker.connected) return;
    worker.disconnect();
    await once(worker, 'exit');
  };
  await Promise.all(Array.from({ length: workerCount }, work));
  console.log(`Took ${secondsSince(start)} s`);
  return sum(results);
}

/** Prints the totals of these results, and sets the exit code. */
export function summarize(results) {
  const { passed, failed, skipped } = sum(results);
  console.log(`\n${skipped ? `${skipped} skipped\n` : ''}${passed} passed, ${failed} failed`);
  process.exitCode = failed ? 1 : 0;
}

/** Unless the worker is the only one, its output is held back until the file ends, so that lines do not mix. */
function runFile(worker, file, { isAlone }) {
  const start = performance.now();
  let held = '';
  const print = (text) => {
    if (isAlone) process.stdout.write(text);
    else held += text;
  };
  return new Promise((resolve) => {
    const finish = (counts) => {
      worker.off('message', onMessage).off('exit', onExit);
      process.stdout.write(`${held} ${secondsSince(start)} s\n`);
      resolve(counts);
    };
    const onMessage = ({ text, counts }) => (counts ? finish(counts) : print(text));
    const onExit = () => {
      print(`\n  FAIL  ${file} ended before its tests did.`);
      finish(ONE_FAILURE);
    };
    print(`${file} `);
    worker.on('message', onMessage).on('exit', onExit).send(file);
  });
}

function sum(results) {
  const total = (key) => results.reduce((count, result) => count + result[key], 0);
  return { passed: total('passed'), failed: total('failed'), skipped: total('skipped') };
}

function secondsSince(start) {
  return ((performance.now() - start) / 1000).toFixed(1);
}
