import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { frame } from '../shared/framing';
import { addMenu, expose, find } from '../shared/page';
import { Battle } from './battle';
import { buildBoard, SIZE } from './board';

addMenu('Tactics');
openBoard();

async function openBoard(): Promise<void> {
  const world = await createWorld(find<HTMLCanvasElement>('canvas'), { background: '#191a2c' });
  const kit = starterKit(world);
  buildBoard(world, kit);

  const battle = new Battle(world, kit);
  battle.enlist(kit.knight, { x: 4, y: 7 }, true);
  battle.enlist(kit.walker, { x: 2, y: 6 }, true);
  battle.enlist(kit.mage, { x: 7, y: 6 }, true, 3);
  for (const [x, y] of [
    [1, 1],
    [3, 1],
    [1, 3],
  ])
    battle.enlist(kit.raider, { x, y }, false);

  world.on('click', (hit, { offsetX, offsetY, pointerType }) =>
    battle.click(hit, world.toGround(offsetX, offsetY), pointerType === 'touch'),
  );
  const end = find<HTMLButtonElement>('#end');
  end.onclick = () => battle.endTurn();

  world.time = 10;
  world.wind.strength = 0.5;
  world.camera.bounds = { x: 0, y: 0, width: SIZE, depth: SIZE };
  frame(world, SIZE);
  addEventListener('resize', () => frame(world, SIZE));
  world.camera.controls();
  world.start(() => {
    end.disabled = !battle.isPlayersTurn;
  });
  expose(world);
}
