import type { Art, Clip, Entity, Place, Point, TileLayer, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { area, centreOf } from '../shared/cells';
import { HALL, HIGH_STREET, isHomeland } from './land';
import type { War } from './war';

export type Kind = 'cottage' | 'sawmill' | 'barracks';

/** What each costs, in wood. */
export const PRICES = { road: 1, cottage: 20, sawmill: 15, barracks: 40 };
export const KNIGHT_GOLD = 10;
export const KNIGHTS_A_BARRACKS = 12;

/** The cells that each takes, along x and y. */
const PLOTS = { hall: [3, 3], cottage: [2, 2], sawmill: [2, 2], barracks: [3, 2] };
/** Every working building yields once in so many seconds. */
const WORK_SECONDS = 4;
const SAWMILL_REACH = 4;

interface Building {
  kind: Kind;
  entity: Entity;
  /** Whether a road joins it to the hall. */
  works: boolean;
  untilYield: number;
}

/** The player's roads, buildings and stores. */
export class Town {
  wood = 60;
  gold = 20;
  readonly buildings: Building[] = [];
  readonly art: Record<Kind, Art | Clip>;
  readonly #world: World;
  readonly #kit: Kit;
  readonly #war: War;
  readonly #layer: TileLayer;
  readonly #roads = new Set(HIGH_STREET.map(keyOf));

  constructor(world: World, kit: Kit, war: War) {
    this.#world = world;
    this.#kit = kit;
    this.#war = war;
    this.art = { cottage: kit.cottage, sawmill: kit.windmill, barracks: kit.house };
    this.#layer = world.addTileLayer('roads');
    kit.autotiles.road.paint(this.#layer, HIGH_STREET);
  }

  /** Why it cannot be built there, or '' if it can. */
  objection(kind: Kind, place: Place): string {
    const isFree =
      this.#world.fits(this.art[kind], place) && !cellsUnder(kind, place).some((cell) => this.#roads.has(keyOf(cell)));
    if (!isHomeland(place)) return 'That bank belongs to the raiders.';
    if (!isFree) return 'Something is in the way.';
    if (this.wood < PRICES[kind]) return `That takes ${PRICES[kind]} wood.`;
    return kind === 'sawmill' && !this.#timberNear(place) ? 'A sawmill needs trees nearby.' : '';
  }

  build(kind: Kind, { x, y }: Place): Building {
    const world = this.#world;
    this.wood -= PRICES[kind];
    const entity = world.add(this.art[kind], { x, y, name: kind });
    world
      .addEmitter({ ...this.#kit.dust, x, y, radius: 1.2 })
      .burst(60)
      .finish();
    const building = { kind, entity, works: false, untilYield: WORK_SECONDS };
    this.buildings.push(building);
    this.#connect();
    return building;
  }

  layRoad(cell: Point): void {
    const isOpen = isHomeland(cell) && this.#world.fits(this.#kit.road, centreOf(cell), { ignore: this.#war.figures });
    if (!isOpen || this.#roads.has(keyOf(cell)) || this.wood < PRICES.road) return;
    this.wood -= PRICES.road;
    this.#roads.add(keyOf(cell));
    this.#kit.autotiles.road.paint(this.#layer, [cell]);
    this.#connect();
  }

  /** Takes away a building, a tree or a piece of road, for some wood. */
  clear(entity: Entity | null, cell: Point): void {
    const index = this.buildings.findIndex((building) => building.entity === entity);
    if (index >= 0) this.wood += Math.floor(PRICES[this.buildings.splice(index, 1)[0].kind] / 2);
    else if (entity?.name === 'tree' && isHomeland(entity)) this.wood += 2;
    else if (!entity && this.#roads.delete(keyOf(cell))) this.#kit.autotiles.road.erase(this.#layer, [cell]);
    else return;
    entity?.remove();
    this.#connect();
  }

  update(seconds: number): void {
    const working = this.buildings.filter(({ works }) => works);
    const room = working.filter(({ kind }) => kind === 'barracks').length * KNIGHTS_A_BARRACKS;
    // The hall's own trickle means that a town with nothing can start again.
    this.wood += seconds / 3;
    for (const building of working) {
      building.untilYield -= seconds;
      if (building.untilYield > 0) continue;
      building.untilYield = WORK_SECONDS;
      const { kind, entity } = building;
      if (kind === 'cottage') this.gold += 3;
      if (kind === 'sawmill') this.wood += this.#timberNear(entity);
      if (kind === 'barracks' && this.gold >= KNIGHT_GOLD && this.#war.knights.length < room) {
        this.gold -= KNIGHT_GOLD;
        this.#war.recruit({ x: entity.x, y: entity.y + 1.4 });
      } else if (kind !== 'barracks') this.#war.blows.announce(entity, kind === 'cottage' ? '+gold' : '+wood');
    }
  }

  /** A sawmill's yield. */
  #timberNear(place: Place): number {
    return Math.min(5, this.#world.near(place, SAWMILL_REACH).filter(({ name }) => name === 'tree').length);
  }

  /** Follows the roads out from the hall. */
  #connect(): void {
    const reached = new Set<string>();
    const queue = cellsUnder('hall', HALL);
    for (const cell of queue) {
      for (const next of sidesOf(cell).filter((side) => this.#roads.has(keyOf(side)) && !reached.has(keyOf(side)))) {
        reached.add(keyOf(next));
        queue.push(next);
      }
    }
    for (const building of this.buildings) {
      const { entity } = building;
      const around = cellsUnder(building.kind, entity).flatMap(sidesOf);
      building.works = around.some((cell) => reached.has(keyOf(cell)));
      entity.set({ tint: building.works ? null : '#9a9ab0', glow: Number(building.works) });
    }
  }
}

function keyOf({ x, y }: Point): string {
  return `${x} ${y}`;
}

function sidesOf({ x, y }: Point): Point[] {
  return [-1, 1].flatMap((step) => [
    { x: x + step, y },
    { x, y: y + step },
  ]);
}

function cellsUnder(kind: keyof typeof PLOTS, { x, y }: Point): Point[] {
  const [width, depth] = PLOTS[kind];
  return area(Math.round(x - width / 2), Math.round(y - depth / 2), width, depth);
}
