// A settlement: build a town, raise an army, and take the keep across the river.
import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { ask } from '../shared/ask';
import { drawHealth } from '../shared/blows';
import { addMenu, expose, find, say, showStatus } from '../shared/page';
import { DEPTH, HALL, layLand, WIDTH } from './land';
import { Tools } from './tools';
import { Town } from './town';
import { War } from './war';

const RULES = [
  "Burn the raiders' keep, across the river, before they burn your hall.",
  'Sawmills cut wood, cottages pay gold, and barracks turn gold into knights. Each needs a road to the hall.',
  'Drag or use the arrow keys to look round. Enter uses a tool at the middle of the view.',
];

addMenu('Settlement');
play();

async function play(): Promise<void> {
  const world = await createWorld(find<HTMLCanvasElement>('canvas'), { background: '#191a2c' });
  const kit = starterKit(world);
  layLand(world, kit);
  const war = new War(world, kit);
  const town = new Town(world, kit, war);
  const tools = new Tools(world, town, war);

  world.time = 9;
  world.wind.strength = 0.6;
  const bounds = { x: 0, y: 0, width: WIDTH, depth: DEPTH };
  world.camera.set({ x: HALL.x + 3, y: HALL.y + 1, zoom: innerWidth < 600 ? 0.6 : 1, bounds });
  world.camera.controls({ minZoom: 0.4, maxZoom: 3 });
  world.on('draw', (context) => {
    for (const { entity, health, fullHealth, isPlayers } of war.soldiers) {
      if (health < fullHealth) drawHealth(context, entity, health / fullHealth, isPlayers ? '#8fe05c' : '#ff5a40');
    }
  });
  let end: (() => void) | undefined;
  const update = (seconds: number): void => {
    const stores = `Wood ${Math.floor(town.wood)} · Gold ${town.gold} · Knights ${war.knights.length}`;
    showStatus(`${stores} · Raid in ${Math.ceil(war.untilRaid)} s`);
    if (!end) return;
    tools.update(seconds);
    town.update(seconds);
    war.update(seconds);
    if (war.hall.health <= 0 || war.keep.health <= 0) end();
  };
  world.start(update);
  expose(world, update);

  await ask('The settlement', RULES, ['Begin']);
  say('Start with a sawmill by the trees, and a road to it.', 10);
  // From morning to dusk in about five minutes.
  world.dayLength = 720;
  await new Promise<void>((resolve) => (end = resolve));
  end = undefined;
  const hasWon = war.keep.health <= 0;
  const { x, y } = (hasWon ? war.keep : war.hall).entity;
  await world.tween(world.camera, { x, y }, { duration: 1, ease: 'inOut' });
  await world.tween({}, {}, { duration: 2.5 });
  await ask(hasWon ? 'Victory' : 'Defeat', [hasWon ? 'The keep has fallen.' : 'The hall has fallen.'], ['Play again']);
  location.reload();
}
