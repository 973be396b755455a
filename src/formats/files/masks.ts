// The art options that take a mask image, which a loader also takes by URL.
import type { Loader } from './load';

export const MASK_OPTIONS = ['glow', 'reflectMask'] as const;

/** Art options whose masks may be URLs. */
export type WithMaskUrls<Options> = {
  [Key in keyof Options]: Key extends (typeof MASK_OPTIONS)[number] ? Options[Key] | string | URL : Options[Key];
};

/** Takes the masks that are URLs out of some options. Returns a function that loads them, as options. */
export function takeMaskUrls(options: Record<string, unknown>): (loader: Loader) => Promise<object> {
  const urls = MASK_OPTIONS.flatMap((key) => {
    const url = options[key];
    if (typeof url !== 'string' && !(url instanceof URL)) return [];
    options[key] = true;
    return { key, url };
  });
  return async (loader) =>
    Object.fromEntries(
      await Promise.all(urls.map(async ({ key, url }) => [key, await loader.image(loader.address(url))])),
    );
}
