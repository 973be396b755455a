// Makes the art of any tile of a map's tilesets from its name, for saves that were made before the map was edited.
// A name is `map/layer/tileset#id`, then `~flips`, then a tile's `<@z^foot` or an object's `*width x height r degrees`,
// then `:frame`. The layer is given as `#id`. In version 1 of saves, and for a layer with no id, it is given by its name.
import type { Art, Clip, World } from 'isorelief';
import { framesOf } from 'isorelief/plugin';
import type { Tile } from './format/model';
import type { MapArt } from './map-art';
import { artOfObject } from './object-plan';
import { makeOpenGround } from './open-ground';
import type { LayerPlan, MapPlan } from './plan';
import type { MapSource } from './read-source';
import type { MapThings } from './things/map-things';

const NUMBER = '(-?[\\d.]+(?:e[-+]\\d+)?)';
/** A hash may follow, if the map was loaded twice with different properties. */
const TILE_NAME = new RegExp(
  `^(.*)#(\\d+)((?:~(\\d+))?(<)?(?:@${NUMBER})?(?:\\^${NUMBER})?(?:\\*${NUMBER}(?:x${NUMBER}r${NUMBER})?)?)(?::(\\d+))?(?:#\\w+)?$`,
);

export class MapProvider {
  readonly #world: World;
  readonly #source: MapSource;
  readonly #art: MapArt;
  readonly #layers: LayerPlan[];
  readonly #things?: MapThings;
  /** Images that the map itself does not use, and that are still being fetched. */
  readonly #loading: Promise<unknown>[] = [];
  readonly #standIns = new Map<string, Art>();

  constructor(world: World, source: MapSource, art: MapArt, { layers, things }: MapPlan) {
    this.#world = world;
    this.#source = source;
    this.#art = art;
    this.#layers = layers;
    this.#things = things;
  }

  provide(fullName: string): Art | Clip | undefined {
    const name = fullName.slice(this.#art.prefix.length + 1);
    return (
      this.#art.find(name) ||
      (name === 'open' && makeOpenGround(this.#art)) ||
      (FULL_BUILD && this.#things?.provide(name, this.#source, this)) ||
      this.#tile(name) ||
      this.#picture(name)
    );
  }

  /** Resolves once every stand-in has been replaced. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.#loading);
  }

  #tile(name: string): Art | Clip | undefined {
    const [, folders = '', id, variant, flips = 0, left, z = 0, foot, width, height, rotation = 0, frame] =
      TILE_NAME.exec(name) ?? [];
    const tilesets = this.#source.data.tilesets.filter((tileset) => folders.endsWith(`/${tileset.name}`));
    const tileset = tilesets.sort((a, b) => b.name.length - a.name.length).find((other) => other.mayHave(+id));
    if (!tileset) return undefined;
    const tail = `${tileset.name}#${id}${variant}`;
    const layer = this.#layerOf(folders.slice(0, -tileset.name.length - 1), tail);
    const make = (tile: Tile): Art | Clip | undefined => {
      const cell = { tile, flips: +flips };
      // Version 1 gave an object's id in place of its size.
      const pose = height ? { width: +width, height: +height, rotation: +rotation } : { ...tile, rotation: 0 };
      const art =
        this.#art.find(`${layer.context.folder}/${tail}`) ??
        (width ? artOfObject(cell, pose, layer) : layer.tiles.artOf(cell, +z, !!left, foot ? +foot : undefined));
      return frame ? framesOf(art)[+frame] : art;
    };
    const tile = layer && tileset.loaded(+id);
    if (tile || !layer) return tile && make(tile);
    return this.standIn(name, async () => {
      const loaded = await this.#source.data.fetchTile(tileset, +id, this.#source.options);
      return loaded && (() => make(loaded));
    });
  }

  /** A part of an image layer's picture. */
  #picture(name: string): Art | Clip | undefined {
    const [, folder, piece] = /^(.*)\/(\d+,\d+)$/.exec(name) ?? [];
    return piece ? this.#art.find(`${this.#layerOf(folder, piece)?.context.folder}/${piece}`) : undefined;
  }

  /** The layer of this id or name. Failing that, one that has the same art, or else the floor. */
  #layerOf(folder: string, tail: string): LayerPlan {
    const layers = this.#layers;
    const isTileLayer = ({ data }: LayerPlan): boolean => data.chunks.length > 0;
    return (
      layers.find(({ context }) => context.folder === folder) ??
      layers.find(({ name }) => name === folder) ??
      layers.find(({ context }) => this.#art.find(`${context.folder}/${tail}`)) ??
      layers.find(({ isFloor }) => isFloor) ??
      layers.find(isTileLayer) ??
      layers[0]
    );
  }

  /** A restore cannot wait for an image, so it gets blank art, which is replaced when the image has come. */
  standIn(name: string, fetch: () => Promise<(() => Art | Clip | undefined) | undefined>): Art {
    const world = this.#world;
    const known = this.#standIns.get(name);
    if (known) return known;
    const blank = world.art(new ImageData(1, 1), {
      name: `${this.#art.prefix}/${name}`,
      shape: 'flat',
      shadow: 'none',
    });
    const replace = (make?: () => Art | Clip | undefined): void => {
      if (world.destroyed) return;
      const art = make?.();
      if (!art) throw new Error(`${blank.name}: a save uses this tile, but its tileset no longer has it.`);
      replaceArt(world, blank, art);
      this.#standIns.delete(name);
      blank.remove();
    };
    this.#standIns.set(name, blank);
    this.#loading.push(fetch().then(replace).catch(reportError));
    return blank;
  }
}

function replaceArt(world: World, old: Art, art: Art | Clip): void {
  for (const entity of world.entities) if (entity.art === old) entity.set({ art, authoredIn: entity.authoredIn });
  for (const layer of world.tileLayers) {
    const cells: [x: number, y: number, z: number][] = [];
    layer.forEach((x, y, tile, z) => {
      if (tile === old) cells.push([x, y, z]);
    });
    for (const [x, y, z] of cells) layer.set(x, y, art, z);
  }
}
