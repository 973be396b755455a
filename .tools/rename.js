// Chooses a minified script's names for gzip, which stores text that it has seen in the last 32 KB as a short reference.
// Minifiers number a function's variables in order, so like code gets unlike names. Here each local variable takes the
// letter that stands in the most similar code nearby.
import { findNames } from './variables.js';

/** Commonest first. Names keep to the letters that the rest of the text uses, which have gzip's shortest codes. */
const LETTERS = [...'etinrsoalhcdufpmgywxvbkzjq'];
const CAPITALS = LETTERS.map((letter) => letter.toUpperCase());
const pairs = (firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => first + second));
const PAIRS = pairs([...LETTERS, ...CAPITALS], [...LETTERS, ...'0123456789']);

// No name is in both lists, so a local variable never hides one of the top level.
const LOCAL_NAMES = [...LETTERS, '_', '$', ...pairs(['_', '$'], LETTERS)];
const TOP_NAMES = [...CAPITALS, ...PAIRS.filter((name) => !['do', 'if', 'in'].includes(name))];

const WINDOW = 32500;
// These were tuned by measuring the script. Scores are in characters of matching text.
const PASSES = 12;
/** Past this many, a character of a match counts for a third. */
const FULL_GAIN = 12;
const [SHORTEST_MATCH, LONGEST_SIDE, MOST_COMPARED] = [4, 20, 400];
const [BOTH_SIDES_BONUS, NEARNESS_BONUS, SHORTHAND_BONUS, RARE_LETTER_COST, SECOND_LETTER_COST] = [2, 0.15, 25, 0.4, 3];

/** In the text that is compared, a local is one unit: `UNNAMED`, or `NAMED` plus its place in `LOCAL_NAMES`. */
const [UNNAMED, NAMED] = [255, 256];

/**
 * Returns the edits that rename an ASCII script, in order, as `{ start, end, text }`. Of the properties, only `internal`
 * change. Those that are also `onPublicObjects` start with $, so that they cannot meet a property that a game adds.
 */
export function rename(code, { declared, internal, onPublicObjects, classes }) {
  const uses = findNames(code);
  const counts = new Map();
  for (const symbol of uses.flatMap(({ key, symbol }) => (key ? [key, symbol] : symbol))) {
    counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  }
  const ofKind = (kind) => [...counts.keys()].filter((symbol) => symbol.kind === kind);

  const taken = new Set(ofKind('property').map(({ name }) => name));
  const isFree = (name) => !taken.has(name) && !new RegExp(`["'\`]${name}["'\`]`).test(code);
  // Members of unrelated classes never meet on one object, so they share letters as local variables do.
  const shortened = ofKind('property').filter(({ name }) => internal.includes(name));
  const barred = LOCAL_NAMES.filter((name) => declared.includes(name) || name.startsWith('$'));
  for (const names of classes) {
    const members = shortened.filter(({ name }) => names.includes(name));
    for (const member of members) {
      const rivals = new Set([...(member.rivals ?? []), ...members.filter((other) => other !== member)]);
      Object.assign(member, { kind: 'local', rivals, barred });
    }
  }
  const properties = shortened.filter(({ kind }) => kind === 'property');
  const exposed = properties.filter(({ name }) => onPublicObjects.includes(name));
  nameInOrder(
    properties.filter((symbol) => !exposed.includes(symbol)),
    TOP_NAMES.filter(isFree),
    counts,
  );
  nameInOrder(exposed, pairs(['$'], [...LETTERS, ...TOP_NAMES]), counts);
  nameInOrder(ofKind('top'), TOP_NAMES, counts);
  nameLocals(code, uses);

  return uses.map(({ start, end, key, symbol: { name } }) => ({
    start,
    end,
    text: key && key.name !== name ? `${key.name}:${name}` : name,
  }));
}

/** The most used get the single letters. The rest go by first use, so that neighbours share their first letter. */
function nameInOrder(symbols, names, counts) {
  if (symbols.length > names.length) throw new Error(`There are too few short names for ${symbols.length} symbols.`);
  const singles = names.filter((name) => name.length === 1).length;
  const mostUsed = [...symbols].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, singles);
  for (const [i, symbol] of [...new Set([...mostUsed, ...symbols])].entries()) symbol.name = names[i];
}

function nameLocals(code, uses) {
  const { text, places } = layOut(code, uses);
  const similar = groupByNeighbours(
    text,
    [...places.values()].flat().sort((a, b) => a - b),
  );
  const keys = new Map([...places.keys()].map((symbol) => [symbol, []]));
  for (const { symbol, key } of uses) if (key?.kind === 'property') keys.get(symbol)?.push(key.name);
  // From the start of the text on, and within each stretch of 512 characters the most used first.
  const order = [...places].sort(([, a], [, b]) => (a[0] >> 9) - (b[0] >> 9) || b.length - a.length);
  const costs = LOCAL_NAMES.map(
    (name, i) => RARE_LETTER_COST * Math.log2(i + 2) + SECOND_LETTER_COST * (name.length - 1),
  );
  const [wishes, chosen] = [new Map(), new Map()];

  for (let pass = 0; pass < PASSES; pass++) {
    for (const [symbol, own] of order) {
      const scores = Float32Array.from(costs, (cost) => -cost * own.length);
      for (const place of own) text[place] = UNNAMED;
      for (const place of own) {
        addMatches(scores, text, place, similar.get(place), -1);
        if (pass) addMatches(scores, text, place, similar.get(place), 1);
      }
      for (const key of keys.get(symbol))
        if (LOCAL_NAMES.includes(key)) scores[LOCAL_NAMES.indexOf(key)] += SHORTHAND_BONUS;
      for (const name of symbol.barred ?? []) scores[LOCAL_NAMES.indexOf(name)] = -Infinity;
      wishes.set(symbol, scores);
      for (const [one, name] of choose(symbol, wishes, chosen)) {
        chosen.set(one, name);
        one.name = LOCAL_NAMES[name];
        for (const place of places.get(one)) text[place] = NAMED + name;
      }
    }
  }
}

/**
 * The best name for a symbol, and new names for the rivals that it takes that from, as `[symbol, name]` pairs. `wishes`
 * has each symbol's score for each name.
 */
function choose(symbol, wishes, chosen) {
  const bestFree = (one, barred) => {
    const scores = wishes
      .get(one)
      .slice()
      .fill(-Infinity, barred, barred + 1);
    for (const rival of one.rivals) if (rival !== symbol && chosen.has(rival)) scores[chosen.get(rival)] = -Infinity;
    const score = Math.max(...scores);
    return { name: scores.indexOf(score), score };
  };
  const rivals = [...symbol.rivals];
  let best = { score: -Infinity };
  for (const [name, wish] of wishes.get(symbol).entries()) {
    if (wish <= best.score) continue;
    const option = { score: wish, changes: [[symbol, name]] };
    for (const holder of rivals.filter((rival) => chosen.get(rival) === name)) {
      const other = bestFree(holder, name);
      option.score += other.score - wishes.get(holder)[name];
      option.changes.push([holder, other.name]);
    }
    if (option.score > best.score) best = option;
  }
  if (!best.changes) throw new Error('A function or class has more names than there are short ones.');
  return best.changes;
}

/** The script with its other names in place and its locals unnamed, and the places of each local in that text. */
function layOut(code, uses) {
  const places = new Map();
  let [text, from] = ['', 0];
  for (const { start, end, symbol, key } of uses) {
    text += code.slice(from, start) + (key ? `${key.kind === 'local' ? LETTERS[0] : key.name}:` : '');
    from = end;
    if (symbol.kind === 'local') (places.get(symbol) ?? places.set(symbol, []).get(symbol)).push(text.length);
    text += symbol.kind === 'local' ? String.fromCharCode(UNNAMED) : symbol.name;
  }
  return { text: Uint16Array.from(Buffer.from(text + code.slice(from), 'latin1')), places };
}

/** For each place, the lists of places with the same two characters before, after or around them, and its index there. */
function groupByNeighbours(text, places) {
  const groups = new Map();
  const join = (place, a, b) => {
    const id = `${a} ${text[place + a]} ${text[place + b]}`;
    const group = groups.get(id) ?? groups.set(id, []).get(id);
    return { group, index: group.push(place) - 1 };
  };
  return new Map(places.map((place) => [place, [join(place, -2, -1), join(place, 1, 2), join(place, -1, 1)]]));
}

const matches = new Float32Array(LOCAL_NAMES.length);

/** Adds to each name's score the best match that it would give this place, with text before it (-1) or after it (1). */
function addMatches(scores, text, place, similar, direction) {
  matches.fill(0);
  for (const { group, index } of similar) {
    for (let step = 1; step <= MOST_COMPARED; step++) {
      const at = index + step * direction;
      if (at < 0 || at >= group.length) break;
      const other = group[at];
      const distance = Math.abs(other - place);
      if (distance > WINDOW) break;
      if (text[other] === UNNAMED) continue;
      const before = matchLength(text, place, other, -1);
      const after = matchLength(text, place, other, 1);
      const length = before + after + 2 - SHORTEST_MATCH;
      if (length <= 0) continue;
      const gain = Math.min(length, FULL_GAIN + (length - FULL_GAIN) / 3);
      const bonus =
        BOTH_SIDES_BONUS * Math.sqrt(Math.min(before, after)) + NEARNESS_BONUS * Math.log2(WINDOW / (distance + 64));
      const name = text[other] - NAMED;
      matches[name] = Math.max(matches[name], gain + bonus);
    }
  }
  for (let name = 0; name < scores.length; name++) scores[name] += matches[name];
}

/** A local that has no name yet is taken to match any other. */
function matchLength(text, place, other, direction) {
  let length = 0;
  for (let offset = direction; length < LONGEST_SIDE; offset += direction, length++) {
    const unit = text[place + offset];
    if (unit === UNNAMED ? text[other + offset] < UNNAMED : unit !== text[other + offset]) break;
  }
  return length;
}
