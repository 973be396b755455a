// Random histories of a world: `histories` makes them in Node, and `play` (random-world-page.js) acts them out.
import fc from 'fast-check';

const cell = fc.integer({ min: -5, max: 5 });
const coordinate = fc.integer({ min: -500, max: 500 }).map((hundredths) => hundredths / 100);
const share = fc.nat(10).map((tenths) => tenths / 10);
const level = fc.constantFrom('ground', 'ground', 'up');
const which = fc.nat(20);
const some = (fields) => fc.record(fields, { requiredKeys: [] });

const properties = some({
  x: coordinate,
  y: coordinate,
  level,
  lift: fc.nat(20),
  mirror: fc.boolean(),
  scale: fc.constantFrom(0.5, 1.3),
  tint: fc.constantFrom('pink', null),
  opacity: share,
  outline: fc.constantFrom('white', null),
  shadow: fc.constantFrom('blob', 'none', null),
  character: fc.boolean(),
  seeThrough: fc.nat(60),
  sight: fc.nat(6),
  maxStep: fc.nat(40),
  data: fc.jsonValue({ maxDepth: 2 }),
});

const ACTIONS = {
  add: [fc.constantFrom('hero', 'walker', 'house', 'hill', 'deck', 'wall'), properties],
  plant: [fc.nat(5), properties],
  change: [which, properties],
  remove: [which],
  moveBy: [which, coordinate, coordinate],
  follow: [which],
  fill: [
    level,
    cell,
    cell,
    fc.nat(20),
    fc.nat(4),
    fc.constantFrom('grass', 'water', 'wall', 'walker', null),
    fc.constantFrom(0, -16, 40),
  ],
  block: [level, cell, cell],
  link: [cell, cell],
  zone: [which, fc.record({ x: coordinate, radius: fc.constant(1), solid: fc.boolean(), data: fc.string() })],
  lamp: [which, some({ x: coordinate, y: coordinate, level, flicker: share })],
  settings: [
    fc.record({
      time: fc.nat(23),
      dayLength: fc.constantFrom(0, 60),
      season: fc.constantFrom('spring', 'autumn', 'winter'),
      wind: some({ strength: share, direction: fc.nat(359) }),
      weather: some({ rain: share, snow: share, shedding: fc.constant(200) }),
      fog: some({ enabled: fc.boolean(), acrossLevels: fc.boolean() }),
      camera: some({ x: coordinate, zoom: fc.constantFrom(0.4, 1, 2) }),
    }),
  ],
  run: [share],
};

export function histories(count, seed) {
  const actions = Object.entries(ACTIONS).map(([name, values]) => fc.tuple(fc.constant(name), ...values));
  return fc.sample(fc.array(fc.oneof(...actions), { minLength: 40, maxLength: 60 }), {
    numRuns: count,
    seed,
    unbiased: true,
  });
}
