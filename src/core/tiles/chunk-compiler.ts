// Turns one chunk's tiles into instances: each tile, the cliff under it, and flags for the sides that join its neighbours.
import { Clip } from '../art/clip';
import { silhouetteOf } from '../art/derived';
import type { Sprite } from '../art/sprite';
import { clamp } from '../base/math';
import { joinedSides } from '../scene/joins';
import { shadowFor } from '../scene/sprites';
import type { Stage } from '../scene/stage';
import { hasSunkenTiles, locateChunk } from '../wasm/chunks';
import {
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIZE,
  IS_AUTHORED,
  IS_BEDROCK,
  IS_TILE,
  MAX_Z,
  RANK_FLAT_DETAIL,
  RANK_FLAT_TERRAIN,
  RANK_TALL_DETAIL,
  RANK_TALL_TERRAIN,
} from '../wasm/constants';
import { TileInstanceList } from '../wasm/tile-instance-list';
import type { Level } from './level';
import type { TileKind } from './palette';
import { CLIFF_PART, cliffUnder, drapedOn } from './tile-art';
import type { TileLayer } from './tile-layer';

/** An instance's order holds its position down and across the screen, in 19 bits each. This makes both positive. */
const ORDER_BIAS = 1 << 18;
const ORDER_FIELD = 1 << 19;
/** A cell and its eight neighbours. */
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y]));

/** The base terrain of a cell. Heights are above the level, px. */
interface Stack {
  /** Where its highest walkable tile starts. */
  base: number;
  /** Where its highest solid tile ends. */
  top: number;
  /** Its highest tile, of any shape. */
  kind?: TileKind;
  kindZ: number;
}

export class ChunkCompiler {
  /** Whether the last chunk had a clip among its tiles. */
  animated = false;
  /** Sprites that the last chunk holds, beyond the palette's. */
  held: Sprite[] = [];
  readonly #stage: Stage;
  readonly #instances = new TileInstanceList();
  #level!: Level;
  #layer!: TileLayer;
  #x = 0;
  #y = 0;
  /** Whether this chunk or one next to it has tiles below the level. */
  #nearPits = false;
  readonly #stacks = new Map<number, Stack>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  compile(chunk: number, level: Level): void {
    const { heap } = this.#stage;
    const { left, top } = locateChunk(heap, chunk);
    this.#level = level;
    this.#instances.clear();
    this.#stacks.clear();
    this.animated = false;
    this.held = [];
    this.#nearPits = level.tileLayers.some(({ grid }) =>
      AROUND.some(([x, y]) => {
        const plane = grid.planeAt(left + x * CHUNK_SIZE, top + y * CHUNK_SIZE);
        return plane && hasSunkenTiles(heap.view, plane);
      }),
    );
    for (const layer of level.tileLayers) {
      const plane = layer.grid.planeAt(left, top);
      this.#layer = layer;
      for (let cell = 0; plane && cell < CHUNK_CELLS; cell++) {
        this.#x = left + (cell % CHUNK_SIZE);
        this.#y = top + (cell >> CHUNK_SHIFT);
        const kind = layer.grid.kindIn(plane, this.#x, this.#y);
        if (kind) this.#addTile(kind, layer.grid.zIn(plane, this.#x, this.#y));
      }
    }
    this.#instances.writeTo(heap, chunk);
  }

  #addTile(kind: TileKind, z: number): void {
    const { sprite, frame } = kind;
    const { authored, shadow: isShadowLayer } = this.#layer.options;
    const flat = sprite.geometry.shape === 'flat';
    if (kind.art instanceof Clip) this.animated = true;
    if (isShadowLayer) {
      const painted = this.#hold(this.#stage.sprites.derive(sprite, 'silhouette', silhouetteOf));
      this.#addInstance(undefined, painted, Math.max(z, this.#stackAt(0, 0).top), 0);
      return;
    }
    const shadow = this.#hold(shadowFor(this.#stage, sprite, frame.options.shadow), sprite);
    if (this.#layer.detail && !authored) {
      this.#addDetail(sprite, shadow, z);
      return;
    }
    const flags = rankOf(this.#layer, flat) | (authored ? IS_AUTHORED : 0);
    if (sprite.isBillboard || (flat && !z && !this.#isBesidePit())) {
      this.#addInstance(sprite, shadow, z, flags);
      return;
    }
    const hasCliff =
      !this.#level.index && (!authored || z > 0) && sprite.geometry.walkable && frame.options.cliff !== false;
    const bedrock = hasCliff && z > 0 ? IS_BEDROCK : 0;
    this.#addInstance(
      sprite,
      shadow,
      z,
      flags | bedrock | this.#joins(sprite, z + topOfTile(sprite)),
      this.#stackAt(0, 0).top,
    );
    if (hasCliff) this.#addCliff(kind, z, !!shadow);
  }

  /** Flat ground at the level needs a cliff and joins only where the ground next to it is lower. */
  #isBesidePit(): boolean {
    return this.#nearPits && AROUND.some(([x, y]) => this.#stackAt(x, y).base < 0);
  }

  /** Detail lies on the base terrain unless it was raised higher. */
  #addDetail(sprite: Sprite, shadow: Sprite | undefined, z: number): void {
    const { heap, sprites } = this.#stage;
    const { kind, kindZ, top } = this.#stackAt(0, 0);
    const terrain = kind?.sprite;
    const onTerrain = terrain && (!z || z === kindZ);
    const level = !terrain || (terrain.geometry.walkable && /flat|box/.test(terrain.geometry.shape));
    if (sprite.geometry.shape !== 'flat') {
      const ground = level
        ? top
        : heap.kernels.surfaceHeight(this.#level.index, this.#x + 0.5, this.#y + 0.5) - this.#level.z;
      this.#addInstance(sprite, shadow, onTerrain ? Math.round(ground) || 0 : z, RANK_TALL_DETAIL);
    } else if (onTerrain && !level) {
      const draped = sprites.derive(terrain, sprite, () => drapedOn(sprite, terrain, heap));
      this.#addInstance(this.#hold(draped), undefined, kindZ, RANK_TALL_DETAIL);
    } else {
      const onBox = terrain?.geometry.shape === 'box' && (onTerrain || z === top);
      this.#addInstance(sprite, shadow, onTerrain ? top : z, onBox ? RANK_TALL_DETAIL : RANK_FLAT_DETAIL);
    }
  }

  /** Adds a cliff from the tile down to its lowest neighbour, or to the next tile down in its own cell. */
  #addCliff({ sprite, frame }: TileKind, z: number, casts: boolean): void {
    const { projection, sprites } = this.#stage;
    const front = Math.min(projection.isometric ? this.#stackAt(1, 0).base : z, this.#stackAt(0, 1).base);
    let floor = Math.min(front, this.#stackAt(1, 0).base, this.#stackAt(-1, 0).base, this.#stackAt(0, -1).base);
    if (floor >= z) return;
    for (const layer of this.#level.tileLayers) {
      const plane = isBaseLayer(layer) ? layer.grid.planeAt(this.#x, this.#y) : 0;
      const under = layer.grid.kindIn(plane, this.#x, this.#y)?.sprite;
      const underZ = layer.grid.zIn(plane, this.#x, this.#y);
      if (under?.geometry.walkable && underZ < z)
        floor = Math.max(floor, underZ + (under.geometry.shape === 'box' ? under.top : 0));
    }
    for (let top = z; top > floor; top -= CLIFF_PART) {
      const height = Math.min(CLIFF_PART, top - floor);
      const cliff = this.#hold(
        sprites.derive(sprite, `cliff${height}`, () =>
          cliffUnder(sprite, projection, height, frame.options.cliff || undefined),
        ),
      );
      // A side that faces away is never seen, but it still casts a shadow.
      this.#addInstance(
        top > front ? cliff : undefined,
        casts ? cliff : undefined,
        top - height,
        IS_BEDROCK | (this.#layer.options.authored ? IS_AUTHORED : 0) | this.#joins(sprite, top),
        this.#stackAt(0, 0).top,
        true,
      );
    }
  }

  #joins(sprite: Sprite, top: number): number {
    // A tile that does not fill its cell along an axis touches neither neighbour there.
    const { footprint } = sprite.geometry;
    return joinedSides(sprite, top, (x, y) => (footprint[x ? 0 : 1] < 1 ? -Infinity : this.#stackAt(x, y).top));
  }

  /** The stack of the cell at this offset from the current one. */
  #stackAt(offsetX: number, offsetY: number): Stack {
    const x = this.#x + offsetX;
    const y = this.#y + offsetY;
    const key = ((y & 31) << 5) | (x & 31);
    let stack = this.#stacks.get(key);
    if (stack) return stack;
    stack = { base: -Infinity, top: -Infinity, kindZ: 0 };
    for (const layer of this.#level.tileLayers) {
      const plane = isBaseLayer(layer) ? layer.grid.planeAt(x, y) : 0;
      const kind = layer.grid.kindIn(plane, x, y);
      if (!kind) continue;
      const z = layer.grid.zIn(plane, x, y);
      if (kind.sprite.geometry.walkable) stack.base = Math.max(stack.base, z);
      if (!kind.sprite.isBillboard) stack.top = Math.max(stack.top, z + topOfTile(kind.sprite));
      if (!stack.kind || z + kind.sprite.peak >= stack.kindZ + stack.kind.sprite.peak)
        Object.assign(stack, { kind, kindZ: z });
    }
    if (stack.base === -Infinity) stack.base = 0;
    if (stack.top === -Infinity) stack.top = 0;
    this.#stacks.set(key, stack);
    return stack;
  }

  #hold<Held extends Sprite | undefined>(sprite: Held, unless?: Sprite): Held {
    if (sprite && sprite !== unless && !this.held.includes(sprite))
      this.held.push(this.#stage.sprites.swap(undefined, sprite));
    return sprite;
  }

  #addInstance(
    sprite: Sprite | undefined,
    shadow: Sprite | undefined,
    z: number,
    flags: number,
    stackTop = z,
    under = false,
  ): void {
    const { projection } = this.#stage;
    const { authored } = this.#layer.options;
    const x = this.#x;
    const y = this.#y;
    const across = projection.isometric ? x - y : authored?.startsWith('left') ? -x : x;
    let down = projection.isometric ? x + y : authored?.endsWith('up') ? -y : y;
    // Billboards are already sorted by ground y, and a tie between them goes to the later layer.
    if (sprite?.isBillboard && !authored) down = this.#level.tileLayers.indexOf(this.#layer);
    this.#instances.add({
      sprite: sprite ? sprite.address : 0,
      shadow: shadow ? shadow.address : 0,
      layer: this.#layer.address,
      cellX: x,
      cellY: y,
      pixelX: Math.round(projection.toPixelX(x + 0.5, y + 0.5)),
      groundY: Math.round(projection.toPixelY(x + 0.5, y + 0.5)),
      z: clamp(this.#level.z + z, -MAX_Z, MAX_Z),
      groundZ: this.#level.z + stackTop,
      flags: flags | IS_TILE,
      order: ((down + ORDER_BIAS) * ORDER_FIELD + across + ORDER_BIAS) * 2 + (under ? 0 : 1),
    });
  }
}

function rankOf({ detail }: TileLayer, flat: boolean): number {
  if (detail) return flat ? RANK_FLAT_DETAIL : RANK_TALL_DETAIL;
  return flat ? RANK_FLAT_TERRAIN : RANK_TALL_TERRAIN;
}

function isBaseLayer({ detail, options }: TileLayer): boolean {
  return !detail && !options.shadow;
}

function topOfTile({ geometry, top, peak }: Sprite): number {
  return geometry.walkable && geometry.shape !== 'hill' ? top : peak;
}
