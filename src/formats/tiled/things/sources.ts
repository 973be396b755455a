// Finds the parts that a new thing is to be made of, in the things and the tile layers that a world has now.
import type { Area, Entity, Point } from 'isorelief';
import type { PlainLayer } from './evidence';
import type { ThingBase } from './joining';
import type { LayerCell, LiveTiles } from './live-tiles';
import { comparePieces } from './paint-order';
import type { Part } from './thing-art';
import { centreOf, eachCellNear } from './tile-images';

/** A part where it is now: in a thing, or still in a layer. */
export interface Source {
  part: Part;
  cell: LayerCell;
  owner?: Entity;
}

/** A tree with less than this share of itself in a rectangle only leans into it. */
const LEANING_SHARE = 0.3;

export class SourceFinder {
  constructor(
    readonly base: ThingBase,
    readonly layers: PlainLayer[],
    readonly tiles: LiveTiles,
    /** The sources of each thing nearby, in order of creation. */
    readonly things: Source[][],
  ) {}

  /**
   * Those whose cells are in a rectangle, apart from the ground, in painting order. The new thing will be painted last
   * in its layer, so whatever is over one of its parts now is cut out of that part.
   */
  take({ x, y, width, depth }: Area): Source[] {
    const taken = this.#inside(...([x, y, x + width, y + depth].map(Math.round) as [number, number, number, number]));
    const owned = this.things.flat();
    const ranks = new Map(owned.map((source, index) => [source, index + 1]));
    const compareCells = comparePieces(this.base.map);
    const compare = (a: Source, b: Source) =>
      a.cell.layer - b.cell.layer || (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0) || compareCells(a.cell, b.cell);
    taken.sort(compare);
    const ids = new Set(taken.map(idOfSource));
    const top = taken.at(-1)?.cell.layer as number;
    return taken.map((source) => {
      const { part } = source;
      const covers = [...owned, ...this.#tilesNear(part)].filter(
        (other) =>
          other.cell.layer <= top &&
          compare(other, source) > 0 &&
          this.base.images.overlap(part, other.part) &&
          !ids.has(idOfSource(other)),
      );
      return { ...source, part: { ...part, cuts: [...part.cuts, ...covers.map((cover) => cover.part)] } };
    });
  }

  #inside(left: number, top: number, right: number, bottom: number): Source[] {
    const isInside = ({ x, y }: Point) => x >= left && x < right && y >= top && y < bottom;
    const standing = this.things.flatMap((sources) => {
      const inside = sources.filter(({ cell }) => isInside(cell));
      const leans = sources[0].owner?.geometry.shape === 'upright' && areaOf(inside) < LEANING_SHARE * areaOf(sources);
      return leans ? [] : inside;
    });
    const [floor, walls]: Source[][] = [[], []];
    for (const layer of this.layers) {
      const around = this.tiles.countAround(layer.index, left, top, right, bottom);
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const source = this.#tileAt(layer, x, y);
          const image = source?.part.image;
          // Ground goes on outside the rectangle.
          if (!image || ((layer.isFloor || image.area > 0.95) && around.has(this.tiles.at(layer.index, source.cell))))
            continue;
          (layer.isFloor ? floor : standing).push(source);
          const use = layer.isFloor && layer.entries.find((entry) => entry.image === image)?.use;
          if (use && use.solid > 4 * use.open) walls.push(source);
        }
      }
    }
    // The floor's other tiles are the thing itself only if little else is there.
    return [...standing, ...(2 * areaOf(standing) > areaOf(floor) ? walls : floor)];
  }

  #tileAt({ index }: PlainLayer, x: number, y: number): Source | undefined {
    const { images, grid } = this.base;
    const image = images.ofArt(this.tiles.at(index, { x, y }));
    return image && { part: { image, ...centreOf(grid, x, y), cuts: [] }, cell: { x, y, layer: index } };
  }

  #tilesNear(part: Part): Source[] {
    const near: Source[] = [];
    for (const layer of this.layers) {
      eachCellNear(this.base.grid, part, layer.reach, (x, y) => {
        const source = this.#tileAt(layer, x, y);
        if (source) near.push(source);
      });
    }
    return near;
  }
}

export function idOfSource({ part, owner }: Source): string {
  return `${part.image.id} ${part.x} ${part.y} ${owner?.id}`;
}

function areaOf(sources: Source[]): number {
  return sources.reduce((sum, { part }) => sum + part.image.area, 0);
}
