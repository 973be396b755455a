// Serves the built demo, on PORT or 8080, or on any free port if that one is taken.
import { join } from 'node:path';
import { root } from './files.js';
import { readFrom, serve } from './server.js';

const find = (path) => readFrom(join(root, 'dist/demo'), path);
const { origin } = await serve(find, Number(process.env.PORT ?? 8080)).catch(() => serve(find));
console.log(`The demo is at ${origin}/`);
