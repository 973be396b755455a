import type { Area, Autotile, Entity, Place, World } from 'isorelief';
import { check, fields, GROUND, isCell, isCoordinate, refuse } from 'isorelief/plugin';
import type { Labelled, MapData, Point, Properties } from './format/model';
import type { Grid } from './grid';
import type { MapObject } from './object-plan';
import { type Outline, shapesOf } from './outline';
import type { LayerPlan, MapPlan } from './plan';
import type { MapThings } from './things/map-things';
import type { Form } from './things/thing-art';
import { autotilesOf } from './wang-sets';

export type ThingOptions = Form;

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
export class MapFile {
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
    const cell = this.#grid.cellToWorld(column, row);
    const plan = layer === undefined ? undefined : this.planOf(layer);
    const { x, y } = plan?.tiles.shifted(cell) ?? cell;
    return { x: x + 0.5, y: y + 0.5, level: plan?.options.level ?? GROUND };
  }

  /** Tiled's cell at a place. For what `pick` found on a tile, it is that tile's. */
  worldToCell(place: Point & { cell?: Point }, layer?: string): Point {
    check('worldToCell: the place', place, fields({ x: isCoordinate, y: isCoordinate }));
    const { x, y } = place.cell ?? place;
    const own = { x: Math.floor(x), y: Math.floor(y) };
    const cell = layer === undefined ? own : this.planOf(layer).tiles.shifted(own, -1);
    return this.#grid.worldToCell(cell.x, cell.y);
  }

  /** The tile that the file has in one of Tiled's cells. */
  tileAt(column: number, row: number, layer: string): MapTile | undefined {
    const { chunks, palette } = this.planOf(layer).data;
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

  /** @internal */
  planOf(name: string): LayerPlan {
    const known = this.#layers.map(({ context }) => context.name);
    return this.#layers[known.indexOf(name)] ?? refuse(`The map has no layer "${name}". Use ${known.join(', ')}.`);
  }
}

/** A map's file, and what was made of it. The smaller script gives only the file. */
export class TiledMap extends MapFile {
  readonly #world: World;
  readonly #things: MapThings;

  /** @internal */
  constructor(data: MapData, grid: Grid, plan: MapPlan, world: World) {
    super(data, grid, plan);
    this.#world = world;
    this.#things = plan.things as MapThings;
  }

  /** The entities that are made of its tiles: houses, trees, fences and the like. Those that were removed are not listed. */
  get things(): Entity[] {
    return this.#things.all;
  }

  /** Makes one thing of the tiles in a rectangle of the world's cells, and takes them from any other. */
  makeThing(area: Area, options: ThingOptions): Entity {
    return this.#things.make(area, options);
  }

  /** The rectangle of the cells that a thing's tiles came from, as `makeThing` takes it. */
  areaOf(thing: Entity): Area {
    return this.#things.areaOf(thing);
  }

  /** A terrain for each colour of its Wang sets, for painting on this layer. */
  autotiles(layer: string): Autotile[] {
    return autotilesOf(this.#world, this.planOf(layer));
  }
}
