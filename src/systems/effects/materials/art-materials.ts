import type { Art, ArtOptions } from '../../../core/art/art';
import type { ClipOptions, Frames } from '../../../core/art/clip';
import type { ArtExtension } from '../../../core/art/extension';
import type { Pixels } from '../../../core/art/pixels';
import type { Recipe, Sprite } from '../../../core/art/sprite';
import { textureOnCell } from '../../../core/art/texture';
import { channelOf, parseColor } from '../../../core/base/color';
import { lerp } from '../../../core/base/math';
import type { Pair, Rectangle } from '../../../core/base/projection';
import type { Stage } from '../../../core/scene/stage';
import { writeMaterials } from '../../../core/wasm/materials';
import { levelsOf, maskOfImage, type PixelChoice, readChoice } from './masks';

export interface MaterialOptions {
  /** The pixels that darkness and shadow do not dim. */
  glow?: PixelChoice;
  /** With 'dark', the glow comes on at dusk, as a window's does, and each entity or tile has its own moment. */
  glowWhen?: 'always' | 'dark';
  /** For flat art: how strongly it mirrors what stands over and behind it, from 0 to 1. */
  reflects?: number;
  /** The pixels that mirror, if not all do. */
  reflectMask?: PixelChoice;
  /** How far each channel of a pixel may be from a listed colour, from 0 to 255 (2). */
  colorTolerance?: number;
}

/** What composed art takes from its parts. */
interface Inherited {
  material: Uint16Array;
  glows: boolean;
  glowWhen: MaterialOptions['glowWhen'];
}

const CHOICES = ['glow', 'reflectMask'] as const;
const KEYS = [...CHOICES, 'glowWhen', 'reflects', 'colorTolerance'] as const;

/** Turns art's options into a material for each pixel, and gives those to its sprites. */
export class ArtMaterials implements ArtExtension {
  readonly #inherited = new WeakMap<Art, Inherited>();
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Whether it has glowing pixels of its own, or from its parts. */
  glows(art: Art): boolean {
    return !!(art.options.glow ?? this.#inherited.get(art)?.glows);
  }

  readOptions(label: string, options: MaterialOptions, size: Pair): void {
    for (const key of CHOICES) if (options[key]) options[key] = readChoice(`${label}: ${key}`, options[key], size);
  }

  readTextureOptions(options: ArtOptions, texture: Pixels): void {
    this.readOptions('tileFromTexture', options, [texture.width, texture.height]);
    for (const key of CHOICES) {
      if (typeof options[key] !== 'object') continue;
      const colors = Int32Array.from(
        levelsOf(options[key], texture, options.colorTolerance),
        (level) => level | (255 << 24),
      );
      options[key] = maskOfImage(textureOnCell(this.#stage.projection, { ...texture, colors }));
    }
  }

  readClipOptions(options: ClipOptions, frames: Frames): () => void {
    const keys = KEYS.filter((key) => key in options);
    if (!keys.length) return () => {};
    const all = new Set([frames, options.still ?? []].flatMap((list) => Object.values(list).flat()));
    for (const { size } of all) this.readOptions(options.name ?? 'clip', options, size);
    return () => {
      for (const frame of all) frame.set(Object.fromEntries(keys.map((key) => [key, options[key]])));
    };
  }

  onComposed(art: Art, boxes: Rectangle[]): void {
    const { pixels, parts = [] } = art;
    const materials = parts.map((part) => this.#materialOf(part.art));
    if (!materials.some(Boolean)) return;
    const left = Math.min(0, ...boxes.map(({ x }) => x)) + pixels.x;
    const top = Math.min(0, ...boxes.map(({ y }) => y)) + pixels.y;
    const material = new Uint16Array(pixels.colors.length);
    for (const [index, { art: part, mirror, tint }] of parts.entries()) {
      const { width, colors } = part.pixels;
      for (let from = 0; from < colors.length; from++) {
        const share = (channelOf(colors[from], 3) * channelOf(parseColor(tint), 3)) / 255 ** 2;
        const x = boxes[index].x - left + (mirror ? width - 1 - (from % width) : from % width);
        const to = (boxes[index].y - top + Math.floor(from / width)) * pixels.width + x;
        if (share && x >= 0 && x < pixels.width)
          material[to] = blend(material[to], materials[index]?.[from] ?? 0, share);
      }
    }
    const glowing = parts.filter((part) => this.glows(part.art));
    const glowWhen = glowing.every((part) => this.#glowWhen(part.art) === 'dark') ? 'dark' : 'always';
    this.#inherited.set(art, { material, glows: glowing.length > 0, glowWhen: glowing.length ? glowWhen : undefined });
  }

  recipeOf(art: Art): Partial<Recipe> {
    const material = this.#materialOf(art);
    if (!material) return {};
    const { shape = art.options.reflects ? 'flat' : undefined } = art.options;
    return { pixels: { ...art.pixels, material }, shape, glow: this.glows(art), glowWhen: this.#glowWhen(art) };
  }

  onSprite({ recipe, address, geometry }: Sprite): void {
    const { material, width } = recipe.pixels;
    if (!material) return;
    writeMaterials(this.#stage.heap, address, material, width, {
      glows: !!recipe.glow || material.some((word) => word & 255),
      onlyInDark: recipe.glowWhen === 'dark',
      mirrors: geometry.shape === 'flat' && material.some((word) => word >> 8),
    });
  }

  #glowWhen(art: Art): MaterialOptions['glowWhen'] {
    return art.options.glowWhen ?? this.#inherited.get(art)?.glowWhen;
  }

  /** An option of the art's own takes the place of what its parts give it. */
  #materialOf(art: Art): Uint16Array | undefined {
    const { glow, reflects, reflectMask = true, colorTolerance } = art.options;
    const inherited = this.#inherited.get(art)?.material;
    if (!glow && !reflects && !inherited) return undefined;
    const material = inherited?.slice() ?? new Uint16Array(art.pixels.colors.length);
    const glows = glow === undefined ? undefined : levelsOf(glow, art.pixels, colorTolerance);
    const mirrors = reflects === undefined ? undefined : levelsOf(reflectMask, art.pixels, colorTolerance);
    for (let index = 0; index < material.length; index++) {
      const mirror = mirrors ? Math.round(mirrors[index] * (reflects as number)) : material[index] >> 8;
      material[index] = (glows ? glows[index] : material[index] & 255) | (mirror << 8);
    }
    return material;
  }
}

function blend(under: number, over: number, share: number): number {
  return Math.round(lerp(under & 255, over & 255, share)) | (Math.round(lerp(under >> 8, over >> 8, share)) << 8);
}

declare module '../../../core/art/sprite' {
  interface Recipe extends Pick<MaterialOptions, 'glow' | 'glowWhen'> {}
}
