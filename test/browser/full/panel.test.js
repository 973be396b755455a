// What the panel has only in the full build.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPanel } from '../../support/panel.js';

test('after an import, the code restores the save and then makes the later edits', async () => {
  const { code, seen, differing } = await inPanel(async () => {
    const { time } = world;
    world.time = 20;
    world.tileLayer('ground').set(1, 1, art.sand);
    post.name = '</script>';
    const text = JSON.stringify(world.save());
    world.destroy();
    await P.setUp();
    await P.importText(text);
    gui.controllers[0].setValue(time);
    return P.replay(P.setUp, () => [world.time === time, world.tileLayer('ground').get(1, 1).name, post.name]);
  });
  assert.equal([seen, differing], [[true, 'sand', '</script>'], []]);
  assert.not.match(code, '</');
});

test("the user's own controls are in the code", async () => {
  const code = await inPanel(() => {
    gui.add(post, 'speed').setValue(7);
    gui.add({ cheat: false }, 'cheat').setValue(true);
    return P.code();
  });
  assert.is(code, 'world.entity(1)?.set({ speed: 7 });');
});

test.run();
