import { Decompress } from 'fzstd';
import { inflate } from 'isorelief/loaders';
import type { Entry } from './entry';

/** Decodes the `count` global tile ids in `chunk`: a chunk of `layer`, or the layer itself. */
export async function readGids(layer: Entry, chunk: Entry, count: number): Promise<Uint32Array> {
  const { data = chunk.raw.content ?? '' } = chunk.raw;
  const gids = new Uint32Array(count);
  let found: number;
  if (Array.isArray(data)) found = readList(data, gids, chunk);
  else if (chunk.has('tiles')) {
    const values = chunk.list('tiles', 'tile').map((tile) => tile.number('gid'));
    found = readList(values, gids, chunk);
  } else if (typeof data !== 'string') chunk.expect('data', 'a list or text');
  else if (layer.choice('encoding', ['csv', 'base64']) === 'csv') {
    found = readList(data.match(/[^\s,]+/g) ?? [], gids, chunk);
  } else found = await readBase64(data, layer.choice('compression', ['', 'zlib', 'gzip', 'zstd']), gids, chunk);
  if (found !== count) chunk.fail(`it should hold ${count} tiles, but holds ${found > count ? 'more' : found}`);
  return gids;
}

function readList(values: unknown[], gids: Uint32Array, chunk: Entry): number {
  for (let i = 0; i < values.length && i < gids.length; i++) {
    const value = values[i];
    gids[i] = typeof value === 'object' ? 1 : Number(value);
    if (typeof value === 'object' || gids[i] !== Number(value)) {
      chunk.fail(`entry ${i + 1} of its data must be a tile id, got ${JSON.stringify(value).slice(0, 40)}`);
    }
  }
  return values.length;
}

async function readBase64(text: string, compression: string, gids: Uint32Array, chunk: Entry): Promise<number> {
  const out = new Uint8Array(gids.buffer);
  try {
    const binary = atob(text);
    const packed = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
    if (compression === 'zstd') return unpackZstd(packed, out) / 4;
    if (compression) return (await inflate(packed, compression === 'zlib' ? 'deflate' : 'gzip', out)) / 4;
    out.set(packed.subarray(0, out.length));
    return packed.length / 4;
  } catch {
    return chunk.fail(`its ${compression || 'base64'} data is cut short or corrupt`);
  }
}

/** As `inflate`, for Zstandard. */
function unpackZstd(packed: Uint8Array, out: Uint8Array): number {
  let length = 0;
  // After each block fzstd moves its whole window, whose size the file chooses and only its state tells.
  let budgetBytes = 2 ** 28 + out.length * 256;
  const stream = new Decompress((block) => {
    budgetBytes -= (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    if (budgetBytes < 0) throw new RangeError();
    length += block.length;
    // This throws past the end, which stops the stream.
    out.set(block, length - block.length);
  });
  try {
    stream.push(packed, true);
  } catch (error) {
    if (length <= out.length) throw error;
  }
  return length;
}
