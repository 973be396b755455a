// Random games and random patches to their code. `patchedGames` makes them in Node, and patched-game-page.js runs them.
import fc from 'fast-check';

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

export function patchedGames(count, seed) {
  const game = fc.record({
    art: fc.array(art, { minLength: 1, maxLength: 6 }),
    things: fc.array(thing, { minLength: 3, maxLength: 14, size: 'max' }),
    play: fc.array(action, { maxLength: 6 }),
    edits: fc.array(edit, { minLength: 1, maxLength: 6 }),
    changes: fc.boolean(),
  });
  return fc.sample(game, { numRuns: count, seed });
}
