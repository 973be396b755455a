import type { Entity, Point, World } from 'isorelief';
import type { Kit, Tree } from 'isorelief/kit';
import { area, chance } from '../shared/cells';
import { isWater, isWild, SIZE } from './land';

const BURN_SECONDS = 7;
const SPREAD_SECONDS = 2.5;
const SPREAD_TILES = 2;

/** The trees. All their state is in their names and data, so a save keeps a fire just as it was. */
export class Forest {
  readonly #world: World;
  readonly #kit: Kit;
  readonly #burning = new Set<Entity>();

  constructor(world: World, kit: Kit) {
    this.#world = world;
    this.#kit = kit;
    const all = { x: 0, y: 0, width: SIZE, depth: SIZE };
    const kinds = (kind: Tree, count: number) => Array.from({ length: count }, (_, seed) => kit.tree(kind, seed));
    const isDry = ({ x, y }: Point) =>
      !area(0, 0, 2, 2).some((side) => isWater({ x: Math.floor(x + side.x - 0.5), y: Math.floor(y + side.y - 0.5) }));
    const plant = (art: ReturnType<typeof kinds>, spacing: number, density: number, suits: (place: Point) => boolean) =>
      world.scatter(art, all, {
        name: 'tree',
        spacing,
        density,
        where: (x, y) => suits({ x, y }) && isWild({ x, y }) && isDry({ x, y }),
      });

    for (const [x, y, seed] of [
      [24, 26.5, 0],
      [31.8, 27, 1],
      [36.5, 17.5, 0],
      [25.5, 46, 1],
      [14.4, 25, 1],
    ]) {
      world.add(kit.tree('cherry', seed), { x, y, name: 'tree' });
    }
    for (const [x, y] of [
      [26.2, 19.3],
      [31.5, 21],
      [21, 24],
      [25.3, 43],
      [29, 28.5],
      [36, 24.2],
    ])
      world.add(kit.bush, { x, y });
    plant(kinds('pine', 5), 1.25, 0.85, (place) => Math.min(place.x, place.y) < 3 + chance(place) * 9);
    plant([...kinds('oak', 6), ...kinds('birch', 3), kit.tree('pine', 0)], 1.6, 0.8, () => true);
  }

  chop(tree: Entity): void {
    Object.assign(tree, { art: this.#kit.stump, name: 'stump', solid: false });
  }

  ignite(tree: Entity): void {
    Object.assign(tree, { art: this.#kit.burningTree, name: 'fire', data: 0 });
    this.#world.addLamp({ carrier: tree, lift: 40, radius: 3.5, color: '#ff7028', flicker: 0.6 });
    this.#world.addEmitter({ ...this.#kit.smoke, carrier: tree, lift: 70, radius: 0.3, rate: 12, tint: '#55505c' });
    this.#burning.add(tree);
  }

  update(seconds: number): void {
    for (const tree of this.#burning) {
      const before = tree.data as number;
      // Rain puts a fire out before it can spread.
      const isWet = this.#world.weather.rain + this.#world.weather.snow > 0;
      tree.data = before + seconds * (isWet ? 4 : 1);
      if (!isWet && before < SPREAD_SECONDS && before + seconds >= SPREAD_SECONDS) this.#spread(tree);
      if (before > BURN_SECONDS) this.#burnOut(tree);
    }
  }

  /** Finds the fires again after a restore. */
  recall(): void {
    this.#burning.clear();
    for (const entity of this.#world.entities) if (entity.name === 'fire') this.#burning.add(entity);
  }

  nearest(place: Point, radius: number): Entity[] {
    return this.#world.near(place, radius).filter(({ name }) => name === 'tree');
  }

  #spread(from: Entity): void {
    for (const tree of this.nearest(from, SPREAD_TILES).slice(0, Math.random() < 0.35 ? 2 : 1)) this.ignite(tree);
  }

  #burnOut(tree: Entity): void {
    Object.assign(tree, { art: this.#kit.burntTree, name: 'burnt', data: null });
    this.#world.lamps.find(({ carrier }) => carrier === tree)?.remove();
    this.#world.emitters.find(({ carrier }) => carrier === tree)?.finish();
    this.#burning.delete(tree);
  }
}
