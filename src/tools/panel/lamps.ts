// The lamps, each with a marker in the full build, since a lamp gives no light by day.

import type { Lamp, Point } from 'isorelief';
import type { Context } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addButtons, addClosed, bind, FREE, isOpen, type Kinds, panelOf, rebuildOn, SHARE } from './controls';
import type { Panel } from './panel';
import { type Corner, ring, type ToolOverlay } from './tool-overlay';

const LAMP: Kinds<Lamp> = {
  lift: [0, 128, 1],
  radius: [0, 32, 0.1],
  color: 'color',
  intensity: [0, 4, 0.01],
  flicker: SHARE,
};

export function addLamps(panel: Panel, overlay: ToolOverlay): void {
  const { world, changes } = panel;
  const folder = addClosed(panel, 'Lamps');
  const lamps = (): Lamp[] => world.lamps;
  addButtons(folder, {
    'add a lamp here': () => {
      changes.skipUsedNames();
      changes.add({ x: Math.round(world.camera.x), y: Math.round(world.camera.y) }, (values) => world.addLamp(values));
    },
  });
  rebuildOn(folder, lamps, () => {
    for (const [index, lamp] of lamps().entries()) addLamp(addClosed(folder, `lamp ${index}`), lamp);
  });
  if (FULL_BUILD) addMarkers(folder, overlay, lamps);
}

/** A town has hundreds of lamps, so each gets its controls when it is opened. */
function addLamp(folder: GUI, lamp: Lamp): void {
  const carrier = (): unknown[] => [lamp.carrier];
  rebuildOn(folder, carrier, () => {
    bind(folder, lamp, { ...(!lamp.carrier && { x: FREE, y: FREE }), ...LAMP });
    addButtons(folder, { remove: () => panelOf(folder).changes.remove(lamp) });
  });
}

type Marked = Pick<Lamp, 'x' | 'y' | 'level' | 'lift' | 'carrier'>;

/** While the folder is open, draws a post from the surface up to each thing of its list. */
export function addMarkers(folder: GUI, overlay: ToolOverlay, list: () => Marked[]): void {
  const panel = panelOf(folder);
  const { world } = panel;
  overlay.views.push({
    get active(): boolean {
      return isOpen(panel) && isOpen(folder);
    },
    paint(context) {
      for (const [index, thing] of list().entries()) {
        const { x, y, level } = thing.carrier ?? thing;
        const z = thing.carrier?.z ?? world.elevationAt(x, y, level);
        const top: Corner = [x, y, z + thing.lift];
        overlay.trace(context, [[x, y, z], top], '#fe3');
        overlay.trace(context, ring(top, 0.25, 0.25), '#fe3', true);
        drawLabel(context, `${index}`, world.toScreen(...top));
      }
    },
  });
}

function drawLabel(context: Context, text: string, { x, y }: Point): void {
  Object.assign(context, { font: 'bold 12px sans-serif', fillStyle: '#fe3', strokeStyle: '#000', lineWidth: 3 });
  context.strokeText(text, x + 10, y);
  context.fillText(text, x + 10, y);
}
