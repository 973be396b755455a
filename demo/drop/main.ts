import { type Art, type Clip, createWorld, type Entity, type Point, type Shape, type World } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { loadTiled } from 'isorelief/tiled';
import { addMenu, bindClock, expose, find, frame, say } from '../shared/page';
import { chosenFiles, droppedFiles, type Entry, findMaps, findSheets } from './files';

const LEAST_SIZE = 12;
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
    for (const frame of framesOf(chosen.art)) frame.set({ shape });
    chosen.solid = shape === 'box';
  });

function attempt(task: () => Promise<void>): void {
  task().catch((error) => say(error.message));
}

async function open(files: Entry[]): Promise<void> {
  const maps = await findMaps(files);
  if (!maps.length && !files.some(isImage))
    return say('There is no picture or Tiled map in that. Try a PNG, TMX or TMJ.');
  if (!maps.length) return showPictures(files);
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
  const arts = await loadPictures(world, files).catch((error) => {
    world.destroy();
    throw error;
  });
  const kit = starterKit(world);
  // The pictures stand in a square, as far apart as the widest needs, inside the scenery.
  const across = Math.ceil(Math.sqrt(arts.length));
  const apart = Math.max(3, ...arts.map((art) => framesOf(art)[0].size[0] / world.tile[0] + 1));
  const size = Math.max(LEAST_SIZE, Math.ceil(across * apart) + 6);
  world.addTileLayer('ground').fill(0, 0, size, size, kit.grass);
  world.addTileLayer('wall').fill(1, 1, 6, 1, kit.wall(['+y']));
  world.add(kit.tree('oak'), { x: size - 1.5, y: 2 });
  world.add(kit.mound(4), { x: 2.2, y: size - 2.5 });
  const placeOf = (step: number) => size / 2 + (step - (across - 1) / 2) * apart;
  const pictures = arts.map((art, index) =>
    world.add(art, { x: placeOf(index % across), y: placeOf(Math.floor(index / across)) }),
  );
  choose(pictures[0]);
  world.on('click', ({ entity }) => entity && pictures.includes(entity) && choose(entity));
  if (!arts.length) world.add(kit.house, { x: 6, y: 5.5 });
  mapMenu.hidden = true;
  present(world, { x: size - 3, y: size - 2 });
  say(
    arts.length
      ? 'Click a picture and choose its shape. Walk round it, and move the sun.'
      : 'Drop a PNG or a Tiled folder here. Nothing leaves your device.',
  );
  frame(world, size);
}

/** A sheet gives its first clip, or else its first frame, in place of its whole image. */
async function loadPictures(world: World, files: Entry[]): Promise<(Art | Clip)[]> {
  const sheets = await findSheets(files);
  const images = files.filter((entry) => isImage(entry) && !sheets.some(([, image]) => image === entry[1].name));
  const load = async ([path]: [string, unknown], index: number): Promise<Art | Clip> => {
    if (index >= sheets.length) return world.loadArt(path, { files });
    const { clips, frames } = await world.loadSheet(path, { files });
    return Object.values(clips)[0] ?? Object.values(frames)[0];
  };
  return Promise.all([...sheets, ...images].slice(0, MOST_PICTURES).map(load));
}

function isImage([, file]: Entry): boolean {
  return file.type.startsWith('image/');
}

function framesOf(art: Art | Clip): readonly Art[] {
  return 'frames' in art ? art.frames : [art];
}

function choose(picture: Entity | undefined): void {
  if (chosen && !chosen.removed) chosen.outline = null;
  chosen = picture;
  shapeMenu.hidden = !picture;
  if (!picture) return;
  picture.outline = '#f2c14e';
  shapeMenu.value = framesOf(picture.art)[0].shape;
}

/** Puts a world in place of the last one. Each has its own canvas, so a failed load leaves the last as it was. */
function present(world: World, { x, y }: Point): void {
  world.time = current?.time ?? 15.5;
  current?.destroy();
  current = world;
  find('canvas').replaceWith(world.canvas as HTMLCanvasElement);
  const hero = world.add(starterKit(world).walker, { x, y, seeThrough: 40, pickable: false });
  world.on('click', async (place) => {
    // The hero may start in a wall or on an island, so he is teleported if there is no path.
    if (!(await hero.walkTo(place)) && world === current && !hero.path && !place.entity)
      Object.assign(hero, { x: place.x, y: place.y, level: place.level });
  });
  world.camera.controls();
  world.start(bindClock(world));
  expose(world);
}
