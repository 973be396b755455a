import { test } from 'uvu';
import { checkRandomScenes } from '../support/motion.js';

for (let first = 0; first < 1000; first += 250) {
  test(`in scenes ${first} to ${first + 249} of doors, bridges and opposing groups, 99% arrive and none jam`, () =>
    checkRandomScenes(first, 250));
}

test.run();
