// Random games and random patches to their code. They are made in Node, and patched-game-page.js runs them.
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { inPage } from './browser.js';

const which = fc.nat(50);
const cell = fc.nat(5);

/** Several pieces may share a colour, and then differ only in their cost. */
const art = fc.record({ source: fc.constantFrom('pixels', 'named', 'url', 'clip', 'composed'), color: fc.nat(2) });
const thing = fc.record({
  kind: fc.constantFrom('entity', 'entity', 'entity', 'zone', 'lamp', 'carried lamp', 'link'),
  art: which,
  x: cell,
  y: cell,
  isNamed: fc.boolean(),
});
const edit = fc.oneof(
  fc.tuple(fc.constant('add'), which, thing),
  fc.tuple(fc.constant('add art'), which, art),
  fc.tuple(fc.constantFrom('remove', 'reorder', 'tune', 'move', 'reorder art', 'tune art', 'repaint'), which, which),
  fc.tuple(fc.constantFrom('new query', 'noise')),
);
const action = fc.tuple(fc.constantFrom('remove', 'spawn', 'paint', 'wear'), which, which);

function patchedGames(count) {
  const game = fc.record({
    art: fc.array(art, { minLength: 1, maxLength: 6 }),
    things: fc.array(thing, { minLength: 3, maxLength: 14, size: 'max' }),
    play: fc.array(action, { maxLength: 6 }),
    edits: fc.array(edit, { minLength: 1, maxLength: 6 }),
    changes: fc.boolean(),
  });
  return fc.sample(game, { numRuns: count, seed: 16 });
}

/** Plays some of one seeded series of games. */
export async function checkPatchedGames(from, to) {
  const games = patchedGames(to).slice(from);
  const results = await inPage(async (games) => {
    const { judge } = await import('/test/support/patched-game-page.js');
    const found = [];
    for (const game of games) found.push(await judge(game));
    return found;
  }, games);
  const failed = results.flatMap(({ faults }, i) => (faults.length ? `${faults} in ${JSON.stringify(games[i])}` : []));
  assert.is(failed.slice(0, 3).join('\n'), '', `${failed.length} games went wrong`);
  assert.ok(results.reduce((sum, { matched }) => sum + matched, 0) > 3 * games.length, 'most things are matched');
}
