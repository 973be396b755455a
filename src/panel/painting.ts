// The folder that paints, and the pointer and keys that drive its brush.
import type { GUI } from 'lil-gui';
import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { Point } from '../base/projection';
import { Brush, MODES } from './brush';
import { addButtons, addClosed, bind, PLAIN, rebuildOn } from './controls';
import { type Easel, ring } from './easel';
import { addPalette } from './palette';
import type { Panel } from './panel';

export function addPainting(panel: Panel, easel: Easel, palette?: (Art | Clip)[]): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Paint');
  const brush = new Brush(world);
  const { history } = brush;
  bind(folder, brush, { mode: { of: [...MODES] }, size: [1, 15, 1], step: [1, 64, 1], erase: PLAIN })[2].name(
    'height step',
  );
  const [undo, redo] = addButtons(folder, {
    undo: () => history.step(false),
    redo: () => history.step(true),
  });
  addPalette(folder, brush, palette);
  addTarget(panel, folder.addFolder('Target'), brush);
  panel.poll(folder, () => {
    undo.enable(history.done.length > 0);
    redo.enable(history.undone.length > 0);
  });

  let cursor: Point | undefined;
  let stroking = false;
  easel.tools.set(folder, {
    pointer(name, point, event) {
      // With Shift, a drag is left to the camera's controls.
      if (name === 'dragstart' && !event.shiftKey) {
        event.preventDefault();
        stroking = true;
      }
      if (name === 'click' || (stroking && (name === 'dragstart' || name === 'drag')))
        panel.attempt(() => brush.moveTo(point));
      if (name === 'click' || name === 'dragend') {
        stroking = false;
        brush.lift();
      }
      cursor = brush.cellAt(point);
      panel.redraw();
    },
    paint(context) {
      for (const cell of cursor ? brush.cellsAt(cursor) : []) {
        const centre = { x: cell.x + 0.5, y: cell.y + 0.5 };
        const z = brush.heightOf(cell);
        easel.trace(
          context,
          ring(centre, 1, 1, () => z),
          brush.erase ? '#f33' : '#fff',
          true,
        );
      }
    },
  });
}

function addTarget(panel: Panel, folder: GUI, brush: Brush): void {
  const { world } = panel;
  const names = (list: { name: string }[]): string[] => list.map(({ name }) => name);
  rebuildOn(
    folder,
    () => [brush.level, ...world.levels, ...world.tileLayers],
    () => {
      const levels = names(world.levels);
      if (!levels.includes(brush.level)) brush.level = levels[0];
      const layers = names(world.level(brush.level).tileLayers);
      if (!layers.includes(brush.layer as string)) brush.layer = null;
      bind(folder, brush, { level: { of: levels }, layer: { of: [null, ...layers] } });
    },
  );
}
