import { test } from 'uvu';
import { CALLS } from './random/calls.js';
import { checkRuns } from './random/property.js';

test('calls with hostile values are taken or plainly refused, and a refused one changes nothing', () =>
  checkRuns('hostile.js', 'findCorruption', CALLS, 80));

test.run();
