// The time of day and the sun.

import type { Sun } from 'isorelief';
import type { ColorStop } from 'isorelief/plugin';
import { addClosed, bind, type Kind, type Kinds, PLAIN, rebuildOn, SHARE, virtual } from './controls';
import type { Panel } from './panel';

const SHEAR: Kind = [-4, 4, 0.01];
const SUN: Kinds<Sun> = {
  enabled: PLAIN,
  arc: { of: ['wide', 'narrow'] },
  ambient: 'color',
  shadowStrength: SHARE,
  shadowColor: 'color',
  softness: [0, 16, 1],
};

export function addTime(panel: Panel): void {
  const [time] = bind(panel, panel.world, { time: [0, 24, 0.01] });
  const { setValue } = time;
  // 24 wraps to 0, which would throw the knob to the other end.
  time.setValue = (hours) => setValue(hours === 24 ? 23.99 : hours);
  if (FULL_BUILD) bind(panel, panel.world, { timeScale: [0, 4, 0.01] });
}

export function addSun(panel: Panel): void {
  const { world } = panel;
  const { sun } = world;
  const folder = addClosed(panel, 'Sun');
  bind(folder, world, { dayLength: [0, 600, 1] });
  bind(folder, sun, SUN);

  const direction = virtual(
    (key) => (key === 'fixed' ? !!sun.direction : sun.shear[key as 'x']),
    (key, value) =>
      sun.set({ direction: key === 'fixed' ? (value ? sun.shear : null) : { ...sun.shear, [key]: value } }),
  );
  bind(addClosed(folder, 'Direction'), direction, { fixed: PLAIN, x: SHEAR, y: SHEAR });

  const colors = addClosed(folder, 'Colors by hour');
  const hours = (): number[] => sun.colors.map(([hour]) => hour);
  const recolored = (hour: string, color: string): ColorStop[] =>
    sun.colors.map((stop) => (stop[0] === +hour ? [+hour, color] : stop));
  const stops = virtual(
    (hour) => sun.colors[hours().indexOf(+hour)]?.[1],
    (hour, color) => sun.set({ colors: recolored(hour, color) }),
  );
  rebuildOn(colors, hours, () => {
    for (const hour of new Set(hours())) bind(colors, stops, { [hour]: 'color' });
  });
}
