import type { GUI } from 'lil-gui';
import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { Brush } from './brush';
import { panelOf, rebuildOn } from './controls';
import { framesOf } from './inspector';
import { append } from './page';

/** A tileset can have thousands of pictures; past this many, the search finds the rest. */
const MAX_PICTURES = 200;

/** Pictures to choose the brush's art from: those given, or else all that the world has. */
export function addPalette(folder: GUI, brush: Brush, given?: (Art | Clip)[]): void {
  const { library } = panelOf(folder).world.engine.stage;
  const search = { search: '' };
  folder.add(search, 'search');
  const holder = folder.addFolder('Palette');
  const menu = append(holder.$children, 'menu');
  const mark = (): void => {
    for (const button of menu.children) button.ariaPressed = `${(button as HTMLElement).title === brush.art?.name}`;
  };
  rebuildOn(
    holder,
    () => [search.search, ...(given ?? library.all())],
    () => {
      const found = (given ?? withoutParts(library.all())).filter(({ name }) =>
        name.toLowerCase().includes(search.search.toLowerCase()),
      );
      menu.replaceChildren();
      for (const art of found.slice(0, MAX_PICTURES)) {
        const button = append(menu, 'button');
        button.title = art.name;
        button.onclick = () => {
          Object.assign(brush, { art, erase: false });
          mark();
        };
        const { width, height, colors } = framesOf(art)[0].pixels;
        const canvas = Object.assign(append(button, 'canvas'), { width, height });
        canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(colors.slice().buffer), width), 0, 0);
      }
      if (found.length > MAX_PICTURES) append(menu, 'output').value = `Search for ${found.length - MAX_PICTURES} more.`;
      mark();
    },
  );
}

/** Leaves out what is only a frame, a season or a shadow of something else. */
function withoutParts(all: (Art | Clip)[]): (Art | Clip)[] {
  const parts = new Set<unknown>(
    all.flatMap((art): readonly unknown[] =>
      'frames' in art ? art.frames : [art.options.shadow, ...Object.values(art.options.seasons ?? {})],
    ),
  );
  return all.filter((art) => !parts.has(art));
}
