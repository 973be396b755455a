// Saves that version 1 wrote. Never write them again: players have files like them.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GAMES } from '../fixtures/saves/games.js';
import { inPage } from '../support/browser.js';

for (const name of Object.keys(GAMES)) {
  test(`the version 1 save of "${name}" opens whole, and the game's things stay its own`, async () => {
    const text = readFileSync(`test/fixtures/saves/version-1-${name}.json`, 'utf8');
    const found = await inPage(
      async ([name, text]) => {
        const { GAMES } = await import('/test/fixtures/saves/games.js');
        const { differences } = await import('/test/support/meadow.js');
        const [played, restored, again] = [
          await GAMES[name].build(),
          await GAMES[name].build(),
          await GAMES[name].build(),
        ];
        GAMES[name].play(played);
        restored.world.restore(text);
        again.world.restore(restored.world.save());
        const pictureOf = ({ world }) => {
          world.layers.light.visible = world.layers.shadows.visible = false;
          return T.pixels(world.snapshot());
        };
        const stateOf = ({ world, held }) => {
          const present = [...world.entities, ...world.lamps, ...world.zones];
          return held.map((thing) => [present.includes(thing), thing.x, thing.y, thing.data, thing.art?.name]);
        };
        const { entities, lamps, zones, transitions } = restored.world;
        return {
          changed: [restored, again].map((game) => differences(pictureOf(played), pictureOf(game)).length),
          states: [played, restored, again].map(stateOf),
          counts: [entities, lamps, zones, transitions].map(({ length }) => length),
        };
      },
      [name, text],
    );
    const { entities, lamps, zones, transitions } = JSON.parse(text);
    assert.equal(found.changed, [0, 0]);
    assert.equal(found.states.slice(1), [found.states[0], found.states[0]]);
    assert.equal(found.counts, [entities.length, lamps.length, zones.length, transitions.length]);
  });
}

test.run();
