// A PNG decoder, for browsers that do not read a canvas back exactly. It follows the W3C's PNG specification.
import { inflate } from './inflate';

export interface Png {
  width: number;
  height: number;
  /** The contents of its chunks by their type, in the file's order. */
  chunks: Map<string, Uint8Array<ArrayBuffer>[]>;
}

const SIGNATURE = 0x89504e47;
const PALETTE = 3;
/** Samples in a pixel, by colour type: grey, none, RGB, palette, grey and alpha, none, RGBA. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];
/** Each pass's first column and row, and its steps. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Lists the chunks up to IEND, or as far as the file goes. Returns nothing if it is not a PNG. */
export function parsePng(buffer: ArrayBuffer): Png | undefined {
  const view = new DataView(buffer);
  if (view.byteLength < 24 || view.getUint32(0) !== SIGNATURE) return undefined;
  const chunks: Png['chunks'] = new Map();
  for (let start = 8; start + 8 <= view.byteLength && !chunks.has('IEND'); start += 12 + view.getUint32(start)) {
    const type = String.fromCharCode(...new Uint8Array(buffer, start + 4, 4));
    if (!chunks.has(type)) chunks.set(type, []);
    chunks.get(type)?.push(new Uint8Array(buffer, start + 8).subarray(0, view.getUint32(start)));
  }
  return { width: view.getUint32(16), height: view.getUint32(20), chunks };
}

/** The file with only the chunks that hold its pixels, so that no decoder can apply a gamma or a profile. */
export function stripPng({ chunks }: Png): Blob {
  const kept = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'].flatMap((type) => chunks.get(type) ?? []);
  const file = new Uint8Array(kept[0].buffer);
  // A chunk's length and type come before its contents, and its checksum after.
  const whole = kept.map(({ byteOffset, length }) => file.subarray(byteOffset - 8, byteOffset + length + 4));
  return new Blob([file.subarray(0, 8), ...whole]);
}

/** The stored colours, with no gamma or profile applied. It throws if the data is corrupt. */
export async function decodePng({ width, height, chunks }: Png): Promise<ImageData> {
  const [header, palette, transparency] = ['IHDR', 'PLTE', 'tRNS'].map((type) => chunks.get(type)?.[0] ?? []);
  const [depth, colorType, , , isInterlaced] = header.slice(8);
  const samples = SAMPLES[colorType];
  if (!samples || 16 % depth !== 0) throw new RangeError();
  const passes = (isInterlaced ? ADAM7 : ONE_PASS).map(([left, top, stepX, stepY]) => {
    const columns = Math.ceil((width - left) / stepX);
    const rows = columns && Math.ceil((height - top) / stepY);
    return { left, top, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * samples * depth) / 8) };
  });
  const bytes = new Uint8Array(passes.reduce((sum, { rows, rowBytes }) => sum + rows * (rowBytes + 1), 0));
  const packed = new Uint8Array(await new Blob(chunks.get('IDAT')).arrayBuffer());
  if ((await inflate(packed, 'deflate', bytes)) < bytes.length) throw new RangeError();

  const image = new ImageData(width, height);
  const colors = new Int32Array(image.data.buffer);
  const largest = 2 ** depth - 1;
  let row = new Uint8Array();
  const sample = (index: number): number =>
    depth === 16
      ? (row[2 * index] << 8) | row[2 * index + 1]
      : (row[(index * depth) >> 3] >> (8 - depth - ((index * depth) & 7))) & largest;
  const level = (index: number): number => (depth === 16 ? row[2 * index] : (sample(index) * 255) / largest);
  const green = colorType & 2 ? 1 : 0;
  const isKeyed = (first: number): boolean =>
    transparency.length > 0 &&
    [0, green, 2 * green].every((i) => sample(first + i) === ((transparency[2 * i] << 8) | transparency[2 * i + 1]));
  const colorAt = (first: number): number => {
    if (colorType === PALETTE) {
      const entry = sample(first);
      return pack(palette[3 * entry], palette[3 * entry + 1], palette[3 * entry + 2], transparency[entry] ?? 255);
    }
    const alpha = colorType & 4 ? level(first + samples - 1) : isKeyed(first) ? 0 : 255;
    return pack(level(first), level(first + green), level(first + 2 * green), alpha);
  };

  let start = 0;
  for (const { left, top, stepX, stepY, columns, rows, rowBytes } of passes) {
    row = new Uint8Array(rowBytes);
    for (let y = 0; y < rows; y++, start += rowBytes + 1) {
      const above = row;
      row = bytes.subarray(start + 1, start + 1 + rowBytes);
      unfilter(bytes[start], row, above, Math.ceil((samples * depth) / 8));
      for (let x = 0; x < columns; x++) colors[(top + y * stepY) * width + left + x * stepX] = colorAt(x * samples);
    }
  }
  return image;
}

/** As on a canvas, a transparent pixel has no colour. */
function pack(red: number, green: number, blue: number, alpha: number): number {
  return alpha && red | (green << 8) | (blue << 16) | (alpha << 24);
}

/** Filters 1 to 4 are Sub, Up, Average and Paeth. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  for (let i = 0; filter && i < row.length; i++) {
    const left = i < pixelBytes ? 0 : row[i - pixelBytes];
    const up = above[i];
    if (filter < 4) row[i] += filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
    else row[i] += paeth(left, up, i < pixelBytes ? 0 : above[i - pixelBytes]);
  }
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}
