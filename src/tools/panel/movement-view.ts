// Draws collision shapes, event zones, transitions and paths.
import type { World } from 'isorelief';
import { movement, type OutlineKind } from 'isorelief/movement';
import type { Context } from 'isorelief/plugin';
import type { ToolOverlay } from './tool-overlay';

/** Cells further than this from the camera are left out, so that zooming out cannot stall the game. */
const REACH = 40;
const COLORS: Record<OutlineKind, string> = { collisions: '#f33', events: '#fe3', transitions: '#c6f', paths: '#3df' };

export function drawMovement(context: Context, overlay: ToolOverlay, world: World, kind: OutlineKind): void {
  const { camera, tile, engine } = world;
  const [width, height] = engine.viewSize;
  const reach = Math.min(REACH, 2 + (width / tile[0] + height / tile[1]) / 2 / camera.zoom);
  const bounds = { left: camera.x - reach, top: camera.y - reach, right: camera.x + reach, bottom: camera.y + reach };
  for (const { corners, closed } of world.system(movement).outlines(kind, bounds)) {
    overlay.trace(context, closed ? [...corners, corners[0]] : corners, COLORS[kind], closed);
  }
}
