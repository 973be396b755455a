// A workbench: the visitor builds a scene from their own files, and downloads it as a page.
import type { Point, Shape } from 'isorelief';
import { frameEntities } from '../shared/framing';
import { addMenu, bindClock, expose, find, passKeysOn, say } from '../shared/page';
import { downloadPage } from './download';
import { chosenFiles, droppedFiles, type Entry } from './files';
import { MEADOWS } from './ground';
import { cellFields, menu, showPiece, showScene } from './inspector';
import { type Choices, type Piece, Scene } from './scene';
import { Shelf } from './shelf';

const shelf = new Shelf();
const chosen = new Map<string, Choices>();
let scene: Scene;
let selected: Piece | undefined;
/** A map that could not be read. It is tried again after each drop, which may bring what it lacks. */
let waitingMap: string | undefined;
let tasks: Promise<unknown> = Promise.resolve();

addMenu('Your art');
passKeysOn(find('main'));
queue(() => rebuild('isometric').then(() => say('Drop pictures, sprite sheets or a Tiled folder here.')));

for (const id of ['files', 'folder']) {
  const input = find<HTMLInputElement>(`#${id}`);
  find(`#choose-${id}`).onclick = () => input.click();
  input.onchange = () => {
    const entries = chosenFiles(input.files as FileList);
    input.value = '';
    queue(() => take(entries));
  };
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  // The browser empties the transfer once this handler returns.
  const entries = droppedFiles(event.dataTransfer as DataTransfer);
  queue(async () => take(await entries));
};

onChoice('ground', (name) => rebuild(name));
onChoice('piece', (name) => select(scene.pieces.find(({ source }) => source.name === name)));
onChoice('look', (look) => choose({ look }));
onChoice('shape', (shape) => choose({ shape: shape as Shape }));
for (const field of cellFields()) field.onchange = () => changePiece(setCell);
find('#remove').onclick = () =>
  changePiece(({ source }) => {
    shelf.remove(source.paths);
    chosen.delete(source.name);
  });
find('#separate').onclick = () =>
  changePiece(({ source }) => {
    for (const path of source.paths) shelf.separate.add(path);
  });
find('#download').onclick = () => queue(() => downloadPage(scene, shelf));

/** One task runs at a time, so that none works on a world that another has replaced. */
function queue(task: () => unknown): void {
  find('main').ariaBusy = 'true';
  const mine: Promise<void> = tasks
    .then(task)
    .catch((error) => say(error.message))
    .then(() => {
      find('main').ariaBusy = `${tasks !== mine}`;
    });
  tasks = mine;
}

function onChoice(id: string, task: (value: string) => unknown): void {
  menu(id).onchange = () => {
    const { value } = menu(id);
    queue(() => task(value));
  };
}

async function take(entries: Entry[]): Promise<void> {
  const paths = await shelf.add(entries);
  if (!paths.length) return say('There is no picture, sheet or Tiled map in that. Try a PNG, JSON or TMX.');
  await rebuild(shelf.maps.find((path) => paths.includes(path)) ?? waitingMap ?? scene.groundName);
  const isNew = ({ source }: Piece): boolean => shelf.neededBy(source.paths).some((path) => paths.includes(path));
  select(scene.pieces.find(isNew) ?? selected);
}

function choose(choices: Partial<Choices>): void {
  if (!selected) return;
  Object.assign(selected.choices, choices);
  scene.update(selected);
  select(selected);
}

/** Changes the selected piece in a way that needs its files read again. */
function changePiece(change: (piece: Piece) => void): void {
  queue(async () => {
    if (!selected) return;
    const { choices, source } = selected;
    const before = { ...choices };
    change(selected);
    await rebuild(scene.groundName);
    const reason = scene.problems.get(source.name);
    if (!reason) return;
    Object.assign(choices, before);
    await rebuild(scene.groundName, source.name);
    say(reason);
  });
}

/** One number gives square cells, and none gives the whole picture. */
function setCell({ choices }: Piece): void {
  const [width, height] = cellFields().map(({ valueAsNumber }) => valueAsNumber || 0);
  choices.cell = width || height ? [width || height, height || width] : null;
}

/** Builds the scene afresh on a ground. If a map cannot be read, the last ground stays. */
async function rebuild(groundName: string, toSelect = selected?.source.name): Promise<void> {
  say('Loading…');
  const last: Scene | undefined = scene;
  const problems: string[] = [];
  waitingMap = undefined;
  scene = await Scene.open(groundName, shelf, chosen).catch((error) => {
    if (groundName in MEADOWS) throw error;
    waitingMap = groundName;
    problems.push(error.message);
    return Scene.open(last.groundName === groundName ? 'isometric' : last.groundName, shelf, chosen);
  });
  problems.push(...scene.problems.values());
  showScene(scene, shelf.maps, problems);
  say(problems[0] ?? 'Click the ground to walk, and move the sun. Drag a piece to move it.', problems.length ? 0 : 8);
  present(scene, last);
  select(scene.pieces.find(({ source }) => source.name === toSelect) ?? scene.pieces[0]);
}

function present({ world, hero, pieces, ground, groundName }: Scene, last?: Scene): void {
  find('canvas').replaceWith(Object.assign(world.canvas as HTMLCanvasElement, { ariaLabel: 'Your art in a world' }));
  world.time = last?.world.time ?? 15.5;
  last?.world.destroy();
  const closest = groundName in MEADOWS ? 2 : Math.max(1, Math.round(32 / world.tile[0]));
  frameEntities(world, [hero, ...ground.scenery, ...pieces.map(({ entity }) => entity)], closest);

  const pieceOf = (entity: unknown): Piece | undefined => pieces.find((piece) => piece.entity === entity);
  world.on('click', (hit) => {
    // A second click on a hill or a rug walks onto it.
    const piece = pieceOf(hit.entity);
    if (piece && (piece !== selected || piece.entity.solid)) select(piece);
    else hero.walkTo(hit, { nearest: true });
  });
  let drag: ((event: PointerEvent) => void) | undefined;
  world.on('dragstart', (hit, event) => {
    const piece = pieceOf(hit?.entity);
    drag = hit && piece ? startDrag(piece, world.toScreen(hit.x, hit.y, hit.z)) : undefined;
    if (drag) event.preventDefault();
  });
  world.on('drag', (_, event) => drag?.(event));
  world.steer(hero);
  world.camera.controls();
  world.start(bindClock(world));
  expose(world);
}

/** Returns a function that moves the piece with the pointer, in quarters of a tile. */
function startDrag(piece: Piece, start: Point): (event: PointerEvent) => void {
  select(piece);
  const { camera, engine } = scene.world;
  const { x, y, level } = piece.entity;
  const snap = (tiles: number): number => Math.round(tiles * 4) / 4;
  return ({ offsetX, offsetY }) => {
    const [dx, dy] = [(offsetX - start.x) / camera.zoom, (offsetY - start.y) / camera.zoom];
    const { projection } = engine;
    scene.move(piece, { x: snap(x + projection.toTileX(dx, dy)), y: snap(y + projection.toTileY(dx, dy)), level });
  };
}

function select(piece: Piece | undefined): void {
  selected = piece;
  for (const other of scene.pieces) other.entity.outline = other === piece ? '#f2c14e' : null;
  showPiece(scene, piece);
}
