import type { Clip, EntityOptions, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { BRIDGE, LAKE, riverAt, SIZE, TOWPATH } from './land';

/** Sends people and animals on their rounds. Returns what moves the boat and the birds each frame. */
export function startTraffic(world: World, kit: Kit): (seconds: number) => void {
  const patrol = (art: Clip, stops: number[][], options: EntityOptions = {}, restSeconds = 1) => {
    const places = stops.map(([x, y]) => ({ x: x + 0.5, y: y + 0.5 }));
    const walker = world.add(art, { ...places[0], speed: 1.3, facing: 45, pickable: false, ...options });
    const goOn = async (stop: number) => {
      await walker.walkTo(places[stop % places.length]);
      setTimeout(goOn, restSeconds * 1000 * (0.5 + Math.random()), stop + 1);
    };
    goOn(1);
    return walker;
  };

  patrol(kit.farmer, [
    [BRIDGE.x, 40],
    [BRIDGE.x, 24],
    [33, 22],
    [BRIDGE.x, 25],
    [BRIDGE.x, 44],
  ]);
  patrol(kit.maid, [
    [BRIDGE.x, 26],
    [BRIDGE.x, 41],
    [26, 22],
    [29, 20],
  ]);
  patrol(
    kit.horse,
    [
      [24, TOWPATH],
      [34, TOWPATH],
      [34, 25],
      [34, TOWPATH],
      [22, TOWPATH],
    ],
    { speed: 1.8 },
  );
  const mage = patrol(
    kit.mage,
    [
      [25, 21],
      [18, 20],
      [18, 12],
      [18, 20],
    ],
    { speed: 1 },
  );
  world.addLamp({ carrier: mage, lift: 32, radius: 2.5, color: '#5c9cff' });
  const guard = patrol(kit.knight, [
    [15, 14],
    [22, 14],
    [22, 7],
    [14, 7],
  ]);
  world.addLamp({ carrier: guard, lift: 26, radius: 3, color: '#ff9848', flicker: 0.4 });
  for (const [x, y] of [
    [36, 29],
    [37, 30],
    [41, 29],
    [42, 26],
  ]) {
    patrol(
      kit.sheep,
      [
        [x, y],
        [x + 1, y + 1],
        [x + 2, y],
      ],
      { speed: 0.5 },
      5,
    );
  }

  const boat = world.add(kit.boat, { pickable: false });
  const birds = [0, 1, 2, 3].map((rank) =>
    world.add(kit.bird, { flying: true, lift: 120 + rank * 6, pickable: false }),
  );
  let clock = 0;
  const move = (seconds: number) => {
    clock += seconds;
    const x = (LAKE.x + SIZE) / 2 - Math.cos(clock * 0.05 + 1.15) * (SIZE - LAKE.x - 6) * 0.5;
    Object.assign(boat, { x, y: riverAt(x) + 0.3 });
    for (const [rank, bird] of birds.entries()) {
      const angle = clock * 0.2 - rank * 0.09;
      bird.x = 25 + Math.cos(angle) * (10 + (rank % 2));
      bird.y = 27 + Math.sin(angle) * 8;
    }
  };
  move(0);
  return move;
}
