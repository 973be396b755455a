import type { Art, Clip, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';

export function buildVillage(world: World, kit: Kit): void {
  const put = (art: Art | Clip, ...places: number[][]) => places.map(([x, y]) => world.add(art, { x, y }));

  const homes = [
    ...put(kit.inn, [28.5, 17.5]),
    ...put(kit.house, [33.5, 20], [39.5, 20], [23.5, 42]),
    ...put(kit.cottage, [19.5, 23], [33, 15]),
  ];
  for (const home of homes) {
    const [, depth] = (home.art as Art).footprint;
    world.addLamp({ x: home.x, y: home.y + depth / 2 + 0.6, lift: 24, radius: 2.6, color: '#ff9840' });
  }
  for (const carrier of put(
    kit.lamp,
    [25.2, 24.8],
    [30.8, 24.8],
    [24.6, 19.6],
    [28.5, 40.5],
    [37, 23.4],
    [19.4, 16.5],
    [31.5, 30.6],
    [24.6, 30.6],
  )) {
    world.addLamp({ carrier, lift: 42, radius: 4.5, color: '#ffa04c' });
  }
  for (const carrier of put(kit.campfire, [20.5, 27.5], [18.5, 10.5])) {
    world.addLamp({ carrier, lift: 16, radius: 4, color: '#ff7830', flicker: 0.5 });
  }

  put(kit.well, [28, 22]);
  put(kit.crate, [30.5, 18.6], [30.6, 17.9], [19.5, 8.5], [20.2, 8.5], [35.5, 20.6]);
  put(kit.rock, [21, 29.6], [36, 32], [25, 38], [41, 31.5], [12.5, 19]);
  put(kit.stump, [19.4, 27], [21.2, 26.4]);
  for (let along = 0.5; along < 5; along++) {
    put(kit.fence('x'), [30 + along, 39.4]);
    put(kit.fence('y'), [29.4, 40 + along]);
  }

  put(kit.mound(6, 1), [39, 27.5]);
  put(kit.hill, [43, 25]);
  put(kit.mound(4, 2), [41.5, 43]);
  put(kit.mound(7, 3), [9, 17]);
  world.add(kit.windmill, { x: 39.4, y: 27.9 });
}
