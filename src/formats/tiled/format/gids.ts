import { Decompress } from 'fzstd';
import type { Entry } from './entry';

/** Takes unpacked bytes as they come, and throws once there are too many. */
type Sink = (bytes: Uint8Array) => void;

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
  let length = 0;
  // `set` throws past the end, which stops a small file from unpacking to gigabytes.
  const sink: Sink = (bytes) => {
    length += bytes.length;
    out.set(bytes, length - bytes.length);
  };
  try {
    const binary = atob(text);
    const packed = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
    if (compression === 'zstd') unpackZstd(packed, out.length, sink);
    else if (compression) await inflate(packed, compression === 'zlib' ? 'deflate' : 'gzip', sink);
    else sink(packed);
  } catch {
    if (length <= out.length) chunk.fail(`its ${compression || 'base64'} data is cut short or corrupt`);
  }
  return length / 4;
}

function inflate(packed: Uint8Array<ArrayBuffer>, format: CompressionFormat, sink: Sink): Promise<void> {
  // Whatever one write unpacks to is held in memory at once, so writes are kept small.
  const SLICE_BYTES = 1 << 15;
  let offset = 0;
  return new ReadableStream({
    pull(source) {
      if (offset >= packed.length) return source.close();
      source.enqueue(packed.subarray(offset, offset + SLICE_BYTES));
      offset += SLICE_BYTES;
    },
  })
    .pipeThrough(new DecompressionStream(format))
    .pipeTo(new WritableStream({ write: sink }));
}

function unpackZstd(packed: Uint8Array, size: number, sink: Sink): void {
  // After each block fzstd moves its whole window, whose size the file chooses and only its state tells.
  let budgetBytes = 2 ** 28 + size * 256;
  const stream = new Decompress((block) => {
    budgetBytes -= (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    if (budgetBytes < 0) throw new RangeError();
    sink(block);
  });
  stream.push(packed, true);
}
