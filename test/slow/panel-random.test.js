import { test } from 'uvu';
import { checkRandomEdits } from '../support/panel-random.js';

const [first, last] = (process.env.ISORELIEF_SEEDS ?? '2-9').split('-').map(Number);

for (let seed = first; seed <= last; seed++) {
  test(`the code of random edits and strokes gives the same world, with and without the save: seed ${seed}`, () =>
    checkRandomEdits(seed, 50));
}

test.run();
