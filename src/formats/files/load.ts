import { refuse } from '../../core/base/checks';
import { FILES_ROOT, fail, pathOf, resolvePath } from './address';
import { decodeImage } from './image';
import { decodeText } from './text';

export interface LoadOptions {
  /** Cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Told how far the load has come, from 0 to 1. It never goes back, and is 1 only on success. */
  onProgress?: (fraction: number) => void;
  /** Read from these and not from the network: the files of an `<input>`, or `[path, Blob]` pairs such as a Map. */
  files?: Iterable<File | [string, Blob]>;
}

export interface TextFile {
  text: string;
  /** Its address after any redirects. The paths in it are relative to this. */
  url: URL;
}

/** The file is not there, as opposed to being unreadable. */
export class MissingFile extends Error {}

const MAX_FILE_BYTES = 256 << 20;

/** Runs `task`, which reads the file at `url` and whatever that names, as one load with one progress. */
export async function load<T>(
  url: string | URL,
  options: LoadOptions = {},
  task: (loader: Loader, address: URL) => Promise<T>,
): Promise<T> {
  const loader = new Loader(options);
  try {
    const result = await task(loader, loader.address(url));
    options.onProgress?.(1);
    return result;
  } finally {
    loader.close();
  }
}

/** The files of one load. Calls that are not awaited one by one run in parallel. */
export class Loader {
  readonly #options: LoadOptions;
  /** The `files` option, or nothing if files come from the network. */
  readonly files?: [string, Blob][];
  readonly #requests = new AbortController();
  #pending = 0;
  #progress = 0;

  constructor(options: LoadOptions) {
    this.#options = options;
    this.files =
      options.files &&
      Array.from(options.files, (file) => (Array.isArray(file) ? file : [file.webkitRelativePath || file.name, file]));
    options.signal?.addEventListener('abort', () => this.close(), { signal: this.#requests.signal });
  }

  /** Resolves a URL that the user gave. */
  address(url: string | URL): URL {
    return this.files
      ? resolvePath(`${url}`, new URL(FILES_ROOT))
      : new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href);
  }

  text(url: URL): Promise<TextFile> {
    return this.read(url, async (blob, found) => ({ text: decodeText(await blob.arrayBuffer(), url), url: found }));
  }

  image(url: URL): Promise<ImageData> {
    return this.read(url, (blob) => decodeImage(blob, url));
  }

  /** Drops the requests still under way, and reports no more progress. */
  close(): void {
    this.#requests.abort();
  }

  /** Fetches a file. `decode` gets its content, and its address after any redirects. */
  async read<T>(url: URL, decode: (blob: Blob, found: URL) => Promise<T>): Promise<T> {
    const { signal, onProgress } = this.#options;
    this.#pending++;
    if (signal?.aborted) throw signal.reason;
    const result = await this.#blob(url)
      .then((file) => decode(...file))
      .finally(() => {
        // A cancelled fetch would otherwise read as a network fault.
        if (signal?.aborted) throw signal.reason;
      });
    // Files name more files, so the total is unknown: each takes a share of what is left, and leaves some over.
    this.#progress += (1 - this.#progress) / (this.#pending-- + 3);
    if (!this.#requests.signal.aborted) onProgress?.(this.#progress);
    return result;
  }

  async #blob(url: URL): Promise<[Blob, URL]> {
    const [blob, found] =
      this.files && url.protocol !== 'data:'
        ? [findFile(this.files, url), url]
        : await fetchBlob(url, this.#requests.signal);
    refuseLarge(blob.size, url);
    if (/^\s*<(!doctype html|html|head|body)/i.test(await blob.slice(0, 256).text())) {
      fail(url, 'got an HTML page in its place, as servers send for a missing file. Check the path.', MissingFile);
    }
    return [blob, found];
  }
}

async function fetchBlob(url: URL, signal: AbortSignal): Promise<[Blob, URL]> {
  const response = await fetch(url, { signal }).catch(() =>
    url.protocol === 'file:'
      ? refuse(`${url}: a page opened from disk may not read files. Serve the folder over HTTP, or use a data URL.`)
      : fail(url, 'the request failed. Check the network and, for another origin, its CORS headers.'),
  );
  if (!response.ok)
    fail(url, `the server answered ${response.status}. Check the path.`, response.status < 500 ? MissingFile : Error);
  refuseLarge(Number(response.headers.get('content-length')), url);
  const blob = await response.blob().catch(() => fail(url, 'the download was cut short. Try again.'));
  return [blob, response.redirected ? new URL(response.url) : url];
}

/** The file whose path ends most like the one wanted, since a drop may have lost its folders. */
function findFile(files: [string, Blob][], url: URL): Blob {
  const parts = comparable(pathOf(url)).split('/');
  for (; parts.length; parts.shift()) {
    const ending = `/${parts.join('/')}`;
    const found = files
      .filter(([path]) => `/${comparable(path)}`.endsWith(ending))
      .sort((a, b) => a[0].length - b[0].length)[0];
    if (found) return found[1];
  }
  return fail(url, 'it is not among the files given. Add it, or give the folder that holds it.', MissingFile);
}

/** File systems differ in case, in their separator, and in whether an accent is a character of its own, as on macOS. */
function comparable(path: string): string {
  return path.normalize().toLowerCase().replaceAll('\\', '/');
}

function refuseLarge(bytes: number, url: URL): void {
  if (bytes > MAX_FILE_BYTES) fail(url, 'it is larger than the limit of 256 MB. Split it.');
}
