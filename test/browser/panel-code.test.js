// The copied code runs alone, twice, and before or after an exported save: see `replay` in panel-page.js.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPanel } from '../support/panel.js';
import { checkRandomEdits } from '../support/panel-random.js';

const inKit = (script) => inPanel(script, { kit: true });

test('a house that is made a hill and then a ramp is one statement for each season', async () => {
  const { code, seen, differing } = await inKit(async () => {
    P.open('Inspect');
    await P.click(11, 6, 30);
    await P.set('kit.house', { shape: 'hill' });
    await P.set('kit.house', { shape: 'ramp' });
    return P.replay(P.setUpKit, () => [house.geometry.shape, house.solid]);
  });
  assert.equal([seen, differing], [['ramp', false], []]);
  assert.equal(code.split('\n'), [
    'world.findArt("kit.house")?.set({ shape: "ramp", rises: "+x" });',
    'world.findArt("kit.house")?.options.seasons.winter.set({ shape: "ramp", rises: "+x" });',
    'world.entity(2)?.set({ solid: false });',
  ]);
});

test("a painted house is added by the code, and takes the first one's new shape", async () => {
  const { seen, differing } = await inKit(async () => {
    P.choose('kit.house');
    await P.set('Paint', { mode: 'entities' });
    await P.click(6.5, 13.5);
    P.open('Inspect');
    await P.click(11, 6, 30);
    await P.set('kit.house', { shape: 'grounded' });
    return P.replay(P.setUpKit, () => world.entities.filter(({ art }) => art === kit.house).map(({ solid }) => solid));
  });
  assert.equal([seen, differing], [[false, false], []]);
});

test('a house that is undone while its art changes comes back as the code makes it', async () => {
  const { seen, differing } = await inKit(async () => {
    P.choose('kit.house');
    await P.click(6.5, 13.5);
    await P.press('Paint', 'undo');
    P.open('Inspect');
    await P.click(11, 6, 30);
    await P.set('kit.house', { shape: 'grounded' });
    await P.press('Paint', 'redo');
    return P.replay(P.setUpKit, () => world.entities.at(-1).solid);
  });
  assert.equal([seen, differing], [false, []]);
});

test('a lamp that is added and moved is one lamp, even beside a save from before the move', async () => {
  const [{ seen, differing }, withEarlySave] = await inPanel(async () => {
    const places = () => world.lamps.map(({ x }) => x);
    await P.press('Lamps', 'add a lamp here');
    const save = world.save();
    await P.set('lamp 0', { x: 2 });
    const result = await P.replay(P.setUp, places);
    P.apply(['save', 'code'], { save, code: result.code });
    return [result, places()];
  });
  assert.equal([seen, differing, withEarlySave], [[2], [], [2]]);
});

test('of lamps that are alike, the code removes and edits the right ones', async () => {
  const { seen, differing } = await inKit(async () => {
    const build = () => P.setUpKit({}, () => [1, 2, 3, 4].map(() => world.addLamp({ x: 8, y: 8 })));
    world.destroy();
    await build();
    P.open('Lamps');
    await P.set('lamp 2', { radius: 7 });
    await P.press('lamp 0', 'remove');
    return P.replay(build, () => world.lamps.map(({ radius }) => radius));
  });
  assert.equal([seen, differing], [[4, 7, 4], []]);
});

test('a camera that is moved and then follows again needs no code, whatever was done between', async () => {
  const { code, seen, differing } = await inKit(async () => {
    const build = () => P.setUpKit({}, () => world.addLamp());
    world.destroy();
    await build();
    await P.set('Camera', { x: 3 });
    P.open('Lamps');
    await P.press('lamp 0', 'remove');
    await P.set('Camera', { follow: true });
    return P.replay(build, () => world.camera.following === hero);
  });
  assert.equal([code, seen, differing], ['world.lamps.find(({ number }) => number === 1)?.remove();', true, []]);
});

test('edits that are taken back, and what the game moves or makes, leave no code', async () => {
  const code = await inKit(async () => {
    for (const time of [20, 15]) gui.controllers[0].setValue(time);
    P.choose('kit.sand');
    for (const mode of ['base terrain', 'detail terrain', 'height', 'obstructions', 'entities']) {
      await P.set('Paint', { mode });
      await P.click(6.5, 12.5);
      await P.press('Paint', 'undo');
    }
    P.open('Inspect');
    await P.click(11, 6, 30);
    for (const shape of ['upright', 'box']) await P.set('kit.house', { shape });
    for (const x of [4, 11]) await P.set('Entity', { x });
    await P.press('Lamps', 'add a lamp here');
    await P.press('lamp 0', 'remove');
    await P.set('Views', { view: 'heights' });
    hero.walkTo({ x: 3, y: 12 });
    world.add(kit.crate);
    world.step(1);
    return P.code();
  });
  assert.is(code, '// Nothing has been changed yet.');
});

test('code for a thing that the game made later runs on a visit that lacks it', async () => {
  const count = await inPanel(async () => {
    const late = world.add(world.art(T.paint(8, 30, (context) => context.fillRect(0, 0, 8, 30))), { x: 2, y: 2 });
    world.addLamp({ carrier: late });
    world.addLevel('late');
    world.addTileLayer('late');
    world.addLayer('late', () => {});
    P.open('Inspect');
    await P.click(2, 2, 10);
    await P.set(late.art.name, { shear: 0.5 });
    await P.set('Entity', { x: 3 });
    P.open('Lamps');
    await P.set('lamp 0', { radius: 1 });
    for (const title of ['Layers', 'Tile layers', 'Levels']) await P.set(title, { late: false });
    const code = P.code();
    world.destroy();
    await P.setUp();
    P.apply(['code'], { code });
    return code.split('\n').length;
  });
  assert.is(count, 6);
});

test('a second round of code follows the first', async () => {
  const { seen, differing } = await inKit(async () => {
    P.choose('kit.crate');
    for (const x of [6.5, 9.5]) await P.click(x, 12.5);
    const code = P.code();
    const build = () => P.setUpKit({}, () => P.apply(['code'], { code }));
    world.destroy();
    await build();
    P.choose('kit.crate');
    await P.click(7.5, 13.5);
    await P.set('Paint', { mode: 'entities', erase: true });
    await P.click(6.5, 12.5, 4);
    return P.replay(build, () => world.entities.slice(3).map(({ x }) => x));
  });
  assert.equal([seen, differing], [[9.5, 7.5], []]);
});

test('a panel that is opened again has the same code, and the same strokes to undo', async () => {
  const [before, after, undone] = await inPanel(async () => {
    gui.controllers[0].setValue(9);
    P.choose('sand');
    await P.click(1.5, 1.5);
    const before = P.code();
    gui.destroy();
    globalThis.gui = IsoRelief.debugPanel(world, { closed: false });
    const after = P.code();
    await P.press('Paint', 'undo');
    return [before, after, P.code()];
  });
  assert.match(before, 'sand');
  assert.equal([after, undone], [before, 'world.time = 9;']);
});

test('the code of random edits and strokes gives the same world, with and without the save', () =>
  checkRandomEdits(1, 30));

test.run();
