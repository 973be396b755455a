// A map's tile layers as they are now in the world, by layer index and by cell before any shift.
import type { Art, Clip, Point, TileLayer, World } from 'isorelief';
import { leadingFrame } from 'isorelief/plugin';
import type { LayerPlan } from '../plan';
import type { ThingPlan } from './thing-plan';
import type { TileImage } from './tile-image';

export interface LayerCell extends Point {
  layer: number;
}

type Tile = Art | Clip | null;

export class LiveTiles {
  readonly #world: World;
  readonly #plans: LayerPlan[];
  readonly #things: ThingPlan;
  /** A restore brings back the same objects, but may give them the names that they had in an older map. */
  readonly #layers: (TileLayer | undefined)[];

  constructor(world: World, plans: LayerPlan[], things: ThingPlan) {
    this.#world = world;
    this.#plans = plans;
    this.#things = things;
    this.#layers = plans.map(({ name }) => world.tileLayer(name));
  }

  layer(index: number): TileLayer | undefined {
    const held = this.#layers[index];
    return held && (this.#world.tileLayer(this.#plans[index].name) ?? this.#world.tileLayer(held.name));
  }

  indexOf(layer: TileLayer | null): number {
    return this.#plans.findIndex((_, index) => this.layer(index) === layer);
  }

  get collisionLayers(): TileLayer[] {
    return this.#plans.flatMap(({ context }, index) => (context.isCollision && this.layer(index)) || []);
  }

  at(layer: number, cell: Point): Tile {
    const { x, y } = this.#plans[layer].tiles.shifted(cell);
    return this.layer(layer)?.get(x, y) ?? null;
  }

  /** Takes tiles out of their layers. What they said about their cells stays, and a floor gets ground in their place. */
  take(tiles: (LayerCell & { image: TileImage })[]): void {
    const grounds = this.#groundsRound(tiles);
    for (const tile of tiles) {
      const { layer, image } = tile;
      const art = this.at(layer, tile);
      if (!art) continue;
      const { properties = {}, solid } = leadingFrame(art).options;
      const ground = grounds.get(layer);
      const canGo = !Object.keys(properties).length && (ground === undefined || (ground && image.area === 1));
      // A solid tile had a body of its own, unless it was given a shape, which passes to the thing.
      const kept = solid && !properties.shape ? { ...properties, blocking: true } : properties;
      this.#set(tile, canGo ? (ground ?? null) : this.#things.art.placeholder(image, kept, ground !== undefined));
    }
  }

  /** Removes the placeholders that `take` left for these tiles, whatever layers they are in. */
  release(tiles: (Point & { image: TileImage })[]): void {
    const placeholders = this.#things.layers.flatMap(({ index }) =>
      tiles
        .filter((tile) => this.#things.art.placeholderOf(this.at(index, tile)) === tile.image)
        .map(({ x, y }) => ({ x, y, layer: index })),
    );
    const grounds = this.#groundsRound(placeholders);
    for (const cell of placeholders) this.#set(cell, grounds.get(cell.layer) ?? null);
  }

  /** Counts the tiles in the cells that border a rectangle. Right and bottom are one past its end. */
  countAround(layer: number, left: number, top: number, right: number, bottom: number): Map<Tile, number> {
    const counts = new Map<Tile, number>();
    for (let y = top - 1; y <= bottom; y++) {
      for (let x = left - 1; x <= right; x += y < top || y === bottom ? 1 : right - left + 1) {
        const art = this.at(layer, { x, y });
        counts.set(art, (counts.get(art) ?? 0) + 1);
      }
    }
    return counts;
  }

  /** For each floor layer that any of these cells is in, the commonest tile round them. */
  #groundsRound(all: LayerCell[]): Map<number, Tile> {
    const grounds = new Map<number, Tile>();
    for (const { index, isFloor } of this.#things.layers) {
      const cells = isFloor ? all.filter(({ layer }) => layer === index) : [];
      if (!cells.length) continue;
      const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
      const counts = this.countAround(
        index,
        Math.min(...xs),
        Math.min(...ys),
        Math.max(...xs) + 1,
        Math.max(...ys) + 1,
      );
      const drawn = [...counts].filter(([art]) => art && !this.#things.art.placeholderOf(art));
      grounds.set(index, drawn.sort((a, b) => b[1] - a[1])[0]?.[0] ?? null);
    }
    return grounds;
  }

  #set(cell: LayerCell, art: Tile): void {
    const { x, y } = this.#plans[cell.layer].tiles.shifted(cell);
    this.layer(cell.layer)?.set(x, y, art);
  }
}
