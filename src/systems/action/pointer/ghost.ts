import type { Art, Clip, Place, Point, World } from '../../../core';
import { leadingFrame } from '../../../core/art/clip';
import { checkOptions, isBoolean, isCoordinate, isPoint, isShare, orNull } from '../../../core/base/checks';
import { fade, isColor, parseColor } from '../../../core/base/color';
import { defineAccessors, PropertyTable, Settable } from '../../../core/base/properties';
import { isArtOrClip } from '../../../core/entities/entity-properties';
import { Instance } from '../../../core/scene/instance';
import { spriteFor } from '../../../core/scene/sprites';
import { IS_ABOVE, IS_UNLIT, IS_UNPICKABLE, RANK_ENTITY } from '../../../core/wasm/constants';
import { fits, footprintOf } from './fits';
import { toGround } from './to-ground';

export interface GhostSettings {
  art: Art | Clip;
  /** The place that it is shown at, or null for the ground under the pointer. */
  at: Place | null;
  /** Whether its footprint lines up with the cells. */
  snap: boolean;
  mirror: boolean;
  visible: boolean;
  opacity: number;
  /** CSS colours that multiply its own where it fits, and where it does not. */
  tint: string;
  blockedTint: string;
}

/** What a ghost needs of the system that draws it. */
export interface GhostOwner {
  readonly ghosts: Set<Ghost>;
  /** Where the pointer is, in canvas points. */
  readonly point: Point | null;
}

/** Above any entity's, so that a ghost wins ties. */
const ORDER = 2 ** 31;

export interface Ghost extends GhostSettings {}

/** A preview of art that is about to be placed. It is drawn over what is there, and nothing meets, picks or saves it. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor defines the accessors of its settings.
export class Ghost extends Settable<GhostSettings> {
  readonly #world: World;
  readonly #owner: GhostOwner;
  #instance?: Instance;

  /** @internal */
  constructor(world: World, owner: GhostOwner, art: Art | Clip, options: Partial<GhostSettings>) {
    const table = new PropertyTable<GhostSettings>('ghost', {
      art: { check: isArtOrClip },
      at: { check: orNull(isPoint), initial: null },
      snap: { check: isBoolean, initial: true },
      mirror: { check: isBoolean, initial: false },
      visible: { check: isBoolean, initial: true },
      opacity: { check: isShare, initial: 0.75 },
      tint: { check: isColor, initial: '#b4ffb4' },
      blockedTint: { check: isColor, initial: '#ff5a5a' },
    });
    super(table, table.initialValues());
    defineAccessors(Ghost.prototype, table.keys);
    this.#world = world;
    this.#owner = owner;
    world.engine.checkArt(art);
    owner.ghosts.add(this.set({ ...checkOptions('addGhost', options, table.checks), art }));
  }

  /** Where it stands, for `world.add`. It is null while the pointer is over no ground. */
  get place(): Required<Place> | null {
    const world = this.#world;
    const { art, at, snap, mirror } = this.values;
    const { point } = this.#owner;
    const target = at ?? (point && toGround(world, point.x, point.y));
    if (!target) return null;
    // An odd number of cells is centred on a cell, and an even number on a corner.
    const halves = footprintOf(world, art, mirror).map((side) => Math.max(1, Math.ceil(side - 0.01)) / 2);
    const [x, y] = [target.x, target.y].map((value, axis) =>
      snap ? Math.round(value - halves[axis]) + halves[axis] : value,
    );
    return isCoordinate(x) || isCoordinate(y) ? null : { x, y, level: target.level ?? world.level().name };
  }

  /** What `world.fits` says of its art at its place. */
  get fits(): boolean {
    return this.#fitsAt(this.place);
  }

  get removed(): boolean {
    return !this.#owner.ghosts.has(this);
  }

  /** Takes it out of the world. Doing so again is harmless. */
  remove(): void {
    if (!this.#owner.ghosts.delete(this) || this.#world.destroyed) return;
    this.hide();
    this.#world.engine.stage.library.countUse(this.art, -1);
  }

  /** @internal Brings its instance up to date for a frame. */
  prepare(): void {
    const { stage, levels } = this.#world.engine;
    const { art, visible, mirror, opacity, tint, blockedTint } = this.values;
    const place = visible ? this.place : null;
    const level = levels.all.find(({ name }) => name === place?.level);
    if (!place || !level) {
      this.hide();
      return;
    }
    const color = parseColor(this.#fitsAt(place) ? tint : blockedTint);
    const sprite = spriteFor(stage, leadingFrame(art), mirror, 1);
    this.#instance ??= new Instance(stage, ORDER);
    const instance = this.#instance;
    instance.show(sprite);
    instance.moveTo(place.x, place.y, 0);
    instance.setLevel(level.index);
    instance.setTint(fade(color, opacity));
    instance.setFlags(RANK_ENTITY | IS_ABOVE | IS_UNLIT | IS_UNPICKABLE);
  }

  /** @internal Takes it out of the picture until the next frame. */
  hide(): void {
    this.#instance?.release();
    this.#instance = undefined;
  }

  protected override build({ art, at }: Partial<GhostSettings>): void {
    const { levels, stage } = this.#world.engine;
    if (at) levels.get(at.level);
    if (art) stage.library.checkArt(art);
    if (!art || (this.art && this.removed)) return;
    stage.library.countUse(art, 1);
    if (this.art) stage.library.countUse(this.art, -1);
  }

  #fitsAt(place: Place | null): boolean {
    return !!place && fits(this.#world, this.art, place, { mirror: this.mirror });
  }
}
