// A builder's pointer: more buttons, the ground under a point, a selection box, and what fits where.
import type { Art, Clip, Entity, Hit, Place, Point, Rectangle, System, SystemState, World } from '../../../core';
import { rays } from '../rays';
import { Buttons } from './buttons';
import { cellsBetween } from './cells-between';
import { type FitOptions, fits } from './fits';
import { Ghost, type GhostOwner, type GhostSettings } from './ghost';
import { type PickAllOptions, pickAll } from './pick-all';
import { addSelectionBox, type SelectionBoxOptions, type SelectionHandler } from './selection-box';
import { toGround } from './to-ground';

export type { FitOptions, Ghost, GhostSettings, PickAllOptions, SelectionBoxOptions };

class Pointer implements SystemState, GhostOwner {
  readonly ghosts = new Set<Ghost>();
  /** @internal */
  readonly buttons: Buttons;

  constructor(world: World) {
    this.buttons = new Buttons(world.engine);
  }

  get point(): Point | null {
    return this.buttons.point;
  }

  prepare(): void {
    for (const ghost of this.ghosts) ghost.prepare();
  }

  /** A ghost outlasts a restore, but the level that it stands on may not. */
  clear(): void {
    for (const ghost of this.ghosts) ghost.hide();
  }
}

const worldMembers = {
  /** The place on the walkable surface under a canvas point, whatever stands on it. Without `level`, on any that shows. */
  toGround(x: number, y: number, level?: string): Hit | null {
    return toGround(this, x, y, level);
  },

  /** The entities that show in a rectangle of the canvas, in order of creation. */
  pickAll(rectangle: Rectangle, options?: PickAllOptions): Entity[] {
    return pickAll(this.engine, rectangle, options);
  },

  /** Makes drags draw a box, and gives `handler` what `pickAll` finds in it. Returns a function that turns that off. */
  selectionBox(handler: SelectionHandler, options?: SelectionBoxOptions): () => void {
    return addSelectionBox(this, this.system(pointer).buttons, handler, options);
  },

  /** Whether art's footprint, centred on a place, would be on free, level ground. */
  fits(art: Art | Clip, place: Place, options?: FitOptions): boolean {
    return fits(this, art, place, options);
  },

  /** The cells on a line, each sharing a side with the next: for a road, or the cells that a quick drag skips. */
  cellsBetween(from: Point, to: Point): Point[] {
    return cellsBetween(from, to);
  },

  /** A preview of art that follows the pointer, and shows whether it fits. */
  addGhost(art: Art | Clip, options: Partial<Omit<GhostSettings, 'art'>> = {}): Ghost {
    return new Ghost(this, this.system(pointer), art, options);
  },
} satisfies ThisType<World>;

export const pointer: System<Pointer> = {
  name: 'action/pointer',
  needs: [rays],
  create: (world) => new Pointer(world),
  events: ['rightclick'],
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../../core' {
  interface World extends WorldMembers {}
  interface WorldEvents {
    /** As `click`, for the second button, or a long press of a finger or a pen. */
    rightclick(hit: Hit, event: PointerEvent): void;
  }
}
