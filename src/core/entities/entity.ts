import {
  INSTANCE_FLAGS,
  INSTANCE_LAYER,
  INSTANCE_LEVEL,
  INSTANCE_OUTLINE_TINT,
  INSTANCE_TINT,
  IS_AUTHORED,
} from '../../../assembly/layout';
import type { Movement } from '../../systems/movement/movement';
import type { PathOptions, Target } from '../../systems/movement/paths';
import type { Zone } from '../../systems/movement/zone';
import { Art } from '../art/art';
import { Clip } from '../art/clip';
import type { Sprite } from '../art/sprite';
import { check, checkOptions, isCoordinate } from '../base/checks';
import { fade, parseColor } from '../base/color';
import { MAX_EXTENT } from '../base/limits';
import type { Place, Rectangle } from '../base/projection';
import { settable } from '../base/settable';
import { Instance } from '../scene/instance';
import type { Stage } from '../scene/stage';
import type { Levels } from '../tiles/levels';
import type { TileLayer } from '../tiles/tile-layer';
import { flagsFor, showFrame, spriteFor } from './appearance';
import { ENTITY_CHECKS, type EntityOptions, type EntityProperties, OPTION_CHECKS } from './entity-properties';

/** What an entity needs of the world that it is in. */
export interface EntityOwner {
  readonly stage: Stage;
  readonly levels: Levels;
  /** After `properties` have been assigned. A position is reported through `moved`. */
  changed(entity: Entity, properties: Partial<EntityProperties>): void;
  moved(entity: Entity): void;
  removed(entity: Entity): void;
  screenBounds(entity: Entity): Rectangle;
  isShown(entity: Entity): boolean;
}

/** Those that decide how it is drawn. Changing one takes an imported object out of its author's order. */
const LOOKS: (keyof EntityProperties)[] = [
  'art',
  'level',
  'lift',
  'mirror',
  'scale',
  'flying',
  'sort',
  'blocksDetail',
  'character',
];

/** Something that stands anywhere in the world. Every property can be assigned. */
export class Entity extends settable<EntityProperties>('entity', ENTITY_CHECKS) {
  /** @internal */
  instance!: Instance;
  /** @internal The frame that is showing. */
  frame!: Art;
  /** @internal Set by whoever must hear of every assigned position. */
  watched = false;
  /** @internal The imported layer that paints it in its author's order, until it changes. */
  authoredIn?: TileLayer;
  /** @internal Whether the user has set `character`, which moving then leaves alone. */
  characterGiven = false;
  #x = 0;
  #y = 0;
  #lastZ = 0;
  #joins = 0;
  readonly #owner: EntityOwner;

  /** @internal Its values must have been checked. */
  constructor(
    owner: EntityOwner,
    /** Lasts through saves. */ readonly id: number,
    values: EntityProperties,
  ) {
    super(values);
    this.#owner = owner;
    this.enter(values);
  }

  /** @internal Puts it in the world, at the origin: when it is new, and when a save brings it back. */
  enter(values: EntityProperties): this {
    this.vet(values);
    if (values !== this.values) Object.assign(this.values, values);
    this.frame = firstFrame(values);
    this.instance = new Instance(this.#owner.stage, this.id, this.id);
    this.#x = this.#y = this.#joins = 0;
    this.watched = false;
    this.authoredIn = undefined;
    this.refresh();
    return this;
  }

  get x(): number {
    return this.#x;
  }

  set x(x: number) {
    if (!(typeof x === 'number' && Math.abs(x) <= MAX_EXTENT)) check('entity: x', x, isCoordinate);
    if (x === this.#x) return;
    this.#x = x;
    this.#moved();
  }

  get y(): number {
    return this.#y;
  }

  set y(y: number) {
    if (!(typeof y === 'number' && Math.abs(y) <= MAX_EXTENT)) check('entity: y', y, isCoordinate);
    if (y === this.#y) return;
    this.#y = y;
    this.#moved();
  }

  /** The height of the surface that it stands on, plus `lift`. */
  get z(): number {
    return this.removed ? this.#lastZ : this.instance.z;
  }

  get removed(): boolean {
    return this.instance.released;
  }

  /** Its rectangle on the canvas. */
  get screenBounds(): Rectangle {
    return this.removed ? { x: 0, y: 0, width: 0, height: 0 } : this.#owner.screenBounds(this);
  }

  /** Whether it is in view and out of fog. */
  get shown(): boolean {
    return !this.removed && this.#owner.isShown(this);
  }

  override set(properties: EntityOptions & Partial<EntityProperties>): this {
    const { x = this.#x, y = this.#y, ...rest } = checkOptions('entity', properties, OPTION_CHECKS);
    super.set(rest);
    this.x = x;
    this.y = y;
    return this;
  }

  /** Moves it by so many tiles, sliding along obstructions, firing events and taking transitions. Returns whether it met nothing. */
  moveBy(dx: number, dy: number): boolean {
    return this.#motion.moveBy(this, dx, dy);
  }

  /** Sends it to a place or an entity, or along a path, as the world steps. Resolves to whether it arrived. */
  walkTo(target: Target | Target[] | null, options?: PathOptions): Promise<boolean> {
    return this.#motion.walkTo(this, target, options);
  }

  /** Ends its walk, which resolves to false. */
  stop(): void {
    this.#motion.stop(this);
  }

  /** The places that its walk has yet to pass; null if it is not walking. */
  get path(): Place[] | null {
    return this.#motion.walks.get(this)?.ahead ?? null;
  }

  /** Fires `interact` for the entity or zone in front of it, up to `reach` tiles away, and returns that. */
  interact(reach = 0.75): Entity | Zone | null {
    return this.#motion.interact(this, reach);
  }

  /** Takes it out of the world. Doing so again is harmless. */
  remove(): void {
    if (this.removed) return;
    this.#lastZ = this.z;
    this.instance.release();
    this.#owner.removed(this);
  }

  /** Enough to know it by in a log. `world.save` keeps the rest. */
  toJSON(): Place & { id: number; name: string } {
    return { id: this.id, name: this.name, x: this.#x, y: this.#y, level: this.level };
  }

  /** @internal */
  showFrame(frame: Art): void {
    this.frame = frame;
    showFrame(this.#owner.stage, this.instance, frame, this.values);
    this.#writeFlags();
  }

  /** @internal Takes the flags of its sides that lie against other boxes. */
  join(sides: number): void {
    if (sides === this.#joins) return;
    this.#joins = sides;
    this.#writeFlags();
  }

  /** @internal Writes everything but its position to its instance. */
  refresh(): void {
    const { instance, values } = this;
    if (this.removed) return;
    this.showFrame(this.frame);
    instance.lift(values.lift);
    instance.set(INSTANCE_LEVEL, this.#owner.levels.get(values.level).index);
    instance.set(INSTANCE_TINT, fade(parseColor(values.tint), values.opacity));
    instance.set(INSTANCE_OUTLINE_TINT, parseColor(values.outline));
    instance.set(INSTANCE_LAYER, this.authoredIn?.address ?? 0);
  }

  protected override vet(properties: Partial<EntityProperties>): void {
    const { stage, levels } = this.#owner;
    const { art, level, shadow, scale } = properties;
    // Reading the kernels refuses a destroyed world before any value has changed.
    stage.heap.kernels;
    if (art) stage.library.checkArt(art);
    if (level !== undefined) levels.get(level);
    if (shadow instanceof Art) stage.library.checkArt(shadow);
    if (!art && !scale) return;
    const merged = { ...this.values, ...properties };
    spriteFor(stage, firstFrame(merged), merged.mirror, merged.scale);
  }

  protected override changed(properties: Partial<EntityProperties>): void {
    if (this.removed) return;
    const { values } = this;
    if (properties.character === false) this.characterGiven = true;
    if (properties.art) {
      this.frame = firstFrame(values);
      if (values.art instanceof Clip && properties.character === undefined) values.character = true;
    }
    if (LOOKS.some((key) => key in properties)) this.authoredIn = undefined;
    this.refresh();
    this.#owner.changed(this, properties);
  }

  get #motion(): Movement {
    return this.#owner.levels.owner.motion;
  }

  #writeFlags(): void {
    const flags = flagsFor(this.instance.sprite as Sprite, this.values);
    this.instance.set(INSTANCE_FLAGS, flags | this.#joins | (this.authoredIn ? IS_AUTHORED : 0));
  }

  /** Takes no arguments, as a fraction that is passed to a function may have to be put on the heap. */
  #moved(): void {
    this.instance.moveTo(this.#x, this.#y);
    if (this.authoredIn) {
      this.authoredIn = undefined;
      this.refresh();
    }
    if (this.watched && !this.removed) this.#owner.moved(this);
  }
}

function firstFrame({ art, facing }: EntityProperties): Art {
  return art instanceof Clip ? art.frameAt(0, facing, false) : art;
}
