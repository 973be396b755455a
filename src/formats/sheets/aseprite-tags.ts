// A tag's `from` and `to` count the frames of the .aseprite file, not those of the export. The two differ with Split
// Tags, with Ignore Empty, and when one tag or several files are exported. Then only the frames' names tell them apart.
import { fail } from '../files/address';
import { type Meta, recordsOf } from './atlas-file';
import { type FrameName, groupIndices, parseFrameName } from './frame-names';
import { isCount, MAX_FRAMES, rangeProblem, type Sequence, span } from './model';

interface Tag {
  name: string;
  from: number;
  to: number;
  direction?: string;
  repeat?: string;
}

interface Exported extends FrameName {
  index: number;
  /** Its name has Aseprite's default form, `title 3.aseprite`, in which numbers count from 0. */
  isDefault: boolean;
  /** The tag that its name ends in, before any number. */
  tag?: string;
  /** Its number in the .aseprite file. */
  source: number;
}

/** A tag's frames in their source order, or why they cannot be told. A tag that was not exported has none. */
type Found = Exported[] | string;

const AMBIGUOUS =
  "counts the frames of the .aseprite file, and the exported frames' names do not tell which those are. Export one file with the default item filename, or give the clip's from and to in the clips option.";
/** These versions renumbered tags for the frames that Ignore Empty left out. */
const RENUMBERING_VERSIONS = /^1\.2\.(1[6-9]|2\d|3[0-4])\b/;

/** A clip for each tag, and each frame's number in the source file. A name used again gets a number: `fall`, `fall 2`. */
export function readTags(
  names: string[],
  meta: Meta,
  isAseprite: boolean,
  url: URL,
): [Map<string, Sequence>, { source: number }[]] {
  const tags = recordsOf<Tag>(meta.frameTags);
  if (tags.length > MAX_FRAMES) fail(url, `it has more tags than the limit of ${MAX_FRAMES}.`);
  for (const { name, from, to } of tags) {
    if (typeof name !== 'string') fail(url, `the tag from frame ${from} has no name.`);
    if (!isCount(from) || !isCount(to, from)) fail(url, `clip "${name}" ${rangeProblem(from, to, names.length)}`);
  }
  const tagNames = new Set(tags.map(({ name }) => name));
  const frames = names.map((name, index): Exported => {
    const parsed = parseFrameName(name);
    const isDefault = / (0|[1-9]\d*)\.ase(prite)?$/.test(name);
    const whole = endingIn(parsed.base, tagNames);
    const tag = whole ?? endingIn(parsed.stem, tagNames);
    return { ...parsed, number: whole ? undefined : parsed.number, index, isDefault, tag, source: index };
  });
  const found = isAseprite ? findFrames(frames, tags, `${meta.version}`) : byPosition(frames, tags);
  const sequences = new Map<string, Sequence>();
  const uses = new Map<string, number>();
  for (const [i, tag] of tags.entries()) {
    let unique = tag.name;
    let count = uses.get(tag.name) ?? 1;
    while (sequences.has(unique)) unique = `${tag.name} ${++count}`;
    uses.set(tag.name, count);
    if (found[i].length) sequences.set(unique, sequenceOf(tag, found[i]));
  }
  return [sequences, frames];
}

function sequenceOf({ direction, repeat }: Tag, found: Found): Sequence {
  const loop = Number(repeat) !== 1;
  if (typeof found === 'string') return { indices: [], loop, problem: found };
  const indices = found.map(({ index }) => index);
  if (/reverse/.test(`${direction}`)) indices.reverse();
  // Aseprite counts each way of a ping-pong as one repeat.
  if (loop && /pingpong/.test(`${direction}`)) indices.push(...indices.slice(1, -1).reverse());
  return { indices, loop };
}

function findFrames(frames: Exported[], tags: Tag[], version: string): Found[] {
  const end = endOf(tags);
  const named = new Set(frames.map(({ tag }) => tag));
  if (isRising(frames)) {
    const isOneTag = named.size === 1 && frames[0].stem.endsWith(`#${frames[0].tag}`);
    if (isOneTag) return byName(frames, tags);
    return RENUMBERING_VERSIONS.test(version) && end <= frames.length
      ? byPosition(frames, tags)
      : byNumber(frames, tags);
  }
  if (frames.some(({ tag }) => tag !== undefined)) {
    return end <= frames.length && namesAgree(frames, tags) ? byPosition(frames, tags) : byName(frames, tags);
  }
  const files = [...groupIndices(frames.map(({ stem }) => stem)).values()].map((all) => all.map((i) => frames[i]));
  const hasNumbers = frames.some(({ number }) => number !== undefined);
  return end === frames.length || files.length === 1 || !hasNumbers ? byPosition(frames, tags) : byFile(files, tags);
}

/** Every frame was exported once, in order. */
function byPosition(frames: Exported[], tags: Tag[]): Found[] {
  return tags.map(({ from, to }) => rangeProblem(from, to, frames.length) ?? frames.slice(from, to + 1));
}

/** The names hold the frames' numbers in the source file, and empty frames may have been left out. */
function byNumber(frames: Exported[], tags: Tag[]): Found[] {
  const numbers = frames.map(({ number }) => number as number);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  const hasGaps = last - first >= frames.length;
  // Other forms of name, such as {frame001}, may count from 1. A lone frame's name has no number of Aseprite's.
  if (first > 0 && (!frames[0].isDefault || (frames.length === 1 && endOf(tags) === 1))) {
    for (const [i, frame] of frames.entries()) frame.source = i;
    return hasGaps ? tags.map(() => AMBIGUOUS) : byPosition(frames, tags);
  }
  for (const [i, frame] of frames.entries()) frame.source = numbers[i];
  return tags.map(({ from, to }) =>
    // With no sign that empty frames were left out, a tag past the end may mean that a range of frames was exported.
    !first && !hasGaps && to > last
      ? `${rangeProblem(from, to, frames.length)} It ${AMBIGUOUS}`
      : frames.filter(({ source }) => source >= from && source <= to),
  );
}

/** Each tag's frames were exported in a run of their own, which bears its name. */
function byName(frames: Exported[], tags: Tag[]): Found[] {
  const runs = splitWhere(frames, (a, b) => a.tag !== b.tag || !((a.number as number) < (b.number as number)));
  // Names with no number, as from {tag}, repeat for the whole of a tag.
  const merged = frames.every(({ number }) => number === undefined)
    ? splitWhere(frames, (a, b) => a.tag !== b.tag)
    : runs;
  const runsOf = groupIndices(merged.map(([{ tag }]) => tag));
  const tagsOf = groupIndices(tags.map(({ name }) => name));
  return tags.map((tag, index) => {
    const [own = [], namesakes = []] = [runsOf.get(tag.name), tagsOf.get(tag.name)];
    if (!own.length) return [];
    const run = merged[own[namesakes.indexOf(index)]];
    const length = tag.to - tag.from + 1;
    if (own.length !== namesakes.length || run.length > length) return AMBIGUOUS;
    // A short run has lost empty frames, unless some of its frames bear other names. Split Tags names them all, and
    // without it a frame bears the name of its innermost tag only.
    const isInDoubt = () =>
      run[0].base.includes(`#${tag.name}`)
        ? runsOf.has(undefined)
        : tags.some((other) => other !== tag && other.from <= tag.to && other.to >= tag.from);
    if (run.length < length && isInDoubt()) return AMBIGUOUS;
    for (const [i, frame] of run.entries()) frame.source = tag.from + (frame.isDefault ? (frame.number ?? i) : i);
    return run;
  });
}

/** Several files were exported together. Their tags are listed file by file, each file's in order of their first frame. */
function byFile(files: Exported[][], tags: Tag[]): Found[] {
  const groups = splitWhere(tags, (a, b) => b.from < a.from || (b.from === a.from && b.to >= a.to));
  // A file of one frame has no number in its name, and seldom a tag.
  const tagged = files.length === groups.length ? files : files.filter(({ length }) => length > 1);
  if (tagged.length !== groups.length) return tags.map(() => AMBIGUOUS);
  return groups.flatMap((group, i) => (isRising(tagged[i]) ? byNumber : byPosition)(tagged[i], group));
}

/** Whether each frame's name has a tag that covers its position, or no tag if none does. */
function namesAgree(frames: Exported[], tags: Tag[]): boolean {
  const agrees = frames.map(({ tag }) => tag === undefined);
  for (const { name, from, to } of tags) {
    for (const index of span(from, to)) {
      if (frames[index].tag === undefined) return false;
      agrees[index] ||= frames[index].tag === name;
    }
  }
  return agrees.every(Boolean);
}

function isRising(frames: Exported[]): boolean {
  return frames.every(({ number = -1 }, i) => number > (frames[i - 1]?.number ?? -1));
}

/** One more than the last frame that any tag has. */
function endOf(tags: Tag[]): number {
  return tags.reduce((end, { to }) => Math.max(end, to + 1), 0);
}

/** The longest of the names that the text ends in, as a whole word. */
function endingIn(text: string, names: Set<string>): string | undefined {
  const starts = Array.from(text.matchAll(/^|[^\p{L}\d]/gu), (match) => match.index + match[0].length);
  return starts.map((start) => text.slice(start)).find((ending) => ending && names.has(ending));
}

function splitWhere<T>(items: T[], isBreak: (before: T, after: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const [i, item] of items.entries()) {
    if (!i || isBreak(items[i - 1], item)) runs.push([]);
    runs[runs.length - 1].push(item);
  }
  return runs;
}
