// The weather, what the player sees, and the camera.
import { SEASONS } from '../art/art';
import type { Entity } from '../scene/entity';
import { addClosed, bind, FREE, PLAIN, virtual } from './controls';
import type { Panel } from './panel';

export function addWeather(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Weather');
  bind(folder, world, { season: { of: SEASONS } }, 'world');
}

export function addSight(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Fog and sight');
  // Whoever the slider has taken to 0 is still a hero, or it could not bring him back.
  const tuned = new WeakSet<Entity>();
  const heroes = (): Entity[] =>
    world.entities.filter((entity) => entity.seeThrough || tuned.has(entity) || entity === world.camera.following);
  const radius = virtual(
    () => heroes()[0]?.seeThrough ?? 0,
    (_, seeThrough) => {
      for (const hero of heroes()) {
        tuned.add(hero.set({ seeThrough }));
        panel.note(`world.entity(${hero.id}).seeThrough = `, seeThrough);
      }
    },
  );
  bind(folder, radius, { seeThrough: [0, 256, 1] });
}

export function addCamera(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Camera');
  bind(folder, world.camera, { x: FREE, y: FREE, zoom: [0.1, 8, 0.01] }, 'world.camera');
  bind(folder, world, { smoothing: PLAIN }, 'world');
}
