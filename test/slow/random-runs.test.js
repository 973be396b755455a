// The properties of retained.test.js and hostile.test.js, continued from where their short runs stop.
import { test } from 'uvu';
import { checkEachProperty, checkLongRuns } from '../browser/random/property.js';
import { checkPatchedGames } from '../support/patched-game.js';

test('over many runs of edits, the retained picture is exactly that of a fresh world', () =>
  checkLongRuns('findStalePixels'));

test('over many runs of edits, it is exactly that of a world which has only been given its save', () =>
  checkLongRuns('findTracesOfHistory'));

test('over many runs of hostile calls, nothing traps and a refused call changes nothing', () =>
  checkLongRuns('findCorruption'));

test('each property in turn, in more scenes', () => checkEachProperty(1, 5));

test('over many patches to games, no thing gets the state of another', () => checkPatchedGames(48, 640));

test.run();
