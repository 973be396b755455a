import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from '../support/in-meadow.js';

test('a forest keeps its spacing, grows close round a lake, and never in it', async () => {
  const result = await inMeadow(({ world, art, layer }) => {
    const shore = [];
    const isLake = (x, y) => Math.hypot(x, y) < 6 + 3 * Math.sin(3 * Math.atan2(y, x));
    layer.forEach((x, y) => {
      if (isLake(x, y)) layer.set(x, y, art.water);
      else if (isLake(x + 1, y) || isLake(x - 1, y)) shore.push({ x: x + 0.5, y: y + 0.5 });
    });
    const region = { x: -15, y: -15, width: 30, depth: 30 };
    const trees = world.scatter([art.tree(1), art.tree(4)], region, { seed: 7, spacing: 1.2, tint: 'pink' });
    trees.push(...world.scatter(art.tree(), region, { seed: 8, spacing: 1.2, tint: 'pink' }));
    const nearest = (place) =>
      Math.min(...trees.map((tree) => (tree === place ? 9 : Math.hypot(tree.x - place.x, tree.y - place.y))));
    return {
      strays: trees.filter(
        ({ x, y }) => isLake(Math.floor(x), Math.floor(y)) || Math.max(Math.abs(x), Math.abs(y)) > 15,
      ).length,
      tints: [...new Set(trees.map(({ tint }) => tint))],
      kinds: new Set(trees.map((tree) => tree.art)).size,
      spacing: Math.min(...trees.map(nearest)),
      shoreGap: Math.max(...shore.map(nearest)),
    };
  });
  assert.equal([result.strays, result.tints], [0, ['pink']]);
  assert.ok(result.kinds >= 2);
  assert.ok(result.spacing >= 1.2, `${result.spacing}`);
  assert.ok(result.shoreGap < 1.8, `${result.shoreGap}`);
});

test('the seed decides the places; density thins them; where and the region confine them', async () => {
  const [first, again, other, thin, east] = await inMeadow(({ world, art }) =>
    [{}, {}, { seed: 1 }, { density: 0.5 }, { where: (x) => x > 0 }].map((options) => {
      const added = world.scatter(art.hero, { x: 0, y: 0, radius: 12 }, options);
      for (const entity of added) entity.remove();
      return added.map(({ x, y }) => [x, y]);
    }),
  );
  assert.equal(first, again);
  assert.not.equal(first, other);
  assert.ok(first.every(([x, y]) => Math.hypot(x, y) <= 12));
  assert.ok(Math.abs(thin.length / first.length - 0.5) < 0.1);
  assert.ok(east.length > 100 && east.every(([x]) => x > 0));
});

test('nothing is scattered inside a house, and a refused scatter adds nothing', async () => {
  const result = await inMeadow(async ({ world, art }) => {
    world.add(art.house, { x: 0, y: 0 });
    const region = { x: -4, y: -4, width: 8, depth: 8 };
    const removed = world.art(new ImageData(1, 1));
    removed.remove();
    const errors = await Promise.all(
      [
        () => world.scatter([art.hero, removed], region),
        () => world.scatter(art.hero, { x: 0, y: 0, radius: 50_000 }),
        () => world.scatter(art.hero, { x: 0, y: 0 }),
      ].map(T.errorOf),
    );
    const count = world.entities.length;
    world.scatter(art.hero, region, { spacing: 0.3 });
    return { errors, count, inside: world.within({ x: -1.5, y: -1.5, width: 3, depth: 3 }).length };
  });
  assert.equal([result.count, result.inside], [1, 1]);
  assert.match(result.errors.join('\n'), /has been removed.*\n.*squares of the spacing.*\n.*the region must be/);
});

test('near and within agree with a search of every entity', async () => {
  const coordinate = fc.integer({ min: -400, max: 400 }).map((eighths) => eighths / 8);
  const place = fc.record({ x: coordinate, y: coordinate, level: fc.constantFrom('ground', 'up') });
  const places = fc.sample(place, { seed: 1, numRuns: 400 });
  const queries = fc.sample(fc.tuple(place, fc.constantFrom(0, 3, 17, 40, 90_000)), { seed: 2, numRuns: 40 });
  const found = await inMeadow(
    ({ world, art }, { places, queries }) => {
      world.addLevel('up', { z: 50 });
      // Moved after they are filed.
      const entities = places.map(() => world.add(art.hero));
      world.render();
      for (const [index, entity] of entities.entries()) entity.set(places[index]);
      return queries.map(([{ x, y, level }, size]) => {
        const triangle = [
          { x, y: y + 0.01 },
          { x: x + size, y: y + 0.01 },
          { x, y: y + size + 0.01 },
        ];
        return [
          world.near({ x, y, level }, size),
          world.within({ x, y, width: size, depth: size / 2 }, level),
          world.within(triangle, level),
        ].map((list) => list.map(({ id }) => id));
      });
    },
    { places, queries },
  );
  for (const [index, [centre, size]] of queries.entries()) {
    const all = places
      .map(({ x, y, level }, order) => ({ id: order + 1, level, x: x - centre.x, y: y - centre.y }))
      .filter(({ level }) => level === centre.level);
    const distance = ({ x, y }) => Math.sqrt(x * x + y * y);
    const expected = [
      all.filter((entity) => distance(entity) <= size).sort((a, b) => distance(a) - distance(b)),
      all.filter(({ x, y }) => x >= 0 && y >= 0 && x < size && y < size / 2),
      all.filter(({ x, y }) => x >= 0 && y > 0 && x + y <= size),
    ];
    assert.equal(
      found[index],
      expected.map((list) => list.map(({ id }) => id)),
    );
  }
});

test('a chopped tree takes its picture and its shadow with it', async () => {
  const result = await inMeadow(({ world, art, picture, differences }) => {
    world.layers.shadows.visible = true;
    const kept = world.add(art.tree(), { x: 2, y: 0 });
    const before = picture();
    const tree = world.add(art.tree(3));
    const standing = [differences(before, picture()).length > 1000, world.near(kept, 3).length];
    tree.remove();
    return [standing, [differences(before, picture()).length, world.near(kept, 3).length]];
  });
  assert.equal(result, [
    [true, 1],
    [0, 0],
  ]);
});

test.run();
