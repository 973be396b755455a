// Writes image files in forms that pngjs does not.
import { crc32, deflateSync } from 'node:zlib';

const uint32 = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'].map((pass) => [...pass].map(Number));

function chunk(type, content) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(content)]);
  return Buffer.concat([uint32(body.length - 4), body, uint32(crc32(body))]);
}

/** A PNG whose pixels are `samplesAt(x, y)`, with further `chunks` by type. Its rows take each filter in turn. */
export function rawPng({ width, height, depth = 8, colorType, interlaced = false, chunks = {} }, samplesAt) {
  const pixelBytes = Math.ceil((samplesAt(0, 0).length * depth) / 8);
  const data = [];
  for (const [left, top, stepX, stepY] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    let above = [];
    for (let y = top; y < height && left < width; y += stepY) {
      let bits = '';
      for (let x = left; x < width; x += stepX) {
        for (const sample of samplesAt(x, y)) bits += sample.toString(2).padStart(depth, '0');
      }
      const row = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
      const predict = (i) => {
        const [a, b, c] = [row[i - pixelBytes] ?? 0, above[i] ?? 0, above[i - pixelBytes] ?? 0];
        const [nearest] = [a, b, c].sort((p, q) => Math.abs(a + b - c - p) - Math.abs(a + b - c - q));
        return [0, a, b, (a + b) >> 1, nearest][y % 5];
      };
      data.push(y % 5, ...row.map((byte, i) => byte - predict(i)));
      above = row;
    }
  }
  const packed = deflateSync(Buffer.from(data));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', [...uint32(width), ...uint32(height), depth, colorType, 0, 0, Number(interlaced)]),
    ...Object.entries(chunks).map(([type, content]) => chunk(type, content)),
    chunk('IDAT', packed.subarray(0, 5)),
    chunk('IDAT', packed.subarray(5)),
    chunk('IEND', []),
  ]);
}

/** A grey PNG that declares a gamma of 1, as renderers write for data. */
export const linearPng = (width, height, greyAt) =>
  rawPng({ width, height, colorType: 0, chunks: { gAMA: uint32(100000) } }, (x, y) => [greyAt(x, y)]);

/** An 8×8 GIF. Each frame `{ red, size, delay }` paints a square from the top left over the frames before it. */
export function gif(frames, { loop = true } = {}) {
  const palette = Array.from({ length: 128 }, (_, red) => [red, 0, 0]).flat();
  const bytes = [...Buffer.from('GIF89a'), 8, 0, 8, 0, 0xf6, 0, 0, ...palette];
  if (loop) bytes.push(0x21, 0xff, 11, ...Buffer.from('NETSCAPE2.0'), 3, 1, 0, 0, 0);
  for (const { red, size = 8, delay } of frames) {
    bytes.push(0x21, 0xf9, 4, 4, delay / 10, 0, 0, 0, 0x2c, 0, 0, 0, 0, size, 0, size, 0, 0);
    // With 7-bit colours and this few pixels, every LZW code is one byte: clear, the pixels, and end.
    bytes.push(7, size * size + 2, 128, ...Array(size * size).fill(red), 129, 0);
  }
  return Buffer.from([...bytes, 0x3b]);
}
