import type { GUI } from 'lil-gui';
import { between, check, checkOptions, isBoolean, isString } from '../base/checks';
import type { World } from '../world';
import { dock, NARROW } from './page';
import { Panel } from './panel';
import { addLayers, addTime } from './settings';

export interface PanelOptions {
  /** An element to put it in, which may be in a shadow root. By default it floats at the page's top right. */
  container?: HTMLElement;
  /** 'isorelief' by default. */
  title?: string;
  /** In CSS pixels (245). */
  width?: number;
  /** Whether it starts folded up. By default it does in a window as narrow as a phone's. */
  closed?: boolean;
}

/** Adds a panel for tuning and editing a world. Add your own controls to the GUI that it returns. */
export function debugPanel(world: World, options: PanelOptions = {}): GUI {
  check('debugPanel: the first argument', world, () => !world?.engine && 'a world, from `await createWorld`');
  const {
    container = dock(),
    title = 'isorelief',
    width,
    closed = innerWidth <= NARROW,
  } = checkOptions('debugPanel', options, {
    container: (value) => !(value instanceof Element || value instanceof ShadowRoot) && 'an element',
    title: isString,
    width: between(100, 2000),
    closed: isBoolean,
  });
  const panel = new Panel(world, { container, title, width });
  addTime(panel);
  addLayers(panel);
  panel.open(!closed).tick();
  return panel;
}
