import type { Art, Clip, Point, World } from '../../../core';
import { between, check, fields, isCoordinate } from '../../../core/base/checks';
import { MAX_EXTENT, MAX_Z } from '../../../core/base/limits';
import { noise } from '../../../core/base/math';
import type { TileLayer } from '../../../core/tiles/tile-layer';
import { isCorner, isFlanked, SLOTS, type WangTile } from './wang-set';

/** A cell that has been changed, with what it held before. */
export interface ReplacedTile extends Point {
  art: Art | Clip | null;
  z: number;
}

/** A terrain that is painted cell by cell, with tiles that join. */
export interface Autotile {
  readonly name: string;
  /** A tile of it, to show in a palette. */
  readonly icon: Art | Clip;
  /** Whether a tile shows this terrain. */
  has(art: Art | Clip | null): boolean;
  /** Gives cells this terrain, and joins them to their neighbours. Without `z`, each keeps its height. */
  paint(layer: TileLayer, cells: Iterable<Point>, z?: number): ReplacedTile[];
  /** Takes this terrain out of cells, and closes the border round them. */
  erase(layer: TileLayer, cells: Iterable<Point>): ReplacedTile[];
}

/** A cell that may need another tile. */
interface Site extends Point {
  /** How many cells it is from those that were given. */
  ring: number;
}

/** A set's tile, or the lack of one. */
type Choice = Omit<WangTile, 'art'> & { art: Art | Clip | null };

/** Where two terrains have no tiles between them, a third is put in, up to so many cells from those given. */
const MAX_RINGS = 4;
/** What a wrong slot costs a tile if it has been settled, as against 1 if it is only as it was. */
const SETTLED = 100;
const EMPTY: Choice = { art: null, terrains: [0, 0, 0, 0, 0, 0, 0, 0] };

/**
 * Paints one terrain with tiles that join. It keeps nothing about a layer but reads its tiles, so it carries on from a map
 * or a save. Sets are of two kinds:
 * - Those with corners of their own _spread_: a painted cell is wholly of the terrain, and its neighbours get the border.
 * - Those of edges, and 47-tile sets, _connect_: the border is inside each painted cell, on the sides where no other is.
 */
export class WangAutotile implements Autotile {
  readonly name: string;
  /** Its tile with the most of the terrain, to show in a palette. */
  readonly icon: Art | Clip;
  readonly #world: World;
  readonly #tiles: WangTile[];
  readonly #byArt: Map<unknown, WangTile>;
  readonly #terrain: number;
  /** What lies beside the terrain, and what erasing leaves. It is 0 in a set that is drawn over other ground. */
  readonly #background: number;
  /** The slots that its tiles use. */
  readonly #slots: number[];
  readonly #spreads: boolean;

  constructor(world: World, tiles: WangTile[], terrain: number, name: string) {
    const countIn = ({ terrains }: WangTile, wanted: number): number =>
      this.#slots.filter((slot) => terrains[slot] === wanted).length;
    const own = tiles.filter(({ terrains }) => terrains.includes(terrain));
    check('autotile: terrain', terrain, () => !own.length && 'the number of a terrain that the tiles have');
    this.name = name;
    this.#world = world;
    this.#tiles = tiles;
    this.#byArt = new Map(tiles.map((tile) => [tile.art, tile]));
    this.#terrain = terrain;
    this.#slots = [...SLOTS.keys()].filter((slot) => tiles.some(({ terrains }) => terrains[slot]));
    this.#spreads = own.some(({ terrains }) =>
      terrains.some(
        (each, slot) => each === terrain && isCorner(slot) && !isFlanked(slot, (edge) => terrains[edge] === each),
      ),
    );
    const others = [...new Set(own.flatMap(({ terrains }) => this.#slots.map((slot) => terrains[slot])))];
    const borders = (other: number): number => own.filter((tile) => other !== terrain && countIn(tile, other)).length;
    this.#background = [0, ...others].reduce((best, other) => (borders(other) > borders(best) ? other : best));
    this.icon = own.reduce((best, tile) => (countIn(tile, terrain) > countIn(best, terrain) ? tile : best)).art;
  }

  has(art: Art | Clip | null): boolean {
    const terrains = this.#byArt.get(art)?.terrains;
    // In a set that connects, the tile with no connections is a cell of the terrain on its own.
    return !!terrains && (terrains.includes(this.#terrain) || !(this.#spreads || terrains.some(Boolean)));
  }

  paint(layer: TileLayer, cells: Iterable<Point>, z?: number): ReplacedTile[] {
    return this.#stroke('paint', layer, cells, true, z);
  }

  erase(layer: TileLayer, cells: Iterable<Point>): ReplacedTile[] {
    return this.#stroke('erase', layer, cells, false);
  }

  #stroke(label: string, layer: TileLayer, cells: Iterable<Point>, paints: boolean, z?: number): ReplacedTile[] {
    check(`${label}: layer`, layer, () => !this.#world.tileLayers.includes(layer) && 'a layer from world.addTileLayer');
    check(`${label}: cells`, cells, () => !cells?.[Symbol.iterator] && 'a list of { x, y }');
    if (z !== undefined) check(`${label}: z`, z, between(-MAX_Z - layer.level.z, MAX_Z - layer.level.z));
    for (const { art } of this.#tiles) this.#world.engine.checkArt(art);
    const sites = new Map<number, Site>();
    const isPoint = fields({ x: isCoordinate, y: isCoordinate });
    for (const given of cells) {
      check(`${label}: each cell`, given, isPoint);
      // What `pick` found on a wall lies on the edge of its cell.
      const { x, y } = (given as { cell?: Point }).cell ?? given;
      const site = { x: Math.floor(x), y: Math.floor(y), ring: 0 };
      if (paints || this.has(layer.get(site.x, site.y))) sites.set(keyOf(site.x, site.y), site);
    }
    const choices = this.#spreads ? this.#spread(layer, sites, paints) : this.#connect(layer, sites, paints);
    const replaced: ReplacedTile[] = [];
    for (const [{ x, y, ring }, { art }] of choices) {
      const old = { x, y, art: layer.get(x, y), z: layer.zAt(x, y) };
      const height = ring && old.art ? old.z : (z ?? old.z);
      if (art === old.art && height === old.z) continue;
      layer.set(x, y, art, height);
      replaced.push(old);
    }
    return replaced;
  }

  #connect(layer: TileLayer, sites: Map<number, Site>, paints: boolean): Map<Site, Choice> {
    const isMember = (x: number, y: number): boolean =>
      sites.get(keyOf(x, y))?.ring === 0 ? paints : this.has(tileAt(layer, x, y));
    for (const site of [...sites.values()]) addNeighbours(sites, site, isMember);
    const choices = new Map<Site, Choice>();
    for (const site of sites.values()) {
      const { x, y } = site;
      const isKept = isMember(x, y);
      const hasNeighbour = (slot: number): boolean => isKept && isMember(x + SLOTS[slot][0], y + SLOTS[slot][1]);
      const joins = (slot: number): boolean => hasNeighbour(slot) && (!isCorner(slot) || isFlanked(slot, hasNeighbour));
      const old = this.#byArt.get(layer.get(x, y));
      const costOf = ({ art, terrains }: Choice, slot: number): number => {
        if (this.has(art) !== isKept) return Infinity;
        if (joins(slot) || terrains[slot] === this.#terrain)
          return joins(slot) === (terrains[slot] === this.#terrain) ? 0 : SETTLED;
        const before = old?.terrains[slot] ?? this.#terrain;
        return +(terrains[slot] !== (before === this.#terrain ? this.#background : before));
      };
      choices.set(site, this.#choose(site, old, costOf));
    }
    return choices;
  }

  #spread(layer: TileLayer, sites: Map<number, Site>, paints: boolean): Map<Site, Choice> {
    // Neighbours share slots, so each is keyed by its place in half cells.
    const settled = new Map<number, number>();
    const slotKey = ({ x, y }: Point, slot: number): number => keyOf(2 * x + SLOTS[slot][0], 2 * y + SLOTS[slot][1]);
    for (const site of sites.values()) {
      for (const slot of this.#slots) settled.set(slotKey(site, slot), paints ? this.#terrain : this.#background);
    }
    // A border does not go over other tiles, or past the edge of the map unless it is drawn over nothing.
    const mayChange = (x: number, y: number): boolean => {
      const art = tileAt(layer, x, y);
      if (art) return this.#byArt.has(art);
      return (
        isInWorld(x, y) && paints && (!this.#background || layer.level.tileLayers.some((other) => other.get(x, y)))
      );
    };
    const choices = new Map<Site, Choice>();
    // The loop also reaches the sites that it adds, ring by ring.
    for (const site of sites.values()) {
      const old = this.#byArt.get(layer.get(site.x, site.y));
      const before = (slot: number): number => old?.terrains[slot] ?? this.#background;
      const wanted = SLOTS.map((_, slot) => settled.get(slotKey(site, slot)));
      if (site.ring && this.#slots.every((slot) => (wanted[slot] ?? before(slot)) === before(slot))) continue;
      const choice = this.#choose(site, old, ({ terrains }, slot) => {
        if (terrains[slot] === (wanted[slot] ?? before(slot))) return 0;
        // A slot that must change had better become the background than spread the terrain further.
        return wanted[slot] !== undefined ? SETTLED : terrains[slot] === this.#background ? 1 : 2;
      });
      choices.set(site, choice);
      for (const slot of this.#slots) settled.set(slotKey(site, slot), wanted[slot] ?? choice.terrains[slot]);
      if (site.ring < MAX_RINGS) addNeighbours(sites, site, mayChange);
    }
    return choices;
  }

  /** The tile that costs least. Among equals it keeps the old one, or else draws by their probabilities and the cell. */
  #choose({ x, y }: Site, old: WangTile | undefined, costOf: (tile: Choice, slot: number) => number): Choice {
    let least = Infinity;
    let best: Choice[] = [];
    for (const tile of [...this.#tiles, EMPTY]) {
      let cost = 0;
      for (const slot of this.#slots) cost += costOf(tile, slot);
      // An empty cell stands for "no terrain anywhere", if the set has no tile for that.
      if (tile === EMPTY && (cost >= least || (this.#background && least < Infinity))) continue;
      if (cost < least) [least, best] = [cost, []];
      if (cost === least) best.push(tile);
    }
    if (old && best.includes(old)) return old;
    let left = noise(x, y) * best.reduce((sum, { probability = 1 }) => sum + probability, 0);
    for (const tile of best) {
      left -= tile.probability ?? 1;
      if (left < 0) return tile;
    }
    return best[0] ?? EMPTY;
  }
}

function addNeighbours(
  sites: Map<number, Site>,
  { x, y, ring }: Site,
  isWanted: (x: number, y: number) => boolean,
): void {
  for (const [dx, dy] of SLOTS) {
    const key = keyOf(x + dx, y + dy);
    if (!sites.has(key) && isWanted(x + dx, y + dy)) sites.set(key, { x: x + dx, y: y + dy, ring: ring + 1 });
  }
}

function tileAt(layer: TileLayer, x: number, y: number): Art | Clip | null {
  return isInWorld(x, y) ? layer.get(x, y) : null;
}

function isInWorld(x: number, y: number): boolean {
  return Math.abs(x) <= MAX_EXTENT && Math.abs(y) <= MAX_EXTENT;
}

function keyOf(x: number, y: number): number {
  return y * 2 ** 20 + x;
}
