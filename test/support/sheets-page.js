// Helpers for tests of sheets that run inside the page. Test images keep a digit in each pixel's red.

/** For each clip, the digit that it shows in each tenth of a second. */
export function shown(clips) {
  const digits = (clip) =>
    Array.from(
      { length: Math.round(10 * clip.duration) },
      (_, i) => clip.frameAt(i / 10 + 0.05).pixels.colors[0] & 255,
    );
  return Object.fromEntries(Object.entries(clips).map(([name, clip]) => [name, digits(clip).join('')]));
}

/** The art's rows, with slashes between them and a dot for a transparent pixel. */
export function picture({ size, pixels: { x, y, width, colors } }) {
  const rows = Array.from({ length: size[1] }, () => Array(size[0]).fill('.'));
  for (const [i, color] of colors.entries()) if (color) rows[y + Math.floor(i / width)][x + (i % width)] = color & 255;
  return rows.map((row) => row.join('')).join('/');
}
