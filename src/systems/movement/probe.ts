import type { Entity } from '../../core/entities/entity';
import { Body, lengthOf, normal } from './body';
import { type Cell, sideOf } from './floor';

/** Lengths under this, in tiles, are rounding errors. */
export const EPSILON = 1e-7;
/** The longest stride, in tiles. */
export const STRIDE = 0.2;
/** A smaller mover would need too many strides. */
const MIN_RADIUS = 0.02;
/** A rise within this length, in tiles, is a step; over a longer one it is a slope. */
const STEP_LENGTH = 1 / 1024;
/** Stands in for any cell that cannot be entered. */
const square = new Body(0.5, 0.5, 0.5, 0.5);

/**
 * A circle that slides over the floors. It moves real entities and tries out the edges of a search,
 * so a path is one that can be walked. A stride is shorter than the radius, so nothing is jumped.
 */
export class Probe {
  x = 0.5;
  y = 0.5;
  cell!: Cell;
  radius = 0.25;
  maxStep = 0;
  flying = false;
  /** Its own bodies are not in its way. */
  self: Entity | undefined;
  /** Nor are those of these entities. */
  ignored: { has(entity: Entity | undefined): boolean } | undefined;
  /** What last turned the latest stride aside, if anything did. */
  hit: Body | undefined;
  #dx = 0.5;
  #dy = 0.5;
  #uneven = false;
  #strict = false;
  // The nearest obstacle that the stride runs into, and the push that would clear it.
  #nearest = 0.5;
  #pushX = 0.5;
  #pushY = 0.5;

  size(radius: number, maxStep: number, flying: boolean, self?: Entity): this {
    this.radius = Math.max(radius, MIN_RADIUS);
    // Heights taken from pixels come in steps of up to one.
    this.maxStep = Math.max(maxStep, 1) + EPSILON;
    this.flying = flying;
    this.self = self;
    return this;
  }

  put(cell: Cell, x = cell.x + 0.5, y = cell.y + 0.5): this {
    this.cell = cell;
    this.x = x;
    this.y = y;
    return this;
  }

  get stride(): number {
    return Math.min(0.8 * this.radius, STRIDE);
  }

  heeds({ entity }: Body): boolean {
    return !this.flying && !(entity && (entity === this.self || this.ignored?.has(entity)));
  }

  /** The cell that a step along one axis leads to, unless a wall, an edge or a cliff between level cells is there. */
  next(cell: Cell, dx: number, dy: number): Cell | undefined {
    const link = !this.flying && cell.links?.[sideOf(dx, dy)];
    const next = (link || cell).floor.at(cell.x + dx, cell.y + dy);
    if (this.flying) return next;
    const barred = !next.isOpen || (!link && Math.abs(next.z - cell.z) > this.maxStep);
    return barred ? undefined : next;
  }

  /** The cell at an offset, going along x and then along y. */
  across(from: Cell | undefined, dx: number, dy: number): Cell | undefined {
    let cell = from;
    for (let left = Math.abs(dx); cell && left--; ) cell = this.next(cell, dx < 0 ? -1 : 1, 0);
    for (let left = Math.abs(dy); cell && left--; ) cell = this.next(cell, 0, dy < 0 ? -1 : 1);
    return cell;
  }

  /** Takes one stride, or what is left of it after sliding. */
  advance(dx: number, dy: number): void {
    this.#dx = dx;
    this.#dy = dy;
    this.hit = undefined;
    if (!this.flying) this.#slide();
    const x = this.x + this.#dx;
    const y = this.y + this.#dy;
    const cell = this.across(this.cell, Math.floor(x) - this.cell.x, Math.floor(y) - this.cell.y);
    if (cell) this.put(cell, x, y);
    else this.hit = square;
  }

  /**
   * Goes straight to a point, and returns what that cost. Without `costOf` it slides along what it meets;
   * with it, a touch ends the trip at a cost of Infinity.
   */
  travel(x: number, y: number, costOf?: (cell: Cell) => number): number {
    const length = lengthOf(x - this.x, y - this.y);
    const strides = Math.ceil(length / this.stride);
    let cost = 0;
    this.#strict = !!costOf;
    for (let left = strides; left && cost < Infinity; left--) {
      const share = Math.min(1 / left, this.stride / lengthOf(x - this.x, y - this.y));
      const dx = (x - this.x) * share;
      const dy = (y - this.y) * share;
      this.advance(dx, dy);
      // A walker's strides will fall elsewhere along this line, and meet the side of a ramp a little higher or lower.
      for (let shift = -1; costOf && this.#uneven && dx && dy && shift < 2; shift += 2) {
        this.#climbs(this.x - dx, this.y + (shift - 1) * dy, dx, 0);
        this.#climbs(this.x + shift * dx, this.y - dy, 0, dy);
      }
      if (costOf) cost += this.hit ? Infinity : (costOf(this.cell) * length) / strides;
    }
    return cost;
  }

  #slide(): void {
    for (let pushes = 0; this.#findObstacle(); pushes++) {
      if (pushes > 2) {
        this.#dx = this.#dy = 0;
        return;
      }
      this.#dx += this.#pushX;
      this.#dy += this.#pushY;
    }
    if (!this.#uneven) return;
    // The edges of ramps and of walkable art run along the axes, so dropping one part of the stride slides along them.
    if (!this.#climbs(this.x, this.y, this.#dx, 0)) this.#dx = 0;
    if (!this.#climbs(this.x + this.#dx, this.y, 0, this.#dy)) this.#dy = 0;
  }

  #findObstacle(): boolean {
    const { cell, radius } = this;
    const x = this.x + this.#dx - cell.x;
    const y = this.y + this.#dy - cell.y;
    this.#nearest = Infinity;
    this.#uneven = Number.isNaN(cell.z);
    for (let dy = Math.floor(y - radius); dy < y + radius; dy++) {
      for (let dx = Math.floor(x - radius); dx < x + radius; dx++) {
        const other = this.across(cell, dx, dy);
        const otherWay = dx && dy ? this.across(this.across(cell, 0, dy), dx, 0) : other;
        // Past the end of a link, the two ways round a corner lead to different levels, which no plan should bet on.
        if (other && otherWay && (other === otherWay || !this.#strict)) {
          if (Number.isNaN(other.z)) this.#uneven = true;
          const { solids } = other;
          for (let i = 0; i < solids.length; i++) if (this.heeds(solids[i])) this.#consider(solids[i]);
        } else {
          square.x = cell.x + dx + 0.5;
          square.y = cell.y + dy + 0.5;
          this.#consider(square);
        }
      }
    }
    return this.#nearest < Infinity;
  }

  /** A mover that was put too close to something may get no closer, and one put inside it may walk out. */
  #consider(body: Body): void {
    const { x, y, radius } = this;
    const after = body.distanceTo(x + this.#dx, y + this.#dy);
    if (after > radius - EPSILON) return;
    const before = body.distanceTo(x, y);
    if (before < 0 || before >= this.#nearest) return;
    let depth = -this.#dx * normal.x - this.#dy * normal.y - Math.max(before - radius, 0);
    // In a polygon's inner corner, it is another edge than the nearest that is in the way.
    if (depth < EPSILON) depth = Math.min(radius, before) - body.distanceTo(x + this.#dx, y + this.#dy);
    if (depth < EPSILON) return;
    this.hit = body;
    this.#nearest = before;
    this.#pushX = normal.x * depth;
    this.#pushY = normal.y * depth;
  }

  /** Whether the ground lets its centre, and its leading edge, move along one axis from (x, y). */
  #climbs(x: number, y: number, dx: number, dy: number): boolean {
    const length = Math.abs(dx + dy);
    const cell = this.across(this.cell, Math.floor(x) - this.cell.x, Math.floor(y) - this.cell.y);
    if (length < EPSILON || !cell) return true;
    const linked = cell.links?.[sideOf(Math.sign(dx), Math.sign(dy))];
    const z = cell.floor.heightAt(x, y);
    for (let edge = 0; edge < 2 && !Number.isNaN(z); edge++) {
      const scale = 1 + (edge * Math.min(this.radius, 0.5)) / length;
      if (linked && cell.floor.at(x + dx * scale, y + dy * scale) !== cell) break;
      if (this.#isSlope(cell, x, y, z, dx * scale, dy * scale)) continue;
      this.hit = square;
      return false;
    }
    return true;
  }

  /** Halves a line until each part rises no more than a step. A slope of any steepness gets there; a cliff never does. */
  #isSlope(cell: Cell, x: number, y: number, z: number, dx: number, dy: number): boolean {
    const rise = Math.abs(cell.floor.heightAt(x + dx, y + dy) - z);
    if (!(rise > this.maxStep)) return rise >= 0;
    const midX = x + dx / 2;
    const midY = y + dy / 2;
    return (
      Math.abs(dx + dy) > STEP_LENGTH &&
      this.#isSlope(cell, x, y, z, dx / 2, dy / 2) &&
      this.#isSlope(cell, midX, midY, cell.floor.heightAt(midX, midY), dx / 2, dy / 2)
    );
  }
}
