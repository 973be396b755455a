import { COLLISION, POSITION } from '../../core/base/changes';
import { MAX_EXTENT } from '../../core/base/limits';
import { clamp } from '../../core/base/math';
import type { Bounds, Place } from '../../core/base/projection';
import type { Engine } from '../../core/engine';
import type { Entity } from '../../core/entities/entity';
import type { EntityObserver } from '../../core/entities/entity-changes';
import { visitAround } from '../../core/entities/nearby';
import type { Walk } from './crowd/walk';

/** A surface up to this many pixels above a platform's top still counts as that platform. */
const TOLERANCE = 0.5;

/** Moves whatever stands on a walkable entity, other than a hill, along with it. */
export class Riders implements EntityObserver {
  readonly affects = POSITION | COLLISION;
  readonly #engine: Engine;
  readonly #walks: Map<Entity, Walk>;
  /** Where each platform was before its latest change. */
  readonly #places = new Map<Entity, Required<Place>>();

  constructor(engine: Engine, walks: Map<Entity, Walk>) {
    this.#engine = engine;
    this.#walks = walks;
  }

  selects({ instance }: Entity): boolean {
    const { geometry, isBillboard } = instance.sprite;
    return geometry.walkable && !isBillboard && geometry.shape !== 'hill';
  }

  changed(platform: Entity): void {
    const { x, y, level } = platform;
    const before = this.#places.get(platform);
    this.#places.set(platform, { x, y, level });
    if (!before || (before.x === x && before.y === y && before.level === level)) return;
    const [halfX, halfY] = platform.instance.sprite.geometry.footprint.map((side) => side / 2);
    const deck = { left: before.x - halfX, top: before.y - halfY, right: before.x + halfX, bottom: before.y + halfY };
    const [dx, dy] = [x - before.x, y - before.y];
    for (const rider of this.#findRiders(platform, deck, before.level)) {
      const playback = this.#engine.animator.playing.get(rider);
      // Being carried is not walking, so it neither turns the rider nor plays its clip.
      if (playback) Object.assign(playback, { x: playback.x + dx, y: playback.y + dy });
      rider.moveTo(clamp(rider.x + dx, -MAX_EXTENT, MAX_EXTENT), clamp(rider.y + dy, -MAX_EXTENT, MAX_EXTENT));
      rider.level = level;
      this.#walks.get(rider)?.carry(dx, dy, deck);
    }
  }

  dropped(platform: Entity): void {
    this.#places.delete(platform);
  }

  /** Those within the deck's old bounds that stand on nothing higher, such as a bridge or another platform. */
  #findRiders(platform: Entity, deck: Bounds, levelName: string): Entity[] {
    const { entities, stage, levels } = this.#engine;
    const level = levels.all.find(({ name }) => name === levelName);
    if (!level) return [];
    const within: Entity[] = [];
    visitAround(entities, level, deck, (entity) => {
      const { x, y, flying, authoredIn } = entity.values;
      const isInside = x >= deck.left && x < deck.right && y >= deck.top && y < deck.bottom;
      if (isInside && entity !== platform && !flying && !authoredIn) within.push(entity);
    });
    const top = platform.z + platform.instance.sprite.peak + TOLERANCE + level.z - levels.get(platform.level).z;
    const stacked = within.filter((entity) => this.selects(entity) && entity.id > platform.id);
    return within.filter((entity) => {
      // A platform stands on those that were created before it, and carries its own riders.
      const isCarriedByOther = stacked.some(
        (other) => other !== entity && covers(other, entity) && (!this.selects(entity) || other.id < entity.id),
      );
      if (isCarriedByOther) return false;
      if (entity.instance.sprite.geometry.walkable) return stacked.includes(entity);
      return !(stage.surfaceAt(level.index, entity.x, entity.y) > top);
    });
  }
}

function covers({ x, y, instance }: Entity, point: Place): boolean {
  const [width, depth] = instance.sprite.geometry.footprint;
  return Math.abs(point.x - x) <= width / 2 && Math.abs(point.y - y) <= depth / 2;
}
