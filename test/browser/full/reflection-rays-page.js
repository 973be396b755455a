// Holds the reflections of random scenes to the ray caster's. It runs in a test's page.
import { randomShapes } from '../../support/random-shapes.js';
import { caster, isCard, nearest } from '../../support/rays.js';
import { scene } from '../../support/scene.js';

const VIEWS = { isometric: { size: [416, 352], centre: [3, 3] }, topdown: { size: [256, 352], centre: [3, 3.5] } };
const WATER = [0, 0, 0];
/** Each shape has its own ratio of green to red, which an underside's shade keeps. */
const colorOf = (index) => [240, 16 * (index + 1), 0];

/** Counts the pixels of water in which rays or the engine see a shape, and those in which they see the same one. */
export async function compareReflections({ seeds, projection, level }) {
  const totals = { mirrored: 0, right: 0 };
  for (const seed of seeds) {
    const shapes = randomShapes(seed, projection, { count: 10 });
    const stage = await scene({ projection, ...VIEWS[projection] });
    stage.ground.fill(-10, -10, 30, 30, stage.tileArt(WATER, { reflects: 1, cliff: false }), level);
    stage.placeAll(shapes, colorOf);
    const above = shapes.map((shape) => caster(shape, stage.projection));
    const below = shapes.map((shape) => caster(mirrored(shape, level), stage.projection));
    const picture = stage.shot();
    const origin = stage.world.toScreen(0, 0, 0);
    const { width, height } = picture;
    const truth = Array.from({ length: width * height }, (_, index) => {
      const [x, y] = [(index % width) + 0.5 - origin.x, Math.floor(index / width) + 0.5 - origin.y];
      return nearest(above, x, y).count ? null : nearest(below, x, y).index;
    });
    truth.forEach((shape, index) => {
      const isInterior = [-width, -1, 1, width].every((offset) => truth[index + offset] === shape);
      if (shape === null || !isInterior) return;
      const [red, green] = picture.pixel(index % width, index / width);
      const shown = red ? Math.round((15 * green) / red) - 1 : -1;
      totals.mirrored += shape >= 0 || shown >= 0;
      totals.right += shape >= 0 && shown === shape;
    });
    stage.world.destroy();
  }
  return totals;
}

/** What is seen in water at this height is the scene turned upside down about it. */
function mirrored(shape, level) {
  if (isCard(shape)) return { ...shape, z: 2 * level - shape.z - shape.height };
  return { ...shape, z: [2 * level - shape.z[1], 2 * level - shape.z[0]] };
}
