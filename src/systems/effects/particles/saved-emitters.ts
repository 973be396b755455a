// The emitters' part of a save: their settings, and every particle, so that a restored world goes on exactly as it would have.
import {
  anything,
  between,
  type Check,
  check,
  checkRecord,
  isBoolean,
  isId,
  isShare,
  isString,
  listOf,
  listUpTo,
  orNull,
  refuse,
  wholeBetween,
} from '../../../core/base/checks';
import { MAX_Z } from '../../../core/base/limits';
import { checkScale } from '../../../core/scene/sprites';
import type { SaveReader, SaveWriter, ThingKind } from '../../../core/system';
import { type EmitterRecord, type Particle, SPLASHING } from '../../../core/wasm/emitter-record';
import { checkRate, type Emitter } from './emitter';
import type { Particles } from './particles';
import { EMITTER_PROPERTIES, type EmitterSettings, MAX_EMITTERS, MAX_PARTICLES } from './settings';

interface SavedEmitter extends Partial<Omit<EmitterSettings, 'art' | 'splash' | 'carrier'>> {
  art: string;
  splash: string | null;
  carrier: number | null;
  number: number;
  born: number;
  owed: number;
  lastPlace: number[] | null;
  finishing: boolean;
  particles: Particle[];
}

export interface SavedParticles {
  emitters: SavedEmitter[];
}

const EMITTERS: ThingKind<Emitter> = { identify: (emitter) => emitter };

/** A world with no emitters saves nothing. */
export function saveEmitters({ all }: Particles, writer: SaveWriter): SavedParticles | undefined {
  const write = (emitter: Emitter): SavedEmitter => {
    const { art, splash, carrier, ...plain } = emitter.values;
    const record = emitter.record as EmitterRecord;
    return {
      ...(writer.data('An emitter', plain) as object),
      level: (carrier ?? plain).level,
      art: writer.art(art),
      splash: splash && writer.art(splash),
      carrier: carrier?.id ?? null,
      number: emitter.number,
      born: record.born,
      owed: emitter.owed,
      lastPlace: emitter.lastPlace,
      finishing: emitter.isFinishing,
      particles: record.read(),
    };
  };
  const emitters = writer.things(EMITTERS, all, write);
  return emitters.length ? { emitters } : undefined;
}

export function loadEmitters(particles: Particles, saved: SavedParticles | undefined, reader: SaveReader): () => void {
  const { emitters } = checkRecord('particles', saved ?? { emitters: [] }, { emitters: listUpTo(MAX_EMITTERS) });
  const { entities, stage } = particles.engine;
  const isWord = wholeBetween(-(2 ** 31), 2 ** 31 - 1);
  const isPlace = listOf(between(-1e9, 1e9), 3);
  const required = {
    art: isString,
    splash: orNull(isString),
    carrier: orNull(reader.isEntity),
    number: isId,
    born: isWord,
    owed: isShare,
    lastPlace: orNull((value) => isPlace(value) || listUpTo(3)(value)),
    finishing: isBoolean,
    particles: listUpTo(MAX_PARTICLES),
  };
  const rules = { ...EMITTER_PROPERTIES.checks, ...required, level: reader.isLevel, origin: anything };
  const fieldChecks = checksOfParticle(reader.levels.length, isWord);
  let count = 0;
  const settings = emitters.map((each) => {
    const { art, splash, carrier, number, born, owed, lastPlace, finishing, particles, origin, ...plain } = checkRecord(
      'An emitter',
      each as SavedEmitter & { origin?: unknown },
      required,
      rules,
    );
    const values = { ...EMITTER_PROPERTIES.initialValues(), ...plain, art: reader.art(art) };
    checkRate(values);
    checkScale(stage, values.art, 'none', values.scale);
    count += particles.length;
    if (count > MAX_PARTICLES) refuse(`a world may have ${MAX_PARTICLES} particles.`);
    for (const particle of particles) {
      const index = fieldChecks.findIndex((rule, field) => rule(particle?.[field]));
      if (index >= 0) check(`A particle: number ${index + 1}`, particle?.[index], fieldChecks[index]);
    }
    return { ...values, splash: splash === null ? null : reader.art(splash) };
  });
  const putEmitters = reader.things(EMITTERS, particles.all, emitters);
  return () => {
    particles.lastNumber = Math.max(0, ...[...particles.all].map(({ number }) => number));
    putEmitters((each, old, index) => {
      const carrier = entities.byId.get(each.carrier as number) ?? null;
      const emitter = particles.add({ ...settings[index], carrier }, each.number, old);
      const record = emitter.record as EmitterRecord;
      record.born = each.born;
      for (const particle of each.particles) record.add(particle);
      emitter.owed = each.owed;
      emitter.lastPlace = each.lastPlace;
      emitter.isFinishing = each.finishing;
      return emitter;
    });
  };
}

/** In the order of `Particle`. */
function checksOfParticle(levels: number, isWord: Check): Check[] {
  const isFar = between(-1e9, 1e9);
  const isLife = between(1e-4, 1e9);
  const place = [isFar, isFar, between(-4 * MAX_Z, 4 * MAX_Z)];
  const flags = [wholeBetween(0, levels - 1), wholeBetween(0, SPLASHING), wholeBetween(0, 65_535)];
  return [...place, isFar, isFar, isFar, between(0, 1e9), isLife, isWord, ...flags];
}
