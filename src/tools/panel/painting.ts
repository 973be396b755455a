// The folder that paints, and the pointer and keys that drive its brush.

import type { Art, Clip, Point } from 'isorelief';
import { movement } from 'isorelief/movement';
import { downloadSave, saves } from 'isorelief/saves';
import type { GUI } from 'lil-gui';
import { Brush, MODES } from './brush';
import { addButtons, addClosed, bind, namesOf, PLAIN, rebuildOn } from './controls';
import { importSave } from './import-save';
import { JOINED } from './joining';
import { drawMovement } from './movement-view';
import { addPalette } from './palette';
import type { Panel } from './panel';
import { ring, type Tool, type ToolOverlay } from './tool-overlay';

export function addPainting(panel: Panel, overlay: ToolOverlay, palette?: (Art | Clip)[]): void {
  const folder = addClosed(panel, 'Paint');
  const brush = new Brush(panel.changes);
  const { history } = brush;
  const { engine } = panel.world;
  const modes: string[] = MODES.filter((mode) => mode !== 'obstructions' || engine.has(movement));
  if (FULL_BUILD && 'autotiles' in panel.world) modes.splice(2, 0, JOINED);
  bind(folder, brush, { mode: { of: modes }, size: [1, 15, 1], heightStep: [1, 64, 1], erase: PLAIN });
  addPalette(folder, brush, palette);
  const [undo, redo] = addButtons(folder, {
    undo: () => history.step(false),
    redo: () => history.step(true),
    ...(engine.has(saves) && {
      'export as a save': () => downloadSave(panel.world),
      ...(FULL_BUILD && { 'import a save': () => importSave(panel) }),
    }),
  });
  panel.poll(folder, () => {
    undo.enable(history.done.length > 0);
    redo.enable(history.undone.length > 0);
  });
  addTarget(panel, folder, brush);
  const tool = createTool(panel, overlay, brush);
  overlay.tools.set(folder, tool);

  const onKey = (event: KeyboardEvent): void => {
    // The page, and any other world on it, keeps these keys unless the pointer is over this canvas.
    const aimed = overlay.tool === tool && (panel.world.canvas as HTMLElement).matches?.(':hover');
    // A keyboard with no Latin letters has its shortcuts on the keys where an American one has them.
    const letter = event.key > '~' ? event.code : event.key;
    if (!aimed || !(event.ctrlKey || event.metaKey) || !/^(Key)?z$/i.test(letter)) return;
    event.preventDefault();
    panel.attempt(() => history.step(event.shiftKey));
  };
  addEventListener('keydown', onKey, { capture: true, signal: panel.signal });
}

function addTarget({ world }: Panel, folder: GUI, brush: Brush): void {
  const state = (): unknown[] => [brush.floor, ...world.levels, ...world.tileLayers];
  rebuildOn(folder, state, () => {
    const layers = namesOf(brush.floor.tileLayers);
    brush.level = brush.floor.name;
    if (!layers.includes(brush.layer as string)) brush.layer = null;
    bind(folder, brush, { level: { of: namesOf(world.levels) }, layer: { of: [null, ...layers] } });
  });
}

function createTool(panel: Panel, overlay: ToolOverlay, brush: Brush): Tool {
  let cursor: Point | undefined;
  let stroking = false;
  return {
    pointer(name, point, event) {
      // With Shift, a drag is left to the camera's controls.
      if (name === 'dragstart' && !event.shiftKey) {
        event.preventDefault();
        stroking = true;
      }
      const paints = name === 'click' || (stroking && (name === 'dragstart' || name === 'drag'));
      if (paints) panel.attempt(() => brush.moveTo(point));
      if (name === 'click' || name === 'dragend') {
        stroking = false;
        brush.lift();
      }
      cursor = brush.cellAt(point);
      panel.redraw();
    },
    paint(context) {
      // Obstructions have no picture of their own.
      if (brush.mode === 'obstructions') drawMovement(context, overlay, panel.world, 'collisions');
      for (const { x, y } of cursor ? brush.cellsAt(cursor) : []) {
        const outline = ring([x + 0.5, y + 0.5, brush.heightOf({ x, y })], 1, 1);
        overlay.trace(context, outline, brush.erase ? '#f33' : '#fff', true);
      }
    },
  };
}
