import { EVERYTHING } from './base/changes';
import {
  anything,
  check,
  checkOptions,
  checkRecord,
  isFunction,
  isObject,
  isString,
  listOf,
  refuse,
} from './base/checks';
import type { Entities } from './entities/entities';
import { Entity } from './entities/entity';
import type { System, SystemState } from './system';
import { Level } from './tiles/level';
import type { World } from './world';

const REQUIRED = { name: isString, create: isFunction };
const SYSTEM_CHECKS = {
  ...REQUIRED,
  needs: listOf(isObject),
  entityProperties: isObject,
  events: listOf(isString),
  adds: isObject,
};
const PROPERTY_CHECKS = {
  check: isFunction,
  initial: anything,
  initialFor: isFunction,
  affects: anything,
  inferred: anything,
  saved: anything,
  flags: isFunction,
  assign: isFunction,
};

/** The system that each added member belongs to. All worlds share the prototypes of entities and levels. */
const owners = new WeakMap<object, Map<string, string>>();

/** The system that made each state. */
const makers = new WeakMap<SystemState, System>();

/** Adds a system to a world, with those that it needs. Adding one again does nothing. */
export function addSystem(world: World, entities: Entities, system: System, needing: System[] = []): void {
  const {
    name,
    needs = [],
    entityProperties = {},
    events = [],
    adds = {},
  } = checkRecord('use', system, REQUIRED, SYSTEM_CHECKS);
  const { engine } = world;
  if (engine.has(system)) {
    if (makers.get(world.system(system)) === system) return;
    refuse(`use: this world already has another system named "${name}". Give it another name.`);
  }
  if (needing.includes(system)) refuse(`use: the system "${name}" needs itself, through "${needing.pop()?.name}".`);
  checkOptions(`${name}: adds`, adds, { world: isObject, entity: isObject, level: isObject });
  for (const [key, property] of Object.entries(entityProperties)) {
    checkRecord(`${name}: ${key}`, property, { check: isFunction }, PROPERTY_CHECKS);
  }
  for (const needed of needs) addSystem(world, entities, needed, [...needing, system]);

  const additions: [target: object, label: string, members: object][] = [
    [world, 'world', adds.world ?? {}],
    [Level.prototype, 'level', adds.level ?? {}],
    [Entity.prototype, 'entity', adds.entity ?? {}],
  ];
  const claims = [...additions, [Entity.prototype, 'entity', entityProperties] as const];
  // Fields such as `id` are on each instance, and not on its prototype.
  const samples: Record<string, object> = { world, level: world.level(), entity: new Entity(entities, {} as never) };
  for (const [target, label, members] of claims) {
    const taken = Object.keys(members).find((key) => key in samples[label] && owners.get(target)?.get(key) !== name);
    if (taken) refuse(`use: the system "${name}" adds ${label}.${taken}, which already exists. Give it another name.`);
  }

  const state: SystemState = system.create(world);
  check(`${name}: what create returns`, state, isObject);
  for (const [target, , members] of claims) {
    const owned = owners.get(target) ?? new Map<string, string>();
    for (const key of Object.keys(members)) owners.set(target, owned.set(key, name));
  }
  for (const [target, , members] of additions) {
    for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
      Object.defineProperty(target, key, { ...descriptor, enumerable: false });
    }
  }
  entities.addProperties(entityProperties);
  makers.set(state, system);
  engine.addState(name, state, events);
  // Observers that `create` added have seen the entities only without these properties.
  if (Object.keys(entityProperties).length) {
    for (const entity of entities.byId.values()) entities.changes.publish(entity, EVERYTHING);
  }
}
