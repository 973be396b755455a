// Finds entities by place, through the kernels' spatial index of chunks.

import type { Bounds, Place } from '../base/projection';
import { coverageOf, type Region } from '../base/region';
import type { Level } from '../tiles/level';
import { CHUNK_SHIFT } from '../wasm/constants';
import { forEachIdInChunk } from '../wasm/scene-records';
import type { Entities } from './entities';
import type { Entity } from './entity';

/** Those whose positions are in the region, in order of creation. */
export function within(entities: Entities, region: Region, level?: string): Entity[] {
  const coverage = coverageOf('within', region);
  const found: Entity[] = [];
  visitAround(entities, entities.levels.get(level), coverage, (entity) => {
    if (coverage.has(entity.x, entity.y)) found.push(entity);
  });
  return found.sort((a, b) => a.id - b.id);
}

/** The nearest first. An entity is not near itself. */
export function near(entities: Entities, place: Place, radius: number): Entity[] {
  // Squared, since browsers round `Math.hypot` differently, which would reorder ties.
  const distance = ({ x, y }: Entity): number => (x - place.x) ** 2 + (y - place.y) ** 2;
  return within(entities, { x: place?.x, y: place?.y, radius }, place?.level)
    .filter((entity) => entity !== place)
    .sort((a, b) => distance(a) - distance(b));
}

/** Visits the level's entities within the bounds, and some beyond, in no order. `visit` must move no instance. */
export function visitAround(
  { stage: { heap }, byId }: Entities,
  level: Level,
  { left, top, right, bottom }: Bounds,
  visit: (entity: Entity) => void,
): void {
  // Past this size there are more chunks to look up than entities.
  if (((right - left) >> CHUNK_SHIFT) * ((bottom - top) >> CHUNK_SHIFT) > byId.size) {
    for (const entity of byId.values()) if (entity.level === level.name) visit(entity);
    return;
  }
  heap.kernels.flushDirtyInstances();
  const visitId = (id: number): void => {
    const entity = byId.get(id);
    if (entity) visit(entity);
  };
  for (let y = Math.floor(top) >> CHUNK_SHIFT; y << CHUNK_SHIFT <= bottom; y++) {
    for (let x = Math.floor(left) >> CHUNK_SHIFT; x << CHUNK_SHIFT <= right; x++) {
      forEachIdInChunk(heap, level.index, x, y, visitId);
    }
  }
}
