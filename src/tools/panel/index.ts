import type { Art, Clip, World } from 'isorelief';
import { between, check, checkOptions, isBoolean, isString, isWorld } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addCode } from './code';
import { addEmitters } from './emitters';
import { addInspector } from './inspector';
import { addLamps } from './lamps';
import { addLayers, addLevels } from './layers';
import { addSun, addTime } from './light';
import { dock, NARROW } from './page';
import { addPainting } from './painting';
import { Panel } from './panel';
import { addCamera, addSight, addWeather } from './settings';
import { addThings } from './things';
import { ToolOverlay } from './tool-overlay';
import { addFrame, addViews } from './views';

export interface PanelOptions {
  /** An element to put it in, which may be in a shadow root. By default it floats at the page's top right. */
  container?: HTMLElement;
  /** 'isorelief' by default. */
  title?: string;
  /** In CSS pixels (245). */
  width?: number;
  /** Whether it starts folded up. By default it does in a window as narrow as a phone's. */
  closed?: boolean;
  /** The art to paint with. By default, all that the world has. */
  palette?: (Art | Clip)[];
}

/** Adds a panel for tuning and editing a world. Add your own controls to the GUI that it returns. */
export function debugPanel(world: World, options: PanelOptions = {}): GUI {
  check('debugPanel: the first argument', world, isWorld);
  const {
    container,
    title = 'isorelief',
    width,
    palette,
    closed = innerWidth <= NARROW,
  } = checkOptions('debugPanel', options, {
    container: (value) => !(value instanceof Element || value instanceof ShadowRoot) && 'an element',
    title: isString,
    width: between(100, 2000),
    closed: isBoolean,
    palette: (value) => !Array.isArray(value) && 'an array of art',
  });
  for (const art of palette ?? []) world.engine.checkArt(art);
  const panel = new Panel(world, { container: container ?? dock(), title, width });
  const overlay = new ToolOverlay(panel);
  for (const add of [addTime, addLayers, addSun, addLamps, addWeather, addSight, addLevels, addCamera, addFrame])
    add(panel, overlay);
  if (FULL_BUILD) addEmitters(panel, overlay, palette);
  addViews(panel, overlay);
  addInspector(panel, overlay);
  if (FULL_BUILD) addThings(panel, overlay);
  addPainting(panel, overlay, palette);
  addCode(panel);
  panel.tick();
  return panel.open(!closed);
}
