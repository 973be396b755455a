// Settings for emitters, with the small pictures that they throw. Only the builds with effects have them.
import type { Art, Clip, EmitterOptions } from 'isorelief';
import { hash, times } from './noise';
import type { Studio } from './studio';

/** The brightness and the alpha of a pixel, each from 0 to 1. x and y run from -1 to 1 across the picture. */
type Shade = (x: number, y: number, grain: number) => [light: number, alpha: number];

const SPLASH_FRAMES = 5;

/** A round puff in three shades, lit from the upper left, with a ragged rim. */
const puff: Shade = (x, y, grain) => {
  const distance = Math.hypot(x, y) + 0.14 * grain;
  const shade = Math.hypot(x + 0.35, y + 0.4) + 0.15 * grain;
  return [shade < 0.7 ? 1 : shade < 1.15 ? 0.88 : 0.74, distance < 0.8 ? 1 : distance < 1.03 ? 0.5 : 0];
};

/** All are white, for a tint to colour. */
export const PARTICLES = {
  puff: (studio: Studio) => picture(studio, 14, 14, puff),
  flame: (studio: Studio) =>
    picture(studio, 10, 16, (x, y) => {
      // A drop, round at the bottom and pointed at the top.
      const distance =
        y > 0.35 ? Math.hypot(x, (y - 0.35) / 0.65) : Math.abs(x) / Math.sin(((y + 1) / 1.35) * (Math.PI / 2));
      return [1, distance < 0.6 ? 1 : distance < 1 ? 0.6 : 0];
    }),
  spark: (studio: Studio) =>
    picture(studio, 3, 3, (x, y) => [1, Math.hypot(x, y) < 0.4 ? 1 : Math.hypot(x, y) < 0.8 ? 0.7 : 0]),
  drop: (studio: Studio) => picture(studio, 1, 10, (_, y) => [1, 0.6 + 0.4 * y], 1),
  ripple: (studio: Studio) =>
    studio.clip(SPLASH_FRAMES, 16, (frame, index) => {
      const spread = (index + 1) / SPLASH_FRAMES;
      return picture(
        frame,
        14,
        12,
        (x, y) => {
          // A ring on the ground, and two drops that leap from it.
          const isRing = Math.abs(Math.hypot(x, (y - 0.4) * 1.75) - 0.9 * spread) < 0.14;
          const isDrop = Math.hypot(Math.abs(x) - 0.6 * spread, y - 0.4 + 4.4 * spread * (1 - 0.85 * spread)) < 0.13;
          return [1, isRing || isDrop ? 0.9 - 0.6 * spread : 0];
        },
        0.7,
      );
    }),
};

type Piece = (name: keyof typeof PARTICLES) => Art | Clip;

/** `scale` is pixels for a model unit. */
export const EFFECTS = {
  fire: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('flame'),
    rate: 45,
    life: [0.45, 0.85],
    lift: 6 * scale,
    radius: 0.17,
    rise: [14 * scale, 30 * scale],
    gravity: -45 * scale,
    flutter: 5 * scale,
    wind: 0.5,
    scale: [0.8, 1.2, 0.8, 0.3],
    tint: ['#fff3b0', '#ffc23c', '#ff7a22', '#c8321e'],
    opacity: [0.9, 0.9, 0.8, 0.3],
    glow: 1,
  }),
  smoke: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('puff'),
    rate: 7,
    life: [2.5, 4],
    radius: 0.06,
    speed: [0, 0.12],
    rise: [18 * scale, 26 * scale],
    flutter: 4 * scale,
    scale: [0.5, 1.4, 2, 2.4],
    tint: ['#8a8794', '#d4d2d8'],
    opacity: [0.75, 0.5, 0.25, 0],
  }),
  sparks: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('spark'),
    life: [0.6, 1.4],
    lift: 8 * scale,
    speed: [0.4, 2.2],
    rise: [50 * scale, 170 * scale],
    gravity: 420 * scale,
    bounce: 0.55,
    wind: 0.3,
    tint: ['#fffbd8', '#ffd24a', '#ff7a22'],
    opacity: [1, 1, 1, 0],
    glow: 1,
  }),
  dust: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('puff'),
    life: [0.4, 0.8],
    lift: 2 * scale,
    radius: 0.1,
    speed: [0.4, 1.4],
    rise: [6 * scale, 22 * scale],
    drag: 3,
    scale: [0.4, 1, 1.2],
    tint: '#dcc49a',
    opacity: [0.7, 0.45, 0],
  }),
  splash: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('spark'),
    life: 2,
    lift: scale,
    radius: 0.08,
    speed: [0.3, 1.2],
    rise: [70 * scale, 150 * scale],
    gravity: 480 * scale,
    tint: '#d2f0fa',
    splash: piece('ripple'),
  }),
  rain: (piece: Piece, scale: number): EmitterOptions => ({
    art: piece('drop'),
    rate: 500,
    life: 2,
    lift: Math.min(320 * scale, 4096),
    radius: 10,
    rise: [-520 * scale, -440 * scale],
    wind: 3,
    tint: '#c4d6f0',
    splash: piece('ripple'),
  }),
};

/** A picture of so many model units, whose anchor is a share of the way down it. */
function picture({ world, name, scale }: Studio, across: number, down: number, shade: Shade, anchorShare = 0.5): Art {
  const [width, height] = [across, down].map((side) => Math.max(1, Math.round(side * scale)));
  const bytes = times(width * height, (index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const [light, alpha] = shade((2 * x + 1) / width - 1, (2 * y + 1) / height - 1, hash(x, y));
    return [light, light, light, alpha].map((share) => 255 * share);
  });
  const image = new ImageData(Uint8ClampedArray.from(bytes.flat()), width, height);
  const art = world.art(image, { name, anchor: [width >> 1, Math.floor(height * anchorShare)], shadow: 'none' });
  art.fragment = true;
  return art;
}
