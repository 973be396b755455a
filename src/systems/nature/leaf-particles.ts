import { wrap } from '../../core/base/math';
import type { Engine } from '../../core/engine';
import { EmitterRecord, FLYING, LIFE_STAGES, SPLASHING } from '../../core/wasm/emitter-record';
import { fadingTint, writeLooks } from '../effects/particles/looks';
import type { Particles } from '../effects/particles/particles';
import { BLOWN, FALL, FLUTTER, type Leaf, Leaves, REST_SECONDS } from './leaves';
import type { Wind } from './weather';

/** A leaf falls until it lands, however long that takes. */
const FALLING_LIFE = 1e9;
/** The `rested` of a leaf that has only just landed, as 0 says that it is still falling. */
const JUST_LANDED = 2 ** -20;

/** In a world that has particles, leaves are particles: the kernels move and draw them. Resting is their splash. */
export class LeafParticles extends Leaves {
  readonly #engine: Engine;
  readonly #particles: Particles;
  #record?: EmitterRecord;

  /** It also gives the particles the wind. */
  constructor(engine: Engine, particles: Particles, wind: Wind) {
    super(engine.entities, engine.screen);
    const { projection } = engine;
    this.#engine = engine;
    this.#particles = particles;
    particles.wind = () => [
      BLOWN * wind.along(0),
      (BLOWN * wind.along(90) * projection.tileHeight) / projection.tileWidth,
    ];
  }

  override get all(): Leaf[] {
    return (this.#record?.read() ?? []).map(([x, y, z, , , , age, , color, level, state]) => {
      return { x, y, z, level, color, age, rested: state === SPLASHING ? age || JUST_LANDED : 0 };
    });
  }

  override add({ x, y, z, level, color, age, rested }: Leaf): void {
    this.#record ??= this.#createRecord();
    const [seconds, life, state] = rested ? [rested, REST_SECONDS, SPLASHING] : [age, FALLING_LIFE, FLYING];
    this.#record.add([x, y, z, 0, 0, -FALL, seconds, life, color, level, state, wrap(color, 65_521)]);
  }

  override clear(): void {
    this.#record?.clear();
  }

  #createRecord(): EmitterRecord {
    const { heap, sprites } = this.#engine.stage;
    const record = new EmitterRecord(heap);
    const sprite = sprites.swap(undefined, this.sprite);
    const tintAt = (index: number): number => (index < LIFE_STAGES ? -1 : fadingTint(index - LIFE_STAGES));
    writeLooks(
      record,
      Array.from({ length: 2 * LIFE_STAGES }, (_, index) => ({ sprite, tint: tintAt(index) })),
    );
    record.setMotion({ wind: 1, flutter: FLUTTER, splashLife: REST_SECONDS, collides: true });
    this.#particles.others.add(record);
    return record;
  }
}
