import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import { choose } from '../../core/art/compose';
import { between, check, checkOptions, choiceOf, isFunction, isSeed, isShare } from '../../core/base/checks';
import { noise } from '../../core/base/math';
import { coverageOf, type Region } from '../../core/base/region';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import { type EntityProperties, isArtOrClip } from '../../core/entities/entity-properties';
import { visitAround } from '../../core/entities/nearby';
import type { Movement } from '../movement/movement';
import { Packing } from './packing';

export interface ScatterOptions extends Partial<Omit<EntityProperties, 'art' | 'x' | 'y'>> {
  seed?: number;
  /** The least distance between two, in tiles (1). */
  spacing?: number;
  /** The share of a full packing that is kept, from 0 to 1 (1). */
  density?: number;
  /** Whether one may stand at a point of open ground. */
  where?: (x: number, y: number) => boolean;
}

const SCATTER_CHECKS = {
  seed: isSeed,
  spacing: between(0.01, 1000),
  density: isShare,
  where: isFunction,
};

export function scatter(
  entities: Entities,
  movement: Movement,
  art: Art | Clip | (Art | Clip)[],
  region: Region,
  options: ScatterOptions = {},
): Entity[] {
  check('scatter: art', art, choiceOf(isArtOrClip));
  const { art: _, x, y, ...propertyChecks } = entities.table.checks;
  const {
    seed = 0,
    spacing = 1,
    density = 1,
    where,
    ...properties
  } = checkOptions('scatter', options, { ...SCATTER_CHECKS, ...propertyChecks });
  const coverage = coverageOf('scatter', region);
  const level = entities.levels.get(properties.level);
  const isOpen = movement.openGroundOn(level.name);
  const packing = new Packing(coverage, spacing);
  visitAround(entities, level, packing, (entity) => entity.solid && packing.take(entity));
  const points = packing.fill(seed, (x, y) => coverage.has(x, y) && isOpen(x, y) && (!where || where(x, y)));

  const added: Entity[] = [];
  try {
    for (const [index, point] of points.entries()) {
      if (noise(seed, 2 * index) >= density) continue;
      added.push(entities.add(choose(art, noise(seed, 2 * index + 1)), { ...properties, ...point }));
    }
  } catch (error) {
    for (const entity of added) entity.remove();
    throw error;
  }
  return added;
}
