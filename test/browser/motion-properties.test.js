// Random maps of three levels, checked against a plain model of their cells.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withScenes } from '../support/motion.js';

const SIDE = 8;
const LEVELS = ['ground', 'deck', 'roof'];
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
const RUNS = { seed: 5, numRuns: 60, endOnFailure: true, includeErrorInReport: true };

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const cell = fc.record({ level: fc.nat(2), x: fc.nat(SIDE - 1), y: fc.nat(SIDE - 1) });
/** By letter: plain, road, mud, a step, a cliff, a blocked cell, water, and no tile. */
const tile = fc.constantFrom(...'.........rrmmssc#w ');
const maps = fc.record({
  projection: fc.constantFrom('isometric', 'topdown'),
  tiles: list(list(list(tile, SIDE), SIDE), 3),
  links: list(fc.record({ from: cell, way: fc.nat(3), level: fc.nat(2) }), 10),
});

const tileAt = ({ tiles }, { level, x, y }) => tiles[level][y]?.[x] ?? ' ';
const isOpen = (map, place) => !'#w '.includes(tileAt(map, place));
const keyOf = ({ level, x, y }) => `${level} ${x} ${y}`;

/** Runs in the page. */
function build({ tiles, links, steps, levels }) {
  const { world } = S;
  const art = {
    r: S.solid('#999', { properties: { cost: 0.5 } }),
    m: S.solid('#330', { properties: { cost: 3 } }),
    w: S.solid('#00a', { properties: { blocking: true } }),
    ' ': null,
  };
  S.ground.clear();
  levels.forEach((name, index) => {
    const level = index ? world.addLevel(name, { z: 64 * index }) : world.level();
    const layer = world.addTileLayer(`tiles of ${name}`, { level: name });
    tiles[index].forEach((row, y) => {
      row.forEach((letter, x) => {
        layer.set(x, y, letter in art ? art[letter] : S.grass, { s: 12, c: 40 }[letter] ?? 0);
        level.block(x, y, letter === '#');
      });
    });
  });
  for (const { from, way, level } of links) {
    const to = { x: from.x + steps[way][0], y: from.y + steps[way][1], level: levels[level] };
    world.link({ ...from, level: levels[from.level] }, to);
  }
}

/** Checks a property of a map and more random values. Links that would share a side of a cell are left out. */
function forMaps(more, property) {
  return () =>
    withScenes((run, page) =>
      fc.assert(
        fc.asyncProperty(maps, more, async (given, values) => {
          const map = { ...given, links: [], leads: new Map() };
          for (const link of given.links) {
            const { from, way, level } = link;
            const to = { level, x: from.x + STEPS[way][0], y: from.y + STEPS[way][1] };
            const sides = [`${keyOf(from)} ${STEPS[way]}`, `${keyOf(to)} ${STEPS[(way + 2) % 4]}`];
            if (sides.some((side) => map.leads.has(side))) continue;
            map.leads.set(sides[0], to).set(sides[1], from);
            map.links.push(link);
          }
          await run(build, map.projection, { tiles: map.tiles, links: map.links, steps: STEPS, levels: LEVELS });
          await property(map, values, page);
        }),
        RUNS,
      ),
    );
}

function neighbour(map, from, dx, dy) {
  if (dx && dy) {
    const [one, other] = [neighbour(map, from, dx, 0), neighbour(map, from, 0, dy)];
    const ends = [one && neighbour(map, one, 0, dy), other && neighbour(map, other, dx, 0)];
    return ends[0] && ends[1] && keyOf(ends[0]) === keyOf(ends[1]) && ends[0];
  }
  const linked = map.leads.get(`${keyOf(from)} ${[dx, dy]}`);
  const to = linked ?? { level: from.level, x: from.x + dx, y: from.y + dy };
  return isOpen(map, to) && (linked || (tileAt(map, from) === 'c') === (tileAt(map, to) === 'c')) && to;
}

function costOf(map, from, to) {
  return ({ r: 0.5, m: 3 }[tileAt(map, to)] ?? 1) * Math.hypot(to.x - from.x, to.y - from.y);
}

function dijkstra(map, start, directions) {
  const costs = new Map();
  const open = [[0, start]];
  while (open.length) {
    const [cost, from] = open.sort((a, b) => b[0] - a[0]).pop();
    if (costs.has(keyOf(from))) continue;
    costs.set(keyOf(from), cost);
    for (const step of STEPS.slice(0, directions)) {
      const to = neighbour(map, from, ...step);
      if (to) open.push([cost + costOf(map, from, to), to]);
    }
  }
  return costs;
}

const placeOf = ({ level, x, y }) => ({ level: LEVELS[level], x: x + 0.5, y: y + 0.5 });
const cellOf = ({ level, x, y }) => ({ level: LEVELS.indexOf(level), x: Math.floor(x), y: Math.floor(y) });

test(
  'paths and ranges cost what a plain Dijkstra says, and every path can be walked',
  forMaps(fc.tuple(cell, list(cell, 8), fc.constantFrom(4, 8)), async (map, [start, goals, directions], page) => {
    fc.pre(isOpen(map, start));
    const costs = dijkstra(map, start, directions);
    const { range, trips } = await page.run(
      async ([from, ends, options]) => {
        const trips = [];
        for (const to of ends) {
          const path = S.world.findPath(from, to, options);
          const walkers = [to, path].map(() => S.mover(from.x, from.y, { level: from.level }));
          const arrived = await S.finish(Promise.all([walkers[0].walkTo(to, options), walkers[1].walkTo(path)]));
          trips.push({ path, arrived, ends: walkers.map(({ level, x, y }) => ({ level, x, y })) });
        }
        return { range: S.world.reachable(from, 1000, options), trips };
      },
      [placeOf(start), goals.map(placeOf), { directions }],
    );
    assert.is(range.length, costs.size);
    for (const found of range) assert.ok(Math.abs(found.cost - costs.get(keyOf(cellOf(found)))) < 1e-6);
    trips.forEach(({ path, arrived, ends }, index) => {
      const least = costs.get(keyOf(goals[index]));
      const trip = JSON.stringify({ path, arrived, ends, to: goals[index] });
      assert.equal([!!path, ...arrived], Array(3).fill(least !== undefined), trip);
      if (!path) return;
      const cells = path.map(cellOf);
      const cost = cells.slice(1).reduce((sum, to, at) => sum + costOf(map, cells[at], to), 0);
      assert.ok(Math.abs(cost - least) < 1e-6, `${cost} is not ${least}`);
      assert.equal(ends, Array(2).fill(placeOf(goals[index])), trip);
    });
  }),
);

const move = fc.tuple(fc.nat(5), between(-4, 4), between(-4, 4));

test(
  'after random moves nobody is in an obstruction, off a deck or in another walker, or has fired another level’s event',
  forMaps(fc.tuple(list(cell, 6), list(move, 120), between(0.05, 0.45)), async (map, [cells, moves, radius], page) => {
    const starts = [...new Map(cells.filter((at) => isOpen(map, at)).map((at) => [keyOf(at), at])).values()];
    fc.pre(starts.length > 0);
    const { states, strays } = await page.run(
      ([places, moves, radius, side]) => {
        const walkers = places.map(({ x, y, level }) => S.mover(x, y, { level, radius, solid: true }));
        const strays = [];
        for (const level of S.world.levels) {
          const expect = (entity) => entity.level === level.name || strays.push(entity);
          for (let i = 0; i < side * side; i++) level.onStep(i % side, Math.floor(i / side), expect);
          S.world.addZone({ x: 4, y: 4, radius: 2, level: level.name }).on('enter', expect);
        }
        const states = moves.map(([who, dx, dy]) => {
          walkers[who % walkers.length].moveBy(dx, dy);
          return walkers.map((walker) => walker.toJSON());
        });
        return { states, strays };
      },
      [starts.map(placeOf), moves, radius, SIDE],
    );
    const ranges = starts.map((start) => dijkstra(map, start, 4));
    // At a link, one's circle reaches into another level, and no longer into the cell beside one.
    const isByLink = (at) =>
      [[0, 0], ...STEPS].some(([dx, dy]) =>
        STEPS.some((step) => map.leads.has(`${keyOf({ ...at, x: at.x + dx, y: at.y + dy })} ${step}`)),
      );
    assert.equal(strays, []);
    for (const walkers of states) {
      walkers.forEach((walker, index) => {
        const at = cellOf(walker);
        assert.ok(ranges[index].has(keyOf(at)), 'is somewhere that cannot be walked to');
        if (isByLink(at)) return;
        for (const [dx, dy] of STEPS) {
          const other = { ...at, x: at.x + dx, y: at.y + dy };
          const gap = Math.hypot(
            ...['x', 'y'].map((axis) => Math.max(Math.abs(walker[axis] - other[axis] - 0.5) - 0.5, 0)),
          );
          assert.ok(isOpen(map, other) || gap > radius - 1e-6, 'overlaps an obstruction');
        }
        for (const other of walkers.slice(0, index).filter(({ level }) => level === walker.level)) {
          const gap = Math.hypot(walker.x - other.x, walker.y - other.y);
          assert.ok(gap > 2 * radius - 1e-6 || isByLink(cellOf(other)), 'overlaps a walker');
        }
      });
    }
  }),
);

const spot = fc.tuple(between(0.5, 11.5), between(0.5, 11.5));

test('among hills, ramps, houses and trees, a walker gets to wherever there is a path', () =>
  withScenes((run) =>
    fc.assert(
      fc.asyncProperty(maps, list(spot, 30), list(spot, 12), async ({ projection }, things, goals) => {
        const script = async ([things, goals]) => {
          const { world } = S;
          const kit = IsoRelief.starterKit(world);
          const art = [kit.hill, kit.cottage, kit.fence('x'), kit.fence('y'), kit.crate, ...Array(10).fill(kit.rock)];
          things.forEach(([x, y], index) => {
            if (art[index]) world.add(art[index], { x, y });
            else
              S.ground.set(
                Math.floor(x),
                Math.floor(y),
                kit.ramp(['+x', '-x', '+y', '-y'][index % 4]),
                index % 3 ? 0 : 16,
              );
          });
          const hero = S.mover(-0.5, 0.5);
          S.ground.fill(-1, 0, 1, 12, S.grass);
          const failures = [];
          for (const [x, y] of goals) {
            const from = M.where(hero);
            if (world.findPath(hero, { x, y }) && (await S.finish(hero.walkTo({ x, y }))) !== true) {
              failures.push({ from, to: [x, y], end: M.where(hero) });
            }
          }
          return failures;
        };
        const failures = await run(script, projection, [things, goals]);
        assert.equal(failures, [], JSON.stringify(failures));
      }),
      { ...RUNS, numRuns: 25 },
    ),
  ));

test.run();
