import type { Place } from 'isorelief';
import { check, fields, GROUND, isCell, isCoordinate, refuse } from 'isorelief/plugin';
import type { Labelled, MapData, Point, Properties } from './format/model';
import type { Grid } from './grid';
import type { MapObject } from './object-plan';
import { type Outline, shapesOf } from './outline';
import type { LayerPlan, MapPlan } from './plan';

/** Its properties include those of its groups. `world.tileLayer(name)` shows, hides and edits it. */
export type MapLayer = Labelled;

export interface MapTile {
  /** Its tileset's name, and its id there. */
  tileset: string;
  id: number;
  class: string;
  properties: Properties;
  /** Its collision shapes, in pixels from its top left corner. */
  shapes: (Labelled & Outline)[];
}

/** What a Tiled map says besides its picture. It describes the file, and does not follow later edits to the world. */
export class TiledMap {
  readonly url: string;
  readonly orientation: MapData['orientation'];
  /** In Tiled's cells. */
  readonly width: number;
  readonly height: number;
  readonly class: string;
  readonly properties: Properties;
  /** Bottom first, without the groups. */
  readonly layers: MapLayer[];
  readonly objects: MapObject[];
  readonly #grid: Grid;
  readonly #layers: LayerPlan[];

  /** @internal */
  constructor(data: MapData, grid: Grid, { layers }: MapPlan) {
    this.url = data.url.href;
    this.orientation = data.orientation;
    this.width = data.width;
    this.height = data.height;
    this.class = data.class;
    this.properties = data.properties;
    this.layers = layers.map(({ name, data }) => ({ name, class: data.class, properties: data.properties }));
    this.objects = layers.flatMap((layer) => layer.objects);
    this.#grid = grid;
    this.#layers = layers;
  }

  /** The first object of this name, or the one with this id, as a property of type object holds. */
  object(nameOrId: string | number): MapObject | undefined {
    return this.objects.find(({ name, id }) => name === nameOrId || id === nameOrId);
  }

  objectsOfClass(name: string): MapObject[] {
    return this.objects.filter((object) => object.class === name);
  }

  /** The centre of one of Tiled's cells. Name the layer if it is stacked on others, or is on another level. */
  cellToWorld(column: number, row: number, layer?: string): Required<Place> {
    check('cellToWorld: the cell', { column, row }, fields({ column: isCell, row: isCell }));
    const { x, y } = this.#grid.cellToWorld(column, row);
    const { shift, level } = this.#placing(layer);
    return { x: x + shift.x + 0.5, y: y + shift.y + 0.5, level };
  }

  /** Tiled's cell at a place. For what `pick` found on a tile, it is that tile's. */
  worldToCell(place: Point & { cell?: Point }, layer?: string): Point {
    check('worldToCell: the place', place, fields({ x: isCoordinate, y: isCoordinate }));
    const { x, y } = place.cell ?? place;
    const { shift } = this.#placing(layer);
    return this.#grid.worldToCell(Math.floor(x) - shift.x, Math.floor(y) - shift.y);
  }

  /** The tile that the file has in one of Tiled's cells. */
  tileAt(column: number, row: number, layer: string): MapTile | undefined {
    const { chunks, palette } = this.#layer(layer).data;
    const chunk = chunks.find(
      ({ x, y, width, height }) => column >= x && column < x + width && row >= y && row < y + height,
    );
    const tile = chunk && palette[chunk.tiles[(row - chunk.y) * chunk.width + column - chunk.x] - 1]?.tile;
    if (!tile) return undefined;
    const shapes = shapesOf(tile).map((outline, i) => {
      const { name, class: className, properties } = tile.shapes[i];
      return { name, class: className, properties, ...outline };
    });
    return { tileset: tile.tileset.name, id: tile.id, class: tile.class, properties: tile.properties, shapes };
  }

  #layer(name: string): LayerPlan {
    const known = this.#layers.map((layer) => layer.name);
    return this.#layers[known.indexOf(name)] ?? refuse(`The map has no layer "${name}". Use ${known.join(', ')}.`);
  }

  #placing(name?: string): { shift: Point; level: string } {
    const layer = name === undefined ? undefined : this.#layer(name);
    return { shift: layer?.tiles.shift ?? { x: 0, y: 0 }, level: layer?.options.level ?? GROUND };
  }
}
