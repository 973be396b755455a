import { test } from 'uvu';
import { EDITS } from './random/edits.js';
import { checkRuns } from './random/property.js';

test('after any run of edits, the retained picture is exactly that of a fresh world', () =>
  checkRuns('retained.js', 'findStalePixels', EDITS, 15));

test('and it is exactly that of a world which has only been given its save', () =>
  checkRuns('retained.js', 'findTracesOfHistory', EDITS, 30));

test.run();
