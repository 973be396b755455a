// A map's things in a world. Each is an entity, and its tiles have left their layers.
import type { Area, Art, Clip, Entity, Point, TileLayer, World } from 'isorelief';
import { between, check, clamp, fields, isCoordinate, isEntity, leadingFrame, MAX_Z, refuse } from 'isorelief/plugin';
import type { TileSource } from '../format/model';
import type { MapProvider } from '../map-provider';
import type { LayerPlan } from '../plan';
import type { MapSource } from '../read-source';
import type { Relief } from '../relief';
import { keyOf } from './cells';
import type { ThingBase } from './joining';
import { LiveTiles } from './live-tiles';
import { idOfSource, type Source, SourceFinder } from './sources';
import { type Form, moved, type Recipe, type ThingArt } from './thing-art';
import { checkThing, type ThingPlan } from './thing-plan';
import { thingsSystem } from './things-system';
import { unblock } from './unblock';

/** A part that draws less of a cell than this, such as a tree's tip, does not stand in it. */
const LEAST_FOOT_AREA = 0.15;

export class MapThings {
  readonly art: ThingArt;
  readonly #world: World;
  readonly #base: ThingBase;
  readonly #plan: ThingPlan;
  readonly #layers: LayerPlan[];
  readonly #relief: Relief;
  readonly #hasTerraces: boolean;
  #tiles!: LiveTiles;

  constructor(
    world: World,
    base: ThingBase,
    plan: ThingPlan,
    layers: LayerPlan[],
    relief: Relief,
    hasTerraces: boolean,
  ) {
    this.#hasTerraces = hasTerraces;
    this.art = plan.art;
    this.#world = world;
    this.#base = base;
    this.#plan = plan;
    this.#layers = layers;
    this.#relief = relief;
  }

  /** Adds the things that were found, and then those that the author drew rectangles round. */
  install(): void {
    const { found, drawn } = this.#plan;
    this.#world.use(thingsSystem).system(thingsSystem).isUsed ||= this.count > 0 || this.#hasTerraces;
    this.art.onRemove = (thing) => this.#vacate(thing);
    this.#tiles = new LiveTiles(this.#world, this.#layers, this.#plan);
    for (const { pieces } of found) this.#tiles.take(pieces);
    for (const { art, anchor, layer } of found) this.#add(art, anchor, layer);
    for (const { object, area, form } of drawn) object.entity = this.#regroup(area, form)?.set({ name: object.name });
  }

  /** How many entities `install` adds. */
  get count(): number {
    return this.#plan.found.length + this.#plan.drawn.length;
  }

  /** Makes the art that a save names, if that is a thing's or a placeholder's. */
  provide(name: string, { data, options }: MapSource, provider: MapProvider): Art | Clip | undefined {
    const named = this.art.parse(name);
    const wanted = named?.tiles.map(({ tileset, id }) => ({
      id,
      source: data.tilesets.find((other) => other.name === tileset && other.mayHave(id)) as TileSource,
    }));
    if (!named || !wanted?.every(({ source }) => source)) return undefined;
    const loaded = wanted.map(({ source, id }) => source.loaded(id));
    if (loaded.every((tile) => !!tile)) return named.make(loaded);
    return provider.standIn(name, async () => {
      const fetched = await Promise.all(wanted.map(({ source, id }) => data.fetchTile(source, id, options)));
      return fetched.every((tile) => !!tile) ? () => named.make(fetched) : undefined;
    });
  }

  get all(): Entity[] {
    return this.#world.entities.filter(({ art }) => this.art.recipeOf(art));
  }

  make(area: Area, options: Form): Entity {
    const isSide = between(0.5, Infinity);
    check('makeThing: the area', area, fields({ x: isCoordinate, y: isCoordinate, width: isSide, depth: isSide }));
    const form = checkThing('makeThing', area, options, this.#base.grid);
    this.#world.system(thingsSystem).isUsed = true;
    if (!this.#base.art.made.length) refuse('makeThing: this map has been replaced. Use world.map.');
    return this.#regroup(area, form) ?? refuse(`makeThing: ${JSON.stringify(area)} holds no tiles but the ground.`);
  }

  /** The rectangle of the cells that its tiles came from. */
  areaOf(thing: Entity): Area {
    check('areaOf: the thing', thing, isEntity);
    if (!this.art.recipeOf(thing.art)) refuse(`areaOf: entity ${thing.id} is not one of this map's things.`);
    const cells = this.#sourcesOf(thing).map(({ cell }) => cell);
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) + 1 - x, depth: Math.max(...ys) + 1 - y };
  }

  /** Clears what blocked for a removed thing, in the cells where no other stands. */
  #vacate(thing: Entity): void {
    const cells = this.#footOf(thing);
    for (const other of this.#near(this.areaOf(thing))) for (const key of this.#footOf(other).keys()) cells.delete(key);
    this.#tiles.release(this.#sourcesOf(thing).map(({ cell, part }) => ({ ...cell, image: part.image })));
    unblock(this.#world, cells, this.#tiles.collisionLayers);
  }

  #regroup(area: Area, form: Form): Entity | undefined {
    const things = this.#near(area).map((thing) => this.#sourcesOf(thing));
    const taken = new SourceFinder(this.#base, this.#plan.layers, this.#tiles, things).take(area);
    if (!taken.length) return undefined;
    // All the art is made first, as that may be refused.
    const made = this.art.make({ form, parts: taken.map(({ part }) => part) });
    const ids = new Set(taken.map(idOfSource));
    const remains = things.flatMap((sources) => {
      const owner = sources[0].owner as Entity;
      const parts = sources.filter((source) => !ids.has(idOfSource(source))).map(({ part }) => part);
      if (parts.length === sources.length) return [];
      return { owner, rest: parts.length && this.art.make({ ...(this.art.recipeOf(owner.art) as Recipe), parts }) };
    });
    for (const { owner, rest } of remains) {
      if (rest) this.#place(owner, rest.art, rest.anchor, owner.authoredIn);
      // Once it is out of its layer, removing it frees no cells.
      else owner.set({ authoredIn: null }).remove();
    }
    this.#tiles.take(taken.filter(({ owner }) => !owner).map(({ part, cell }) => ({ ...cell, image: part.image })));
    return this.#add(made.art, made.anchor, taken[taken.length - 1].cell.layer);
  }

  #sourcesOf(owner: Entity): Source[] {
    const { grid } = this.#base;
    const { x, y } = grid.worldToScreen(owner.x, owner.y);
    const { parts } = this.art.recipeOf(owner.art) as Recipe;
    const layer = this.#tiles.indexOf(owner.authoredIn);
    return moved(parts, Math.round(x) + this.#offsetOf(layer), Math.round(y - owner.z)).map((part) => {
      const cell = grid.screenToWorld(part.x, part.y);
      return { part, owner, cell: { x: Math.floor(cell.x), y: Math.floor(cell.y), layer } };
    });
  }

  /** The things whose pictures may touch those of the tiles in a rectangle. */
  #near({ x, y, width, depth }: Area): Entity[] {
    const [tileWidth, tileHeight] = this.#base.grid.tile;
    const tallest = Math.max(...this.#plan.layers.map(({ reach }) => reach.bottom - reach.top));
    return this.#world.entities.filter((thing) => {
      if (!thing.authoredIn || !this.art.recipeOf(thing.art)) return false;
      const [across, down] = leadingFrame(thing.art).size;
      const margin = across / tileWidth + (down + tallest + thing.z) / tileHeight;
      return (
        thing.x > x - margin && thing.x < x + width + margin && thing.y > y - margin && thing.y < y + depth + margin
      );
    });
  }

  /** The cells that a thing stands in, by key. */
  #footOf(thing: Entity): Map<number, Point> {
    const cells: Point[] = this.#sourcesOf(thing).flatMap(({ part, cell }) =>
      part.image.area < LEAST_FOOT_AREA ? [] : cell,
    );
    const { shape, footprint } = leadingFrame(thing.art).options;
    // An isometric building's strips are only in the cells along its front.
    if (shape === 'box' && footprint && this.#base.grid.projection === 'isometric') {
      const [width, depth] = footprint;
      for (let y = Math.round(thing.y - depth / 2); y < Math.round(thing.y + depth / 2); y++) {
        for (let x = Math.round(thing.x - width / 2); x < Math.round(thing.x + width / 2); x++) cells.push({ x, y });
      }
    }
    return new Map(cells.map((cell) => [keyOf(cell.x, cell.y), cell]));
  }

  #add(art: Art | Clip, anchor: Point, layer: number): Entity {
    const thing = this.#world.add(art, { ...this.#base.grid.screenToWorld(anchor.x, anchor.y), character: false });
    // Saves know it by its place, which lasts while the rest of the map is edited.
    if (thing.origin) thing.origin.key = `thing ${anchor.x},${anchor.y}`;
    return this.#place(thing, art, anchor, this.#tiles.layer(layer) ?? null);
  }

  /** A layer may be drawn a few pixels to one side, to centre its blocks, and its entities go with it. */
  #offsetOf(layer: number): number {
    return this.#layers[layer]?.tiles.offset[0] ?? 0;
  }

  /** The author put it where it shows, which on raised ground is further up the screen than where it stands. */
  #place(thing: Entity, art: Art | Clip, anchor: Point, authoredIn: TileLayer | null): Entity {
    const z = this.#relief.seenAt(anchor);
    const x = anchor.x - this.#offsetOf(this.#tiles.indexOf(authoredIn));
    const place = this.#base.grid.screenToWorld(x, anchor.y + z);
    if (thing.art !== art || thing.x !== place.x || thing.y !== place.y) thing.set({ art, ...place, lift: 0 });
    if (thing.z !== z) thing.lift = clamp(z - thing.z, -MAX_Z, MAX_Z);
    thing.authoredIn = authoredIn;
    return thing;
  }
}
