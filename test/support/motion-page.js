// Small worlds for the tests of levels and movement. It runs in the page.
import { canvas, paint } from './page.js';

/** A world with a floor of `size` tiles a side (none at 0), and ways to make art and movers for it. */
export async function scene(projection = 'isometric', size = 12) {
  const world = await IsoRelief.createWorld(canvas(640, 480), { projection });
  const [tileWidth, tileHeight] = world.tile;

  /** A solid of one colour, with hard edges. */
  function solid(color, options = {}) {
    const { footprint = [1, 1], height = 0, rises } = options;
    const [width, depth] = [(footprint[0] + footprint[1]) * tileWidth, (footprint[0] + footprint[1]) * tileHeight];
    const anchor = [Math.round(width / 2), Math.round(depth / 2) + height];
    const covers = (px, py, z) => {
      const [across, down] = [(px + 0.5 - anchor[0]) / tileWidth, (py + 0.5 + z - anchor[1]) / tileHeight];
      const [x, y] = projection === 'isometric' ? [down + across, down - across] : [across, down];
      const along = rises && (rises[1] === 'x' ? x / footprint[0] : y / footprint[1]) * (rises[0] === '+' ? 1 : -1);
      return Math.abs(x) <= footprint[0] / 2 && Math.abs(y) <= footprint[1] / 2 && !(z > height * (along + 0.5));
    };
    const image = paint(width, depth + height, (context) => {
      context.fillStyle = color;
      for (let y = 0; y < depth + height; y++) {
        for (let x = 0; x < width; x++) {
          let z = 0;
          while (z <= height && !covers(x, y, z)) z++;
          if (z <= height) context.fillRect(x, y, 1, 1);
        }
      }
    });
    const shape = rises ? 'ramp' : height ? 'box' : 'flat';
    return world.art(image, { shape, anchor, footprint, ...options });
  }

  function card(color, options, width = 12, height = 40) {
    const image = paint(width, height, (context) => {
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
    });
    return world.art(image, { shape: 'upright', ...options });
  }

  const grass = solid('#0a0');
  const plank = solid('#a60');
  const person = card('#00f');
  const ground = world.addTileLayer('ground').fill(0, 0, size, size, grass);

  return {
    world,
    ground,
    grass,
    plank,
    solid,
    card,
    mover: (x, y, properties) => world.add(person, { x, y, ...properties }),

    /** A deck 32 px up on x 4..8 of row 5, with a ramp two tiles long at each end. */
    bridge() {
      const deck = world.addLevel('deck', { z: 32 });
      world.addTileLayer('deck', { level: 'deck' }).fill(4, 5, 4, 1, plank);
      const [up, down] = ['+x', '-x'].map((rises) => solid('#888', { height: 16, rises }));
      ground.set(2, 5, up).set(3, 5, up, 16).set(8, 5, down, 16).set(9, 5, down);
      world.link({ x: 3, y: 5 }, { x: 4, y: 5, level: 'deck' });
      world.link({ x: 7, y: 5, level: 'deck' }, { x: 8, y: 5 });
      return deck;
    },

    /** Steps until a walk is over, calling `each` after every step. Gives what it resolved to. */
    async finish(walk, each, seconds = 1 / 60) {
      let result = 'still walking';
      walk.then((arrived) => {
        result = arrived;
      });
      await null;
      for (let time = 0; time < 120 && result === 'still walking'; time += seconds) {
        world.step(seconds);
        each?.(time);
        await null;
      }
      return result;
    },

    /** What a click on a point of the world finds. */
    pickAt(x, y, z = 0) {
      Object.assign(world.camera, { x, y });
      world.render();
      const point = world.toScreen(x, y, z);
      return world.pick(point.x, point.y);
    },
  };
}

/** `[x, y]` to a hundredth, and the level unless it is the ground. */
export function where({ x, y, level }) {
  const rounded = [x, y].map((value) => Math.round(value * 100) / 100 + 0);
  return level === 'ground' ? rounded : [...rounded, level];
}

/** The same numbers from 0 to 1 on every run. */
export function seeded(seed = 1) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
