// One step for each version of the format. A step must not trust its input: what it passes on is checked afterwards.
import type { Art } from '../../core/art/art';
import { Clip, leadingFrame } from '../../core/art/clip';
import { check, fields, isObject, isString, listOf, listUpTo, oneOf, wholeBetween } from '../../core/base/checks';
import { escapeTags } from './data';
import { type State, VERSION } from './format';

// biome-ignore lint/suspicious/noExplicitAny: an old save has no type, and may be damaged.
type Old = any;
type FindArt = (name: string) => Art | Clip | undefined;

/** The step at index n turns version n + 1 into the next. */
const STEPS: ((save: Old, findArt: FindArt) => Old)[] = [fromVersion1];

export function migrate(save: State, findArt: FindArt): State {
  check('its version', save.version, wholeBetween(1, VERSION));
  return STEPS.slice(save.version - 1).reduce(
    (old, step) => ({ ...step(old, findArt), version: old.version + 1 }),
    save,
  );
}

/** Version 1 had the systems' parts among the core's, and wrote `data` as it was. */
function fromVersion1(save: Old, findArt: FindArt): Old {
  const { wind, weather, fog, leaves, blocked, zones, transitions, clocks, levels, entities, ...rest } = save;
  for (const key of ['wind', 'weather', 'fog']) check(`its ${key}`, save[key], isObject);
  for (const key of ['leaves', 'blocked', 'transitions', 'clocks']) check(`its ${key}`, save[key], listUpTo(Infinity));
  for (const key of ['levels', 'entities', 'zones']) check(`its ${key}`, save[key], listOf(isObject));
  check('its blocked', blocked, listOf(fields({ 0: isString, 1: listUpTo(Infinity), length: oneOf(2) })));
  return {
    ...rest,
    art: {},
    unusedArt: [],
    clocks: clocks.slice(0, 2),
    levels: levels.map(({ seen, ...level }: Old) => level),
    entities: entities.map((entity: Old) => entityFromVersion1(entity, findArt)),
    lastEntityId: lastIdOf(entities),
    systems: {
      movement: {
        blocked: Object.fromEntries(
          blocked.flatMap(([level, cells]: Old) => cells.map((cell: Old) => [`${cell},${level}`, true])),
        ),
        transitions,
        zones: zones.map((zone: Old) => ({ ...zone, data: escapeTags(zone.data) })),
        lastZoneId: lastIdOf(zones),
      },
      fog: { settings: fog, seen: levels.map(({ name, seen }: Old) => [name, seen]) },
      nature: { wind, weather, leaves, clock: clocks[2] ?? null, drift: clocks[3] ?? null },
    },
  };
}

function lastIdOf(things: Old[]): number {
  return things.reduce((last, { id }) => Math.max(last, Number(id) || 0), 0);
}

function entityFromVersion1(entity: Old, findArt: FindArt): Old {
  if (entity.data) entity.data = escapeTags(entity.data);
  if (entity.shadow?.art) entity.shadow = { $: 'art', value: entity.shadow.art };
  if (entity.authoredIn !== undefined) entity.authoredIn = { $: 'layer', value: entity.authoredIn };
  // Any clip made a character, and that default was left out. Solid art, such as a mill, is scenery all the same.
  const art = entity.character === undefined && typeof entity.art === 'string' && findArt(entity.art);
  if (art instanceof Clip && !leadingFrame(art).options.solid && leadingFrame(art).sprite(false).isBillboard) {
    entity.character = true;
  }
  return entity;
}
