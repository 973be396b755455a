import { LOOK } from '../../core/base/changes';
import { between, isFiniteNumber, isShare, oneOf } from '../../core/base/checks';
import { type Property, PropertyTable, settable } from '../../core/base/properties';

export interface WindSettings {
  /** At 1, art leans by about its `sway`. */
  strength: number;
  /** The way it blows, in degrees clockwise on screen from east. */
  direction: number;
}

export interface WeatherSettings {
  /** From 0 to 1. */
  rain: number;
  snow: number;
  /** The share of the ground under clouds' shadows, from 0 to 1. It needs a world with the effects. */
  clouds: number;
  /** The leaves, or lumps of snow, that a tree drops in a minute. */
  shedding: number;
  /** Holds wind, leaves, rain and snow still. Null follows the user's `prefers-reduced-motion`. */
  reducedMotion: boolean | null;
}

const WIND_PROPERTIES = new PropertyTable<WindSettings>('wind', {
  strength: { check: between(0, 4), initial: 0, affects: LOOK },
  direction: { check: isFiniteNumber, initial: 0, affects: LOOK },
});

const WEATHER_PROPERTIES = new PropertyTable<WeatherSettings>('weather', {
  rain: { check: isShare, initial: 0, affects: LOOK },
  snow: { check: isShare, initial: 0, affects: LOOK },
  ...((FULL_BUILD && { clouds: { check: isShare, initial: 0, affects: LOOK } }) as { clouds: Property<number> }),
  shedding: { check: between(0, 240), initial: 4 },
  // That is the player's own choice, not part of the game.
  reducedMotion: { check: oneOf(true, false, null), initial: null, saved: false },
});

export class Wind extends settable(WIND_PROPERTIES) {
  /** @internal Its strength along a direction, in degrees clockwise on screen from east. */
  along(degrees: number): number {
    const { strength, direction } = this.values;
    return strength * Math.cos(((direction - degrees) * Math.PI) / 180);
  }
}

export class Weather extends settable(WEATHER_PROPERTIES) {
  /** @internal Refuses changes that the world cannot show. */
  declare guard?: { check(changes: Partial<WeatherSettings>): void };

  protected override build(changes: Partial<WeatherSettings>): void {
    if (FULL_BUILD) this.guard?.check(changes);
  }
}
