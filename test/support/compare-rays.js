// Holds the engine's pictures of random scenes to the ray caster's. It runs in a test's page.
import { randomShapes } from './random-shapes.js';
import { caster, nearest } from './rays.js';
import { scene } from './scene.js';

const GROUND = { x: [-8, 16], y: [-8, 16], z: [-1, 0] };
const VIEWS = { isometric: { size: [416, 320], centre: [1.5, 1.5] }, topdown: { size: [320, 320], centre: [3, 1.5] } };

/**
 * Counts the pixels at which shapes overlap, and those that show the wrong one.
 * `drawn(seed)` gives the options of `blockArt` for that scene.
 */
export async function compareOrder({ seeds, projection, terrain, drawn }) {
  const totals = { overlapped: 0, wrong: 0 };
  for (const seed of seeds) {
    const shapes = randomShapes(seed, projection, { terrain });
    const { stage, truth } = await build(shapes, projection, drawn(seed));
    const picture = stage.shot();
    const faces = drawn(seed).smooth && truth.map(faceOf);
    truth.forEach((hit, index) => {
      // The ground is under everything, and an antialiased edge has no one right colour.
      if (hit.count <= 2 || (faces && !isInterior(faces, index, picture.width))) return;
      totals.overlapped++;
      if (!looksLike(picture.pixel(index % picture.width, index / picture.width), hit.index, shapes)) totals.wrong++;
    });
    stage.world.destroy();
  }
  return totals;
}

/** For each hour, the intersection over union of the drawn shade and the true one, leaving out a pixel at edges. */
export async function compareShadows({ seeds, hours, projection, terrain, drawn }) {
  const tallies = hours.map((hour) => ({ hour, overall: [0, 0], raised: [0, 0] }));
  for (const seed of seeds) {
    const shapes = randomShapes(seed, projection, { terrain });
    const { stage, truth } = await build(shapes, projection, drawn(seed));
    const { world } = stage;
    const unshaded = stage.shot();
    world.layers.shadows.visible = true;
    for (const tally of tallies) {
      world.time = tally.hour;
      const casters = shapes.map((shape) => caster(shape, stage.projection, world.sun.shear));
      const picture = stage.shot();
      const states = truth.map((hit) => 2 * faceOf(hit) + isShaded(hit, casters));
      states.forEach((state, index) => {
        const [shaded, darkened] = [state % 2 === 1, picture.words[index] !== unshaded.words[index]];
        if (!(shaded || darkened) || !isInterior(states, index, picture.width)) return;
        for (const counts of truth[index].z > 0.5 ? [tally.overall, tally.raised] : [tally.overall]) {
          counts[0] += shaded && darkened;
          counts[1]++;
        }
      });
    }
    world.destroy();
  }
  return tallies.map(({ hour, overall, raised }) => ({
    hour,
    overall: overall[0] / overall[1],
    raised: raised[0] / raised[1],
    raisedPixels: raised[1],
  }));
}

async function build(shapes, projection, artOptions) {
  const stage = (await scene({ projection, ...VIEWS[projection] })).floor();
  stage.placeAll(shapes, colorOf, artOptions);
  const casters = [...shapes, GROUND].map((shape) => caster(shape, stage.projection));
  const [width, height] = VIEWS[projection].size;
  const origin = stage.world.toScreen(0, 0);
  const truth = Array.from({ length: width * height }, (_, index) =>
    nearest(casters, (index % width) + 0.5 - origin.x, Math.floor(index / width) + 0.5 - origin.y),
  );
  return { stage, truth };
}

/** Nothing shades itself. */
function isShaded({ index, screenX, screenY, z }, casters) {
  for (let other = 0; other < casters.length; other++) {
    if (other !== index && casters[other](screenX, screenY + z, z)?.z > z + 0.01) return true;
  }
  return false;
}

/** One channel is 200, one is 0, and the third tells it from the rest. */
function colorOf(index) {
  const channels = [200, 0, 40 * (index % 5)];
  return [0, 1, 2].map((channel) => channels[(channel + Math.floor(index / 5)) % 3]);
}

function looksLike(shown, index, shapes) {
  // A cliff is its colour, darkened unevenly.
  const light = shapes[index].isTile ? Math.max(...shown.slice(0, 3)) / 200 : 1;
  return colorOf(index).every((channel, at) => Math.abs(channel * light - shown[at]) < 8);
}

/** Whether a pixel's value is that of all eight round it. */
function isInterior(values, index, width) {
  const value = values[index];
  for (let row = index - width; row <= index + width; row += width) {
    if (values[row - 1] !== value || values[row] !== value || values[row + 1] !== value) return false;
  }
  return true;
}

function faceOf({ index, face }) {
  return 8 * index + face;
}
