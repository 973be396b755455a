import type { World } from 'isorelief';
import type { Context, Painter, PointerTool } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { isOpen } from './controls';
import type { Panel } from './panel';

/** A point in tiles, and its height. */
export type Corner = [x: number, y: number, z: number];

/** A tool, which takes the canvas's pointer events and draws over the picture while its folder is open. */
export interface Tool {
  pointer: PointerTool;
  paint(context: Context): void;
}

/** The panel's part of the canvas: a layer on top, and the pointer. Neither is used until something needs it. */
export class ToolOverlay {
  /** Debug views, which draw while the panel is folded up too, but not while it is hidden. */
  readonly views: Painter[] = [];
  /** By folder. Opening one closes the others. */
  readonly tools = new Map<GUI, Tool>();
  /** The active tool. */
  tool?: Tool;
  readonly #panel: Panel;
  readonly #world: World;

  constructor(panel: Panel) {
    this.#panel = panel;
    this.#world = panel.world;
    const isActive = (): boolean => !!this.tool || (!panel._hidden && this.views.some(({ active }) => active));
    const remove = panel.world.engine.addOverlay({
      get active(): boolean {
        return isActive();
      },
      paint: (context) => {
        for (const view of this.views) if (view.active) view.paint(context);
        this.tool?.paint(context);
      },
    });
    let wasActive = false;
    panel.onFold = (folder) => {
      this.#folded(folder);
      if (wasActive || isActive()) panel.redraw();
      wasActive = isActive();
    };
    panel.onEnd(() => {
      if (isActive()) panel.redraw();
      this.#use(undefined);
      remove();
    });
  }

  /** Strokes a line through these corners, with a dark edge so that it shows on anything. */
  trace(context: Context, corners: Corner[], color: string, filled?: boolean): void {
    context.beginPath();
    for (const corner of corners) {
      const { x, y } = this.#world.toScreen(...corner);
      context.lineTo(x, y);
    }
    Object.assign(context, { lineJoin: 'round', lineCap: 'round', lineWidth: 3, strokeStyle: '#0007' });
    context.stroke();
    Object.assign(context, { lineWidth: 1.5, strokeStyle: color, fillStyle: `${color}4` });
    context.stroke();
    if (filled) context.fill();
  }

  #folded(folder: GUI): void {
    if (this.tools.has(folder) && isOpen(folder)) {
      for (const other of this.tools.keys()) if (other !== folder) other.close();
    }
    const open = [...this.tools.keys()].find(isOpen);
    this.#use(open && isOpen(this.#panel) ? this.tools.get(open) : undefined);
  }

  #use(tool: Tool | undefined): void {
    const { engine } = this.#world;
    if (tool === this.tool) return;
    if (tool || engine.pointerTool === this.tool?.pointer) engine.pointerTool = tool?.pointer;
    this.tool = tool;
  }
}

/** The closed outline of a level rectangle, about its centre. */
export function ring([x, y, z]: Corner, width: number, depth: number): Corner[] {
  return [0, 1, 3, 2, 0].map((bits) => [x + ((bits & 1) - 0.5) * width, y + ((bits >> 1) - 0.5) * depth, z]);
}
