/** How two canvases differ, in words, or null if they are the same. */
export function difference(first, second) {
  const [a, b] = [T.pixels(first), T.pixels(second)];
  if (a.width !== b.width || a.height !== b.height) return `${a.width}×${a.height} against ${b.width}×${b.height}`;
  const [wordsA, wordsB] = [new Int32Array(a.data.buffer), new Int32Array(b.data.buffer)];
  const wrong = [];
  for (let index = 0; index < wordsA.length; index++) if (wordsA[index] !== wordsB[index]) wrong.push(index);
  if (!wrong.length) return null;
  const [x, y] = [wrong[0] % a.width, Math.floor(wrong[0] / a.width)];
  return `${wrong.length} pixels differ, first (${x}, ${y}): ${T.pixel(a, x, y)} against ${T.pixel(b, x, y)}`;
}
