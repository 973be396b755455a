// A night raid: five waves, the last with a warlord, between dusk and dawn.
import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { ask } from '../shared/ask';
import { drawHealth } from '../shared/blows';
import { addMenu, expose, find, say, showStatus } from '../shared/page';
import { Arena } from './arena';
import { bindControls } from './controls';
import { Horde, WAVES } from './horde';
import { Player } from './player';
import { buildVillage, SIZE } from './village';

const DUSK = 19.2;
const RULES = [
  'Hold the village until dawn.',
  'Walk with the arrow keys or WASD, or by dragging. Click or tap to shoot, and right click for a fireball.',
  'The buttons and their keys aim for you.',
];

addMenu('Raid');
play();

async function play(): Promise<void> {
  const world = await createWorld(find<HTMLCanvasElement>('canvas'), { background: '#0e1020' });
  const kit = starterKit(world);
  buildVillage(world, kit);
  const arena = new Arena(world, kit);
  const { hero } = arena;
  const [horde, player] = [new Horde(arena), new Player(arena)];
  let wave = 0;
  let endWave: (() => void) | undefined;

  const control = bindControls(arena, player, () => {
    world.timeScale = 1 - world.timeScale;
    find('#pause').ariaPressed = `${!world.timeScale}`;
  });
  world.time = DUSK;
  world.wind.strength = 0.5;
  world.camera.set({ bounds: { x: 0, y: 0, width: SIZE, depth: SIZE }, zoom: innerWidth < 600 ? 0.75 : 1 });
  world.camera.follow(hero.entity);
  world.camera.follow(hero.entity, { ease: 0.2, deadzone: [60, 40] });
  world.on('draw', (context) => {
    for (const fighter of [hero, ...arena.raiders]) {
      const share = fighter.health / fighter.fullHealth;
      if (share && share < 1) drawHealth(context, fighter.entity, share, fighter === hero ? '#8fe05c' : '#ff5a40');
    }
  });
  const update = (seconds: number): void => {
    control(seconds);
    player.update(seconds);
    arena.update();
    if (hero.health) horde.update(seconds);
    if (!horde.left || !hero.health) endWave?.();
    showStatus(`♥ ${hero.health} of ${hero.fullHealth} · Wave ${wave} of ${WAVES.length} · ${horde.left} left`);
  };
  world.start(update);
  expose(world, update);

  await ask('Night raid', RULES, ['Begin']);
  while (hero.health && wave < WAVES.length) {
    if (wave) await learn(player);
    hero.health = hero.fullHealth;
    horde.send(WAVES[wave++]);
    say(wave < WAVES.length ? `Wave ${wave}` : 'The warlord comes. Keep off the red ground.', 4);
    world.tween(world, { time: DUSK + 0.9 * wave }, { duration: 4 });
    await new Promise<void>((resolve) => (endWave = resolve));
    await world.tween({}, {}, { duration: 1.2 });
  }
  if (hero.health) {
    world.time = 4;
    await world.tween(world, { time: 7.5 }, { duration: 3 });
  }
  const verdict = hero.health ? 'The village stands.' : `The village fell in wave ${wave}.`;
  await ask(hero.health ? 'Dawn' : 'Overrun', [verdict], ['Play again']);
  location.reload();
}

/** Offers three of the lessons that are left. */
async function learn({ lessons }: Player): Promise<void> {
  const names = Object.keys(lessons);
  while (names.length > 3) names.splice(Math.floor(Math.random() * names.length), 1);
  const chosen = names[await ask('A lull', ['Choose one.'], names)];
  lessons[chosen]();
  delete lessons[chosen];
}
