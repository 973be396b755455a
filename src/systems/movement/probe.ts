import type { Entity } from '../../core/entities/entity';
import { Body, lengthOf, normal } from './body';
import { type Cell, IRREGULAR, indexOf, sideOf } from './cell';

/** Lengths under this, in tiles, are rounding errors. */
export const EPSILON = 1e-7;
/** The longest stride, in tiles. */
export const STRIDE = 0.2;
/** A smaller mover would need too many strides. */
export const MIN_RADIUS = 0.02;
/** A rise within this length, in tiles, is a step; over a longer one it is a slope. */
const STEP_LENGTH = 1 / 1024;
/** Stands in for any cell that cannot be entered. */
const square = new Body(0.5, 0.5, 0.5, 0.5);

/** Which movers are obstacles: all, those that are not walking, or none. */
export const ALL_MOVERS = 0;
export const IDLE_MOVERS = 1;
export const NO_MOVERS = 2;

/**
 * A circle that collides and slides. It moves real entities and tests the edges of the navigation graph,
 * so a path is one that can be walked. A stride is shorter than the radius, so it cannot tunnel.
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
  /** Set if the mover is itself a platform, whose riders are not in its way. */
  platform: Body | undefined;
  /** Its own solid body, which `Chunk.obstacles` counts. */
  body: Body | undefined;
  movers = ALL_MOVERS;
  /** Counts collision tests, as a measure of work. */
  tests = 0;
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

  /** Whether a solid body is an obstacle to it. */
  heeds(body: Body): boolean {
    const { entity } = body;
    if (this.flying || !entity) return !this.flying;
    if (entity === this.self || (this.platform && this.platform.distanceTo(body.x, body.y) <= 0)) return false;
    return !body.isMover || this.movers === ALL_MOVERS || (this.movers === IDLE_MOVERS && !body.walk?.isOrdered);
  }

  /** The cell that a step along one axis leads to, unless a wall, an edge or a cliff between level cells is there. */
  next(cell: Cell, dx: number, dy: number): Cell | undefined {
    const link = !this.flying && cell.links?.[sideOf(dx, dy)];
    const x = cell.x + dx;
    const y = cell.y + dy;
    const isInChunk = !link && !(((x ^ cell.x) | (y ^ cell.y)) >> 4);
    const next = isInChunk ? cell.chunk.cell(indexOf(x, y)) : (link || cell).floor.at(x, y);
    if (this.flying) return next;
    if (!next.isOpen || (this.platform && next.isBridged && !cell.isBridged)) return undefined;
    return !link && Math.abs(next.z - cell.z) > this.maxStep ? undefined : next;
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
    this.#uneven = false;
    if (!this.flying && !this.#isInTheOpen()) this.#slide();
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
    this.#strict = false;
    return cost;
  }

  /** Heads for a nearby point for as long as sliding brings it closer. Returns whether it got there. */
  slideTo(x: number, y: number): boolean {
    let gap = lengthOf(x - this.x, y - this.y);
    for (let left = 4 + (3 * gap) / this.stride; left > 0 && gap > EPSILON; left--) {
      const length = Math.min(gap, this.stride);
      this.advance(((x - this.x) * length) / gap, ((y - this.y) * length) / gap);
      const before = gap;
      gap = lengthOf(x - this.x, y - this.y);
      if (gap > before - 0.05 * length) break;
    }
    return gap <= EPSILON;
  }

  /** How far its edge is from the nearest obstacle, up to `most`. Negative if they overlap. */
  clearance(most: number): number {
    const { cell, x, y } = this;
    const reach = this.radius + most;
    let nearest = reach;
    this.tests++;
    for (let dy = Math.floor(y - cell.y - reach); dy < y - cell.y + reach; dy++) {
      for (let dx = Math.floor(x - cell.x - reach); dx < x - cell.x + reach; dx++) {
        const other = this.#cellBeside(dx, dy);
        if (!other) nearest = Math.min(nearest, square.distanceTo(x, y));
        else for (const body of other.solids) if (this.heeds(body)) nearest = Math.min(nearest, body.distanceTo(x, y));
      }
    }
    return nearest - this.radius;
  }

  /** Whether the stride ends over level cells of one chunk, and near no body. Most do, and need no other test. */
  #isInTheOpen(): boolean {
    const { cell, radius, body } = this;
    const { obstacles, z, left, top, cells } = cell.chunk;
    const x = this.x + this.#dx;
    const y = this.y + this.#dy;
    const firstX = Math.min(Math.floor(x - radius), cell.x) | 0;
    const firstY = Math.min(Math.floor(y - radius), cell.y) | 0;
    const lastX = Math.max(Math.floor(x + radius), cell.x) | 0;
    const lastY = Math.max(Math.floor(y + radius), cell.y) | 0;
    if (((firstX - left) | (firstY - top) | (lastX - left) | (lastY - top)) >> 4) return false;
    const height = z[indexOf(firstX, firstY)];
    for (let row = firstY; row <= lastY; row++) {
      for (let column = firstX; column <= lastX; column++) {
        const index = indexOf(column, row);
        const isOwn = body && column >= body.left && column <= body.right && row >= body.top && row <= body.bottom;
        if (obstacles[index] >= IRREGULAR || z[index] !== height) return false;
        if (obstacles[index] === (isOwn ? 1 : 0)) continue;
        const { solids } = cells[index] as Cell;
        for (let i = 0; i < solids.length; i++) if (solids[i] !== body && this.#isNear(solids[i])) return false;
      }
    }
    this.tests++;
    return !this.platform;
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
    this.tests++;
    this.#nearest = Infinity;
    this.#uneven = Number.isNaN(cell.z);
    for (let dy = Math.floor(y - radius); dy < y + radius; dy++) {
      for (let dx = Math.floor(x - radius); dx < x + radius; dx++) {
        const other = dx || dy ? this.#cellBeside(dx, dy) : cell;
        if (other) {
          if (Number.isNaN(other.z)) this.#uneven = true;
          const { solids } = other;
          for (let i = 0; i < solids.length; i++) if (this.heeds(solids[i])) this.#consider(solids[i]);
        } else this.#consider(square);
      }
    }
    return this.#nearest < Infinity;
  }

  /** The cell at an offset from its own. If that cannot be entered, `square` is put there. */
  #cellBeside(dx: number, dy: number): Cell | undefined {
    const { cell } = this;
    const other = this.across(cell, dx, dy);
    const otherWay = dx && dy ? this.across(this.across(cell, 0, dy), dx, 0) : other;
    // Past the end of a link, the two ways round a corner lead to different levels. A plan must not rely on either.
    if (other && otherWay && (other === otherWay || !this.#strict)) return other;
    square.x = cell.x + dx + 0.5;
    square.y = cell.y + dy + 0.5;
    return undefined;
  }

  /** Whether the stride ends within the mover's radius of a body's bounding box. */
  #isNear({ x, y, halfX, halfY, radius }: Body): boolean {
    const reach = this.radius + radius;
    return Math.abs(this.x + this.#dx - x) < halfX + reach && Math.abs(this.y + this.#dy - y) < halfY + reach;
  }

  /** A mover that was put too close to something may get no closer, and one put inside it may walk out. */
  #consider(body: Body): void {
    const { x, y, radius } = this;
    if (!this.#isNear(body)) return;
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
      this.tests++;
      const [toX, toY] = [dx * scale, dy * scale];
      if (this.#isSlope(cell, x, y, z, toX, toY) && (!edge || this.#clearsRidges(cell, x, y, z, toX, toY))) continue;
      this.hit = square;
      return false;
    }
    return true;
  }

  /** A thin walkable wall can lie between two samples of the height, so the middle of each tile and platform is sampled too. */
  #clearsRidges(cell: Cell, x: number, y: number, z: number, dx: number, dy: number): boolean {
    const clears = (ridgeX: number, ridgeY: number): boolean => {
      const share = dx ? (ridgeX - x) / dx : (ridgeY - y) / dy;
      return !(share > 0 && share < 1) || this.#isSlope(cell, x, y, z, dx * share, dy * share);
    };
    return [cell, cell.floor.at(x + dx, y + dy)].every(
      (each) =>
        clears(each.x + 0.5, each.y + 0.5) && each.others.every((body) => !body.isDeck || clears(body.x, body.y)),
    );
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
