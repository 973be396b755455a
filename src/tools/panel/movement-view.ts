// Draws what blocks, notices and leads movers, on each level that is visible.
import type { Point } from '../../core/base/projection';
import type { Context } from '../../core/render/layers';
import type { World } from '../../core/world';
import type { Body } from '../../systems/movement/body';
import type { Cell, Floor } from '../../systems/movement/floor';
import { keyOf } from '../../systems/movement/triggers';
import { type Corner, ring, type ToolOverlay } from './tool-overlay';

/** Cells further than this from the camera are left out, so that zooming out cannot stall the game. */
const REACH = 40;
const CIRCLE_SIDES = 16;

export class MovementView {
  readonly #world: World;
  readonly #overlay: ToolOverlay;

  constructor(world: World, overlay: ToolOverlay) {
    this.#world = world;
    this.#overlay = overlay;
  }

  /** Blocked cells, blocking terrain, and the outlines of all that is solid. */
  collisions(context: Context): void {
    // A cell with nothing to stand on cannot be walked either, but that is plain to see.
    const blocks = (cell: Cell): boolean =>
      cell.blocked || (cell.cost === Infinity && !Number.isNaN(cell.floor.heightAt(cell.x + 0.5, cell.y + 0.5)));
    this.#survey(context, '#f33', blocks, (cell) => cell.solids);
  }

  /** Cells with handlers, and zones. */
  events(context: Context): void {
    const { cellHandlers } = this.#world.engine.motion.triggers;
    const notices = ({ floor, x, y }: Cell): boolean =>
      [false, true].some((leaving) => cellHandlers.get(floor.level.name)?.has(keyOf(x, y, leaving)));
    this.#survey(context, '#fe3', notices, (cell) => cell.others.filter(({ zone }) => zone));
  }

  /** Each one's area, and a line from each of its far cells to the cell that it leads to. */
  transitions(context: Context): void {
    const { motion } = this.#world.engine;
    for (const { x, y, width, depth, from } of motion.transitions) {
      const floor = motion.space.floor(from);
      // Just inside its edge, where the surface is still its own.
      const area = ring([x + width / 2, y + depth / 2, 0], width - 0.02, depth - 0.02);
      if (floor.level.visible) this.#overlay.trace(context, drape(floor, area), '#c6f', true);
    }
    for (const cell of this.#cellsInView()) {
      for (const other of cell.links ?? [])
        if (other) this.#overlay.trace(context, [cell, other].map(centreOf), '#c6f');
    }
  }

  /** What is left of each walker's way. */
  paths(context: Context): void {
    const { walks, space } = this.#world.engine.motion;
    for (const [entity, { route }] of walks) {
      if (!entity || !this.#world.level(entity.level).visible) continue;
      const corners = [...route, entity].map((place) => cornerAt(space.floor(place.level ?? entity.level), place));
      this.#overlay.trace(context, corners, '#3df');
    }
  }

  #survey(context: Context, color: string, isMarked: (cell: Cell) => boolean, bodiesOf: (cell: Cell) => Body[]): void {
    const drawn = new Set<Body>();
    for (const cell of this.#cellsInView()) {
      if (isMarked(cell)) this.#overlay.trace(context, ring(centreOf(cell), 1, 1), color, true);
      for (const body of bodiesOf(cell)) {
        if (!drawn.has(body)) this.#overlay.trace(context, drape(cell.floor, outlineOf(body)), color, true);
        drawn.add(body);
      }
    }
  }

  *#cellsInView(): Generator<Cell> {
    const { camera, levels, tile, engine } = this.#world;
    const { width, height } = engine.screen.viewport;
    const reach = Math.min(REACH, 2 + (width / tile[0] + height / tile[1]) / 2 / camera.zoom);
    engine.motion.space.sync();
    for (const level of levels) {
      const floor = engine.motion.space.floor(level.name);
      for (let y = camera.y - reach; level.visible && y < camera.y + reach; y++) {
        for (let x = camera.x - reach; x < camera.x + reach; x++) yield floor.at(x, y);
      }
    }
  }
}

function outlineOf({ x, y, halfX, halfY, radius, points }: Body): Corner[] {
  if (points) return [...points, points[0]].map((point) => [x + point[0], y + point[1], 0]);
  if (halfX) return ring([x, y, 0], 2 * (halfX + radius), 2 * (halfY + radius));
  return Array.from({ length: CIRCLE_SIDES + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / CIRCLE_SIDES;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle), 0];
  });
}

function drape(floor: Floor, corners: Corner[]): Corner[] {
  return corners.map(([x, y]) => cornerAt(floor, { x, y }));
}

function centreOf({ floor, x, y }: Cell): Corner {
  return cornerAt(floor, { x: x + 0.5, y: y + 0.5 });
}

function cornerAt(floor: Floor, { x, y }: Point): Corner {
  const z = floor.heightAt(x, y);
  return [x, y, Number.isNaN(z) ? floor.level.z : z];
}
