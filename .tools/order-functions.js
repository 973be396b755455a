// Puts a WASM binary's similar functions next to each other, within the 32 KB that deflate looks back. It saves 3%.
import binaryen from 'assemblyscript/binaryen';

/** Functions are compared by runs of so many words of their text. */
const RUN = 5;
/** How much of a run's worth is left after each function that lacks it. */
const MEMORY = 0.97;

/** `exportNames` maps the names of exports to new ones. */
export function orderFunctions(bytes, exportNames = {}) {
  const features = binaryen.Features.All & ~binaryen.Features.GC;
  const module = binaryen.readBinary(bytes);
  module.setFeatures(features);
  const [head, ...functions] = module
    .emitText()
    .replace(/\n\)\s*$/, '')
    .split(/(?=\n \(func )/);
  const renamed = head.replace(/(?<=\(export ")\w+/g, (name) => exportNames[name] ?? name);
  const ordered = binaryen.parseText(`${renamed}${bySimilarity(functions).join('')}\n)`);
  ordered.setFeatures(features);
  return ordered.emitBinary();
}

/** Each next is the one with the greatest share of its rarer runs in those just before it. */
function bySimilarity(texts) {
  const runs = new Map(texts.map((text) => [text, runsOf(text)]));
  const counts = new Map();
  for (const run of [...runs.values()].flat()) counts.set(run, (counts.get(run) ?? 0) + 1);
  const lastSeen = new Map();
  const ordered = [];
  const scoreOf = (text) => {
    let [seen, total] = [0, 1];
    for (const run of runs.get(text)) {
      if (counts.get(run) < 2) continue;
      total += counts.get(run) ** -0.5;
      if (lastSeen.has(run)) seen += counts.get(run) ** -0.5 * MEMORY ** (ordered.length - lastSeen.get(run));
    }
    return seen / total;
  };
  for (const left = [...texts]; left.length; ) {
    const scores = left.map(scoreOf);
    const [next] = left.splice(scores.indexOf(Math.max(...scores)), 1);
    for (const run of runs.get(next)) lastSeen.set(run, ordered.length);
    ordered.push(next);
  }
  return ordered;
}

function runsOf(text) {
  const words = text.replace(/(?<=local\.\w+) \$\w+|\$(block|label)\w*/g, '').match(/[^\s()]+/g);
  return [...new Set(words.map((_, index) => words.slice(index, index + RUN).join(' ')))];
}
