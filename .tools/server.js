// A static file server on the loopback address, for the demo and the browser tests.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.ts': 'text/plain; charset=utf-8',
};

/**
 * Serves what `find(path)` resolves to, `{ body, headers?, status? }`, and 404 when it rejects.
 * Port 0 takes any free port.
 */
export async function serve(find, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
      const { body, headers, status = 200 } = await find(path);
      const type = TYPES[extname(path)] ?? 'application/octet-stream';
      response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store', ...headers }).end(body);
    } catch {
      response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Reads a URL's path from a folder. Normalising it as an absolute path first keeps `..` inside. */
export async function readFrom(folder, path) {
  return { body: await readFile(join(folder, normalize(`/${path}`))) };
}
