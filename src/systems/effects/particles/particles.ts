import { EVERYTHING } from '../../../core/base/changes';
import { checkRecord, refuse } from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';
import type { Entity } from '../../../core/entities/entity';
import type { EntityObserver } from '../../../core/entities/entity-changes';
import type { SaveReader, SaveWriter, SystemState } from '../../../core/system';
import { GROUND } from '../../../core/tiles/levels';
import type { EmitterRecord } from '../../../core/wasm/emitter-record';
import type { Poses } from '../sprites/poses';
import { Emitter, inParts } from './emitter';
import { loadEmitters, type SavedParticles, saveEmitters } from './saved-emitters';
import { EMITTER_PROPERTIES, type EmitterSettings, MAX_EMITTERS, MAX_PARTICLES } from './settings';

export type EmitterOptions = Partial<EmitterSettings> & Pick<EmitterSettings, 'art'>;

/** A world's emitters. It observes their carriers, to finish each one's emitters when it goes. */
export class Particles implements SystemState<SavedParticles | undefined>, EntityObserver {
  readonly affects = 0;
  /** @internal In order of creation. */
  readonly all = new Set<Emitter>();
  /** @internal The particles of other systems, which add them and save them. */
  readonly others = new Set<EmitterRecord>();
  /** @internal Gives the wind's speed across and down the ground, in the world's pixels a second. */
  wind?: () => [number, number];
  /** @internal */
  lastNumber = 0;
  readonly #carried = new Map<Entity, Set<Emitter>>();
  #firstShown = 0;

  /** @internal */
  constructor(
    /** @internal */ readonly engine: Engine,
    /** @internal */ readonly poses: Poses,
  ) {
    engine.changes.art.observe({
      affects: EVERYTHING,
      changed: (changed) => {
        for (const emitter of this.all) {
          if (changed.has(emitter.art) || (emitter.splash && changed.has(emitter.splash))) emitter.refresh();
        }
      },
    });
  }

  /** @internal How many particles the emitters have. */
  get count(): number {
    let count = 0;
    for (const emitter of this.all) count += emitter.count;
    return count;
  }

  /** @internal `old` is a removed emitter to bring back, in place of a new one. */
  add(options: EmitterOptions, number = this.lastNumber + 1, old?: Emitter): Emitter {
    const { checks } = EMITTER_PROPERTIES;
    const settings = checkRecord('emitter', options, { art: checks.art }, checks);
    if (this.all.size >= MAX_EMITTERS) refuse(`A world may have ${MAX_EMITTERS} emitters. Remove some first.`);
    const emitter = old ?? new Emitter(this);
    emitter.remove();
    emitter.enter(number, settings);
    emitter.origin ??= this.engine.stage.originOf?.(settings.carrier, settings);
    this.all.add(emitter);
    this.lastNumber = Math.max(this.lastNumber, number);
    return emitter;
  }

  /** @internal */
  forget(emitter: Emitter): void {
    this.all.delete(emitter);
  }

  /** @internal Adds an emitter to a carrier's list, or takes it off. */
  carry(carrier: Entity, emitter: Emitter, isCarried: boolean): void {
    const carried = this.#carried.get(carrier) ?? new Set();
    if (isCarried) {
      this.#carried.set(carrier, carried.add(emitter));
      this.engine.changes.entities.reselect(carrier, this);
    } else if (carried.delete(emitter) && !carried.size) this.#carried.delete(carrier);
  }

  selects(entity: Entity): boolean {
    return this.#carried.has(entity);
  }

  dropped(carrier: Entity): () => void {
    const emitters = [...(this.#carried.get(carrier) ?? [])].map((emitter) => ({ emitter, ...emitter.values }));
    for (const { emitter } of emitters)
      emitter.set({ carrier: null, x: carrier.x, y: carrier.y, level: carrier.level }).finish();
    return () => {
      for (const { emitter, ...settings } of emitters) this.add(settings, emitter.number, emitter);
    };
  }

  step(seconds: number): void {
    if (!seconds) return;
    let isBusy = false;
    for (const record of this.others) isBusy ||= record.count > 0;
    if (!isBusy && !this.all.size) return;
    this.engine.stage.heap.kernels.beginParticleStep(...(this.wind?.() ?? [0, 0]));
    for (const record of this.others) inParts(seconds, (each) => record.step(each));
    let room = MAX_PARTICLES - this.count;
    for (const emitter of this.all) {
      room -= emitter.step(seconds, room);
      if (emitter.isFinishing) emitter.finish();
    }
  }

  /** Links the emitters to draw. Those of a hidden carrier would give him away. */
  prepare(): void {
    if (!this.all.size && !this.others.size && !this.#firstShown) return;
    const { engine } = this;
    let first = 0;
    let last: EmitterRecord | undefined;
    const link = (record: EmitterRecord): void => {
      if (!record.count) return;
      last?.setNext(record.address);
      first ||= record.address;
      last = record;
    };
    this.others.forEach(link);
    for (const { record, values } of this.all) {
      if (values.visible && !(values.carrier && engine.hides(values.carrier))) link(record as EmitterRecord);
    }
    last?.setNext(0);
    if (first !== this.#firstShown) engine.stage.heap.changed = true;
    engine.stage.heap.kernels.showEmitters(first);
    this.#firstShown = first;
  }

  /** Those that are carried go with their carriers, or stay with those that are kept. */
  clear(): void {
    for (const emitter of this.all) {
      emitter.record?.clear();
      emitter.lastPlace = null;
      if (emitter.carrier) emitter.level = GROUND;
      else emitter.remove();
    }
  }

  save(writer: SaveWriter): SavedParticles | undefined {
    return saveEmitters(this, writer);
  }

  load(saved: SavedParticles | undefined, reader: SaveReader): () => void {
    return loadEmitters(this, saved, reader);
  }

  destroy(): void {
    for (const emitter of this.all) emitter.remove();
  }
}
