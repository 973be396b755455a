import type { Sprite } from '../../core/art/sprite';
import type { Context } from '../../core/render/layers';
import { type Corner, ring, type ToolOverlay } from './tool-overlay';

/** Draws a sprite's shape in blue, its footprint in yellow, and its anchor in red. */
export function drawGeometry(context: Context, overlay: ToolOverlay, sprite: Sprite, anchor: Corner): void {
  const { shape, footprint } = sprite.geometry;
  const [sign, axis] = sprite.recipe.rises ?? '+x';
  const along = +(axis === 'y');
  const base = ring(anchor, ...footprint);
  const raised = ([x, y, z]: Corner, by: number): Corner => [x, y, z + by];
  const isHigh = (corner: Corner): boolean => shape === 'box' || corner[along] > anchor[along] === (sign === '+');
  const top = base.map((corner) => raised(corner, isHigh(corner) ? sprite.top : 0));
  const edges = base.map((corner, index) => [corner, top[index]]);
  for (const line of sprite.top ? [top, ...edges] : [[anchor, raised(anchor, sprite.peak)]]) {
    overlay.trace(context, line, '#3df');
  }
  // A hill's ground comes from its outline.
  if (shape !== 'hill') overlay.trace(context, base, '#fe3', true);
  overlay.trace(context, ring(anchor, 0.08, 0.08), '#f33', true);
}
