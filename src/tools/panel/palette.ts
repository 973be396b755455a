import type { Art, Clip, World } from 'isorelief';
import { blankPixels, leadingFrame, resample } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import type { Brush } from './brush';
import { panelOf, rebuildOn } from './controls';
import { shownFrames } from './inspector';
import { JOINED, terrainsOf } from './joining';
import { append } from './page';

/** A tileset can have thousands of pictures; past this many, the search finds the rest. */
const MAX_PICTURES = 200;
const PICTURE_SIZE = 128;

/** Pictures to choose the brush's art from: those given, or else all that the world offers. */
export function addPalette(folder: GUI, brush: Brush, given?: (Art | Clip)[]): void {
  const { world } = panelOf(folder);
  const { engine } = world;
  const filter = { search: '' };
  folder.add(filter, 'search');
  const menu = append(folder.$children, 'menu');
  const state = (): unknown[] => [filter.search, brush.mode, ...(given ?? engine.allArt), ...engine.catalog];
  const mark = (): void => {
    for (const button of menu.querySelectorAll('button'))
      button.setAttribute('aria-pressed', `${button.title === brush.art?.name}`);
  };
  rebuildOn(folder, state, () => {
    const wanted = filter.search.toLowerCase();
    const offered =
      FULL_BUILD && brush.mode === JOINED ? terrainsOf(world).map(({ icon }) => icon) : (given ?? offeredArt(world));
    const found = offered.filter(({ name }) => name.toLowerCase().includes(wanted));
    menu.replaceChildren();
    for (const art of found.slice(0, MAX_PICTURES)) {
      addPicture(menu, art).onclick = () => {
        Object.assign(brush, { art, erase: false });
        mark();
      };
    }
    if (found.length > MAX_PICTURES) append(menu, 'output').value = `Search for ${found.length - MAX_PICTURES} more.`;
    mark();
  });
}

/** The world's catalog, such as the kit, and then its other art. */
export function offeredArt(world: World): (Art | Clip)[] {
  const { engine } = world;
  const listed = engine.catalog.flatMap((name) => world.findArt(name) ?? []);
  return [...new Set([...listed, ...wholesFirst(engine.allArt)])].filter((art) => !leadingFrame(art).fragment);
}

function addPicture(menu: Element, art: Art | Clip): HTMLElement {
  const { pixels } = shownFrames(art)[0];
  const scale = Math.min(1, PICTURE_SIZE / Math.max(pixels.width, pixels.height));
  const [width, height] = [pixels.width, pixels.height].map((side) => Math.ceil(side * scale));
  const { colors } = resample({ ...pixels, x: 0, y: 0 }, blankPixels(0, 0, width, height), scale, scale);
  const button = Object.assign(append(menu, 'button'), { title: art.name, type: 'button' });
  const image = new ImageData(new Uint8ClampedArray(colors.buffer as ArrayBuffer), width);
  Object.assign(append(button, 'canvas'), { width, height }).getContext('2d')?.putImageData(image, 0, 0);
  return button;
}

/** Leaves out what is only a frame, a season or a shadow of something else, and puts the parts of composed art last. */
function wholesFirst(all: (Art | Clip)[]): (Art | Clip)[] {
  const looksOf = (art: Art | Clip): readonly unknown[] =>
    'frames' in art ? art.frames : [art.options.shadow, ...Object.values(art.options.seasons ?? {})];
  const looks = new Set(all.flatMap(looksOf));
  const parts = new Set<unknown>(all.flatMap((whole) => (whole as Art).parts ?? []).map(({ art }) => art));
  return all.filter((art) => !looks.has(art)).sort((a, b) => +parts.has(a) - +parts.has(b));
}
