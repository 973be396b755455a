// Cuts a mask of a whole sheet into one for each frame, by reading the sheet again with the mask in place of its image.
import type { ArtOptions } from '../../core/art/art';
import { type ImageSource, readPixels } from '../../core/art/pixels';
import { fail } from '../files/address';
import type { Loader } from '../files/load';
import { MASK_OPTIONS } from '../files/masks';
import type { SheetData } from './model';

/** Moves such masks from the options to the frames. A mask of one frame's size stays, and serves them all. */
export async function cutSheetMasks(
  data: SheetData,
  options: ArtOptions,
  loader: Loader,
  read: (loader: Loader) => Promise<SheetData>,
): Promise<void> {
  const framesOf = ({ frames, layers }: SheetData) => [frames, ...(layers?.values() ?? [])].flat();
  for (const key of MASK_OPTIONS) {
    if (typeof (options[key] as ImageSource | undefined)?.width !== 'number') continue;
    const { width, height, colors } = readPixels(key, options[key] as ImageSource, true);
    if (data.frames.every(({ pixels }) => pixels.width === width && pixels.height === height)) continue;
    const mask = new ImageData(new Uint8ClampedArray(Int32Array.from(colors).buffer), width, height);
    let wrongSize: (() => never) | undefined;
    const image = async (url: URL) => {
      const own = await loader.image(url);
      if (own.width === width && own.height === height) return mask;
      wrongSize = () =>
        fail(
          url,
          `${key}: the mask must be the size of the sheet, ${own.width}×${own.height}, got ${width}×${height}.`,
        );
      return own;
    };
    const masks = framesOf(await read(withImages(loader, image)));
    wrongSize?.();
    for (const [index, frame] of framesOf(data).entries()) {
      if (frame) frame.options = { ...frame.options, [key]: masks[index]?.pixels };
    }
    options[key] = undefined;
  }
}

function withImages(loader: Loader, image: Loader['image']): Loader {
  return new Proxy(loader, {
    get(target, name) {
      const member = Reflect.get(target, name);
      return member === target.image ? image : typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
