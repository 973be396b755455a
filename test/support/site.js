// What a page under test can fetch: its own files, the data at /data/, and the checkout.
import { root } from '../../.tools/files.js';
import { readFrom, serve } from '../../.tools/server.js';
import { dataFolder } from './data.js';

/** What a page gets for /dist/isorelief.js. */
export const SCRIPT = process.env.ISORELIEF_SCRIPT ?? 'isorelief-full';
const WATCHER = '<script src="/test/support/watch-errors.js"></script>';
export const BLANK_PAGE = '<!doctype html><body style="margin: 0"><script src="/dist/isorelief.js"></script>';

/** `files` maps a path to a string, to bytes, or to `{ body, headers?, status? }`. `setFiles` replaces them. */
export async function serveSite(files) {
  let own;
  setFiles(files);

  function setFiles(files = {}) {
    own = { '/index.html': BLANK_PAGE };
    for (const [path, file] of Object.entries(files)) own[path.replace(/^\/?/, '/')] = file;
  }

  function find(path) {
    if (path in own) return own[path].body === undefined ? { body: own[path] } : own[path];
    if (path.startsWith('/data/')) return readFrom(dataFolder, path.slice('/data/'.length));
    return readFrom(root, path === '/dist/isorelief.js' ? `/dist/${SCRIPT}.js` : path);
  }

  const server = await serve(async (path) => {
    const file = await find(path);
    if (!path.endsWith('.html')) return file;
    return { ...file, body: String(file.body).replace(/^(\s*<!doctype html>)?/i, `$1${WATCHER}`) };
  });
  return { ...server, setFiles };
}
