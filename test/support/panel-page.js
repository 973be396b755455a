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
  open('Paint').domElement.querySelector(`[title="${name}"]`).click();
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
