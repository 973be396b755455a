// Plays a game of patched-game.js, saves it, patches its code, and restores the save. Each line of the game's code has a
// tag that the engine never sees, by which the result is judged.
import { image } from './meadow.js';

const pickFrom = (list, index) => list[index % list.length];

/** Returns what went wrong, and how many things met their saved selves. */
export async function judge({ art, things, play, edits, changes }) {
  const first = { art: [], things: [], cells: [0, 0, 0, 0], query: 1, noise: 0, tags: 0 };
  for (const piece of art) addArt(first, first.art.length, piece);
  for (const thing of things) addThing(first, first.things.length, thing);
  const second = structuredClone(first);
  for (const [name, ...values] of edits) EDITS[name](second, ...values);

  const before = await build(first);
  const expected = playOn(before, first, play);
  const text = JSON.stringify(before.world.save({ changes }));
  const after = await build(second);
  const faults = [];
  const error = await T.errorOf(() => after.world.restore(text));
  if (error) return { faults: [error], matched: 0 };

  const { world } = after;
  const present = new Set([...world.entities, ...world.zones, ...world.lamps, ...world.transitions]);
  let matched = 0;
  for (const line of second.things) {
    const thing = after.things.get(line.tag);
    const old = first.things.find(({ tag }) => tag === line.tag);
    const state = present.has(thing) ? stateOf(thing, line) : 'gone';
    const saved = expected.states.get(line.tag);
    const isCarrierKnown = !line.carrier || isKnowable(first, second, line.carrier);
    const isSure = old && isKnowable(first, second, line.tag) && isCarrierKnown;
    // A save of changes leaves what it does not know of as the code builds it, and tuning reaches it.
    const asBuilt = changes && after.states.get(line.tag);
    const isFixed = line.kind === 'zone' || line.kind === 'link';
    const allowed = isSure
      ? [changes && isFixed && saved !== 'gone' ? asBuilt : saved]
      : ['gone', saved, asBuilt, ...lookalikes(first, line).map(({ tag }) => expected.states.get(tag))];
    if (!allowed.includes(state)) faults.push(`${line.kind} ${line.tag} is ${state}, not ${allowed}`);
    if (isSure && state !== 'gone') matched++;
  }
  const tagOf = (piece) => [...after.art].find(([, other]) => other === piece)?.[0];
  for (const entity of world.entities.filter(({ data }) => data?.wears)) {
    if (tagOf(entity.art) !== entity.data.wears) faults.push(`art ${entity.data.wears} became ${tagOf(entity.art)}`);
  }
  for (const [x, index] of second.cells.entries()) {
    const built = (changes ? second : first).tiles[changes ? index : first.cells[x]];
    const [found, wanted] = [tagOf(world.tileLayer('ground').get(x, 0)), expected.painted.get(x) ?? built];
    if (found !== wanted) faults.push(`cell ${x} is art ${found}, not ${wanted}`);
  }
  if (world.add(world.entities[0]?.art ?? after.art.values().next().value).id <= expected.lastId)
    faults.push('id reused');
  for (const game of [before, after]) game.world.destroy();
  return { faults, matched };
}

function addArt(code, index, piece) {
  const tag = ++code.tags;
  code.art.splice(index % (code.art.length + 1), 0, { ...piece, tag, cost: 10 ** code.art.length });
  code.tiles = [...(code.tiles ?? []), tag];
}

function addThing(code, index, { kind, art, ...place }) {
  const carrier = code.things.find((line) => line.kind === 'entity')?.tag;
  const isCarried = kind === 'carried lamp' && carrier;
  const line = { ...place, kind: kind.replace('carried ', ''), tag: ++code.tags, size: 1 };
  if (isCarried) Object.assign(line, { carrier, x: 0, y: 0 });
  if (kind === 'entity') line.art = pickFrom(code.art, art).tag;
  code.things.splice(index % (code.things.length + 1), 0, line);
}

function reorder(list, from, to) {
  list.splice(to % list.length, 0, ...list.splice(from % list.length, 1));
}

const EDITS = {
  add: addThing,
  'add art': addArt,
  remove(code, index) {
    const { tag } = pickFrom(code.things, index) ?? {};
    code.things = code.things.filter((line) => line.tag !== tag && line.carrier !== tag);
  },
  reorder: (code, from, to) => reorder(code.things, from, to),
  'reorder art': (code, from, to) => reorder(code.art, from, to),
  tune: (code, index) => code.things.length && pickFrom(code.things, index).size++,
  move(code, index) {
    const line = pickFrom(code.things, index);
    if (line && !line.carrier) line.x += 7;
  },
  'tune art': (code, index) => (pickFrom(code.art, index).cost *= 1.2),
  repaint: (code, x, index) => (code.cells[x % 4] = index % code.tiles.length),
  'new query': (code) => code.query++,
  noise: (code) => (code.noise = 1),
};

/** Lines that make the same kind of thing in the same place, and give it no name. */
function lookalikes(code, line) {
  const keys = ['kind', 'art', 'carrier', 'x', 'y'];
  return code.things.filter(
    (other) => !line.isNamed && !other.isNamed && keys.every((key) => other[key] === line[key]),
  );
}

/** A thing must be found if it has a name, or if both versions make it, and nothing like it, in one place. */
function isKnowable(first, second, tag) {
  const line = second.things.find((other) => other.tag === tag);
  const isAlone = (code) => `${lookalikes(code, line).map((other) => other.tag)}` === `${tag}`;
  return first.things.some((other) => other.tag === tag) && (line.isNamed || (isAlone(first) && isAlone(second)));
}

async function build(code) {
  const world = await IsoRelief.createWorld(T.canvas(8, 8), { projection: 'topdown' });
  const art = new Map();
  for (const piece of code.art) art.set(piece.tag, await makeArt(world, piece, code));
  const ground = world.addTileLayer('ground');
  for (const [x, index] of code.cells.entries()) ground.set(x, 0, art.get(code.tiles[index]));
  const things = new Map();
  const inOrder = [...code.things.filter((line) => !line.carrier), ...code.things.filter((line) => line.carrier)];
  for (const { tag, kind, x, y, size, isNamed, ...line } of inOrder) {
    const name = isNamed ? `thing ${tag}` : undefined;
    const make = {
      entity: () => world.add(art.get(line.art), { x, y, name, speed: size }),
      zone: () => world.addZone({ x, y, name, radius: size }),
      lamp: () => world.addLamp({ x, y, name, radius: size, carrier: things.get(line.carrier) }),
      link: () => world.addTransition({ x, y, name, width: size, to: 'ground', toward: '+y' }),
    };
    things.set(tag, make[kind]());
  }
  world.markBuilt();
  return {
    world,
    art,
    things,
    states: new Map(code.things.map((line) => [line.tag, stateOf(things.get(line.tag), line)])),
  };
}

function makeArt(world, { source, color, cost, tag }, { query, noise }) {
  const options = { properties: { cost } };
  const picture = (green) => image(8, 8, (x, y) => [100 * color + (noise & (x * y)), green, 0]);
  return {
    pixels: () => world.art(picture(0), options),
    named: () => world.art(picture(40), { name: `art ${tag}`, ...options }),
    url: () => world.loadArt(`/test/fixtures/tiled/${['sign', 'post', 'tall'][color]}.png?v=${query}`, options),
    clip: () => world.clip([world.art(picture(80)), world.art(picture(120))], { fps: 1000 / cost ** 0.4 }),
    composed: () => world.compose([{ art: world.art(picture(160)) }], options),
  }[source]();
}

/** Zones and links cannot be changed, so theirs is what they were made with. */
function stateOf(thing, { kind }) {
  const { x, y, name, radius, width } = thing.options ?? thing;
  if (kind === 'entity') return `data ${thing.data?.tag}`;
  return kind === 'lamp' ? `lift ${thing.lift}` : `${[name, x, y, radius ?? width]}`;
}

function playOn({ world, art, things }, code, actions) {
  const painted = new Map();
  const entities = code.things.filter(({ kind }) => kind === 'entity');
  for (const { tag, art: wears } of entities) things.get(tag).set({ y: 20 + tag, data: { tag, wears } });
  for (const { tag } of code.things.filter(({ kind }) => kind === 'lamp')) things.get(tag).lift = 100 + tag;
  let lastId = entities.length;
  for (const [action, index, artIndex] of actions) {
    const wears = pickFrom(code.art, artIndex).tag;
    const entity = things.get(pickFrom(entities, index)?.tag);
    if (action === 'remove') things.get(pickFrom(code.things, index).tag).remove();
    if (action === 'spawn') lastId = world.add(art.get(wears), { x: 30, data: { tag: 'spawned', wears } }).id;
    if (action === 'wear' && entity) entity.set({ art: art.get(wears) }).data.wears = wears;
    if (action === 'paint' && wears !== code.tiles[0]) {
      world.tileLayer('ground').set(index % 4, 0, art.get(wears));
      painted.set(index % 4, wears);
    }
  }
  const present = new Set([...world.entities, ...world.zones, ...world.lamps, ...world.transitions]);
  const stateNow = (line) => (present.has(things.get(line.tag)) ? stateOf(things.get(line.tag), line) : 'gone');
  return { painted, lastId, states: new Map(code.things.map((line) => [line.tag, stateNow(line)])) };
}
