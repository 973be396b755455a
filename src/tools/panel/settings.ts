// The weather, what the player sees, and the camera.

import type { Entity, Fog, World } from 'isorelief';
import { fog } from 'isorelief/fog';
import { nature } from 'isorelief/nature';
import { SEASONS } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addButtons, addClosed, bind, FREE, type Kinds, PLAIN, SHARE, virtual } from './controls';
import { addCameraLag } from './effects';
import type { Panel } from './panel';

/** Looking through every entity is too slow to do on each frame. */
const SEARCH_FRAMES = 30;
/** In tiles. */
const HERO_SIGHT = 6;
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
  bind(folder, world, { season: { of: SEASONS } });
  if (!world.engine.has(nature)) return;
  bind(folder, world.weather, {
    rain: SHARE,
    snow: SHARE,
    ...(FULL_BUILD && { clouds: SHARE }),
    shedding: [0, 60, 0.5],
  });
  bind(folder.addFolder('Wind'), world.wind, { strength: [0, 4, 0.01], direction: [0, 360, 1] });
}

export function addSight(panel: Panel): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Fog and sight');
  if (world.engine.has(fog)) {
    const [enabled] = bind(folder, world.fog, FOG);
    // With nobody to clear it, fog would hide everything.
    enabled.name('fog').onChange((isOn: boolean) => {
      const heroes = findHeroes(world);
      if (isOn && !heroes.some(({ sight }) => sight))
        for (const hero of heroes) panel.changes.assign(hero, 'sight', HERO_SIGHT);
    });
    addButtons(folder, { 'forget what was seen': () => world.fog.reset() });
  }
  addHeroes(panel, folder.addFolder('Heroes'));
}

/** Those who see through walls or are followed by the camera. Failing that, the first who has sight, or the first character. */
function findHeroes({ entities, camera }: World, known: Entity[] = []): Entity[] {
  const heroes = entities.filter(
    (entity) => entity.seeThrough || entity === camera.following || known.includes(entity),
  );
  const standIn = heroes[0]
    ? undefined
    : (entities.find(({ sight }) => sight) ?? entities.find(({ character }) => character));
  return standIn ? [standIn] : heroes;
}

/** Sliders for all the heroes. */
function addHeroes(panel: Panel, folder: GUI): void {
  const { world } = panel;
  let heroes: Entity[] = [];
  let frames = 0;
  // An entity that a slider has set to 0 stays in the list, so that the slider can raise it again.
  panel.poll(folder, () => {
    if (frames++ % SEARCH_FRAMES === 0) heroes = findHeroes(world, heroes);
  });
  const radii = virtual(
    (key) => heroes[0]?.[key as 'sight'] ?? 0,
    (key, radius) => {
      heroes = findHeroes(world, heroes);
      for (const hero of heroes) panel.changes.assign(hero, key as 'sight', radius);
    },
  );
  bind(folder, radii, { seeThrough: [0, 256, 1], ...(world.engine.has(fog) && { sight: [0, 32, 0.5] }) });
}

export function addCamera(panel: Panel): void {
  const { world, changes } = panel;
  const folder = addClosed(panel, 'Camera');
  const { camera } = world;
  const settings = virtual(
    (key) => (key === 'follow' ? !!camera.following : camera[key as 'x']),
    (key, value) => {
      // Following would undo a new place at once.
      changes.follow(null);
      if (key !== 'follow') camera.set({ [key]: value });
      else if (value) {
        const hero = changes.followed?.removed === false ? changes.followed : findHeroes(world)[0];
        changes.follow(hero ?? null);
      }
    },
  );
  bind(folder, settings, { follow: PLAIN, x: FREE, y: FREE });
  bind(folder, camera, { zoom: [0.1, 8, 0.01] });
  if (FULL_BUILD) addCameraLag(folder);
  bind(folder, world, { smoothing: PLAIN });
}
