import type { Solid } from 'isorelief';
import type { Context } from 'isorelief/plugin';
import { type Corner, ring, type ToolOverlay } from './tool-overlay';

/** Draws a shape in blue, its footprint in yellow, and its anchor in red. */
export function drawGeometry(context: Context, overlay: ToolOverlay, solid: Solid, anchor: Corner): void {
  const { shape, footprint, height, peak, rises = '+x' } = solid;
  const [sign, axis] = rises;
  const along = +(axis === 'y');
  const base = ring(anchor, ...footprint);
  const raised = ([x, y, z]: Corner, by: number): Corner => [x, y, z + by];
  const isHigh = (corner: Corner): boolean => shape === 'box' || corner[along] > anchor[along] === (sign === '+');
  const top = base.map((corner) => raised(corner, isHigh(corner) ? height : 0));
  const edges = base.map((corner, index) => [corner, top[index]]);
  for (const line of height ? [top, ...edges] : [[anchor, raised(anchor, peak)]]) {
    overlay.trace(context, line, '#3df');
  }
  // A hill's ground comes from its outline.
  if (shape !== 'hill') overlay.trace(context, base, '#fe3', true);
  overlay.trace(context, ring(anchor, 0.08, 0.08), '#f33', true);
}
