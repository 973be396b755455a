import type { Art, Clip, Entity, Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';

export function buildVillage(world: World, kit: Kit): void {
  const put = (art: Art | Clip, ...places: number[][]) => places.map(([x, y]) => world.add(art, { x, y }));

  const homes = [
    ...put(kit.inn, [28.5, 17.5], [10.9, 25.9]),
    ...put(kit.house, [33.5, 20], [39.5, 20], [23.5, 42]),
    ...put(kit.cottage, [19.5, 23], [33, 15]),
  ];
  for (const home of homes) {
    const [, depth] = (home.art as Art).footprint;
    world.addLamp({ x: home.x, y: home.y + depth / 2 + 0.6, lift: 24, radius: 2.6, color: '#ff9840' });
    world.addEmitter({ ...kit.smoke, ...chimneyOf(world, home), rate: 4 });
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
    [13.7, 26],
    [10.3, 28.6],
    [16.4, 24.7],
  )) {
    world.addLamp({ carrier, lift: 42, radius: 4.5, color: '#ffa04c' });
  }
  for (const carrier of put(kit.campfire, [20.5, 27.5], [18.5, 10.5])) {
    world.addLamp({ carrier, lift: 16, radius: 4, color: '#ff7830', flicker: 0.5 });
    world.addEmitter({ ...kit.sparks, carrier, rate: 2, speed: 0.3, gravity: -10, rise: [20, 40] });
  }

  put(kit.tower, [8.6, 28.5]);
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

/** A house's highest point, from the height that the kit gives each pixel. */
function chimneyOf(world: World, { x, y, frame: { pixels, anchor } }: Entity): Point & { lift: number } {
  const heights = pixels.heights as Float32Array;
  const lift = heights.reduce((most, height) => Math.max(most, height));
  const top = [...heights.keys()].filter((index) => heights[index] > lift - 0.5);
  const mean = (of: (index: number) => number): number => top.reduce((sum, index) => sum + of(index), 0) / top.length;
  const across = mean((index) => index % pixels.width) + pixels.x - anchor[0];
  const down = mean((index) => Math.floor(index / pixels.width)) + pixels.y - anchor[1] + lift;
  const { projection } = world.engine;
  return { x: x + projection.toTileX(across, down), y: y + projection.toTileY(across, down), lift: lift + 2 };
}
