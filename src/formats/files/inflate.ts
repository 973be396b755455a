/** Whatever one write unpacks to is held in memory at once, so writes are kept small. */
const SLICE_BYTES = 1 << 15;

/**
 * Unpacks into `out`, and returns the number of bytes. It stops as soon as that is more than fit, so that a small file
 * cannot unpack to gigabytes. It rejects if the data is corrupt.
 */
export async function inflate(
  packed: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  out: Uint8Array,
): Promise<number> {
  let offset = 0;
  const reader = new ReadableStream({
    pull(source) {
      if (offset >= packed.length) return source.close();
      source.enqueue(packed.subarray(offset, offset + SLICE_BYTES));
      offset += SLICE_BYTES;
    },
  })
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  let length = 0;
  while (length <= out.length) {
    const { value } = await reader.read();
    if (!value) break;
    out.set(value.subarray(0, out.length - length), length);
    length += value.length;
  }
  return length;
}
