import { leadingFrame } from '../../../core/art/clip';
import { LOOK, POSITION } from '../../../core/base/changes';
import { check, refuse, wholeBetween } from '../../../core/base/checks';
import { clamp, lerp } from '../../../core/base/math';
import type { Origin } from '../../../core/base/origin';
import { type Settable, settable } from '../../../core/base/properties';
import { flagsOfBlend } from '../../../core/scene/blend';
import { EmitterRecord } from '../../../core/wasm/emitter-record';
import { type Look, looksOf, releaseLooks, writeLooks } from './looks';
import type { Particles } from './particles';
import { EMITTER_PROPERTIES, type EmitterSettings, MAX_PARTICLES, pairOfRange } from './settings';

/** A longer step is made in parts, up to so many, so that bounces come out much the same at any frame rate. */
const LONGEST_STEP = 1 / 30;
const MOST_PARTS = 300;
/** A move of more tiles than this in one step is a jump, which leaves no trail. */
const LONGEST_TRAIL = 4;

const Base: new () => Settable<EmitterSettings> & EmitterSettings = /* @__PURE__ */ settable(EMITTER_PROPERTIES);

/** Calls `move(seconds, part, parts)` for each part of a step. */
export function inParts(seconds: number, move: (seconds: number, part: number, parts: number) => void): void {
  const parts = clamp(Math.ceil(seconds / LONGEST_STEP - 1e-6), 1, MOST_PARTS);
  for (let part = 0; part < parts; part++) move(seconds / parts, part, parts);
}

/** A source of particles. Every setting can be assigned. */
export class Emitter extends Base {
  /** What a save knows it by. */
  origin?: Origin;
  /** Counts from 1, in the order that the world's emitters were made. */
  readonly number!: number;
  /** @internal It has none while it is out of the world. */
  record?: EmitterRecord;
  /** @internal The part of a particle that its rate has yet to make. */
  owed = 0;
  /** @internal Its x, y and z at the end of the last step, if it was making particles. */
  lastPlace: number[] | null = null;
  /** @internal Whether it is to be removed when its last particle ends. */
  isFinishing = false;
  #looks: Look[] = [];
  readonly #owner: Particles;

  /** @internal */
  constructor(owner: Particles) {
    super();
    this.#owner = owner;
  }

  /** How many of its particles are alive. */
  get count(): number {
    return this.record?.count ?? 0;
  }

  get removed(): boolean {
    return !this.record;
  }

  /** Makes so many particles at once. */
  burst(count: number): this {
    check('burst: count', count, wholeBetween(0, MAX_PARTICLES));
    const { record } = this;
    if (!record) return refuse('burst: this emitter has been removed. Add another with world.addEmitter.');
    const room = MAX_PARTICLES - this.#owner.count;
    if (count > room) refuse(`burst: a world may have ${MAX_PARTICLES} particles, and has room for ${room} more.`);
    const place = this.#place();
    record.setPlace(this.#levelIndex(), place, place);
    record.emit(count);
    return this;
  }

  /** Stops its `rate`, and removes it once its particles have ended. */
  finish(): void {
    this.isFinishing = true;
    if (!this.count) this.remove();
  }

  /** Takes it and its particles out of the world. Doing so again is harmless. */
  remove(): void {
    const { record } = this;
    if (!record) return;
    this.record = undefined;
    this.#owner.forget(this);
    this.#hold(this.values, -1);
    this.#show([]);
    if (!this.#owner.engine.signal.aborted) record.release();
  }

  /** @internal Puts it in the world: when it is new, and when it is brought back. Its settings have been checked. */
  enter(number: number, settings: Partial<EmitterSettings>): void {
    const { stage } = this.#owner.engine;
    const values = { ...EMITTER_PROPERTIES.initialValues(), ...settings };
    this.#checkFit(values, values);
    stage.heap.checkRoom(0);
    const looks = looksOf(stage, this.#owner.poses, values);
    this.record = new EmitterRecord(stage.heap);
    Object.assign(this.values, values);
    (this as { number: number }).number = number;
    this.owed = 0;
    this.lastPlace = null;
    this.isFinishing = false;
    this.#hold(values, 1);
    this.#show(looks);
    this.invalidate({}, 0);
  }

  /** @internal Makes its looks again, after a change to art that it shows. */
  refresh(): void {
    this.#show(looksOf(this.#owner.engine.stage, this.#owner.poses, this.values));
    this.invalidate({}, 0);
  }

  /** @internal Moves its particles, and makes up to `room` more than it had. Returns how many more it has. */
  step(seconds: number, room: number): number {
    const record = this.record as EmitterRecord;
    const { life, splashLife } = this.values;
    const rate = this.isFinishing ? 0 : this.values.rate;
    const before = record.count;
    const to = rate ? this.#place() : null;
    const last = this.lastPlace;
    const from = to && last && Math.hypot(to[0] - last[0], to[1] - last[1]) <= LONGEST_TRAIL ? last : to;
    this.lastPlace = to;
    if (!before && !rate) return 0;
    // Nothing that happened longer ago than a life still shows.
    inParts(Math.min(seconds, Math.max(...pairOfRange(life)) + splashLife), (each, part, parts) => {
      record.step(each);
      if (!from || !to) return;
      const placeAt = (share: number): number[] => from.map((start, axis) => lerp(start, to[axis], share));
      const due = Math.floor(this.owed + rate * each + 1e-9);
      this.owed = Math.max(0, this.owed + rate * each - due);
      if (!due) return;
      record.setPlace(this.#levelIndex(), placeAt((part + 1) / parts), placeAt(part / parts));
      record.emit(Math.min(due, before + room - record.count), this.owed / rate, 1 / rate, each);
    });
    return record.count - before;
  }

  protected override build(changes: Partial<EmitterSettings>, affects: number): void {
    const next = { ...this.values, ...changes };
    this.#checkFit(changes, next);
    if (!this.record) return;
    if (affects & LOOK) this.#show(looksOf(this.#owner.engine.stage, this.#owner.poses, next));
    if (!(affects & LOOK) && changes.carrier === undefined) return;
    this.#hold(this.values, -1);
    this.#hold(next, 1);
  }

  protected override invalidate(changes: Partial<EmitterSettings>, affects: number): void {
    const { record, values } = this;
    if (!record || (affects === POSITION && Object.keys(changes).length === 1)) return;
    const { isometric } = this.#owner.engine.projection;
    const middle = (values.direction % 360) - (isometric ? 45 : 0);
    const seed = values.seed ?? this.number;
    if (changes.seed !== undefined) record.born = 0;
    record.setMotion({
      ...values,
      life: pairOfRange(values.life),
      speed: pairOfRange(values.speed),
      rise: pairOfRange(values.rise),
      heading: [((middle - values.spread / 2) * Math.PI) / 180, ((middle + values.spread / 2) * Math.PI) / 180],
      splashLife: values.splash ? values.splashLife : 0,
      seed: seed ^ (seed / 2 ** 32),
    });
    record.setStyle(flagsOfBlend(values.blend), values.glow ?? +!!leadingFrame(values.art).options.glow);
  }

  /** Refuses what is not this world's. */
  #checkFit({ art, splash, level, carrier }: Partial<EmitterSettings>, next: EmitterSettings): void {
    const { stage, levels, entities } = this.#owner.engine;
    stage.checkAlive();
    for (const piece of [art, splash]) if (piece) stage.library.checkArt(piece);
    levels.get(level);
    if (carrier && entities.byId.get(carrier.id) !== carrier) refuse('emitter: carrier belongs to another world.');
    checkRate(next);
  }

  /** Starts (1) or ends (-1) its use of art and of a carrier. */
  #hold({ art, splash, carrier }: EmitterSettings, change: number): void {
    const { library } = this.#owner.engine.stage;
    for (const piece of [art, splash]) if (piece) library.countUse(piece, change);
    if (carrier) this.#owner.carry(carrier, this, change > 0);
  }

  #show(looks: Look[]): void {
    if (this.record) writeLooks(this.record, looks);
    releaseLooks(this.#owner.engine.stage, this.#looks);
    this.#looks = looks;
  }

  #place(): number[] {
    const { carrier, x, y, level, lift } = this.values;
    if (carrier) return [carrier.x, carrier.y, carrier.z + lift];
    return [x, y, this.#owner.engine.levels.elevationAt(x, y, level) + lift];
  }

  #levelIndex(): number {
    return this.#owner.engine.levels.get((this.values.carrier ?? this.values).level).index;
  }
}

/** Refuses a rate that would pass the limit by itself. */
export function checkRate({ rate, life }: EmitterSettings): void {
  const [least, most] = pairOfRange(life);
  const alive = Math.round((rate * (least + most)) / 2);
  if (alive > MAX_PARTICLES) {
    refuse(`emitter: a world may have ${MAX_PARTICLES} particles, and this rate and life give ${alive}. Lower either.`);
  }
}
