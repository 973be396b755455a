// Reads pixels back from scratch canvases. To resist fingerprinting, some browsers change what such a read returns:
// they add slight noise to a few pixels, or replace them all.
import { refuse } from '../base/checks';

type Context = OffscreenCanvasRenderingContext2D;

const PROBE_SIDE = 64;
/** Noise changes a channel by a level or two. Random bytes are off by 85 on average. */
const LARGEST_NOISE = 16;
const NOISY_READS = 7;
/** Browsers change a fixed number of pixels in each read, so in a larger one fewer of them hit the picture. */
const PADDING_PIXELS = 1 << 16;

let isExact = false;
let gl: WebGLRenderingContext | null | undefined;

function scratchContext(width: number, height: number): Context {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }) as Context;
}

/** The mean error per channel with which this browser reads back known pixels. It is 0 unless it resists fingerprinting. */
export function readbackError(): number {
  const context = scratchContext(PROBE_SIDE, PROBE_SIDE);
  const known = new ImageData(PROBE_SIDE, PROBE_SIDE);
  for (let i = 0; i < known.data.length; i++) known.data[i] = i % 4 < 3 ? i % 251 : 255;
  context.putImageData(known, 0, 0);
  const { data } = context.getImageData(0, 0, PROBE_SIDE, PROBE_SIDE);
  const error = data.reduce((sum, value, i) => sum + Math.abs(value - known.data[i]), 0) / data.length;
  isExact = !error;
  return error;
}

/** The pixels that `draw` leaves on a scratch canvas. */
export function paint(width: number, height: number, draw: (context: Context) => void): ImageData {
  if (!isExact && readbackError() > LARGEST_NOISE) {
    refuse(
      'the browser scrambles what is read from a canvas, as Firefox does with privacy.resistFingerprinting. Allow canvas data for this site, or load PNG files by URL, or pass ImageData.',
    );
  }
  const context = scratchContext(width, height);
  draw(context);
  return isExact ? context.getImageData(0, 0, width, height) : readByMajority(context, width, height);
}

/** Noise falls on other pixels when the area that is read moves, so a Boyer–Moore majority vote removes it. */
function readByMajority(context: Context, width: number, height: number): ImageData {
  const image = new ImageData(width, height);
  const colors = new Int32Array(image.data.buffer);
  const votes = new Int8Array(colors.length);
  for (let shift = 0; shift < NOISY_READS; shift++) {
    const { data } = context.getImageData(0, -shift, width, height + shift + Math.ceil(PADDING_PIXELS / width));
    const read = new Int32Array(data.buffer, 4 * shift * width);
    for (let i = 0; i < colors.length; i++) {
      if (!votes[i]) colors[i] = read[i];
      votes[i] += colors[i] === read[i] ? 1 : -1;
    }
  }
  return image;
}

/**
 * The values that an image's file stores, whatever gamma or colour profile it declares. A 2D canvas always converts
 * them, and only WebGL can be told not to without waiting. Returns nothing where WebGL is off or its reads are not exact.
 */
export function readUnconverted(image: HTMLImageElement, width: number, height: number): ImageData | undefined {
  if (!gl || gl.isContextLost()) gl = image.ownerDocument.createElement('canvas').getContext('webgl');
  if (!gl || !isExact) return undefined;
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  const pixels = new ImageData(width, height);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return gl.getError() ? undefined : pixels;
}
