import type { Art, Clip, Entity, Level, Point, TileLayer, World } from 'isorelief';
import { GROUND, lerp, refuse } from 'isorelief/plugin';
import { History } from './history';
import { shownFrames } from './inspector';

export const MODES = ['base terrain', 'detail terrain', 'height', 'obstructions', 'entities'] as const;

/** Paints a world's cells, in strokes that can be undone. */
export class Brush {
  mode: (typeof MODES)[number] = MODES[0];
  level = GROUND;
  /** A tile layer's name; by default the level's first of the mode's kind, made if there is none. */
  layer: string | null = null;
  art?: Art | Clip;
  /** Cells along a side. */
  size = 1;
  /** Pixels that one stroke raises the ground. */
  heightStep: number;
  /** It empties, lowers, unblocks or removes. */
  erase = false;
  readonly history: History;
  /** A stroke paints each cell once. */
  readonly #visited = new Set<string>();
  #last?: Point;
  /**
   * A stroke that raises the ground keeps to the height that it began at, or the rising ground would move the cell
   * under the pointer.
   */
  #plane?: number;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.heightStep = world.tile[1] >> 1;
    this.history = new History(world);
  }

  /** The level that it paints: the ground, once a change of map has taken the chosen one away. */
  get floor(): Level {
    const { levels } = this.#world;
    return levels.find(({ name }) => name === this.level) ?? levels[0];
  }

  /** The cell of the brush's level at a canvas point, through whatever stands in front. */
  cellAt({ x, y }: Point): Point {
    const world = this.#world;
    const hit = world.pick(x, y);
    if (this.#plane === undefined && hit?.level === this.level && !hit.entity) return hit.cell;
    const { projection } = world.engine;
    const under = hit ?? world.camera;
    const origin = world.toScreen(0, 0, this.#plane ?? this.heightOf(under));
    const pixel = [(x - origin.x) / world.camera.zoom, (y - origin.y) / world.camera.zoom] as const;
    return { x: Math.floor(projection.toTileX(...pixel)), y: Math.floor(projection.toTileY(...pixel)) };
  }

  /** The surface's height at the centre of a point's cell. */
  heightOf({ x, y }: Point): number {
    return this.#world.elevationAt(Math.floor(x) + 0.5, Math.floor(y) + 0.5, this.floor.name);
  }

  /** The cells that it covers about a cell. */
  cellsAt({ x, y }: Point): Point[] {
    const { size } = this;
    return Array.from({ length: size ** 2 }, (_, index) => ({
      x: x - (size >> 1) + (index % size),
      y: y - (size >> 1) + Math.floor(index / size),
    }));
  }

  /** Ends the stroke. */
  lift(): void {
    this.history.begin();
    this.#visited.clear();
    this.#last = this.#plane = undefined;
  }

  /** Paints from where the stroke last was to this canvas point. */
  moveTo(point: Point): void {
    if (this.mode === 'entities' && this.erase) {
      const entity = this.#world.pick(point.x, point.y)?.entity;
      if (entity) this.#toggle(entity, false);
      return;
    }
    const to = this.cellAt(point);
    if (this.mode === 'height') this.#plane ??= this.heightOf(to);
    const from = this.#last ?? to;
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    this.#last = to;
    for (let step = 1; step <= steps; step++) {
      const along = (axis: 'x' | 'y'): number => Math.round(lerp(from[axis], to[axis], step / steps));
      for (const { x, y } of this.cellsAt({ x: along('x'), y: along('y') })) {
        if (!this.#visited.has(`${x} ${y}`)) this.#paint(x, y);
        this.#visited.add(`${x} ${y}`);
      }
    }
  }

  #paint(x: number, y: number): void {
    const { mode, erase } = this;
    const level = this.floor;
    const filled = level.tileLayers.filter((layer) => layer.get(x, y));
    if (mode === 'height') {
      for (const layer of filled)
        this.#setTile(layer, x, y, layer.get(x, y), layer.zAt(x, y) + (erase ? -this.heightStep : this.heightStep));
    } else if (mode === 'obstructions') {
      if (level.isBlocked(x, y) === erase) this.history.apply((forward) => level.block(x, y, forward !== erase));
    } else if (mode === 'entities') {
      const art = this.#chosenArt();
      // A footprint of an even number of tiles is centred on a cell's corner.
      const [offsetX, offsetY] = shownFrames(art)[0].footprint.map((side) => (Math.ceil(side) % 2) / 2);
      const place = { x: x + offsetX, y: y + offsetY, level: level.name };
      const isThere = this.#world.near(place, 0.01).some((entity) => entity.art === art);
      if (!isThere) this.#toggle(this.#world.add(art, place), true);
    } else {
      const art = erase ? null : this.#chosenArt();
      const layer = this.#findLayer();
      if (!layer) return;
      // A new tile stays at the height of what is there.
      this.#setTile(layer, x, y, art, (layer.get(x, y) ? layer : filled[0])?.zAt(x, y) ?? 0);
      // A road or a river in a later layer would hide the stroke.
      for (const other of this.layer ? [] : filled) {
        const covers = other !== layer && this.#suits(other) && isFlat(other.get(x, y) as Art | Clip);
        if (covers) this.#setTile(other, x, y, null, 0);
      }
    }
  }

  #chosenArt(): Art | Clip {
    return this.art ?? refuse('Choose a picture from the palette first.');
  }

  #suits(layer: TileLayer): boolean {
    return layer.detail === (this.mode === MODES[1]) && !layer.options.shadow;
  }

  #findLayer(): TileLayer | undefined {
    const world = this.#world;
    const { name: level, tileLayers } = this.floor;
    const detail = this.mode === MODES[1];
    const found = this.layer ? world.tileLayer(this.layer) : tileLayers.find((layer) => this.#suits(layer));
    if (found || this.erase) return found;
    let name = `${level} ${detail ? 'detail' : 'base'}`;
    while (world.tileLayer(name)) name += '+';
    this.history.apply((forward) =>
      forward ? world.addTileLayer(name, { level, detail }) : world.tileLayer(name)?.remove(),
    );
    return world.tileLayer(name);
  }

  // Undoing and redoing can replace a layer with a new one of the same name, so an edit finds it again by name.
  #setTile(layer: TileLayer, x: number, y: number, art: Art | Clip | null, z: number): void {
    const [oldArt, oldZ] = [layer.get(x, y), layer.zAt(x, y)];
    if (art === oldArt && (!art || z === oldZ)) return;
    this.history.apply((forward) =>
      this.#world.tileLayer(layer.name)?.set(x, y, forward ? art : oldArt, forward ? z : oldZ),
    );
  }

  #toggle(entity: Entity, adding: boolean): void {
    this.history.apply((forward) => (forward === adding ? this.#world.engine.revive(entity) : entity.remove()));
  }
}

function isFlat(tile: Art | Clip): boolean {
  return shownFrames(tile)[0].geometryAs('tile').shape === 'flat';
}
