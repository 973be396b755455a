// Scores a real town against its labels, inside the page.
import { openUnlit } from './tiled-page.js';

/** For each kind of label, how many there are, and those that came out wrong. */
export async function scoreTown(url, labels) {
  const { world, canvas } = await openUnlit(url, {}, [512, 512]);
  const [tileWidth, tileHeight] = world.tile;
  const things = world.map.things.map((entity) => {
    const { pixels, anchor } = entity.frame;
    const left = entity.x + (pixels.x - anchor[0]) / tileWidth;
    const top = entity.y + (pixels.y - anchor[1]) / tileHeight;
    const [right, bottom] = [left + pixels.width / tileWidth, top + pixels.height / tileHeight];
    return { entity, shape: entity.geometry.shape, left, top, right, bottom };
  });
  /** What shows at 8×8 points of each cell. */
  const pickCells = ([left, top, right, bottom], points = 8) => {
    const cells = [];
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const { x: across, y: down } = world.toScreen(x + 0.5, y + 0.5);
        if (Math.min(across, down, canvas.width - across, canvas.height - down) < 64 || !cells.length) {
          world.camera.set({ x, y });
          world.render();
        }
        const hits = Array.from({ length: points * points }, (_, i) => {
          const point = world.toScreen(x + ((i % points) + 0.5) / points, y + (Math.floor(i / points) + 0.5) / points);
          return world.pick(point.x, point.y);
        });
        cells.push(hits.filter(Boolean));
      }
    }
    return cells;
  };
  const near = (a, b, slack) => Math.abs(a - b) <= slack;
  const rules = {
    // One box has its outline, and walls at least half a cell high.
    houses: ([left, top, right, bottom]) => {
      const house = things.find(
        (thing) =>
          thing.shape === 'box' &&
          near(thing.left, left, 1.1) &&
          near(thing.right, right + 1, 1.1) &&
          near(thing.top, top, 1) &&
          near(thing.bottom, bottom + 1, 1.1),
      );
      return !!house && house.entity.geometry.height >= tileHeight / 2;
    },
    // One upright has its width and its foot, and is no taller than one tree.
    trees: ([left, bottom, width, height]) => {
      // A label that has a height is a block of tiles, whose picture may leave a margin.
      const slack = height ? 0.9 : 0.5;
      return things.some(
        (thing) =>
          thing.shape === 'upright' &&
          near(thing.left, left, slack) &&
          near(thing.right, left + width, slack) &&
          near(thing.bottom, bottom + 1, slack) &&
          (height ? near(thing.top, bottom + 1 - height, slack) : thing.bottom - thing.top <= 3.1),
      );
    },
    // Each of its cells shows something raised, which is not an upright and is no higher than its label allows.
    fences: (cells) =>
      pickCells(cells).every((hits) => {
        const own = hits.filter(({ z, entity }) => z > 1 && entity?.geometry.shape === 'box');
        const isHidden = hits.filter(({ entity }) => entity?.geometry.shape === 'upright').length > 32;
        return isHidden || own.some(({ entity }) => entity.geometry.peak <= (cells[4] ?? 1.2) * tileHeight);
      }),
    // At most a fiftieth of it is raised, as where a crown leans over it.
    flat: (cells) => {
      const hits = pickCells(cells, 2).flat();
      return hits.filter(({ z }) => z > 1).length <= hits.length / 50;
    },
  };
  const all = { ...labels, trees: [...labels.trees, ...findTrees(world.map, labels.treeTiles ?? [])] };
  return Object.fromEntries(
    Object.entries(rules).map(([kind, isRight]) => [
      kind,
      { count: all[kind].length, wrong: all[kind].filter((label) => !isRight(label)) },
    ]),
  );
}

/** The places of these left halves that have their right halves beside them. */
function findTrees(map, names) {
  const trees = [];
  for (const { name } of names.length ? map.layers : []) {
    for (let i = 0; i < map.width * map.height; i++) {
      const [x, y] = [i % map.width, Math.floor(i / map.width)];
      const tile = map.tileAt(x, y, name);
      if (!tile || !names.includes(`${tile.tileset}#${tile.id}`)) continue;
      if (map.layers.some((other) => map.tileAt(x + 1, y, other.name)?.id === tile.id + 1)) trees.push([x, y, 2]);
    }
  }
  return trees;
}

/** Each thing's shape and the cells that it came from, as sorted text. */
export function listThings({ map }) {
  return map.things.map((thing) => `${thing.geometry.shape} ${Object.values(map.areaOf(thing))}`).sort();
}

/** What is drawn at a point of the world's ground plane. */
export function pickAt(world, x, y) {
  world.render();
  const point = world.toScreen(x, y);
  return world.pick(point.x, point.y);
}

/** How many pixels of two snapshots differ by more than rounding. */
export function differingPixels(a, b) {
  const [first, second] = [a, b].map((world) => T.pixels(world.snapshot()).data);
  let count = 0;
  for (let i = 0; i < first.length; i += 4)
    if ([0, 1, 2, 3].some((k) => Math.abs(first[i + k] - second[i + k]) > 3)) count++;
  return count;
}

/** A map with every tile left flat in its layer, and so painted just as Tiled paints it. */
export async function openFlat(url) {
  const { world: first } = await openUnlit(url);
  const properties = Object.fromEntries(first.map.layers.map(({ name }) => [name, { shape: 'flat' }]));
  for (const { name } of first.map.layers)
    if (first.map.objects.some(({ layer }) => layer === name)) delete properties[name];
  first.destroy();
  return (await openUnlit(url, { properties })).world;
}
