/** A build of assembly/, as `pack` in .tools/kernels.js writes it, with a character for each byte. */
export type Binary = string;

/** The bytes of a module. The loops make no calls into our own code, as they run once and are not optimised yet. */
export async function unpack(binary: Binary): Promise<Uint8Array<ArrayBuffer>> {
  const deflated = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) deflated[i] = binary.charCodeAt(i);
  const stream = (new Response(deflated).body as ReadableStream).pipeThrough(new DecompressionStream('deflate'));
  const split = new Uint8Array(await new Response(stream).arrayBuffer());
  const bytes = new Uint8Array(split.length);
  for (let from = 0, local = split.length, to = 0; from < local; ) {
    const code = split[from++];
    bytes[to++] = code;
    if (code > 31 && code < 35) bytes[to++] = split[--local];
  }
  return bytes;
}
