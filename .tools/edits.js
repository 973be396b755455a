import { decode, encode } from '@jridgewell/sourcemap-codec';

/** Applies `{ start, end, text }` edits, which are in order and keep every line break, to code and its source map. */
export function applyEdits({ code, map }, edits) {
  let [edited, from] = ['', 0];
  for (const { start, end, text } of edits) {
    edited += code.slice(from, start) + text;
    from = end;
  }
  edited += code.slice(from);

  let [next, growth] = [0, 0];
  /** Takes offsets in rising order. One inside an edit moves to the edit's start. */
  const moved = (offset) => {
    for (; edits[next]?.end <= offset; next++)
      growth += edits[next].text.length - (edits[next].end - edits[next].start);
    return Math.min(offset, edits[next]?.start ?? offset) + growth;
  };
  const { mappings, ...rest } = JSON.parse(map);
  const lines = decode(mappings);
  let lineStart = 0;
  for (const segments of lines) {
    const movedStart = moved(lineStart);
    for (const segment of segments) segment[0] = moved(lineStart + segment[0]) - movedStart;
    lineStart = code.indexOf('\n', lineStart) + 1;
  }
  return { code: edited, map: JSON.stringify({ ...rest, mappings: encode(lines) }) };
}
