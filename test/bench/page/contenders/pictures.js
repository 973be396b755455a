// Sprites and shadows for the peers, each `{ image, width, height, anchorX, anchorY }`. Each is an ImageBitmap of its
// own: at 10,000 movers Chromium's software canvas took 70 ms over those, 78 over canvases and 98 over an atlas.

const SHADOW_OPACITY = 0.3;
const GLOW_RADIUS = 180;

export function spritePicture({ image, anchor }) {
  return picture(image.width, image.height, anchor, (context) => context.drawImage(image, 0, 0));
}

/** Sheared about the anchor's row, and cropped. */
export function shadowPicture({ image, anchor: [anchorX, anchorY] }, shear) {
  const rises = [anchorY, anchorY - image.height];
  const [left, right] = extent(rises.map((rise) => rise * shear.x));
  const [top, bottom] = extent(rises.map((rise) => rise * shear.y));
  return picture(image.width + right - left, bottom - top, [anchorX - left, -top], (context) => {
    context.setTransform(1, 0, -shear.x, -shear.y, anchorX - left, -top);
    context.drawImage(image, -anchorX, -anchorY);
    context.globalCompositeOperation = 'source-in';
    context.fillStyle = `rgb(0 0 0 / ${SHADOW_OPACITY})`;
    context.fillRect(-anchorX, -anchorY, image.width, image.height);
  });
}

/** A pool of lamplight, as large as that of the engine's default lamp. */
export function glowPicture() {
  return picture(2 * GLOW_RADIUS, GLOW_RADIUS, [GLOW_RADIUS, GLOW_RADIUS / 2], (context) => {
    context.setTransform(GLOW_RADIUS, 0, 0, GLOW_RADIUS / 2, GLOW_RADIUS, GLOW_RADIUS / 2);
    context.fillStyle = context.createRadialGradient(0, 0, 0, 0, 0, 1);
    context.fillStyle.addColorStop(0, '#ffd08a80');
    context.fillStyle.addColorStop(1, '#ffd08a00');
    context.fillRect(-1, -1, 2, 2);
  });
}

function picture(width, height, [anchorX, anchorY], paint) {
  const canvas = new OffscreenCanvas(width, height);
  paint(canvas.getContext('2d'));
  return { image: canvas.transferToImageBitmap(), width, height, anchorX, anchorY };
}

const extent = (values) => [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
