// A map of a .world file that is in the world. It knows what the map put there, so that it can take that away again.
import type { Art, Clip, Entity, Lamp, World } from 'isorelief';
import { OPEN_GROUND } from '../open-ground';
import type { PlannedMap } from '../planned-map';

interface Tile {
  layer: string;
  x: number;
  y: number;
  art: Art | Clip | null;
}

type Fixture = World['zones' | 'transitions'][number];
type Held = Entity | Lamp | Fixture;

export class Resident {
  readonly #world: World;
  readonly #planned: PlannedMap;
  /** What the map added, with the values that each had then. */
  #own!: Map<Held, unknown[]>;
  #tiles!: Tile[];
  /** What the game's `setup` added. */
  #guests = new Set<Held>();
  /** Undoes the game's `setup`. It is missing if that cannot be done. */
  #tearDown?: () => void = () => {};

  /** `add` adds all of the map but its tiles, which are in place. */
  constructor(world: World, planned: PlannedMap, add: () => void) {
    this.#world = world;
    this.#planned = planned;
    this.#note(addedBy(world, add));
  }

  setUp(setup: () => unknown): void {
    this.#tearDown = undefined;
    const guests = addedBy(this.#world, () => {
      const result = setup();
      if (typeof result === 'function') this.#tearDown = result as () => void;
    });
    this.#guests = new Set(guests);
    // What `setup` has done to the map, it will do again.
    this.#note(heldBy(this.#world).filter((held) => this.#own.has(held)));
  }

  #note(own: Held[]): void {
    this.#own = new Map(own.map((held) => [held, valuesOf(held)]));
    this.#tiles = listTiles(this.#world, this.#planned);
  }

  /** Whether reading its file again would bring back all that it is now, and nothing else needs its ground. */
  get canUnload(): boolean {
    const world = this.#world;
    if (!this.#tearDown) return false;
    const { grid } = this.#planned;
    const { left, top, right, bottom } = grid.bounds();
    const isVisitor = (entity: Entity) => {
      const { x, y } = grid.worldToScreen(entity.x, entity.y);
      return x >= left && x < right && y >= top && y < bottom && !this.#own.has(entity) && !this.#guests.has(entity);
    };
    // The objects of a neighbour may stand over the edge.
    if (world.entities.some((entity) => !entity.authoredIn && isVisitor(entity))) return false;
    const present = new Set(heldBy(world));
    const isAsAdded = ([held, values]: [Held, unknown[]]) =>
      present.has(held) && valuesOf(held).every((value, index) => Object.is(value, values[index]));
    return (
      [...this.#own].every(isAsAdded) &&
      this.#tiles.every(({ layer, x, y, art }) => world.tileLayer(layer)?.get(x, y) === art)
    );
  }

  tearDown(): void {
    this.#tearDown?.();
  }

  remove(): void {
    for (const held of this.#own.keys()) {
      // Once a thing is out of its layer, removing it frees no cells.
      if ('authoredIn' in held && !held.removed) held.authoredIn = null;
      held.remove();
    }
    for (const { layer, x, y, art } of this.#tiles) if (art) this.#world.tileLayer(layer)?.set(x, y, null);
  }
}

function heldBy({ entities, lamps, zones, transitions }: World): Held[] {
  return [...entities, ...lamps, ...zones, ...transitions];
}

function addedBy(world: World, add: () => void): Held[] {
  const before = new Set(heldBy(world));
  add();
  return heldBy(world).filter((held) => !before.has(held));
}

/** Plain objects and arrays are given as text, since a game may edit those in place. */
function valuesOf(held: Held): unknown[] {
  const values =
    'table' in held
      ? held.table.keys.map((key) => (held as unknown as Record<string, unknown>)[key])
      : ['options' in held && held.options];
  return values.map((value) => {
    if (!Array.isArray(value) && value?.constructor !== Object) return value;
    try {
      return JSON.stringify(value);
    } catch {
      // It refers to itself, so the game has put something there. This is equal to nothing.
      return Symbol();
    }
  });
}

function listTiles(world: World, { plan }: PlannedMap): Tile[] {
  const tiles: Tile[] = [];
  const listerOf = (name: string) => {
    const layer = world.tileLayer(name);
    return (x: number, y: number) => tiles.push({ layer: name, x, y, art: layer?.get(x, y) ?? null });
  };
  for (const { name, tiles: own } of plan.layers) own.each(listerOf(name));
  const list = listerOf(OPEN_GROUND);
  for (const { x, y, width, depth } of plan.openGround) {
    for (let i = 0; i < width * depth; i++) list(x + (i % width), y + Math.floor(i / width));
  }
  return tiles;
}
