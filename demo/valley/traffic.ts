import type { Clip, Entity, EntityOptions, Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { BRIDGE, LAKE, riverAt, SIZE, TOWPATH } from './land';

const BOAT_SPEED = 0.5;
/** Radians a second. */
const BIRD_TURN = 0.2;

interface Round {
  walker: Entity;
  places: Point[];
  restSeconds: number;
}

/**
 * Sends people and animals on their rounds, and returns what moves them on each frame. All that they remember is in
 * their `data`, so a save keeps it.
 */
export function startTraffic(world: World, kit: Kit): (seconds: number) => void {
  const rounds: Round[] = [];
  const patrol = (art: Clip, stops: number[][], options: EntityOptions = {}, restSeconds = 1) => {
    const places = stops.map(([x, y]) => ({ x: x + 0.5, y: y + 0.5 }));
    const walker = world.add(art, { ...places[0], speed: 1.3, facing: 45, pickable: false, ...options });
    rounds.push({ walker, places, restSeconds });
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

  const boat = world.add(kit.boat, { x: LAKE.x + 10, pickable: false });
  const birds = [0, 1, 2, 3].map((rank) =>
    world.add(kit.bird, { flying: true, lift: 120 + rank * 6, pickable: false }),
  );
  const move = (seconds: number) => {
    for (const round of rounds) if (!round.walker.removed) goRound(round, seconds);
    if (!boat.removed) row(boat, seconds);
    for (const [rank, bird] of birds.entries()) if (!bird.removed) circle(bird, rank, seconds);
  };
  move(0);
  return move;
}

function goRound({ walker, places, restSeconds }: Round, seconds: number): void {
  if (walker.path) return;
  walker.data ??= { stop: 0, rest: 0 };
  const state = walker.data as { stop: number; rest: number };
  state.rest -= seconds;
  if (state.rest > 0) return;
  state.stop = (state.stop + 1) % places.length;
  state.rest = restSeconds * (0.5 + Math.random());
  walker.walkTo(places[state.stop]);
}

/** Its data is 1 on the way downstream, and -1 on the way back. */
function row(boat: Entity, seconds: number): void {
  if (boat.x > SIZE - 3) boat.data = -1;
  if (boat.x < LAKE.x + 3) boat.data = 1;
  const x = boat.x + ((boat.data as number) ?? 1) * BOAT_SPEED * seconds;
  boat.set({ x, y: riverAt(x) + 0.3 });
}

/** Its data is its angle round the village. */
function circle(bird: Entity, rank: number, seconds: number): void {
  const angle = ((bird.data as number) ?? -rank * 0.09) + BIRD_TURN * seconds;
  bird.set({ data: angle, x: 25 + Math.cos(angle) * (10 + (rank % 2)), y: 27 + Math.sin(angle) * 8 });
}
