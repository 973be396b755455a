import { between, checkOptions, isObject, listUpTo, pairOf } from '../../core/base/checks';
import { MAX_LEAVES } from '../../core/base/limits';
import type { Pair } from '../../core/base/projection';
import type { Engine } from '../../core/engine';
import type { Context, Painter } from '../../core/render/layers';
import type { SaveReader, SaveWriter, SystemState } from '../../core/system';
import { writeWind } from '../../core/wasm/uniforms';
import type { Particles } from '../effects/particles/particles';
import { Clouds } from './clouds';
import { LeafParticles } from './leaf-particles';
import { checkLeaf, type Leaf, Leaves } from './leaves';
import { type Air, paintFall, RAIN, SNOW } from './precipitation';
import { Weather, Wind } from './weather';

export interface SavedNature {
  wind?: object;
  weather?: object;
  clock?: number;
  drift?: number;
  leaves?: Leaf[];
  cloudDrift?: Pair;
}

/** The shares of the wind's strength that lean a tree, and that swing it to and fro. */
const [LEAN, GUST] = [0.5, 0.6];
const isClock = between(-1e15, 1e15);
const SAVED_CHECKS = {
  wind: isObject,
  weather: isObject,
  clock: isClock,
  drift: isClock,
  leaves: listUpTo(MAX_LEAVES),
  ...(FULL_BUILD && { cloudDrift: pairOf(isClock) }),
};

/** Steps the wind and the leaves, and paints the weather layer. */
export class Nature implements SystemState<SavedNature>, Painter, Air {
  readonly wind = new Wind();
  readonly weather = new Weather();
  clock = 0;
  drift = 0;
  /** @internal Only in the full build. */
  declare readonly clouds: Clouds;
  readonly #leaves: Leaves;
  readonly #reducedMotion = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
    const particles = FULL_BUILD && (engine.stage.systems.get('particles') as Particles | undefined);
    this.#leaves =
      FULL_BUILD && particles
        ? new LeafParticles(engine, particles, this.wind)
        : new Leaves(engine.entities, engine.screen);
    if (FULL_BUILD) this.clouds = this.weather.guard = new Clouds(engine.stage, this.weather);
    engine.screen.layers.weather.painter = this;
  }

  get active(): boolean {
    return this.weather.rain + this.weather.snow > 0;
  }

  step(seconds: number): void {
    const { reducedMotion, shedding } = this.weather.values;
    if (reducedMotion ?? this.#reducedMotion?.matches) {
      this.#leaves.clear();
      return;
    }
    this.#leaves.drift(seconds, this.wind.along(0), this.wind.along(90));
    this.#leaves.shed(this.clock, this.clock + seconds, shedding);
    if (FULL_BUILD) this.clouds.step(seconds, this.wind);
    this.clock += seconds;
    this.drift += seconds * this.wind.along(0);
  }

  prepare(): void {
    if (FULL_BUILD) this.clouds.prepare();
    writeWind(this.#engine.stage.heap, LEAN * this.wind.along(0), GUST * this.wind.values.strength, this.clock);
  }

  paint(context: Context): void {
    paintFall(context, this.#engine.screen, this, RAIN, this.weather.rain);
    paintFall(context, this.#engine.screen, this, SNOW, this.weather.snow);
  }

  clear(): void {
    this.#leaves.clear();
  }

  save(writer: SaveWriter): SavedNature {
    const { wind, weather, clock, drift } = this;
    const leaves = this.#leaves.all;
    const saved = { wind: writer.settings(wind), weather: writer.settings(weather), clock, drift, leaves };
    return FULL_BUILD ? this.clouds.addTo(saved) : saved;
  }

  load(saved: SavedNature = {}, reader: SaveReader): () => void {
    const { wind = {}, weather = {}, clock = 0, drift = 0, leaves = [] } = checkOptions('nature', saved, SAVED_CHECKS);
    const assignments = [reader.settings(this.wind, wind), reader.settings(this.weather, weather)];
    if (FULL_BUILD) assignments.push(this.clouds.load(saved, reader));
    for (const leaf of leaves) checkLeaf(leaf, reader.levels.length);
    return () => {
      for (const assign of assignments) assign();
      if (!reader.isReturn) Object.assign(this, { clock, drift });
      for (const leaf of leaves) this.#leaves.add(leaf);
    };
  }
}
