// Checks a whole save, and finds its art, before anything in the world changes.
import { MAX_LEVELS, MAX_Z } from '../../../assembly/layout';
import { Art, SEASONS } from '../../core/art/art';
import { framesOf } from '../../core/art/clip';
import {
  anything,
  between,
  type Check,
  check,
  checkOptions,
  fields,
  isCell,
  isFiniteNumber,
  isObject,
  isString,
  listOf,
  oneOf,
  orNull,
  pairOf,
  refuse,
  wholeBetween,
} from '../../core/base/checks';
import { MAX_ENTITIES, MAX_EXTENT, MAX_LEAVES, MAX_TILE_KINDS, MAX_TILE_LAYERS } from '../../core/base/limits';
import { spriteFor } from '../../core/entities/appearance';
import { ENTITY_CHECKS, type EntityOptions, POSITION_CHECKS } from '../../core/entities/entity-properties';
import { LAMP_CHECKS } from '../../core/light/lamps';
import { isDayLength, SUN_CHECKS } from '../../core/light/sun';
import type { Stage } from '../../core/scene/stage';
import { VISIBILITY_CHECKS } from '../../core/tiles/level';
import { GROUND } from '../../core/tiles/levels';
import { TILE_LAYER_CHECKS } from '../../core/tiles/tile-layer';
import { CAMERA_CHECKS } from '../../core/view/camera';
import type { World } from '../../core/world';
import { FOG_CHECKS } from '../fog/fog';
import { SEEN } from '../fog/sight';
import { TRANSITION_CHECKS } from '../movement/transition';
import { checkZoneShape, ZONE_CHECKS } from '../movement/zone';
import { WEATHER_CHECKS, WIND_CHECKS } from '../nature/sky';
import { ArtReader } from './art-names';
import { checkRecord, FORMAT, type Save, type SavedEntity, VERSION } from './format';
import { checkStrips } from './strips';

export const SETTINGS = {
  sun: SUN_CHECKS,
  wind: WIND_CHECKS,
  weather: WEATHER_CHECKS,
  fog: FOG_CHECKS,
  camera: CAMERA_CHECKS,
};

/** The most that a chunk of one layer, or an entity, takes of the kernels' memory. */
const [CHUNK_COST, ENTITY_COST] = [1200, 256];
const isId = wholeBetween(1, 2 ** 31 - 2);
const isSeconds = between(0, 1e15);
const isSize = between(0, 1e15);
/** An odd clarity would be in sight. */
const isMemory: Check = (value) => wholeBetween(0, SEEN / 2)((value as number) / 2);
const isNear = between(-2 * MAX_EXTENT, 2 * MAX_EXTENT);
const LEAF_CHECKS = { x: isNear, y: isNear, z: isNear, color: isFiniteNumber, age: isSeconds, rested: isSeconds };
const upTo =
  (most: number): Check =>
  (value) =>
    !(Array.isArray(value) && value.length <= most) && `an array of at most ${most}`;

/** Returns the save, which shares nothing with what was given, and its art. */
export function readSave(world: World, given: unknown): [Save, ArtReader] {
  const save = parse(given);
  const rules: Record<string, Check> = {
    version: oneOf(VERSION),
    projection: (value) => value !== world.projection && `this world's, "${world.projection}"`,
    tile: (value) => `${value}` !== `${world.tile}` && `this world's ${world.tile.join('×')}`,
    time: between(0, 24),
    dayLength: isDayLength,
    season: oneOf(...SEASONS),
    ...Object.fromEntries(Object.keys(SETTINGS).map((key) => [key, isObject])),
    following: orNull(isId),
    clocks: listOf(between(-1e15, 1e15), 4),
    extent: orNull(fields({ x: isFiniteNumber, y: isFiniteNumber, width: isSize, height: isSize })),
    parallaxOrigin: pairOf(isFiniteNumber),
    levels: upTo(MAX_LEVELS),
    tileLayers: upTo(MAX_TILE_LAYERS),
    entities: upTo(MAX_ENTITIES),
    lamps: upTo(MAX_ENTITIES),
    leaves: upTo(MAX_LEAVES),
    blocked: upTo(MAX_LEVELS),
    zones: upTo(MAX_ENTITIES),
    transitions: upTo(MAX_ENTITIES),
    composed: listOf(fields({ name: isString, parts: listOf(isObject), options: isObject })),
  };
  // Other fields are the game's own.
  for (const key in rules) check(`its ${key}`, save[key as keyof Save], rules[key]);
  check('The first clock', save.clocks[0], isSeconds);
  for (const [key, checks] of Object.entries(SETTINGS)) checkOptions(key, save[key as keyof typeof SETTINGS], checks);
  const { stage } = world.engine;
  const art = new ArtReader(stage.library, save.composed);
  const chunks = checkLevels(save) + checkLayers(save, art);
  checkEntities(save, art, stage);
  checkFittings(save);
  stage.heap.checkRoom(chunks * CHUNK_COST + save.entities.length * ENTITY_COST);
  return [save, art];
}

/** What to add a saved entity with. */
export function optionsOf({ id, art, playback, authoredIn, ...own }: SavedEntity, reader: ArtReader): EntityOptions {
  return own.shadow ? { ...own, shadow: reader.shadow(own.shadow) } : (own as EntityOptions);
}

function parse(given: unknown): Save {
  let save: Save;
  try {
    // `trim` takes a byte order mark for a space.
    save = JSON.parse(typeof given === 'string' ? given.trim() : JSON.stringify(given));
  } catch (error) {
    refuse(`it is cut short, or is not JSON (${(error as Error).message}).`);
  }
  if (save?.format !== FORMAT) refuse('it is not a save of isorelief. Give what world.save returned, or its JSON.');
  if (save.version > VERSION) refuse(`it is of version ${save.version}, newer than ${VERSION}. Update isorelief.`);
  return save;
}

function checkLevels({ levels }: Save): number {
  const rules = { name: isString, z: wholeBetween(-MAX_Z, MAX_Z), ...VISIBILITY_CHECKS, seen: anything };
  check('The first level', levels[0], fields({ name: oneOf(GROUND), z: oneOf(0) }));
  let chunks = 0;
  for (const level of levels) {
    const label = `Level "${level?.name}"`;
    checkRecord(label, level, rules);
    chunks += checkStrips(`${label}: seen`, level.seen, isMemory, oneOf(0));
  }
  checkUnique('level', levels, 'name');
  return chunks;
}

function checkLayers({ levels, tileLayers }: Save, art: ArtReader): number {
  const required = { name: isString, level: isNameIn(levels), art: listOf(isString), tiles: anything };
  let chunks = 0;
  for (const layer of tileLayers) {
    const label = `Tile layer "${layer?.name}"`;
    checkRecord(label, layer, required, { ...TILE_LAYER_CHECKS, ...required });
    for (const name of layer.art) art.find(name);
    const z = levels.find(({ name }) => name === layer.level)?.z as number;
    chunks += checkStrips(label, layer.tiles, between(0, layer.art.length - 1), between(-MAX_Z - z, MAX_Z - z));
  }
  checkUnique('tile layer', tileLayers, 'name');
  check('Kinds of tile', [...new Set(tileLayers.flatMap((layer) => layer.art))], upTo(MAX_TILE_KINDS));
  return chunks;
}

function checkEntities({ levels, tileLayers, entities }: Save, reader: ArtReader, stage: Stage): void {
  const required = { id: isId, art: isString, ...POSITION_CHECKS };
  const rules = {
    ...ENTITY_CHECKS,
    ...required,
    level: isNameIn(levels),
    shadow: (value: unknown) => ENTITY_CHECKS.shadow(reader.shadow(value as string)),
    playback: pairOf(isSeconds),
    authoredIn: isNameIn(tileLayers),
  };
  for (const entity of entities) {
    const { mirror = false, scale = 1, shadow } = checkRecord(`Entity ${entity?.id}`, entity, required, rules);
    const art = reader.find(entity.art);
    if (scale <= 1) continue;
    // Enlarged, it may be too large.
    for (const frame of [...framesOf(art), reader.shadow(shadow)]) {
      if (frame instanceof Art) spriteFor(stage, frame, mirror, scale);
    }
  }
  checkUnique('entity', entities, 'id');
}

/** All that refers to levels and entities. */
function checkFittings(save: Save): void {
  const ids = new Set<unknown>(save.entities.map(({ id }) => id));
  const carrier = orNull((id) => !ids.has(id) && 'the id of an entity in the save');
  const level = isNameIn(save.levels);
  check('following', save.following, carrier);
  for (const lamp of save.lamps) checkRecord('A lamp', lamp, { ...LAMP_CHECKS, level, carrier });
  check('blocked', save.blocked, listOf(fields({ 0: level, 1: listOf(pairOf(isCell)), length: oneOf(2) })));
  for (const each of save.transitions)
    checkRecord('A transition', each, { ...TRANSITION_CHECKS, from: level, to: level });
  for (const zone of save.zones)
    checkZoneShape(checkRecord('A zone', zone, { id: isId }, { ...ZONE_CHECKS, id: isId, level, carrier }));
  checkUnique('zone', save.zones, 'id');
  for (const leaf of save.leaves)
    checkRecord('A leaf', leaf, { ...LEAF_CHECKS, level: wholeBetween(0, save.levels.length - 1) });
}

function isNameIn(list: { name: string }[]): Check {
  return oneOf(...list.map(({ name }) => name));
}

function checkUnique<T>(kind: string, list: T[], key: keyof T & string): void {
  if (new Set(list.map((item) => item[key])).size < list.length) refuse(`each ${kind} needs its own ${key}.`);
}
