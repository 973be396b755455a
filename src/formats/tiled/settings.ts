import type { ArtOptions, Direction } from 'isorelief';
import {
  ART_CHECKS,
  between,
  type Checks,
  checkOptions,
  isBoolean,
  isHeight,
  isString,
  LAMP_CHECKS,
} from 'isorelief/plugin';
import type { Labelled, LayerData, Properties } from './format/model';
import { type MaterialSettings, materialChecks, materialOptionsOf } from './materials';

type ArtSettings = Pick<ArtOptions, (typeof ART_KEYS)[number]>;

/** The custom properties that the engine acts on. docs/tiled.md has an example of each. */
export interface Settings extends ArtSettings, MaterialSettings {
  /** The name of the level that a layer or an object is on. */
  level?: string;
  /** How far above zero a layer's tiles stand, in pixels. The first layer of a level gives that level its height. */
  z?: number;
  detail?: boolean;
  /** Everything in this layer blocks. It is true for a layer named "collision". */
  collision?: boolean;
  blocking?: boolean;
  cost?: number;
  /** Whoever leaves this shape by its side `toward` goes to that level. */
  toLevel?: string;
  toward?: Direction;
  /** The name of a zone that notices who enters this object or tile. */
  event?: string;
  /** The radius in tiles of a light at this object or tile. */
  lamp?: number;
  lampColor?: string;
  flicker?: number;
}

/** Settings from code, by the name or class of a layer, tileset, tile or object, or by `tileset#id`. */
export type Overrides = Record<string, Settings & Properties>;

const ART_KEYS = ['shape', 'footprint', 'height', 'rises', 'walkable', 'solid', 'radius', 'shadow', 'sway'] as const;

const SETTING_CHECKS = {
  ...Object.fromEntries(ART_KEYS.map((key) => [key, ART_CHECKS[key]])),
  level: isString,
  z: isHeight,
  detail: isBoolean,
  collision: isBoolean,
  blocking: isBoolean,
  cost: between(0.001, Infinity),
  toLevel: isString,
  toward: ART_CHECKS.rises,
  event: isString,
  lamp: LAMP_CHECKS.radius,
  lampColor: LAMP_CHECKS.color,
  flicker: LAMP_CHECKS.flicker,
  ...(FULL_BUILD && materialChecks()),
} as Checks<Settings>;

/** Reads settings from a map's custom properties and from the user's code. */
export class SettingsReader {
  readonly #overrides: Map<string, Properties>;
  readonly #warned = new Set<string>();

  constructor(overrides: Overrides = {}) {
    this.#overrides = new Map(Object.entries(overrides));
    for (const [name, values] of this.#overrides) {
      const known = Object.entries(values).filter(([key]) => Object.keys(SETTING_CHECKS).includes(key));
      checkOptions(`properties: ${name}`, Object.fromEntries(known), SETTING_CHECKS);
    }
  }

  /** Everything in such a layer blocks. */
  isCollisionLayer(layer: LayerData): boolean {
    return this.read(layer).collision ?? /^collisions?$/i.test(layer.name);
  }

  protected propertiesOf({ name, class: className, properties }: Labelled): Properties {
    return { ...properties, ...this.#overrides.get(className), ...this.#overrides.get(name) };
  }

  /** The user's own properties and the valid settings of all these things. Later things win. */
  read(...things: Labelled[]): Settings & Properties {
    const merged: Properties = {};
    for (const thing of things) Object.assign(merged, this.propertiesOf(thing));
    for (const [key, rule] of Object.entries(SETTING_CHECKS)) {
      if (merged[key] === undefined) continue;
      const value = rule(merged[key]) ? untyped(merged[key]) : merged[key];
      const expected = rule(value);
      if (expected) {
        // A map made for another game may use the same name for something else, and should still load.
        this.#warn(
          `isorelief ignores the Tiled property ${key} = ${JSON.stringify(merged[key])}: it must be ${expected}.`,
        );
        delete merged[key];
      } else merged[key] = value;
    }
    return merged;
  }

  #warn(message: string): void {
    if (!this.#warned.has(message)) console.warn(message);
    this.#warned.add(message);
  }
}

export function artOptionsOf(settings: Settings): ArtSettings & Pick<ArtOptions, keyof MaterialSettings> {
  const options = Object.fromEntries(ART_KEYS.filter((key) => key in settings).map((key) => [key, settings[key]]));
  return FULL_BUILD ? { ...options, ...materialOptionsOf(settings) } : options;
}

/** Old maps have only text for values, and a pair is always text: "2,1" or "2x1". */
function untyped(value: unknown): unknown {
  const numbers = `${value}`.split(/[,x]/).map(Number);
  if (value === 'true' || value === 'false') return value === 'true';
  return numbers.length > 1 ? numbers : numbers[0];
}
