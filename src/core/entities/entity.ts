import { Art } from '../art/art';
import { Clip } from '../art/clip';
import { type Solid, solidOf } from '../art/geometry';
import { COLLISION, EVERYTHING, LOOK, POSITION, SHAPE } from '../base/changes';
import { type Check, check, refuse } from '../base/checks';
import { fade, parseColor } from '../base/color';
import { MAX_EXTENT, MAX_Z } from '../base/limits';
import { clamp } from '../base/math';
import type { Origin } from '../base/origin';
import type { Place, Rectangle } from '../base/projection';
import { Settable } from '../base/properties';
import { Instance } from '../scene/instance';
import { joinedSides } from '../scene/joins';
import { checkScale } from '../scene/sprites';
import type { Stage, SystemKey } from '../scene/stage';
import type { Levels } from '../tiles/levels';
import { flagsOfShape, isSameSolid, showFrame } from './appearance';
import { type EntityChanges, NO_OBSERVERS } from './entity-changes';
import {
  DRAW_ORDER,
  type EntityProperties,
  type EntityTable,
  FLAGS,
  isCharacterArt,
  SPRITES,
} from './entity-properties';

/**
 * With this many moving in one frame, entities are drawn on the pixels nearest to them, without `PixelSnap`. It takes
 * about 0.1 µs for each, in view or not.
 */
export const MAX_LISTED_MOVERS = 4096;

/** What an entity needs of the world that it is in. */
export interface EntityOwner {
  readonly stage: Stage;
  readonly levels: Levels;
  readonly table: EntityTable;
  readonly changes: EntityChanges;
  readonly byId: Map<number, Entity>;
  readonly view: EntityView;
  /** Those that have moved since the last frame, up to `MAX_LISTED_MOVERS`. */
  readonly moved: Entity[];
}

/** Where entities are on the canvas. */
export interface EntityView {
  screenBounds(entity: Entity): Rectangle;
  isShown(entity: Entity): boolean;
}

/** The accessors are defined from each world's table, apart from `x`, `y` and `lift`, which are written out below. */
const Base = Settable as new (
  table: EntityTable,
  values: EntityProperties,
) => Settable<EntityProperties> & Omit<EntityProperties, 'x' | 'y' | 'lift'>;

/** Something that stands anywhere in the world. Every property can be assigned. */
export class Entity extends Base {
  /** @internal */
  instance!: Instance;
  /** @internal The observers that have selected it. */
  observers = NO_OBSERVERS;
  /** Lasts through saves. */
  readonly id!: number;
  /** What a save knows it by. */
  origin?: Origin;
  /** The art that is showing: its own, or a frame of its clip. */
  readonly frame!: Art;
  /** @internal Whether the user has assigned `character`, which the engine then leaves alone. */
  isCharacterAssigned = false;
  /** @internal Set by a system that has chosen its facing in this step, which the animator then leaves alone. */
  isSteered = false;
  /** @internal Whether it is in its owner's `moved`. */
  isListedAsMoved = false;
  #lastZ = 0;
  /** The flags that its properties set. */
  #flags = 0;
  /** The flags of its sides that lie against other boxes, if its neighbours are known. */
  #joins: number | undefined;
  readonly #owner: EntityOwner;

  /** @internal */
  constructor(owner: EntityOwner, values: EntityProperties) {
    super(owner.table, values);
    this.#owner = owner;
  }

  /** @internal Puts it in the world: when it is new, and when it is brought back. The greater `order` wins ties. */
  enter(id: number, order: number, values: EntityProperties): void {
    const { stage, byId } = this.#owner;
    const instance = new Instance(stage, order, id);
    try {
      this.#checkReferences(values);
      this.#buildSprites(instance, values, firstFrame(values));
    } catch (error) {
      instance.release();
      throw error;
    }
    (this as { values: EntityProperties }).values = values;
    (this as { id: number }).id = id;
    this.instance = instance;
    this.#joins = undefined;
    this.#countUses(values, 1);
    byId.set(id, this);
    this.#write(EVERYTHING | FLAGS, values);
  }

  // A crowd assigns positions on every frame. They need nothing built, so they go straight from the check to `#moved`.

  get x(): number {
    return this.values.x;
  }

  set x(x: number) {
    if (!isWithin(x, MAX_EXTENT)) this.#refuse('x', x);
    if (x === this.values.x) return;
    this.values.x = x;
    this.#moved();
  }

  get y(): number {
    return this.values.y;
  }

  set y(y: number) {
    if (!isWithin(y, MAX_EXTENT)) this.#refuse('y', y);
    if (y === this.values.y) return;
    this.values.y = y;
    this.#moved();
  }

  /** How far it is above the surface that it stands on, in pixels. A flyer's counts from its level. */
  get lift(): number {
    return this.values.lift;
  }

  set lift(lift: number) {
    if (!isWithin(lift, MAX_Z)) this.#refuse('lift', lift);
    if (lift === this.values.lift) return;
    this.values.lift = lift;
    this.#moved();
  }

  override set(properties: Partial<EntityProperties>): this {
    if (typeof properties !== 'object' || !properties) return super.set(properties);
    for (const key in properties) if (key !== 'x' && key !== 'y' && key !== 'lift') return super.set(properties);
    const { values } = this;
    const { x = values.x, y = values.y, lift = values.lift } = properties;
    if (!(isWithin(x, MAX_EXTENT) && isWithin(y, MAX_EXTENT) && isWithin(lift, MAX_Z))) return super.set(properties);
    if (x === values.x && y === values.y && lift === values.lift) return this;
    values.x = x;
    values.y = y;
    values.lift = lift;
    this.#moved();
    return this;
  }

  /** The height of the surface that it stands on, plus `lift`. */
  get z(): number {
    return this.removed ? this.#lastZ : this.instance.z;
  }

  /** The volume of the frame that is showing, after `mirror` and `scale`. */
  get geometry(): Solid {
    return solidOf(this.instance.sprite);
  }

  get removed(): boolean {
    return this.instance.released;
  }

  /** Its rectangle on the canvas. */
  get screenBounds(): Rectangle {
    return this.removed ? { x: 0, y: 0, width: 0, height: 0 } : this.#owner.view.screenBounds(this);
  }

  /** Whether it is in view and out of fog. */
  get shown(): boolean {
    return !this.removed && this.#owner.view.isShown(this);
  }

  /** The state of one of its world's systems. */
  system<State>(system: SystemKey<State>): State {
    return this.#owner.stage.system(system);
  }

  /** Takes it out of the world. Doing so again is harmless. */
  remove(): void {
    if (this.removed) return;
    this.#lastZ = this.z;
    this.instance.release();
    this.#countUses(this.values, -1);
    this.#owner.byId.delete(this.id);
    if (this.origin?.saved) this.#owner.stage.onSavedRemoval?.(this);
    this.#owner.changes.publishRemoval(this);
  }

  /** A summary for logs. `world.save` keeps all its properties. */
  toJSON(): Place & { id: number; name: string } {
    return { id: this.id, name: this.name, x: this.x, y: this.y, level: this.level };
  }

  /** @internal Assigns a position that is known to be valid. */
  moveTo(x: number, y: number): void {
    const { values } = this;
    if (x === values.x && y === values.y) return;
    values.x = x;
    values.y = y;
    this.#moved();
  }

  /** @internal Turns it as it moves. Near the boundary between two of its clip's directions, it keeps the one it has. */
  turnTo(facing: number): void {
    const { values } = this;
    values.facing = values.art instanceof Clip ? values.art.steadyFacing(values.facing, facing) : facing;
  }

  /** @internal Makes it a character, unless the user has said whether it is one. */
  inferCharacter(): void {
    if (this.values.character || this.isCharacterAssigned) return;
    this.character = true;
    this.isCharacterAssigned = false;
  }

  /** @internal Shows another frame of its clip. */
  showFrame(frame: Art): void {
    const before = this.instance.sprite;
    showFrame(this.#owner.stage, this.instance, frame, this.values);
    (this as { frame: Art }).frame = frame;
    if (!isSameSolid(before, this.instance.sprite)) this.#write(SHAPE | COLLISION);
  }

  /** @internal Makes its sprites again, after a change to art that it shows. */
  refresh(affects: number): void {
    this.#buildSprites(this.instance, this.values, this.frame);
    this.#write(affects);
  }

  /** @internal */
  join(sides: number | undefined): void {
    if (sides === this.#joins) return;
    this.#joins = sides;
    this.#writeFlags();
  }

  protected override build(changes: Partial<EntityProperties>, affects: number): void {
    this.#checkReferences(changes);
    if (this.removed || !(affects & SPRITES)) return;
    const next = { ...this.values, ...changes };
    this.#buildSprites(this.instance, next, changes.art ? firstFrame(next) : this.frame);
    this.#countUses(next, 1);
    this.#countUses(this.values, -1);
  }

  protected override invalidate(changes: Partial<EntityProperties>, affects: number): void {
    if (this.removed) return;
    const { values } = this;
    if (changes.character !== undefined) this.isCharacterAssigned = true;
    if (changes.art && !values.character && !this.isCharacterAssigned && isCharacterArt(changes.art)) {
      values.character = true;
      affects |= FLAGS;
    }
    if (affects & DRAW_ORDER && values.authoredIn && !changes.authoredIn) {
      values.authoredIn = null;
      affects |= LOOK | FLAGS;
    }
    this.#write(affects, changes);
  }

  /** Refuses art, levels and layers that are not this world's. */
  #checkReferences({ art, level, shadow, authoredIn }: Partial<EntityProperties>): void {
    const { stage, levels } = this.#owner;
    stage.checkAlive();
    if (art) stage.library.checkArt(art);
    if (level !== undefined) levels.get(level);
    if (shadow instanceof Art) stage.library.checkArt(shadow);
    if (authoredIn && !(authoredIn.address && levels.all.includes(authoredIn.level))) {
      refuse(`entity: the tile layer "${authoredIn.name}" has been removed, or belongs to another world.`);
    }
  }

  #buildSprites(instance: Instance, values: EntityProperties, frame: Art): void {
    const { stage } = this.#owner;
    checkScale(stage, values.art, values.shadow, values.scale);
    showFrame(stage, instance, frame, values);
    (this as { frame: Art }).frame = frame;
  }

  #countUses({ art, shadow }: EntityProperties, change: number): void {
    const { library } = this.#owner.stage;
    library.countUse(art, change);
    if (shadow instanceof Art) library.countUse(shadow, change);
  }

  /** Writes to its instance what a change affects, and publishes the change. */
  #write(affects: number, assigned?: Partial<EntityProperties>): void {
    const { instance, values } = this;
    if (affects & POSITION) {
      instance.moveTo(values.x, values.y, values.lift);
      instance.setLevel(this.#owner.levels.get(values.level).index);
    }
    if (affects & LOOK) {
      values.opacity = clamp(values.opacity, 0, 1);
      instance.setTint(fade(parseColor(values.tint), values.opacity));
      instance.setOutlineTint(parseColor(values.outline));
      instance.setLayer(values.authoredIn?.address ?? 0);
    }
    if (affects & FLAGS) this.#flags = this.#owner.table.flagsOf(values);
    if (affects & (LOOK | SHAPE | FLAGS)) this.#writeFlags();
    this.#owner.changes.publish(this, affects & EVERYTHING, assigned);
  }

  #writeFlags(): void {
    const { instance, values } = this;
    const joins = this.#joins ?? joinedSides(instance.sprite, 0);
    instance.setFlags(flagsOfShape(instance.sprite, values.blocksDetail) | this.#flags | joins);
  }

  /** Takes no arguments, as V8 may allocate a heap number for each float that is passed to a function. */
  #moved(): void {
    const { values } = this;
    this.instance.moveTo(values.x, values.y, values.lift);
    if (values.authoredIn) this.authoredIn = null;
    const { moved } = this.#owner;
    if (moved.length < MAX_LISTED_MOVERS && !this.isListedAsMoved) this.isListedAsMoved = moved.push(this) > 0;
    if (this.observers.length) this.#owner.changes.publishMove(this);
  }

  #refuse(key: 'x' | 'y' | 'lift', value: unknown): void {
    check(`entity: ${key}`, value, this.table.checks[key]);
  }
}

export const isEntity: Check = (value) => !(value instanceof Entity) && 'an entity';

function isWithin(value: number, limit: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= limit;
}

function firstFrame({ art, facing }: EntityProperties): Art {
  return art instanceof Clip ? art.frameAt(0, facing, false) : art;
}
