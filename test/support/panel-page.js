// Runs in a page: a small world with a panel, and ways to find the panel's parts.

const block = (width, height, color) =>
  T.paint(width, height, (context) => {
    context.fillStyle = color;
    context.fillRect(0, 0, width, height);
  });

/** Sets the globals `world`, `gui`, `art`, `post` and `P` (this module). The canvas is 480×400, with 8×8 tiles of grass. */
export async function setUp({ projection = 'topdown', empty, panel } = {}) {
  const world = await IsoRelief.createWorld(T.canvas(480, 400), { projection, background: '#000' });
  const tile = (name, color) => world.tileFromTexture(block(8, 8, color), { name });
  const art = {
    grass: tile('grass', '#0a0'),
    sand: tile('sand', '#dc8'),
    post: world.art(block(12, 40, '#f00'), { name: 'post' }),
  };
  if (!empty) world.addTileLayer('ground').fill(0, 0, 8, 8, art.grass);
  const post = empty ? undefined : world.add(art.post, { x: 4.5, y: 4.5 });
  world.camera.set({ x: 4, y: 4 });
  world.render();
  const gui = IsoRelief.debugPanel(world, { closed: false, ...panel });
  Object.assign(globalThis, { world, gui, art, post, P: await import(import.meta.url) });
}

/** The same globals, with `kit`, `house` and `hero`, for the README's world. `more` builds on it before the panel comes. */
export async function setUpKit({ projection, panel } = {}, more) {
  const world = await IsoRelief.createWorld(T.canvas(480, 400), { projection });
  const kit = IsoRelief.starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 16, 16, kit.grass);
  world.add(kit.hill, { x: 5, y: 5 });
  const house = world.add(kit.house, { x: 11, y: 6 });
  const hero = world.add(kit.walker, { x: 8, y: 10, seeThrough: 48 });
  world.camera.follow(hero);
  world.time = 15;
  Object.assign(globalThis, { world, kit, house, hero, P: await import(import.meta.url) });
  more?.();
  world.render();
  // Drawing the whole kit for the palette takes too long for every test.
  const palette = [kit.sand, kit.house, kit.tree('oak'), kit.crate, kit.block()];
  globalThis.gui = IsoRelief.debugPanel(world, { closed: false, palette, ...panel });
}

/** Opens the folder of that title and the one that it is in, and returns it. */
export function open(title) {
  const folder = gui.foldersRecursive().find(({ _title }) => _title === title);
  folder.parent.open();
  return folder.open();
}

/** The control of that name in a folder, which it opens. */
export function control(title, name) {
  return open(title)
    .controllersRecursive()
    .find((controller) => controller._name === name);
}

/** Sets controls of a folder by name, and waits for the redraw. */
export async function set(title, values) {
  for (const [name, value] of Object.entries(values)) control(title, name).setValue(value);
  await T.frames();
}

export async function press(title, name) {
  await T.frames(2);
  control(title, name).$button.click();
  await T.frames();
}

/** Chooses a picture of the palette. */
export function choose(name) {
  open('Paint')
    .domElement.querySelector(`[title="${CSS.escape(name)}"]`)
    .click();
}

/** Gives the open tool a click at a point of the world. */
export async function click(x, y, z) {
  world.render();
  world.engine.pointerTool('click', world.toScreen(x, y, z), {});
  await T.frames();
}

/** What "copy as code" copies. */
export function code() {
  control('Code', 'copy as code').$button.click();
  return open('Code').close().$children.querySelector('output').value;
}

/** Presses "import a save", and chooses a file with this text. A test cannot answer the browser's dialog. */
export async function importText(text) {
  const { restoreAsync } = world;
  const ended = new Promise((resolve) => {
    world.restoreAsync = (saved) => restoreAsync.call(world, saved).finally(resolve);
  });
  HTMLInputElement.prototype.click = function () {
    Object.defineProperty(this, 'files', { value: [new File([text], 'save.json')] });
    this.dispatchEvent(new Event('change'));
  };
  await press('Paint', 'import a save');
  await ended;
  delete HTMLInputElement.prototype.click;
  world.restoreAsync = restoreAsync;
  await T.frames();
}

/** The picture with no panel, once all easing has ended. Fog's memory is left out, as that comes from play. */
export function settledPicture() {
  gui.destroy();
  world.weather.reducedMotion = true;
  world.fog.reset();
  // Within a dead zone, where the camera rests also comes from play.
  world.camera.follow(world.camera.following);
  world.step(5);

  world.render();
  return picture();
}

/** The orders in which code and a save may be applied. */
export const ORDERS = [['code'], ['save', 'code'], ['code', 'save'], ['code', 'code']];

export function apply(order, { code, save }) {
  for (const step of order) {
    if (step === 'save') world.restore(save);
    else new Function('world', code)(world);
  }
}

/**
 * Builds the world again for each order, and applies its code and its save. Returns the code, what `look` gave in the
 * edited world, and the orders in which that or the picture differed.
 */
export async function replay(build, look = () => null) {
  const edits = { code: code(), save: world.save() };
  const [seen, differing] = [look(), []];
  const wanted = JSON.stringify([seen, settledPicture()]);
  for (const order of ORDERS) {
    world.destroy();
    await build();
    apply(order, edits);
    if (JSON.stringify([look(), settledPicture()]) !== wanted) differing.push(order.join(', '));
  }
  return { code: edits.code, seen, differing };
}

/** The viewport point at a share of an element's width. */
export function pointOf(element, share = 0.5) {
  element.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width * share, y + height / 2];
}

/** The colour on the canvas at a point of the world. */
export function colorAt(x, y, z) {
  const point = world.toScreen(x, y, z);
  return T.pixel(world.canvas, point.x, point.y);
}

/** A number that changes when the canvas does. */
export function picture() {
  return T.pixels(world.canvas).data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0);
}

/** The cells of a tile layer that pass a test, as sorted text. */
export function cells(name, wanted) {
  const found = [];
  world.tileLayer(name).forEach((x, y, tile, z) => {
    if (wanted(tile, z)) found.push(`${x},${y}`);
  });
  return found.sort().join(' ');
}
