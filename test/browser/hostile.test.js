import { test } from 'uvu';
import { checkShortRuns } from './random/property.js';

test('calls with hostile values are taken or plainly refused, and a refused one changes nothing', () =>
  checkShortRuns('findCorruption'));

test.run();
