// The JavaScript that gives a value, or finds one of a world's objects on another visit.

import type { Art, Entity, Lamp } from 'isorelief';

/** Anything with a property table. */
export interface Subject {
  table: { label: string; keys: string[] };
}

/** The things that a panel adds are called this and a number. */
export const PREFIX = 'panel ';

export const quote = JSON.stringify;

/** For an object of the world, the expression gives undefined on a visit that lacks it. */
export function literal(value: unknown): string {
  const { table, name, id, number, pixels, frames } = Object(value) as Entity & Lamp & Art & { frames?: Art[] };
  if (pixels || frames) return `world.findArt(${quote(name)})`;
  if (!table) return `${quote(value)}`;
  const { label } = table;
  if (label === 'world') return label;
  if (name === undefined) return `world.${label}`;
  if (label === 'tile layer') return `world.tileLayer(${quote(name)})`;
  // What a panel has added gets another id each time that its code runs.
  const byName = label === 'level' || name.startsWith(PREFIX);
  if (id && !byName) return `world.entity(${id})`;
  const [key, wanted] = byName ? ['name', quote(name)] : ['number', number];
  return `world.${id ? 'entitie' : label}s.find(({ ${key} }) => ${key} === ${wanted})`;
}

/** An object literal, from keys and the code of their values. */
export function record(entries: string[][]): string {
  return `{ ${entries.map((entry) => entry.join(': ')).join(', ')} }`;
}
