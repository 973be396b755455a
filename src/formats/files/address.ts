/** Gives `files` addresses, so that URL resolves their relative paths. It is never fetched. */
export const FILES_ROOT = 'file:///';

/** Resolves a path that an editor wrote, in which `#`, `?` and `%` are only characters of a name. */
export function resolvePath(path: string, base: URL): URL {
  if (/^\w\w+:/.test(path)) return new URL(path);
  if (!nameOf(base)) {
    fail(base, `it names ${path}, but has no folder to find that in. Pass both in the files option.`);
  }
  return new URL(path.replace(/[#?%]/g, encodeURIComponent), base);
}

/** What to call art from this URL. A data URL would make a name as long as the image, and a blob's does not last. */
export function nameOf(url: string | URL): string | undefined {
  return /^(data|blob):/.test(`${url}`) ? undefined : `${url}`;
}

/** The file's name without its folder and extension, if it has one. */
export function stemOf(url: URL): string | undefined {
  return nameOf(url) && decode(url.pathname).replace(/.*\/|\.\w+$/g, '');
}

/** Throws an error that starts with the file's name. */
export function fail(url: URL, cause: string, Kind: new (message: string) => Error = Error): never {
  throw new Kind(`${pathOf(url)}: ${cause}`);
}

/** The address as its author would type it. */
export function pathOf(url: URL): string {
  return url.protocol === 'data:' ? 'data URL' : decode(url.href.replace(FILES_ROOT, ''));
}

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
