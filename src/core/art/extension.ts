import type { Pair, Rectangle } from '../base/projection';
import type { Art, ArtOptions } from './art';
import type { ClipOptions, Frames } from './clip';
import type { Pixels } from './pixels';
import type { Recipe, Sprite } from './sprite';

/** The hooks of a system that gives art more options, and its pixels a material. */
export interface ArtExtension {
  /** Refuses options that do not fit an image of this size, and replaces any images among them with plain data. */
  readOptions(label: string, options: ArtOptions, size: Pair): void;
  /** Does the same for a texture that is about to be laid on a cell. */
  readTextureOptions(options: ArtOptions, texture: Pixels): void;
  /** Does the same for a clip. Returns a function that passes the options on to its frames. */
  readClipOptions(options: ClipOptions, frames: Frames): () => void;
  /** `boxes` are where the pixels of the art's parts lie, from its anchor. */
  onComposed(art: Art, boxes: Rectangle[]): void;
  /** What to change in the recipe of the art's sprites. */
  recipeOf(art: Art): Partial<Recipe>;
  onSprite(sprite: Sprite): void;
}
