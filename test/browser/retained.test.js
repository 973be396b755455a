import { test } from 'uvu';
import { EDITS } from './random/edits.js';
import { checkRuns } from './random/property.js';

test('after any run of edits, the retained picture is exactly that of a fresh world', () =>
  checkRuns('retained.js', 'findStalePixels', EDITS, 20));

test.run();
