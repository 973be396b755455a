import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { addMenu, bindClock, expose, find } from '../shared/page';
import { buildBridge } from './bridge';
import { buildCastle } from './castle';
import { Forest } from './forest';
import { Hero } from './hero';
import { layLand, SIZE } from './land';
import { bindToolbar } from './toolbar';
import { startTraffic } from './traffic';
import { buildVillage } from './village';

addMenu('Valley');
find<HTMLDialogElement>('.intro').showModal();
// Let the browser show the intro before the painting starts.
requestAnimationFrame(() => setTimeout(openValley));

async function openValley(): Promise<void> {
  const world = await createWorld(find<HTMLCanvasElement>('canvas'), { background: '#191a2c' });
  const kit = starterKit(world);
  layLand(world, kit);
  buildBridge(world, kit);
  buildCastle(world, kit);
  buildVillage(world, kit);
  const forest = new Forest(world, kit);
  const hero = new Hero(world, kit, forest);
  const moveTraffic = startTraffic(world, kit);

  world.time = 15;
  Object.assign(world.fog, { acrossLevels: true, lineOfSight: false, color: '#191a2c' });
  world.camera.zoom = Math.max(1, Math.round(Math.min(innerWidth, innerHeight) / 640));
  world.camera.bounds = { x: 0, y: 0, width: SIZE, depth: SIZE };
  world.camera.controls();
  const showToolbar = bindToolbar(world, hero, forest);

  const showClock = bindClock(world);
  world.start((seconds) => {
    moveTraffic(seconds);
    forest.update(seconds);
    showClock();
    showToolbar();
  });
  expose(world);

  const enter = Object.assign(find('#enter'), { disabled: false, textContent: 'Enter the valley' });
  enter.focus();
  find('.intro').onclose = () => {
    world.dayLength = 240;
  };
}
