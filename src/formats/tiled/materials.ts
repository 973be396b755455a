// The custom properties for glow and reflections, which only the full build reads.
import type { ArtOptions } from 'isorelief';
import { ART_CHECKS, between, type Checks, either, isBoolean, isColor, listOf, oneOf } from 'isorelief/plugin';
import type { Properties } from './format/model';

export interface MaterialSettings extends Pick<ArtOptions, 'glowWhen' | 'reflects' | 'colorTolerance'> {
  /** All its pixels, or those of some colours. In a map, the colours are one text. */
  glow?: boolean | string[] | string;
  reflectMask?: boolean | string[] | string;
}

export function materialChecks(): Checks<MaterialSettings> {
  const isChoice = either(isBoolean, listOf(isColor));
  const isChoiceOrText = (value: unknown) => isChoice(choiceOf(value));
  return {
    glow: isChoiceOrText,
    glowWhen: oneOf('always', 'dark'),
    reflects: between(0, 1),
    colorTolerance: between(0, 255),
    reflectMask: isChoiceOrText,
  };
}

/** The art options among checked settings. A world with no effects gets none. */
export function materialOptionsOf(settings: Properties | MaterialSettings): ArtOptions {
  const given = Object.entries(settings).filter(([key]) =>
    /^(glow|glowWhen|reflects|reflectMask|colorTolerance)$/.test(key),
  );
  if (!('glow' in ART_CHECKS)) return {};
  return Object.fromEntries(
    given.map(([key, value]) => [key, /^(glow|reflectMask)$/.test(key) ? choiceOf(value) : value]),
  );
}

/** Splits a text of CSS colours at spaces and commas. */
function choiceOf(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return /^(true|false)$/.test(value) ? value === 'true' : (value.match(/[^\s,(]+(\([^)]*\))?/g) ?? []);
}
