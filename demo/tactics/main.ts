import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { frame } from '../shared/framing';
import { addMenu, expose, find } from '../shared/page';
import { Battle, fullHealth } from './battle';
import { buildBoard, SIZE } from './board';

addMenu('Tactics');
openBoard();

async function openBoard(): Promise<void> {
  const world = await createWorld(find<HTMLCanvasElement>('canvas'), { background: '#191a2c' });
  const kit = starterKit(world);
  buildBoard(world, kit);

  const battle = new Battle(world);
  battle.enlist(kit.knight, { x: 4, y: 7 }, true);
  battle.enlist(kit.walker, { x: 2, y: 6 }, true);
  battle.enlist(kit.mage, { x: 7, y: 6 }, true, 3);
  for (const [x, y] of [
    [1, 1],
    [3, 1],
    [1, 3],
  ])
    battle.enlist(kit.raider, { x, y }, false);

  world.on('click', (place) => battle.click(place));
  find('#end').onclick = () => battle.endTurn();
  world.on('draw', (context) => {
    const pip = Math.max(4, Math.round(4 * world.camera.zoom));
    for (const { entity, health, isPlayers } of battle.units) {
      const { x, y } = world.toScreen(entity.x, entity.y, entity.z + 54);
      const left = Math.round(x - (pip * fullHealth(isPlayers)) / 2);
      context.fillStyle = '#191a2c';
      context.fillRect(left - 2, Math.round(y) - 2, pip * fullHealth(isPlayers) + 3, pip + 3);
      context.fillStyle = isPlayers ? '#8fe05c' : '#ff6a50';
      for (let point = 0; point < health; point++)
        context.fillRect(left + point * pip, Math.round(y), pip - 1, pip - 1);
    }
  });

  world.time = 10;
  world.wind.strength = 0.5;
  frame(world, SIZE);
  world.camera.controls();
  world.start();
  expose(world);
}
