// Typed access to an emitter and its particles, which only the kernels with effects have.
import {
  EMITTER_BLEND,
  EMITTER_BORN,
  EMITTER_BOUNCE,
  EMITTER_BYTES,
  EMITTER_COLLIDES,
  EMITTER_COUNT,
  EMITTER_DRAG,
  EMITTER_FLUTTER,
  EMITTER_GLOW,
  EMITTER_GRAVITY,
  EMITTER_HEADING,
  EMITTER_LAST_PLACE,
  EMITTER_LEVEL,
  EMITTER_LIFE,
  EMITTER_LOOKS,
  EMITTER_NEXT,
  EMITTER_PARTICLES,
  EMITTER_PLACE,
  EMITTER_RADIUS,
  EMITTER_RISE,
  EMITTER_SEED,
  EMITTER_SPEED,
  EMITTER_SPLASH_LIFE,
  EMITTER_WIND,
  PARTICLE_AGE,
  PARTICLE_BYTES,
  PARTICLE_COLOR,
  PARTICLE_LEVEL,
  PARTICLE_LIFE,
  PARTICLE_PHASE,
  PARTICLE_RISE,
  PARTICLE_SPEED_X,
  PARTICLE_SPEED_Y,
  PARTICLE_STATE,
  PARTICLE_X,
  PARTICLE_Y,
  PARTICLE_Z,
  STAGE_BYTES,
  STAGE_SPRITE,
  STAGE_TINT,
} from '../../../assembly/layout';
import type { Pair } from '../base/projection';
import type { Heap } from './heap';

export { FLYING, LIFE_STAGES, SPLASHING } from '../../../assembly/layout';

/** How an emitter's particles start and move. Each pair is a least and a most. */
export interface Motion {
  life: Pair;
  speed: Pair;
  rise: Pair;
  /** Radians from +x towards +y. */
  heading: Pair;
  radius: number;
  gravity: number;
  bounce: number;
  drag: number;
  wind: number;
  flutter: number;
  /** 0 if they do not splash. */
  splashLife: number;
  collides: boolean;
  seed: number;
}

export type Particle = [
  x: number,
  y: number,
  z: number,
  speedX: number,
  speedY: number,
  rise: number,
  age: number,
  life: number,
  color: number,
  level: number,
  state: number,
  phase: number,
];

export class EmitterRecord {
  readonly address: number;
  readonly #heap: Heap;
  #capacity = 0;

  constructor(heap: Heap) {
    heap.checkRoom(EMITTER_BYTES);
    this.#heap = heap;
    this.address = heap.allocate(EMITTER_BYTES);
  }

  get count(): number {
    return this.#heap.int(this.address + EMITTER_COUNT);
  }

  /** How many it has made. */
  get born(): number {
    return this.#heap.int(this.address + EMITTER_BORN);
  }

  set born(born: number) {
    this.#heap.setInt(this.address + EMITTER_BORN, born);
  }

  /** What is left out is zero. */
  setMotion(motion: Partial<Motion>): void {
    this.#setDoubles(EMITTER_LIFE, motion.life);
    this.#setDoubles(EMITTER_SPEED, motion.speed);
    this.#setDoubles(EMITTER_RISE, motion.rise);
    this.#setDoubles(EMITTER_HEADING, motion.heading);
    this.#setDoubles(EMITTER_RADIUS, [motion.radius]);
    this.#setDoubles(EMITTER_GRAVITY, [motion.gravity]);
    this.#setDoubles(EMITTER_BOUNCE, [motion.bounce]);
    this.#setDoubles(EMITTER_DRAG, [motion.drag]);
    this.#setDoubles(EMITTER_WIND, [motion.wind]);
    this.#setDoubles(EMITTER_FLUTTER, [motion.flutter]);
    this.#setDoubles(EMITTER_SPLASH_LIFE, [motion.splashLife]);
    this.#heap.setInt(this.address + EMITTER_COLLIDES, +!!motion.collides);
    this.#heap.setInt(this.address + EMITTER_SEED, motion.seed ?? 0);
  }

  /** Takes a blend mode's flag, and a glow from 0 to 1. */
  setStyle(blend: number, glow: number): void {
    this.#heap.update(this.address + EMITTER_BLEND, blend);
    this.#heap.update(this.address + EMITTER_GLOW, Math.round(255 * glow));
  }

  /** Takes a sprite's address, or 0, for one stage of a life or, after those, of a splash. */
  setLook(stage: number, sprite: number, tint: number): void {
    this.#heap.update(this.address + EMITTER_LOOKS + stage * STAGE_BYTES + STAGE_SPRITE, sprite);
    this.#heap.update(this.address + EMITTER_LOOKS + stage * STAGE_BYTES + STAGE_TINT, tint);
  }

  /** Where particles are born, and where they were at the start of the step: each as x, y and z. */
  setPlace(level: number, place: readonly number[], lastPlace: readonly number[]): void {
    this.#heap.setInt(this.address + EMITTER_LEVEL, level);
    this.#setDoubles(EMITTER_PLACE, place);
    this.#setDoubles(EMITTER_LAST_PLACE, lastPlace);
  }

  /** Takes the address of the emitter to draw next, or 0. */
  setNext(next: number): void {
    this.#heap.update(this.address + EMITTER_NEXT, next);
  }

  step(seconds: number): void {
    if (!this.count) return;
    this.#heap.kernels.stepParticles(this.address, seconds);
    this.#heap.changed = true;
    if (this.#capacity > 4 * this.count + 256) this.#resize(2 * this.count);
  }

  /** See `emitParticles` in assembly/particles/motion.ts. */
  emit(count: number, youngest = 0, interval = 0, seconds = 0): void {
    if (!count) return;
    this.#makeRoom(count);
    this.#heap.kernels.emitParticles(this.address, count, youngest, interval, seconds);
    this.#heap.changed = true;
  }

  add([x, y, z, speedX, speedY, rise, age, life, color, level, state, phase]: Particle): void {
    this.#makeRoom(1);
    const { view } = this.#heap;
    const at = this.#addressOf(this.count);
    view.setFloat64(at + PARTICLE_X, x, true);
    view.setFloat64(at + PARTICLE_Y, y, true);
    view.setFloat32(at + PARTICLE_Z, z, true);
    view.setFloat32(at + PARTICLE_SPEED_X, speedX, true);
    view.setFloat32(at + PARTICLE_SPEED_Y, speedY, true);
    view.setFloat32(at + PARTICLE_RISE, rise, true);
    view.setFloat32(at + PARTICLE_AGE, age, true);
    view.setFloat32(at + PARTICLE_LIFE, life, true);
    view.setInt32(at + PARTICLE_COLOR, color, true);
    view.setUint8(at + PARTICLE_LEVEL, level);
    view.setUint8(at + PARTICLE_STATE, state);
    view.setUint16(at + PARTICLE_PHASE, phase, true);
    this.#heap.update(this.address + EMITTER_COUNT, this.count + 1);
  }

  /** In order of birth. Adding 0 turns -0 into the 0 that JSON would give back. */
  read(): Particle[] {
    const { view } = this.#heap;
    return Array.from({ length: this.count }, (_, index): Particle => {
      const at = this.#addressOf(index);
      return [
        view.getFloat64(at + PARTICLE_X, true) + 0,
        view.getFloat64(at + PARTICLE_Y, true) + 0,
        view.getFloat32(at + PARTICLE_Z, true) + 0,
        view.getFloat32(at + PARTICLE_SPEED_X, true) + 0,
        view.getFloat32(at + PARTICLE_SPEED_Y, true) + 0,
        view.getFloat32(at + PARTICLE_RISE, true) + 0,
        view.getFloat32(at + PARTICLE_AGE, true),
        view.getFloat32(at + PARTICLE_LIFE, true),
        view.getInt32(at + PARTICLE_COLOR, true),
        view.getUint8(at + PARTICLE_LEVEL),
        view.getUint8(at + PARTICLE_STATE),
        view.getUint16(at + PARTICLE_PHASE, true),
      ];
    });
  }

  clear(): void {
    this.#heap.update(this.address + EMITTER_COUNT, 0);
    this.#resize(0);
  }

  release(): void {
    this.clear();
    this.#heap.kernels.release(this.address);
  }

  #addressOf(index: number): number {
    return this.#heap.int(this.address + EMITTER_PARTICLES) + index * PARTICLE_BYTES;
  }

  #makeRoom(more: number): void {
    if (this.count + more > this.#capacity) this.#resize(Math.ceil(1.5 * (this.count + more)));
  }

  #resize(capacity: number): void {
    this.#heap.resize(this.address + EMITTER_PARTICLES, capacity * PARTICLE_BYTES, this.count * PARTICLE_BYTES);
    this.#capacity = capacity;
  }

  #setDoubles(field: number, values: readonly (number | undefined)[] = []): void {
    for (let index = 0; index < values.length; index++)
      this.#heap.setDouble(this.address + field + 8 * index, values[index] ?? 0);
  }
}
