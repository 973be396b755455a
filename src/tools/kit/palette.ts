/**
 * The kit's one palette. A colour is a number: the middle of a ramp plus so many shades, so `STONE + 1` is a lighter
 * stone and light is applied by adding. Each ramp runs from a cool dark to a warm light. Zero is no colour.
 */
const STRIDE = 32;
const SHADES = 4;
const table: number[] = [];

export const GRASS = ramp(0x22503e, 0x5f9e48, 0xc0da6c);
export const HAY = ramp(0x454630, 0x969c4a, 0xe8d880);
export const LEAF = ramp(0x12303a, 0x3d8842, 0xc6e268);
export const PINE = ramp(0x0e2433, 0x27684e, 0x94c878);
export const RUST = ramp(0x481a2c, 0xcc622c, 0xffd66b);
export const GOLD = ramp(0x502c2a, 0xcf9c42, 0xfff0a8);
export const PINK = ramp(0x622a58, 0xe68cac, 0xfff0f0);
export const EARTH = ramp(0x38242e, 0x966a48, 0xe6c48c);
export const SAND = ramp(0x6a4c40, 0xd0b27c, 0xfff3cd);
export const WOOD = ramp(0x241624, 0x7c4e34, 0xd8a468);
export const STONE = ramp(0x26263f, 0x8a8994, 0xeee6d0);
export const CREAM = ramp(0x5e4c62, 0xe2cfae, 0xfffbea);
export const RED = ramp(0x38142e, 0xb6463a, 0xf7a872);
export const BLUE = ramp(0x181a40, 0x3f68ac, 0xa8d6f0);
export const PLUM = ramp(0x22143a, 0x74449c, 0xe0a4dc);
export const WATER = ramp(0x17386b, 0x3088b6, 0xa8ecdc);
export const SKIN = ramp(0x62303e, 0xeca97e, 0xffe8c4);
export const SNOW = ramp(0x4c5a94, 0xc8d8ee, 0xffffff);
export const FIRE = ramp(0x8c1c28, 0xff9428, 0xfffbc8);
export const COAL = ramp(0x100e1c, 0x38344a, 0x8a8294);
/** Windows and lanterns. */
export const GLASS = ramp(0x7a3418, 0xf0a038, 0xfff4b4);

/** The middle of the ramp that a colour belongs to. */
export function rampOf(colour: number): number {
  return Math.round(colour / STRIDE) * STRIDE;
}

/** The nearest shade, as an opaque pixel for a Uint32Array over ImageData. */
export function pixelOf(colour: number): number {
  const middle = rampOf(colour);
  return table[middle + Math.max(-SHADES, Math.min(SHADES, Math.round(colour - middle)))];
}

/** Every pixel of a ramp. */
export function shadesOf(middle: number): number[] {
  return table.slice(middle - SHADES, middle + SHADES + 1);
}

function ramp(dark: number, mid: number, light: number): number {
  const middle = rampOf(table.length) + STRIDE;
  for (let shade = -SHADES; shade <= SHADES; shade++) {
    const end = shade < 0 ? dark : light;
    const share = Math.abs(shade) / SHADES;
    const channel = (shift: number) => ((mid >> shift) & 255) * (1 - share) + ((end >> shift) & 255) * share;
    table[middle + shade] = (255 << 24) | (channel(0) << 16) | (channel(8) << 8) | channel(16);
  }
  return middle;
}
