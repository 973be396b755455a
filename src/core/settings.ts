// A world's own properties. To add one, give it a line in the interface and in the table.
import { SEASONS, type Season } from './art/art';
import { LOOK } from './base/changes';
import { between, either, isBoolean, isFiniteNumber, oneOf, orNull } from './base/checks';
import { isColor } from './base/color';
import { PropertyTable } from './base/properties';
import type { Display } from './view/screen';

export interface DisplaySettings extends Display {
  /** On a hill's near side, a character is drawn over upright scenery that stands well below him. */
  higherIsCloser: boolean;
  /** Shows the heights, or the light and shadows alone, in place of the picture. */
  debugView: 'heights' | 'shadows' | null;
}

export interface WorldSettings extends DisplaySettings {
  /** Hours, from 0 to 24. Other values wrap. */
  time: number;
  /** The seconds that a whole day takes. At 0 the clock stands. */
  dayLength: number;
  season: Season;
}

export const WORLD_PROPERTIES = new PropertyTable<WorldSettings>('world', {
  background: { check: orNull(isColor), initial: null, affects: LOOK, saved: false },
  smoothing: { check: isBoolean, initial: false, affects: LOOK, saved: false },
  higherIsCloser: { check: isBoolean, initial: true, saved: false },
  debugView: { check: oneOf('heights', 'shadows', null), initial: null, saved: false },
  time: { check: isFiniteNumber, initial: 15 },
  dayLength: { check: either(oneOf(0), between(0.001, 1e9)), initial: 0 },
  season: { check: oneOf(...SEASONS), initial: 'summer' },
});
