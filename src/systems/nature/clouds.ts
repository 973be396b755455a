import { refuse } from '../../core/base/checks';
import type { Pair } from '../../core/base/projection';
import type { Stage } from '../../core/scene/stage';
import type { SaveReader } from '../../core/system';
import { writeClouds } from '../../core/wasm/materials';
import type { SavedNature } from './nature';
import type { Weather, WeatherSettings, Wind } from './weather';

/** In a wind of strength 1, tile widths a second across the screen, and tile heights down it. */
const SPEED = 0.2;

/** Moves the clouds with the wind. The kernels draw their shadows. */
export class Clouds {
  /** How far they have drifted, in tile widths and heights on screen. */
  drift: Pair = [0, 0];
  readonly #written = [0, 0, 0];

  constructor(
    readonly stage: Stage,
    readonly weather: Weather,
  ) {}

  /** Refuses clouds in a world whose kernels cannot draw them. */
  check({ clouds }: Partial<WeatherSettings>): void {
    if (!clouds || this.stage.sprites.extension) return;
    refuse('weather: clouds need the effects. Make the world with createWorld from isorelief or isorelief/effects.');
  }

  step(seconds: number, wind: Wind): void {
    if (!this.weather.values.clouds) return;
    this.drift[0] += seconds * SPEED * wind.along(0);
    this.drift[1] += seconds * SPEED * wind.along(90);
  }

  /** A clear sky adds nothing, so that the save opens in a build with no clouds. */
  addTo(saved: SavedNature): SavedNature {
    if (this.weather.values.clouds) return { ...saved, cloudDrift: [...this.drift] };
    const { clouds, ...weather } = saved.weather as WeatherSettings;
    return { ...saved, weather };
  }

  load({ weather = {}, cloudDrift = [0, 0] }: SavedNature, { isReturn }: SaveReader): () => void {
    this.check(weather);
    return () => {
      if (!isReturn) this.drift = [...cloudDrift];
    };
  }

  prepare(): void {
    const { clouds } = this.weather.values;
    const { drift } = this;
    const written = this.#written;
    // A clear sky has no state, so a save needs nothing for it.
    if (!clouds) drift.fill(0);
    if (clouds === written[0] && drift[0] === written[1] && drift[1] === written[2]) return;
    written[0] = clouds;
    written[1] = drift[0];
    written[2] = drift[1];
    writeClouds(this.stage.heap, clouds, drift[0], drift[1]);
  }
}
