// Points the camera so that something shows whole, clear of the page's controls.
import type { Entity, World } from 'isorelief';
import type { Bounds } from 'isorelief/plugin';

/** Pixels of art left above the far corner of the ground, for whatever stands there, and below the near one. */
const [HEADROOM, FOOTROOM] = [72, 20];
const MARGIN = 24;
const LEAST_ZOOM = 1 / 8;

/** Shows a square of ground whose corner is at (0, 0). */
export function frame(world: World, tiles: number): void {
  const [width, height] = world.tile.map((side) => side * tiles);
  const left = world.projection === 'isometric' ? -width / 2 : 0;
  show(world, { left, right: left + width, top: -HEADROOM, bottom: height + FOOTROOM }, Infinity);
}

export function frameEntities(world: World, entities: Entity[], mostZoom: number): void {
  world.camera.zoom = 1;
  world.render();
  const origin = world.toScreen(0, 0);
  const boxes = entities.map(({ screenBounds }) => screenBounds);
  const bounds = {
    left: Math.min(...boxes.map(({ x }) => x)) - origin.x - MARGIN,
    top: Math.min(...boxes.map(({ y }) => y)) - origin.y - MARGIN,
    right: Math.max(...boxes.map(({ x, width }) => x + width)) - origin.x + MARGIN,
    bottom: Math.max(...boxes.map(({ y, height }) => y + height)) - origin.y + MARGIN,
  };
  show(world, bounds, mostZoom);
}

/** `bounds` is in the world's pixels. The zoom keeps those even if there is room to. */
function show(world: World, bounds: Bounds, mostZoom: number): void {
  const canvas = (world.canvas as HTMLCanvasElement).getBoundingClientRect();
  const boxOf = (selector: string): DOMRect | undefined => document.querySelector(selector)?.getBoundingClientRect();
  const top = boxOf('.note:not(:empty)')?.bottom ?? canvas.top;
  const bottom = boxOf('.bar')?.top ?? canvas.bottom;
  const right = boxOf('.lil-root:not(.lil-closed)')?.left ?? canvas.right;
  const across = (right - canvas.left) / (bounds.right - bounds.left);
  const fit = Math.min(across, (bottom - top) / (bounds.bottom - bounds.top), mostZoom) * devicePixelRatio;
  const zoom = Math.max(LEAST_ZOOM, (fit < 2 ? fit : Math.floor(fit)) / devicePixelRatio);

  const x = (bounds.left + bounds.right + (canvas.right - right) / zoom) / 2;
  const y = (bounds.top + bounds.bottom + (canvas.top + canvas.bottom - top - bottom) / zoom) / 2;
  const { projection } = world.engine;
  world.camera.set({ zoom, x: projection.toTileX(x, y), y: projection.toTileY(x, y) });
}
