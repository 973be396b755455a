import * as assert from 'uvu/assert';
import { inPage } from './browser.js';

/** Makes random edits and strokes, and checks that their code gives the same world in a fresh page, with and without the save. */
export async function checkRandomEdits(seed, count) {
  const { outcome, ...edits } = await inPage(
    async (given) => (await import('/test/support/panel-random-page.js')).edit(...given),
    [seed, count],
  );
  assert.ok(edits.code.split('\n').length > 3, `seed ${seed} changed too little`);
  for (const order of [['code'], ['save', 'code'], ['code', 'save']]) {
    const again = await inPage(
      async (given) => {
        const { build, outcome } = await import('/test/support/panel-random-page.js');
        await build(given.seed);
        P.apply(given.order, given.edits);
        return outcome();
      },
      { seed, order, edits },
    );
    assert.equal(again, outcome, `seed ${seed}, applying ${order.join(' and then ')}:\n${edits.code}`);
  }
}
