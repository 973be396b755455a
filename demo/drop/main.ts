import { type Art, createWorld, type Entity, type Point, type Shape, type World } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { loadTiled } from 'isorelief/tiled';
import { addMenu, bindClock, expose, find, frame, say } from '../shared/page';
import { chosenFiles, droppedFiles, type Entry, findMaps } from './files';

const SIZE = 12;
const MOST_PICTURES = 9;
const background = '#191a2c';
const shapeMenu = find<HTMLSelectElement>('#shape');
const mapMenu = find<HTMLSelectElement>('#map');
let current: World | undefined;
/** The picture that the shape menu changes. */
let chosen: Entity | undefined;

addMenu('Your art');
attempt(() => showPictures([]));

for (const id of ['files', 'folder']) {
  const input = find<HTMLInputElement>(`#${id}`);
  find(`#choose-${id}`).onclick = () => input.click();
  input.onchange = () => {
    const entries = chosenFiles(input.files as FileList);
    input.value = '';
    attempt(() => open(entries));
  };
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  attempt(async () => open(await droppedFiles(event.dataTransfer as DataTransfer)));
};
shapeMenu.onchange = () =>
  attempt(async () => {
    const shape = shapeMenu.value as Shape;
    if (!chosen) return;
    (chosen.art as Art).set({ shape });
    chosen.solid = shape === 'box';
  });

function attempt(task: () => Promise<void>): void {
  task().catch((error) => say(error.message));
}

async function open(files: Entry[]): Promise<void> {
  const maps = await findMaps(files);
  const images = files.filter(([, file]) => file.type.startsWith('image/'));
  if (!maps.length && !images.length) return say('There is no picture or Tiled map in that. Try a PNG, TMX or TMJ.');
  if (!maps.length) return showPictures(images.slice(0, MOST_PICTURES));
  mapMenu.replaceChildren(...maps.map((path) => new Option(path.split('/').pop(), path)));
  mapMenu.hidden = maps.length < 2;
  mapMenu.onchange = () => attempt(() => showMap(mapMenu.value, files));
  await showMap(maps[0], files);
}

async function showMap(path: string, files: Entry[]): Promise<void> {
  say(`Loading ${path}…`);
  const world = await loadTiled(document.createElement('canvas'), path, { files, background });
  present(world, world.camera);
  choose(undefined);
  world.camera.zoom = Math.max(1, Math.round(32 / world.tile[0]));
  say('Click to walk, drag to look round, and move the sun.');
}

async function showPictures(files: Entry[]): Promise<void> {
  const world = await createWorld(document.createElement('canvas'), { background });
  const arts = await Promise.all(files.map(([path]) => world.loadArt(path, { files }))).catch((error) => {
    world.destroy();
    throw error;
  });
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, SIZE, SIZE, kit.grass);
  world.addTileLayer('wall').fill(1, 1, 6, 1, kit.wall(['+y']));
  world.add(kit.tree('oak'), { x: 10.5, y: 2 });
  world.add(kit.mound(4), { x: 2.5, y: 9 });
  // The first goes in the middle, and the rest round it.
  const pictures = arts.map((art, index) => {
    const out = index && 3.5;
    return world.add(art, { x: 6 + Math.cos(index * 0.8) * out, y: 5.5 + Math.sin(index * 0.8) * out });
  });
  choose(pictures[0]);
  world.on('click', ({ entity }) => entity && pictures.includes(entity) && choose(entity));
  if (!arts.length) world.add(kit.house, { x: 6, y: 5.5 });
  mapMenu.hidden = true;
  present(world, { x: 9, y: 9 });
  say(
    arts.length
      ? 'Click a picture and choose its shape. Walk round it, and move the sun.'
      : 'Drop a PNG or a Tiled folder here. Nothing leaves your device.',
  );
  frame(world, SIZE);
}

function choose(picture: Entity | undefined): void {
  chosen = picture;
  shapeMenu.hidden = !picture;
  if (picture) shapeMenu.value = (picture.art as Art).shape;
}

/** Puts a world in place of the last one. Each has its own canvas, so a failed load leaves the last as it was. */
function present(world: World, { x, y }: Point): void {
  world.time = current?.time ?? 15.5;
  current?.destroy();
  current = world;
  find('canvas').replaceWith(world.canvas as HTMLCanvasElement);
  const hero = world.add(starterKit(world).walker, { x, y, seeThrough: 40, pickable: false });
  world.on('click', async (place) => {
    // He may have started in a wall or on an island, so with no way there he jumps.
    if (!(await hero.walkTo(place)) && world === current && !hero.path && !place.entity)
      Object.assign(hero, { x: place.x, y: place.y, level: place.level });
  });
  world.camera.controls();
  world.start(bindClock(world));
  expose(world);
}
