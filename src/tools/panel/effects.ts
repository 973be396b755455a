// Controls for what only the full build has: sprite effects, materials and the camera's lag.

import type { Art, Entity } from 'isorelief';
import { channelOf, parseColor } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addClosed, bind, type Kind, panelOf, rebuildOn, SHARE, virtual } from './controls';
import type { Panel } from './panel';
import type { Subject } from './source';

export const BLEND: Kind = { of: ['normal', 'add', 'multiply', 'screen'] };

/** The blend mode of each tile layer. */
export function addBlends(panel: Panel): void {
  const { world } = panel;
  if (!world.engine.has({ name: 'sprites' } as never)) return;
  const folder = addClosed(panel, 'Blending');
  rebuildOn(
    folder,
    () => world.tileLayers,
    () => {
      for (const layer of world.tileLayers) bind(folder, layer, { blend: BLEND })[0]?.name(layer.name);
    },
  );
}

export function addEntityEffects(folder: GUI, entity: Entity): void {
  // It may be a pair, of which this shows the first.
  const uniform = virtual(
    () => [entity.scale].flat()[0],
    (_, value) => panelOf(folder).changes.assign(entity, 'scale', value),
  );
  bind(folder, entity, { facing: [0, 360, 1], glow: SHARE });
  bind(folder, uniform, { scale: [0.1, 4, 0.01] });
  if (!entity.table.keys.includes('rotation')) return;
  bindEnds(folder, entity, 'scale', ['x', 'y'], [0, 4, 0.01]);
  bind(folder, entity, { rotation: [-180, 180, 1], blend: BLEND });
  bindTranslucent(folder, entity, 'flash');
  bindTranslucent(folder, entity, 'silhouette');
}

/** Two controls, for the first and last of a list that may also be given as one value. */
export function bindEnds<T extends Subject>(
  folder: GUI,
  subject: T,
  key: keyof T & string,
  ends: [string, string],
  kind: Kind,
): void {
  const [first, last] = ends.map((end) => `${key} ${end}`);
  const list = (): unknown[] => (Array.isArray(subject[key]) ? [...subject[key]] : [subject[key], subject[key]]);
  const target = virtual(
    (name) => list().at(name === first ? 0 : -1),
    (name, value) => {
      // Only a tint can be null, which is white.
      const values = list().map((one) => one ?? '#ffffff');
      values[name === first ? 0 : Math.max(1, values.length - 1)] = value;
      panelOf(folder).changes.assign(subject, key, values.every((one) => one === value) ? value : values);
    },
  );
  bind(folder, target, { [first]: kind, [last]: kind });
}

/** A slider for a colour's alpha, at 0 of which it is null, and a picker for the rest. */
function bindTranslucent(folder: GUI, entity: Entity, key: 'flash' | 'silhouette'): void {
  let color = '#ffffff';
  const alpha = (): number => (entity[key] ? channelOf(parseColor(entity[key]), 3) / 255 : 0);
  const target = virtual(
    (name) => (name === key ? alpha() : (entity[key] ?? color)),
    (name, value) => {
      color = name === key ? (entity[key] ?? color) : value;
      const share = name === key ? value : alpha() || 1;
      const [red, green, blue] = [0, 1, 2].map((index) => channelOf(parseColor(color), index));
      panelOf(folder).changes.assign(entity, key, share ? `rgb(${red} ${green} ${blue} / ${+share.toFixed(2)})` : null);
    },
  );
  bind(folder, target, { [key]: SHARE, [`${key} color`]: 'color' });
}

/** `shown` gives a piece of the art, and `write` changes them all. */
export function addMaterials(folder: GUI, shown: () => Art, write: (optionsFor: (piece: Art) => object) => void): void {
  const panel = panelOf(folder);
  if (!panel.world.engine.has({ name: 'materials' } as never)) return;
  const target = virtual(
    (key) => {
      const { glow, glowWhen = null, reflects = 0 } = shown().options;
      return { glow: typeof glow === 'boolean' ? ['none', 'all'][+glow] : null, glowWhen, reflects }[key];
    },
    (key, value) => {
      // The default is whatever each piece was built with, such as a mask or a list of colours.
      const built = (piece: Art): unknown => panel.changes.builtOptions.get(piece)?.[key as 'glow'];
      write((piece) => ({ [key]: value === null ? built(piece) : key === 'glow' ? value === 'all' : value }));
    },
  );
  bind(folder, target, {
    glow: { of: [null, 'all', 'none'] },
    glowWhen: { of: [null, 'always', 'dark'] },
    reflects: SHARE,
  });
}

export function addCameraLag(folder: GUI): void {
  const { world, changes } = panelOf(folder);
  const { camera } = world;
  bind(folder, camera, { keepInside: { of: ['centre', 'view'] } });
  if (!camera.followOptions) return;
  const read = (): Record<string, number> => {
    const { ease = 0, deadzone = [0, 0] } = (camera.following ? camera.followOptions : changes.followOptions) ?? {};
    return { ease, deadZoneWidth: deadzone[0], deadZoneHeight: deadzone[1] };
  };
  const target = virtual(
    (key) => read()[key],
    (key, value) => {
      const { ease, deadZoneWidth, deadZoneHeight } = { ...read(), [key]: value } as Record<string, number>;
      changes.followOptions = { ease, deadzone: [deadZoneWidth, deadZoneHeight] };
      if (camera.following) changes.follow(camera.following);
    },
  );
  bind(folder, target, { ease: [0, 2, 0.01], deadZoneWidth: [0, 600, 1], deadZoneHeight: [0, 600, 1] });
}
