import { createWorld } from 'isorelief';
import { starterKit } from 'isorelief/kit';

export default async function (canvas: HTMLCanvasElement) {
  const world = await createWorld(canvas);
  const kit = starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 10, 10, kit.grass);
  world.add(kit.house, { x: 4, y: 4 });

  // Where the house hides him, he shows in this colour.
  const hero = world.add(kit.walker, { x: 3, y: 2.2, silhouette: '#fd5b' });
  const raider = world.add(kit.raider, { x: 7, y: 7 });

  world.on('click', (place) => {
    if (place.entity !== raider) return hero.walkTo(place);
    // His shadow turns and stretches with him.
    raider.set({ flash: '#fff', rotation: 50, scale: [1.5, 0.7] });
    world.tween(
      raider,
      { flash: '#fff0', rotation: 0, scale: [1, 1] },
      { duration: 1, ease: 'bounce' },
    );
  });
  world.start();
  return world;
}
