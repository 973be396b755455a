// Roads and shores that join.
import type { Art, Clip, System, SystemState, World } from '../../../core';
import { check, checkOptions, fields, isBoolean, isFunction, isString, wholeBetween } from '../../../core/base/checks';
import { isArtOrClip } from '../../../core/entities/entity-properties';
import { type Autotile, WangAutotile } from './autotile';
import { checkWangTile, tilesOfList, type WangTile } from './wang-set';

export type { ReplacedTile } from './autotile';
export type { Autotile, WangTile };

export interface AutotileOptions {
  /** Its name in the panel. It replaces any other of that name in `world.autotiles`. */
  name?: string;
  /** Whether a list of 16 is by corners, and not by edges. */
  corners?: boolean;
  /** The number of the terrain that it paints, for Wang tiles (1). */
  terrain?: number;
}

class Autotiles implements SystemState {
  readonly byName = new Map<string, Autotile>();

  add(world: World, tiles: (Art | Clip)[] | WangTile[], options: AutotileOptions): Autotile {
    const rules = { name: isString, corners: isBoolean, terrain: wholeBetween(1, 255) };
    const {
      name = `autotile ${this.byName.size + 1}`,
      corners = false,
      terrain = 1,
    } = checkOptions('autotile', options, rules);
    check(
      'autotile: the tiles',
      tiles,
      () => !(Array.isArray(tiles) && tiles.length) && 'an array of art, or of { art, terrains }',
    );
    const isList = !isArtOrClip(tiles[0]);
    const set = (isList ? tilesOfList(tiles as Art[], corners) : (tiles as WangTile[])).map(checkWangTile);
    for (const { art } of set) world.engine.checkArt(art);
    return this.register(new WangAutotile(world, set, terrain, name));
  }

  register(autotile: Autotile): Autotile {
    check('addAutotile', autotile, fields({ name: isString, has: isFunction, paint: isFunction, erase: isFunction }));
    this.byName.set(autotile.name, autotile);
    return autotile;
  }

  /** Those whose art is still in the world: a map's goes with the map. */
  list(world: World): Autotile[] {
    const { library } = world.engine.stage;
    return [...this.byName.values()].filter(({ icon }) => library.named(icon.name) === icon);
  }

  destroy(): void {
    this.byName.clear();
  }
}

const worldMembers = {
  /** A terrain whose tiles join, from a list of 16 or 47 tiles or from Wang tiles. */
  autotile(tiles: (Art | Clip)[] | WangTile[], options: AutotileOptions = {}): Autotile {
    return this.system(autotiles).add(this, tiles, options);
  },

  /** Lists a terrain that is painted by rules of your own among `autotiles`, for the panel's brush. */
  addAutotile(autotile: Autotile): Autotile {
    return this.system(autotiles).register(autotile);
  },

  /** Those that have been made. */
  get autotiles(): Autotile[] {
    return this.system(autotiles).list(this);
  },
} satisfies ThisType<World>;

export const autotiles: System<Autotiles> = {
  name: 'action/autotiles',
  create: () => new Autotiles(),
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../../core' {
  interface World extends WorldMembers {}
}
