// A viewer's field of view. Obstacles are rectangles on the ground, and a fan of rays is a 1D depth buffer round the
// eye.
import type { Art } from '../../core/art/art';
import type { Sprite } from '../../core/art/sprite';
import { clamp, wrap } from '../../core/base/math';
import type { Point } from '../../core/base/projection';
import { around } from '../../core/base/region';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import { visitAround } from '../../core/entities/nearby';
import type { Level } from '../../core/tiles/level';

import { Footprints } from './footprints';

/** A cell's clarity, from 0 to 255, once it has been seen and left. Odd values are in sight. */
export const SEEN = 112;
const CLEAR = 255;
/** Clarity falls by this much a tile at the rim, so that the edge moves smoothly with its viewer. */
const RIM_SLOPE = 128;
/** Rays for each tile of radius: four to a cell at the rim. */
const RAY_DENSITY = 24;
/** A wall this far behind a ray's hit is still seen, in tiles, so that the corners of a room show. */
const WALL_SLACK = 0.75;

export interface Eye extends Point {
  level: Level;
  /** Whatever rises past this height blocks the view. */
  z: number;
  radius: number;
}

interface Obstacle extends Point {
  halfX: number;
  halfY: number;
  blocks: boolean;
}

/** Whether an entity can block the view, or has a footprint that should show whole. */
export function isObstacle({ instance, frame }: Entity): boolean {
  const { isBillboard, geometry } = instance.sprite;
  return !(isBillboard || geometry.walkable) || !!frame.options.properties?.opaque;
}

export class Sight {
  /** The footprints of the entities that are obstacles. */
  readonly footprints = new Footprints();
  readonly #entities: Entities;
  /** A pool, of which the first `#count` are in use. */
  readonly #obstacles: Obstacle[] = [];
  #count = 0;
  readonly #depths: number[] = [];
  #rays = 0;
  #eye!: Eye;

  constructor(entities: Entities) {
    this.#entities = entities;
  }

  /** Calls `light` for each cell that is cleared at all, for some more than once. */
  look(eye: Eye, light: (x: number, y: number, clarity: number) => void): void {
    this.#eye = eye;
    this.#rays = RAY_DENSITY * Math.ceil(eye.radius + 4);
    for (let ray = 0; ray < this.#rays; ray++) this.#depths[ray] = Infinity;
    this.#findObstacles();
    for (let index = 0; index < this.#count; index++) {
      if (this.#obstacles[index].blocks) this.#trace(this.#obstacles[index], true);
    }
    eachCell(eye, eye.radius + 1, eye.radius + 1, (x, y) => {
      const distance = Math.sqrt((x + 0.5 - eye.x) ** 2 + (y + 0.5 - eye.y) ** 2);
      const depth = this.#depths[wrap(Math.round(this.#rayTo(x + 0.5, y + 0.5)), this.#rays)];
      if (x === Math.floor(eye.x) && y === Math.floor(eye.y)) light(x, y, CLEAR);
      else if (distance <= depth) light(x, y, this.#clarityAt(distance));
    });
    for (let index = 0; index < this.#count; index++) {
      const obstacle = this.#obstacles[index];
      const clarity = this.#clarityAt(this.#trace(obstacle, false));
      if (!clarity) continue;
      // A cell that it only partly covers is lit but not marked as in sight, so that a character behind it stays hidden.
      eachCell(obstacle, obstacle.halfX, obstacle.halfY, (x, y) => {
        const margin = Math.min(
          obstacle.halfX - Math.abs(x + 0.5 - obstacle.x),
          obstacle.halfY - Math.abs(y + 0.5 - obstacle.y),
        );
        light(x, y, margin < 0.25 ? clarity & ~1 : clarity);
      });
    }
  }

  #clarityAt(distance: number): number {
    const inside = this.#eye.radius - distance;
    return (clamp(SEEN + inside * RIM_SLOPE, 0, CLEAR) & ~1) | +(inside >= 0);
  }

  #findObstacles(): void {
    const eye = this.#eye;
    const { level } = eye;
    this.#count = 0;
    eachCell(eye, eye.radius + 1, eye.radius + 1, (x, y) => {
      if (this.#entities.stage.surfaceAt(level.index, x + 0.5, y + 0.5) > eye.z)
        this.#add(x + 0.5, y + 0.5, 1, 1, true);
      for (const { grid } of level.tileLayers) {
        const plane = grid.planeAt(x, y);
        const kind = grid.kindIn(plane, x, y);
        if (!kind || !this.#blocks(kind.frame, kind.sprite, level.z + grid.zIn(plane, x, y))) continue;
        this.#add(x + 0.5, y + 0.5, ...kind.sprite.geometry.footprint, true);
      }
    });
    visitAround(this.#entities, level, around(eye, eye.radius + 1 + this.footprints.reach), (entity) => {
      if (!isObstacle(entity) || !entity.visible || entity.character) return;
      const sprite = entity.instance.sprite;
      this.#add(entity.x, entity.y, ...sprite.geometry.footprint, this.#blocks(entity.frame, sprite, entity.z));
    });
  }

  #blocks({ options }: Art, { geometry, top }: Sprite, base: number): boolean {
    const { z } = this.#eye;
    const isWall = geometry.shape === 'box' && !geometry.walkable && base <= z && base + top > z;
    return z < Infinity && !!(options.properties?.opaque ?? isWall);
  }

  #add(x: number, y: number, width: number, depth: number, blocks: boolean): void {
    this.#obstacles[this.#count] ??= {} as Obstacle;
    const obstacle = this.#obstacles[this.#count++];
    obstacle.x = x;
    obstacle.y = y;
    obstacle.halfX = width / 2;
    obstacle.halfY = depth / 2;
    obstacle.blocks = blocks;
  }

  /** The least distance at which a ray reaches the obstacle. One that contains the eye blocks nothing. */
  #trace({ x, y, halfX, halfY }: Obstacle, stopsRays: boolean): number {
    const rays = this.#rays;
    const offsetX = x - this.#eye.x;
    const offsetY = y - this.#eye.y;
    if (Math.abs(offsetX) <= halfX && Math.abs(offsetY) <= halfY) return 0;
    const share = Math.sqrt((halfX ** 2 + halfY ** 2) / (offsetX ** 2 + offsetY ** 2));
    const spread = rays * (share < 1 ? Math.asin(share) / (2 * Math.PI) : 0.5);
    const centre = this.#rayTo(x, y);
    let nearest = Infinity;
    for (let turn = Math.floor(centre - spread); turn <= centre + spread; turn++) {
      const ray = wrap(turn, rays);
      // Never exactly along an axis, where the divisions below would fail.
      const angle = (2 * Math.PI * ray) / rays + 1e-9;
      const perX = 1 / Math.cos(angle);
      const perY = 1 / Math.sin(angle);
      const enters = Math.max(offsetX * perX - halfX * Math.abs(perX), offsetY * perY - halfY * Math.abs(perY));
      const leaves = Math.min(offsetX * perX + halfX * Math.abs(perX), offsetY * perY + halfY * Math.abs(perY));
      if (enters < 0 || enters > leaves || enters > this.#depths[ray] + WALL_SLACK) continue;
      if (stopsRays) this.#depths[ray] = Math.min(this.#depths[ray], enters);
      nearest = Math.min(nearest, enters);
    }
    return nearest;
  }

  #rayTo(x: number, y: number): number {
    return (Math.atan2(y - this.#eye.y, x - this.#eye.x) * this.#rays) / (2 * Math.PI);
  }
}

/** The cells that a rectangle overlaps. */
function eachCell({ x, y }: Point, halfX: number, halfY: number, visit: (x: number, y: number) => void): void {
  for (let row = Math.floor(y - halfY); row < y + halfY; row++) {
    for (let column = Math.floor(x - halfX); column < x + halfX; column++) visit(column, row);
  }
}
