import { refuse } from '../../core/base/checks';

export interface LoadOptions {
  /** Cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Told how far the load has come, from 0 to 1. It never goes back, and is 1 only on success. */
  onProgress?: (fraction: number) => void;
  /** Read from these and not from the network: the files of an `<input>`, or `[path, Blob]` pairs such as a Map. */
  files?: Iterable<File | [string, Blob]>;
}

const MAX_FILE_BYTES = 256 << 20;
const MAX_IMAGE_PIXELS = 8192 * 8192;
const PNG_SIGNATURE = 0x89504e47;
/** Gives `files` addresses, so that URL resolves their relative paths. It is never fetched. */
const FILES_ROOT = 'file:///';

/** Fetches and decodes one image. Works in a worker. */
export function loadImage(url: string | URL, options?: LoadOptions): Promise<ImageBitmap> {
  return load(url, options, (loader, address) => loader.image(address));
}

/** Runs `task`, which reads the file at `url` and whatever that names, as one load with one progress. */
export async function load<T>(
  url: string | URL,
  options: LoadOptions = {},
  task: (loader: Loader, address: URL) => Promise<T>,
): Promise<T> {
  const loader = new Loader(options);
  try {
    const address = options.files
      ? resolvePath(`${url}`, new URL(FILES_ROOT))
      : new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href);
    const result = await task(loader, address);
    options.onProgress?.(1);
    return result;
  } finally {
    loader.close();
  }
}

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

/** Throws an error that starts with the file's name. */
export function fail(url: URL, cause: string): never {
  throw new Error(`${url.protocol === 'data:' ? 'data URL' : pathOf(url)}: ${cause}`);
}

export function parseJson(text: string, url: URL): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail(url, `it is cut short, or is not JSON in UTF-8 (${(error as Error).message}). Export it again.`);
  }
}

/** The files of one load. Calls that are not awaited one by one run in parallel. */
export class Loader {
  readonly #options: LoadOptions;
  readonly #files?: [string, Blob][];
  readonly #requests = new AbortController();
  #pending = 0;
  #progress = 0;

  constructor(options: LoadOptions) {
    this.#options = options;
    this.#files =
      options.files &&
      Array.from(options.files, (file) => (Array.isArray(file) ? file : [file.webkitRelativePath || file.name, file]));
    options.signal?.addEventListener('abort', () => this.close(), { signal: this.#requests.signal });
  }

  text(url: URL): Promise<string> {
    return this.#read(url, (blob) => blob.text());
  }

  image(url: URL): Promise<ImageBitmap> {
    return this.#read(url, (blob) => decodeImage(blob, url));
  }

  /** Drops the requests still under way, and reports no more progress. */
  close(): void {
    this.#requests.abort();
  }

  async #read<T>(url: URL, decode: (blob: Blob) => Promise<T>): Promise<T> {
    const { signal, onProgress } = this.#options;
    this.#pending++;
    if (signal?.aborted) throw signal.reason;
    const result = await this.#blob(url)
      .then(decode)
      .finally(() => {
        // A cancelled fetch would otherwise read as a network fault.
        if (signal?.aborted) throw signal.reason;
      });
    // Files name more files, so the total is unknown: each takes a share of what is left, and leaves some over.
    this.#progress += (1 - this.#progress) / (this.#pending-- + 3);
    if (!this.#requests.signal.aborted) onProgress?.(this.#progress);
    return result;
  }

  async #blob(url: URL): Promise<Blob> {
    const blob =
      this.#files && url.protocol !== 'data:'
        ? findFile(this.#files, url)
        : await fetchBlob(url, this.#requests.signal);
    refuseLarge(blob.size, url);
    if (/^\s*<(!doctype html|html|head|body)/i.test(await blob.slice(0, 256).text())) {
      fail(url, 'got an HTML page in its place, as servers send for a missing file. Check the path.');
    }
    return blob;
  }
}

async function fetchBlob(url: URL, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal }).catch(() =>
    url.protocol === 'file:'
      ? refuse(`${url}: a page opened from disk may not read files. Serve the folder over HTTP, or use a data URL.`)
      : fail(url, 'the request failed. Check the network and, for another origin, its CORS headers.'),
  );
  if (!response.ok) fail(url, `the server answered ${response.status}. Check the path.`);
  refuseLarge(Number(response.headers.get('content-length')), url);
  return response.blob().catch(() => fail(url, 'the download was cut short. Try again.'));
}

/** The file whose path ends most like the one wanted, since a drop may have lost its folders. */
function findFile(files: [string, Blob][], url: URL): Blob {
  const parts = pathOf(url).toLowerCase().split('/');
  for (; parts.length; parts.shift()) {
    const ending = `/${parts.join('/')}`;
    const found = files
      .filter(([path]) => `/${path.toLowerCase()}`.endsWith(ending))
      .sort((a, b) => a[0].length - b[0].length)[0];
    if (found) return found[1];
  }
  return fail(url, 'it is not among the files given. Add it, or give the folder that holds it.');
}

async function decodeImage(blob: Blob, url: URL): Promise<ImageBitmap> {
  // A few kilobytes of PNG can unpack to gigabytes, so its header is read first.
  const header = new DataView(await blob.slice(0, 24).arrayBuffer());
  const isPng = header.byteLength === 24 && header.getUint32(0) === PNG_SIGNATURE;
  if (isPng && header.getUint32(16) * header.getUint32(20) > MAX_IMAGE_PIXELS) {
    fail(url, 'it has more pixels than the limit of 8192×8192. Split it.');
  }
  const giveUp = () => fail(url, 'it is cut short, or is not a PNG, JPEG, WebP, GIF or BMP image. Export it again.');
  // Firefox and Safari would decode as much of a cut PNG as there is.
  if (isPng && !(await blob.slice(-4096).text()).includes('IEND')) giveUp();
  // Editors show the stored colours, whatever profile the file carries.
  return createImageBitmap(blob, { colorSpaceConversion: 'none' }).catch(async () =>
    /^\s*[{[]/.test(await blob.slice(0, 64).text())
      ? fail(url, 'it is JSON, not an image. For a sprite sheet, use loadSheet with no grid.')
      : giveUp(),
  );
}

function refuseLarge(bytes: number, url: URL): void {
  if (bytes > MAX_FILE_BYTES) fail(url, 'it is larger than the limit of 256 MB. Split it.');
}

/** The address as its author would type it. */
function pathOf(url: URL): string {
  const path = url.href.replace(FILES_ROOT, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
