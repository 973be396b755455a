import type { Art, Clip, Entity, Level, Point, TileLayer, World } from 'isorelief';
import { GROUND, lerp, refuse } from 'isorelief/plugin';
import type { Changes } from './changes';
import type { History } from './history';
import { shownFrames } from './inspector';
import { findTarget, JOINED, paintJoined, type Target } from './joining';

export const MODES = ['base terrain', 'detail terrain', 'height', 'obstructions', 'entities'] as const;
type Mode = (typeof MODES)[number] | typeof JOINED;

/** A tile of base terrain fills at least this share of its cell. */
const COVER = 0.9;

/** Paints a world's cells, in strokes that can be undone. */
export class Brush {
  mode: Mode = MODES[0];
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
  #target?: Target;
  readonly #world: World;
  readonly #changes: Changes;

  constructor(changes: Changes) {
    const { world } = changes;
    this.#world = world;
    this.#changes = changes;
    this.heightStep = world.tile[1] >> 1;
    this.history = changes.history;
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
    this.#last = this.#plane = this.#target = undefined;
  }

  /** Paints from where the stroke last was to this canvas point. */
  moveTo(point: Point): void {
    const mode = this.#chooseMode();
    const to = this.cellAt(point);
    const cells: Point[] = [];
    if (mode === 'height') this.#plane ??= this.heightOf(to);
    const from = this.#last ?? to;
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    this.#last = to;
    for (let step = 1; step <= steps; step++) {
      const along = (axis: 'x' | 'y', at = step): number => Math.round(lerp(from[axis], to[axis], at / steps));
      const covered = this.cellsAt({ x: along('x'), y: along('y') });
      // Cells of a road or a river must share a side to join.
      if (FULL_BUILD && mode === JOINED) covered.push(...this.cellsAt({ x: along('x'), y: along('y', step - 1) }));
      for (const cell of covered) {
        if (!this.#visited.has(`${cell.x} ${cell.y}`)) cells.push(cell);
        this.#visited.add(`${cell.x} ${cell.y}`);
      }
    }
    if (FULL_BUILD && mode === JOINED) {
      this.#target ??= findTarget(this.#world, this);
      paintJoined(this, this.#target, cells);
    } else if (mode !== 'entities') for (const { x, y } of cells) this.#paint(mode, x, y);
    else if (this.erase) this.#eraseEntities(cells, point);
    else if (cells[0]) this.#addEntities(cells);
  }

  /** Art that does not cover a cell would leave a hole in the base terrain, so it goes on top, unless a layer is chosen. */
  #chooseMode(): Mode {
    if (this.mode !== MODES[0] || this.erase || this.layer) return this.mode;
    const [frame] = shownFrames(this.#chosenArt());
    const { shape, footprint } = frame.geometryAs('tile');
    const isBlock = /box|ramp/.test(shape) && footprint.every((side) => side > COVER && side < 1 / COVER);
    if (shape !== 'flat' && !isBlock) return 'entities';
    return MODES[FULL_BUILD && !coversCell(this.#world, frame) ? 1 : 0];
  }

  #addEntities(cells: Point[]): void {
    const world = this.#world;
    const art = this.#chosenArt();
    const { name: level } = this.floor;
    // A footprint of an even number of tiles is centred on a cell's corner.
    const [offsetX, offsetY] = shownFrames(art)[0].footprint.map((side) => (Math.ceil(side) % 2) / 2);
    const added: Entity[] = [];
    this.#changes.skipUsedNames();
    try {
      for (const { x, y } of cells) {
        const place = { x: x + offsetX, y: y + offsetY, ...(level !== GROUND && { level }) };
        if (!world.near(place, 0.01).some((entity) => entity.art === art))
          added.push(this.#changes.add(place, (values) => world.add(art, values)));
      }
    } finally {
      this.#toggle(added, true);
    }
  }

  /** A brush of one cell takes the entity that shows at the point. A wider one takes that only if its cells hold none. */
  #eraseEntities(cells: Point[], { x, y }: Point): void {
    const world = this.#world;
    const picked = world.pick(x, y)?.entity;
    const standing = cells.flatMap((cell) => world.within({ ...cell, width: 1, depth: 1 }, this.floor.name));
    const takesPicked = picked && (this.size < 2 || (!standing[0] && this.#visited.size === cells.length));
    this.#toggle(takesPicked ? [picked] : standing, false);
  }

  #paint(mode: Mode, x: number, y: number): void {
    const { erase } = this;
    const level = this.floor;
    const filled = level.tileLayers.filter((layer) => layer.get(x, y));
    if (mode === 'height') {
      for (const layer of filled)
        this.setTile(layer, x, y, layer.get(x, y), layer.zAt(x, y) + (erase ? -this.heightStep : this.heightStep));
    } else if (mode === 'obstructions') {
      this.#changes.note(level, `${x}, ${y}`);
      if (level.isBlocked(x, y) === erase) this.history.apply((forward) => level.block(x, y, forward !== erase));
    } else {
      const detail = mode === MODES[1];
      const art = erase ? null : this.#chosenArt();
      const layer = this.#findLayer(detail);
      if (!layer) return;
      this.setTile(layer, x, y, art);
      // A road or a river in a later layer would hide the stroke.
      for (const other of this.layer ? [] : filled) {
        const covers = other !== layer && suits(other, detail) && isFlat(other.get(x, y) as Art | Clip);
        if (covers) this.setTile(other, x, y, null);
      }
    }
  }

  #chosenArt(): Art | Clip {
    return this.art ?? refuse('Choose a picture from the palette first.');
  }

  #findLayer(detail: boolean): TileLayer | undefined {
    const found = this.floor.tileLayers.find((layer) =>
      this.layer ? layer.name === this.layer : suits(layer, detail),
    );
    return found || this.erase ? found : this.addLayer(detail ? 'detail' : 'base', detail);
  }

  /** Adds a layer to its level, as part of the stroke. */
  addLayer(kind: string, detail: boolean): TileLayer {
    const world = this.#world;
    const { name: level } = this.floor;
    let name = `${level} ${kind}`;
    while (world.tileLayer(name)) name += '+';
    this.history.apply((forward) =>
      forward ? this.#changes.added.add(world.addTileLayer(name, { level, detail })) : world.tileLayer(name)?.remove(),
    );
    return world.tileLayer(name) as TileLayer;
  }

  /** Sets a cell as part of the stroke. Without a height, the tile stays at the height of what is there. */
  setTile(layer: TileLayer, x: number, y: number, art: Art | Clip | null, height?: number): void {
    const [oldArt, oldZ] = [layer.get(x, y), layer.zAt(x, y)];
    const z = height ?? [layer, ...layer.level.tileLayers].find((one) => one.get(x, y))?.zAt(x, y) ?? 0;
    if (art === oldArt && (!art || z === oldZ)) return;
    this.history.apply((forward) => {
      // Undoing and redoing can replace a layer with a new one of the same name.
      const target = this.#world.tileLayer(layer.name) as TileLayer;
      this.#changes.note(target, `${x}, ${y}`);
      target.set(x, y, forward ? art : oldArt, forward ? z : oldZ);
    });
  }

  #toggle(entities: Entity[], adding: boolean): void {
    const { camera, engine } = this.#world;
    let followed: Entity | undefined;
    if (!entities[0]) return;
    this.history.apply((forward) => {
      if (forward !== adding) {
        followed = entities.find((entity) => entity === camera.following);
        if (followed) this.#changes.follow(null);
        for (const entity of entities) this.#changes.remove(entity);
      } else if (entities.some(({ removed }) => removed)) {
        engine.revive(entities);
        if (followed) this.#changes.follow(followed);
      }
    });
  }
}

function coversCell({ engine }: World, { pixels }: Art): boolean {
  const { tileWidth, tileHeight, isometric } = engine.projection;
  return pixels.colors.filter((color) => color >>> 24).length >= (COVER * tileWidth * tileHeight) / (isometric ? 2 : 1);
}

function suits(layer: TileLayer, detail: boolean): boolean {
  return layer.detail === detail && !layer.options.shadow;
}

function isFlat(tile: Art | Clip): boolean {
  return shownFrames(tile)[0].geometryAs('tile').shape === 'flat';
}
