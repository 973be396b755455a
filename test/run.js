// Builds, then runs the uvu tests in the given files and folders, or all the quick ones: node test/run.js [PATH...]
import { QUICK, runTests, summarize } from './support/runner.js';

const paths = process.argv.length > 2 ? process.argv.slice(2) : QUICK;
summarize([await runTests(paths)]);
