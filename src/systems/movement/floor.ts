import type { Sprite } from '../../core/art/sprite';
import { MAX_EXTENT } from '../../core/base/limits';
import { clamp } from '../../core/base/math';
import type { Bounds } from '../../core/base/projection';
import type { Stage } from '../../core/scene/stage';
import type { Level } from '../../core/tiles/level';
import type { TileKind } from '../../core/tiles/palette';
import { hasRelief, readLevelSpan } from '../../core/wasm/scene-records';
import { Body } from './body';
import type { Graph } from './graph';

/** Shared by every cell until it lists something. */
const NONE: Body[] = [];
/** Past this many cells, those that hold nothing but what can be looked up again are dropped. */
const CACHED_CELLS = 1 << 19;
const NO_KEY = 1 << 29;
/** A cell is level if its surface is as high at these offsets from its corner as at its centre. */
const CORNERS = [0.01, 0.99];

/** What movers know of one cell of one level. */
export class Cell {
  blocked = false;
  /** Where each side leads, if not to the cell beside it on this level. See `sideOf`. */
  links: (Cell | undefined)[] | undefined;
  /** The solid bodies that overlap it. */
  solids = NONE;
  /** The rest: zones, walkable entities, and characters that a carried zone may meet. */
  others = NONE;
  /** The ground's version when `cost` and `z` were looked up. */
  version = -1;
  /** Infinity where the terrain cannot be walked. */
  cost = Infinity;
  /** The height of its surface, or NaN if that is uneven. */
  z = NaN;
  /** Its node in the graph of searches, if that names it in turn. */
  node = 0;

  constructor(
    readonly floor: Floor,
    readonly x: number,
    readonly y: number,
  ) {}

  get isOpen(): boolean {
    return !this.blocked && this.cost < Infinity;
  }
}

/** What all the floors of a world share. */
export interface Ground {
  readonly stage: Stage;
  /** Changes when every cell must be looked up again. */
  version: number;
  /** How many cells a solid tile reaches beyond its own. */
  readonly span: number;
  /** What searches have learnt. Any other change to where cells lead must renew or drop it. */
  graph: Graph | undefined;
}

/** One level's cells, made when first asked for and looked up again after the ground has changed. */
export class Floor {
  readonly #chunks = new Map<number, Cell[]>();
  readonly #ground: Ground;
  #lastKey = NO_KEY;
  #lastChunk: Cell[] = [];
  #made = 0;

  constructor(
    ground: Ground,
    readonly level: Level,
  ) {
    this.#ground = ground;
  }

  /** The cell at a point, up to date. */
  at(x: number, y: number): Cell {
    const cell = this.cell(Math.floor(x), Math.floor(y));
    if (cell.version !== this.#ground.version) this.#lookUp(cell);
    return cell;
  }

  /** A cell whose terrain may be stale. */
  cell(x: number, y: number): Cell {
    const key = ((y >> 4) << 14) + (x >> 4);
    if (key !== this.#lastKey) {
      let chunk = this.#chunks.get(key);
      if (!chunk) {
        chunk = new Array(256);
        this.#chunks.set(key, chunk);
        this.#made += 256;
      }
      this.#lastKey = key;
      this.#lastChunk = chunk;
    }
    const index = ((y & 15) << 4) | (x & 15);
    this.#lastChunk[index] ??= new Cell(this, x | 0, y | 0);
    return this.#lastChunk[index];
  }

  get cells(): Cell[] {
    return [...this.#chunks.values()].flat();
  }

  /** Ground with no tiles can be walked anywhere. */
  get isBare(): boolean {
    const { index, tileLayers } = this.level;
    return !index && tileLayers.every(({ grid }) => grid.isEmpty || grid.isShadow);
  }

  /** NaN where there is nothing to stand on. */
  heightAt(x: number, y: number): number {
    const z = this.#ground.stage.surfaceAt(this.level.index, x, y);
    return Number.isNaN(z) && this.isBare ? 0 : z;
  }

  /** Looks up an edited area again, and the cells whose steps lead into it. */
  renew({ left, top, right, bottom }: Bounds): void {
    const { stage, span, graph } = this.#ground;
    const margin = 1 + Math.max(span, readLevelSpan(stage.heap, this.level.index));
    for (let y = top - margin; y < bottom + margin; y++) {
      for (let x = left - margin; x < right + margin; x++) {
        const cell = this.cell(x, y);
        this.#lookUp(cell);
        graph?.renew(cell);
        // A platform rises with the tile under it, however far it spreads.
        if (cell.others.some(isPlatform)) this.#ground.version++;
      }
    }
  }

  /** Lists a body in the cells that it overlaps, or comes within `margin` of. */
  list(body: Body, margin: number): void {
    const { x, y, halfX, halfY, cells } = body;
    const reach = body.radius + margin;
    const left = Math.floor(x - halfX - reach);
    const top = Math.floor(y - halfY - reach);
    const right = Math.max(left, Math.ceil(x + halfX + reach) - 1);
    const bottom = Math.max(top, Math.ceil(y + halfY + reach) - 1);
    const first = cells[0];
    const last = cells[cells.length - 1];
    if (first?.floor === this && first.x === left && first.y === top && last.x === right && last.y === bottom) return;
    unlist(body);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.cell(column, row);
        if (body.solid) cell.solids = withBody(cell.solids, body);
        else cell.others = withBody(cell.others, body);
        if (body.solid) this.#ground.graph?.roughen(cell);
        cells.push(cell);
      }
    }
  }

  /** Call it only while nothing holds on to a cell. */
  trim(): void {
    if (this.#made < CACHED_CELLS) return;
    this.#made = 0;
    this.#lastKey = NO_KEY;
    this.#ground.graph = undefined;
    for (const [key, chunk] of this.#chunks) {
      if (!chunk.some((cell) => cell.blocked || cell.links || cell.solids[0] || cell.others[0])) {
        this.#chunks.delete(key);
      }
    }
  }

  #lookUp(cell: Cell): void {
    const { x, y } = cell;
    const { level } = this;
    const { stage, version, span } = this.#ground;
    const { cost = 1, blocking } = level.terrainAt(clampCell(x), clampCell(y));
    const z = this.heightAt(x + 0.5, y + 0.5);
    const uneven =
      hasRelief(stage.heap, level.index) &&
      (cell.others.some(isPlatform) ||
        CORNERS.some((dx) => CORNERS.some((dy) => !Object.is(z, this.heightAt(x + dx, y + dy)))));
    const outside = x !== clampCell(x) || y !== clampCell(y);
    cell.version = version;
    cell.z = uneven ? NaN : z;
    cell.cost = blocking || outside || (Number.isNaN(z) && !uneven) ? Infinity : cost;
    if (cell.solids[0]) cell.solids = cell.solids.filter((body) => body.entity || body.zone);
    for (let row = y - span; row <= y + span; row++) {
      for (let column = x - span; column <= x + span; column++) this.#addSolidTiles(cell, column, row, z);
    }
  }

  /** Lists in `cell` the solid tiles of the cell (x, y) that stand in the way of someone at height `z`. */
  #addSolidTiles(cell: Cell, x: number, y: number, z: number): void {
    for (const { grid, detail } of this.level.tileLayers) {
      const plane = grid.planeAt(x, y);
      const kind = grid.kindIn(plane, x, y);
      const body = kind && !grid.isShadow && bodyOfTile(kind, x, y);
      if (!body || body.distanceTo(cell.x + 0.5, cell.y + 0.5) > 0.71) continue;
      const raise = grid.zIn(plane, x, y);
      const base = detail && !raise ? z : this.level.z + raise;
      body.top = base + kind.peak;
      // One walks over a buried block, and under a lintel.
      if (body.top < z + 1 || base > z + this.#ground.stage.projection.tileHeight) continue;
      cell.solids = withBody(cell.solids, body);
    }
  }
}

/** The index in `Cell.links` of a step along one axis. */
export function sideOf(dx: number, dy: number): number {
  return dx ? dx + 1 : dy + 2;
}

export function unlist(body: Body): void {
  for (let cell = body.cells.pop(); cell; cell = body.cells.pop()) {
    const list = body.solid ? cell.solids : cell.others;
    list[list.indexOf(body)] = list[list.length - 1];
    list.pop();
  }
}

/** Gives a body the footprint of a sprite that has one, and otherwise a circle. */
export function fit(body: Body, { geometry, isBillboard, recipe }: Sprite, radius: number): Body {
  const round = isBillboard && !(geometry.shape === 'grounded' && recipe.footprint);
  body.halfX = round ? 0 : geometry.footprint[0] / 2;
  body.halfY = round ? 0 : geometry.footprint[1] / 2;
  body.radius = round ? radius : 0;
  return body;
}

export function bodyOfTile({ sprite, frame }: TileKind, x: number, y: number): Body | false {
  const { shape, walkable } = sprite.geometry;
  const { solid = shape === 'box' && !walkable, radius = 0.25 } = frame.options;
  return solid && fit(new Body(x + 0.5, y + 0.5), sprite, radius);
}

function isPlatform(body: Body): boolean {
  return body.isPlatform;
}

function withBody(list: Body[], body: Body): Body[] {
  if (list === NONE) return [body];
  list.push(body);
  return list;
}

function clampCell(value: number): number {
  return clamp(value, -MAX_EXTENT, MAX_EXTENT - 1);
}
