import type { Hit, Point } from '../../../core';
import type { Engine } from '../../../core/engine';
import type { Space } from '../../movement/space';
import { COLUMN, RELIEF, SCENERY, Volume } from './volume';
import { indexOf, type VolumeChunk, VolumeGrid } from './volume-grid';

/** `x` and `y` are in tiles, and `z` in pixels. */
export interface Point3 extends Point {
  z: number;
}

/** Whether a ray is stopped by a volume. `startsInside` tells whether it begins within it. */
export type Filter = (volume: Volume, startsInside: boolean) => boolean;

/** Every top is this many pixels lower for a ray, so that one along the ground, or up from it, is clear. */
const SKIN = 1e-6;
/** Flat art is this many pixels thick. */
const SHEET = 1e-3;
/** The distance between samples of a hill, in tiles. */
const RELIEF_STEP = 1 / 64;
/** A ray this near a zone's outline has met it, in tiles. */
const ZONE_TOLERANCE = 1e-3;

/**
 * Finds the first volume on a line. It visits each cell that the line crosses, and clips the line to each volume there, so
 * nothing is too thin to be met. Places on the line are shares of it, from 0 to 1.
 */
export class Ray {
  readonly grid: VolumeGrid;
  /** What the last cast met, where, and the outward normal there: a gradient in tiles and pixels, of any length. */
  volume: Volume | undefined;
  share = 0.5;
  readonly normal = { x: 0.5, y: 0.5, z: 0.5 };
  readonly #engine: Engine;
  readonly #space: Space;
  /** Stands in for ground that has no tiles. */
  readonly #plane = new Volume();
  readonly #from = { x: 0.5, y: 0.5, z: 0.5 };
  readonly #along = { x: 0.5, y: 0.5, z: 0.5 };
  #filter!: Filter;
  // The part of the line that is left by the clipping so far, and the normal where that starts.
  #enter = 0.5;
  #exit = 0.5;
  readonly #face = { x: 0.5, y: 0.5, z: 0.5 };

  constructor(engine: Engine, space: Space) {
    this.#engine = engine;
    this.#space = space;
    this.grid = new VolumeGrid(engine);
    const level = engine.levels.get();
    Object.assign(this.#plane, { level, walkable: true, base: 0, bottom: 0, top: 0, peak: 0, slopeX: 0, slopeY: 0 });
  }

  /** Returns whether it met anything. With `hasFloor`, the ground goes on at height 0 where it has no surface. */
  cast(from: Point3, to: Point3, filter: Filter, hasFloor = false): boolean {
    const start = this.#from;
    const along = this.#along;
    start.x = from.x;
    start.y = from.y;
    start.z = from.z;
    along.x = to.x - start.x;
    along.y = to.y - start.y;
    along.z = to.z - start.z;
    this.#filter = filter;
    this.volume = undefined;
    this.share = 1;
    this.grid.sync();
    if (start.z >= -SHEET && start.z + along.z < -SKIN) this.#meetPlane(hasFloor);
    this.#walkCells();
    return !!this.volume;
  }

  /** What the last cast met. */
  get hit(): Hit {
    const { level, entity, x: tileX, y: tileY } = this.volume as Volume;
    const { x, y, z } = this.#pointAt(this.share);
    const cell = entity ? { x: Math.floor(x), y: Math.floor(y) } : { x: Math.floor(tileX), y: Math.floor(tileY) };
    // Rounding takes the skin off again.
    return { x, y, z: Math.round(z * 1e4) / 1e4 + 0, level: level.name, cell, entity };
  }

  #pointAt(share: number): Point3 {
    const [from, along] = [this.#from, this.#along];
    return { x: from.x + along.x * share, y: from.y + along.y * share, z: from.z + along.z * share };
  }

  #meetPlane(hasFloor: boolean): void {
    const share = Math.max(0, this.#from.z / -this.#along.z);
    const { x, y } = this.#pointAt(share);
    const isOpen = hasFloor || this.#space.floor().isBare;
    if (!isOpen || this.#engine.stage.surfaceAt(0, x, y) < 0) return;
    this.#plane.x = x;
    this.#plane.y = y;
    this.#setFace(0, 0, 1);
    this.#meet(this.#plane, share);
  }

  #walkCells(): void {
    const { x: fromX, y: fromY, z: fromZ } = this.#from;
    const { x: dx, y: dy, z: dz } = this.#along;
    // The share of the line that crosses one cell along each axis, and the share at which it next leaves a cell.
    const strideX = Math.abs(1 / dx);
    const strideY = Math.abs(1 / dy);
    let x = Math.floor(fromX);
    let y = Math.floor(fromY);
    let nextX = dx ? (dx > 0 ? x + 1 - fromX : fromX - x) * strideX : Infinity;
    let nextY = dy ? (dy > 0 ? y + 1 - fromY : fromY - y) * strideY : Infinity;
    let chunk: VolumeChunk | undefined = this.grid.chunkAt(x, y);
    for (let enter = 0; enter <= this.share; ) {
      const exit = Math.min(nextX, nextY, 1);
      if (chunk) {
        const index = indexOf(x, y);
        if (fromZ + dz * (dz < 0 ? exit : enter) < chunk.peaks[index]) this.#test(chunk.tiles?.[index], enter, exit);
        if (chunk.entities[index]) this.#test(chunk.entities[index], enter, exit);
      }
      const before = x ^ y;
      if (nextX < nextY) {
        enter = nextX;
        nextX += strideX;
        x += dx > 0 ? 1 : -1;
      } else {
        enter = nextY;
        nextY += strideY;
        y += dy > 0 ? 1 : -1;
      }
      if ((before ^ x ^ y) >> 4 && enter <= this.share) chunk = this.grid.chunkAt(x, y);
    }
  }

  /** The line is in the volumes' cell from `enter` to `exit`. */
  #test(volumes: Volume[] | undefined, enter: number, exit: number): void {
    for (let i = 0; volumes && i < volumes.length; i++) {
      const volume = volumes[i];
      const { kind, x, y, halfX, halfY, slopeX, slopeY } = volume;
      this.#enter = -Infinity;
      this.#exit = Infinity;
      if (kind === COLUMN) this.#clipToCircle(volume);
      else this.#clipToBox(x, y, halfX, halfY);
      if (!this.#isLeft()) continue;
      const base = volume.entity ? volume.entity.z : volume.base;
      this.#clip(-slopeX, -slopeY, 1, base + volume.top - SKIN - slopeX * x - slopeY * y);
      this.#clip(0, 0, -1, SHEET - base - volume.bottom);
      if (!this.#isLeft()) continue;
      if (kind === RELIEF) this.#meetRelief(volume, Math.max(this.#enter, enter), Math.min(this.#exit, exit));
      else if (kind === SCENERY) this.#meetScenery(volume, enter, exit);
      else this.#meet(volume, this.#enter);
    }
  }

  /** Whether the clipping has left a part that is ahead, and no farther than what has been met. */
  #isLeft(): boolean {
    return this.#enter <= this.#exit && this.#exit > 0 && this.#enter < this.share;
  }

  /** Keeps the part of the line where the dot product with (x, y, z) is at most `limit`. */
  #clip(x: number, y: number, z: number, limit: number): void {
    const [from, along] = [this.#from, this.#along];
    const room = limit - x * from.x - y * from.y - z * from.z;
    const rate = x * along.x + y * along.y + z * along.z;
    if (rate > 0) this.#exit = Math.min(this.#exit, room / rate);
    else if (!rate) this.#exit = room < 0 ? -Infinity : this.#exit;
    else if (room / rate > this.#enter) {
      this.#enter = room / rate;
      this.#setFace(x, y, z);
    }
  }

  #clipToBox(x: number, y: number, halfX: number, halfY: number): void {
    this.#clip(1, 0, 0, x + halfX);
    this.#clip(-1, 0, 0, halfX - x);
    this.#clip(0, 1, 0, y + halfY);
    this.#clip(0, -1, 0, halfY - y);
  }

  #clipToCircle(volume: Volume): void {
    const { x: dx, y: dy } = this.#along;
    const x = this.#from.x - volume.x;
    const y = this.#from.y - volume.y;
    const squared = dx * dx + dy * dy;
    const nearest = squared ? -(x * dx + y * dy) / squared : 0;
    const room = volume.halfX ** 2 - (x + dx * nearest) ** 2 - (y + dy * nearest) ** 2;
    if (!(room > 0)) this.#exit = -Infinity;
    else if (squared) {
      const half = Math.sqrt(room / squared);
      this.#enter = nearest - half;
      this.#exit = nearest + half;
      this.#setFace(x + dx * this.#enter, y + dy * this.#enter, 0);
    }
  }

  /** Samples the surface, and then halves the first step that goes under it. */
  #meetRelief(volume: Volume, enter: number, exit: number): void {
    const heightAt = (x: number, y: number): number => this.#engine.stage.surfaceAt(volume.level.index, x, y);
    const isUnder = (share: number): boolean => {
      const { x, y, z } = this.#pointAt(share);
      return z < heightAt(x, y) - SKIN;
    };
    const steps = Math.ceil(((exit - enter) * Math.hypot(this.#along.x, this.#along.y)) / RELIEF_STEP) || 1;
    for (let step = 0, above = enter; step <= steps && enter <= exit; step++) {
      let under = enter + ((exit - enter) * step) / steps;
      if (!isUnder(under)) {
        above = under;
        continue;
      }
      for (let halvings = 0; halvings < 30; halvings++) {
        const middle = (above + under) / 2;
        if (isUnder(middle)) under = middle;
        else above = middle;
      }
      const { x, y } = this.#pointAt(under);
      const fall = (dx: number, dy: number): number =>
        (heightAt(x - dx, y - dy) - heightAt(x + dx, y + dy)) / (4 * RELIEF_STEP) || 0;
      this.#setFace(fall(2 * RELIEF_STEP, 0), fall(0, 2 * RELIEF_STEP), 1);
      this.#meet(volume, under);
      return;
    }
  }

  /** A blocked cell or a solid zone has no height of its own, so it takes that of what stands there. */
  #meetScenery(volume: Volume, enter: number, exit: number): void {
    const middle = this.#pointAt((enter + exit) / 2);
    this.#space.sync();
    const { isOpen, solids, x: left, y: top } = this.#space.floor(volume.level.name).at(middle.x, middle.y);
    this.#clipToBox(left + 0.5, top + 0.5, 0.5, 0.5);
    if (!this.#isLeft()) return;
    if (!isOpen) {
      this.#meet(volume, this.#enter);
      return;
    }
    const length = Math.hypot(this.#along.x, this.#along.y);
    for (const body of solids) {
      if (!body.zone || (body.entity && body.entity !== volume.entity)) continue;
      // Each step is as long as the distance to the outline, so none can cross it.
      for (let share = Math.max(this.#enter, 0); share <= Math.min(this.#exit, this.share); ) {
        const { x, y } = this.#pointAt(share);
        const distance = body.distanceTo(x, y);
        if (distance < ZONE_TOLERANCE) {
          const [awayX, awayY] = [body.distanceTo(x + 1e-6, y) - distance, body.distanceTo(x, y + 1e-6) - distance];
          if (share > this.#enter) this.#setFace(awayX, awayY, 0);
          this.#meet(volume, share);
          break;
        }
        share += distance / length;
      }
    }
  }

  #setFace(x: number, y: number, z: number): void {
    this.#face.x = x;
    this.#face.y = y;
    this.#face.z = z;
  }

  /** A share below 0 means that the line starts inside the volume. */
  #meet(volume: Volume, share: number): void {
    if (share >= this.share || !this.#filter(volume, share < 0)) return;
    if (share < 0 && volume.walkable) this.#setFace(-volume.slopeX, -volume.slopeY, 1);
    this.volume = volume;
    this.share = Math.max(share, 0);
    this.normal.x = this.#face.x;
    this.normal.y = this.#face.y;
    this.normal.z = this.#face.z;
  }
}
