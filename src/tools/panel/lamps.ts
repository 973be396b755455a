// The lamps, each with a marker, since a lamp gives no light by day.

import type { Lamp } from 'isorelief';
import type { Context } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addButtons, addClosed, bind, FREE, type Kinds, panelOf, rebuildOn, SHARE } from './controls';
import { isOpen, type Panel } from './panel';
import { ring, type ToolOverlay } from './tool-overlay';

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
  overlay.views.push({
    get active(): boolean {
      return isOpen(panel) && isOpen(folder);
    },
    paint(context) {
      for (const [index, lamp] of lamps().entries()) drawMarker(context, panel, overlay, lamp, index);
    },
  });
}

/** A town has hundreds of lamps, so each gets its controls when it is opened. */
function addLamp(folder: GUI, lamp: Lamp): void {
  const carrier = (): unknown[] => [lamp.carrier];
  rebuildOn(folder, carrier, () => {
    bind(folder, lamp, { ...(!lamp.carrier && { x: FREE, y: FREE }), ...LAMP });
    addButtons(folder, { remove: () => panelOf(folder).changes.remove(lamp) });
  });
}

/** A post from the surface up to the lamp, and in the full build its number in the list. */
function drawMarker(context: Context, { world }: Panel, overlay: ToolOverlay, lamp: Lamp, index: number): void {
  const { x, y, level } = lamp.carrier ?? lamp;
  const z = lamp.carrier?.z ?? world.elevationAt(x, y, level);
  overlay.trace(
    context,
    [
      [x, y, z],
      [x, y, z + lamp.lift],
    ],
    '#fe3',
  );
  overlay.trace(context, ring([x, y, z + lamp.lift], 0.25, 0.25), '#fe3', true);
  if (!FULL_BUILD) return;
  const top = world.toScreen(x, y, z + lamp.lift);
  Object.assign(context, { font: 'bold 12px sans-serif', fillStyle: '#fe3', strokeStyle: '#000', lineWidth: 3 });
  context.strokeText(`${index}`, top.x + 10, top.y);
  context.fillText(`${index}`, top.x + 10, top.y);
}
