// The weather, what the player sees, and the camera.

import type { Entity, Fog } from 'isorelief';
import { fog } from 'isorelief/fog';
import { nature } from 'isorelief/nature';
import { SEASONS } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addButtons, addClosed, bind, FREE, type Kinds, PLAIN, SHARE, virtual } from './controls';
import type { Panel } from './panel';

/** Looking through every entity is too slow to do on each frame. */
const SEARCH_FRAMES = 30;
const FOG: Kinds<Fog> = {
  enabled: PLAIN,
  color: 'color',
  lineOfSight: PLAIN,
  eyeHeight: [0, 128, 1],
  acrossLevels: PLAIN,
};

export function addWeather(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Weather');
  bind(folder, world, { season: { of: SEASONS } }, 'world');
  if (!world.engine.has(nature)) return;
  bind(folder, world.weather, { rain: SHARE, snow: SHARE, shedding: [0, 60, 0.5] }, 'world.weather');
  bind(folder.addFolder('Wind'), world.wind, { strength: [0, 4, 0.01], direction: [0, 360, 1] }, 'world.wind');
}

export function addSight(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Fog and sight');
  if (world.engine.has(fog)) {
    bind(folder, world.fog, FOG, 'world.fog')[0].name('fog');
    addButtons(folder, { 'forget what was seen': () => world.fog.reset() });
  }
  addHeroes(panel, folder.addFolder('Heroes'));
}

/** Sliders for all who see through walls or are followed by the camera. */
function addHeroes(panel: Panel, folder: GUI): void {
  const { world } = panel;
  let heroes: Entity[] = [];
  let frames = 0;
  // An entity that a slider has set to 0 stays in the list, so that the slider can raise it again.
  const isHero = (entity: Entity): unknown =>
    entity.seeThrough || entity === world.camera.following || heroes.includes(entity);
  panel.poll(folder, () => {
    if (frames++ % SEARCH_FRAMES === 0) heroes = world.entities.filter(isHero);
  });
  const radii = virtual(
    (key) => heroes[0]?.[key as 'sight'] ?? 0,
    (key, radius) => {
      heroes = world.entities.filter(isHero);
      for (const hero of heroes) {
        hero.set({ [key]: radius });
        panel.note(`world.entity(${hero.id}).${key} = `, radius);
      }
    },
  );
  bind(folder, radii, { seeThrough: [0, 256, 1], ...(world.engine.has(fog) && { sight: [0, 32, 0.5] }) });
}

export function addCamera(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Camera');
  const { camera } = world;
  let followed: Entity | null = null;
  const settings = virtual(
    (key) => (key === 'follow' ? !!camera.following : camera[key as 'x']),
    (key, value) => {
      // Following would undo a new place at once.
      const follows = key === 'follow' && value;
      if (key === 'follow' || camera.following) {
        followed = camera.following ?? followed;
        camera.follow(follows ? followed : null);
        if (follows) panel.tweaks.delete(camera);
        else panel.note('world.camera.follow(', null, ')', camera);
      }
      if (key === 'follow') return;
      camera.set({ [key]: value });
      panel.note(`world.camera.${key} = `, value);
    },
  );
  bind(folder, settings, { follow: PLAIN, x: FREE, y: FREE });
  bind(folder, camera, { zoom: [0.1, 8, 0.01] }, 'world.camera');
  bind(folder, world, { smoothing: PLAIN }, 'world');
}
