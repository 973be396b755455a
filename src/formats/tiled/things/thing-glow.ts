// A thing glows where its tiles do.
import type { ArtOptions } from 'isorelief';
import { ART_CHECKS, isNearColor, parseColor, SOLID_ALPHA } from 'isorelief/plugin';
import type { Baked } from '../bake';
import { materialOptionsOf } from '../materials';
import type { Piece } from './evidence';

/** What glows of each tile, by the tile's name. */
export interface ThingGlow {
  tiles: Record<string, true | string[]>;
  when?: ArtOptions['glowWhen'];
  tolerance?: number;
}

/** One tile's picture in one frame of a thing, placed as the whole's is. */
export interface TileFrame extends Baked {
  name: string;
}

export function glowOfPieces(pieces: Pick<Piece, 'image' | 'settings'>[]): ThingGlow | undefined {
  let found: ThingGlow | undefined;
  for (const { settings, image } of pieces) {
    if (!settings.glow) continue;
    const { glow, glowWhen, colorTolerance } = materialOptionsOf(settings);
    if (!glow) continue;
    found ??= { tiles: {}, when: glowWhen, tolerance: colorTolerance };
    found.tiles[image.cell.tile.name] = glow as true | string[];
  }
  return found;
}

/** The art options for one frame of a thing. Its `tiles` are in painting order. */
export function glowOptions(glow: ThingGlow, whole: Baked, tiles: TileFrame[]): ArtOptions {
  if (!('glow' in ART_CHECKS)) return {};
  const mask = new ImageData(whole.pixels.width, whole.pixels.height);
  const levels = new Int32Array(mask.data.buffer);
  for (const { name, pixels, x, y } of tiles) {
    const choice = Object.hasOwn(glow.tiles, name) ? glow.tiles[name] : [];
    const wanted = choice === true ? undefined : choice.map(parseColor);
    for (const [index, color] of new Int32Array(pixels.data.buffer).entries()) {
      const glows = !wanted || wanted.some((each) => isNearColor(color, each, glow.tolerance));
      if (color >>> 24 < (glows ? 1 : SOLID_ALPHA)) continue;
      const row = y - whole.y + Math.floor(index / pixels.width);
      levels[row * mask.width + x - whole.x + (index % pixels.width)] = glows ? -1 : 0;
    }
  }
  return { glow: mask, glowWhen: glow.when };
}
