// A world of plain colours, for tests of nature, fog and saves. It runs in the page.

export const COLORS = {
  grass: [0, 160, 0],
  water: [0, 0, 200],
  wall: [128, 128, 128],
  crown: [200, 100, 0],
  trunk: [80, 40, 0],
  hero: [255, 0, 0],
  hill: [200, 200, 0],
};

/** Lighting and shadows are off, so that every pixel has its art's colour. */
export async function meadow({ projection = 'isometric', size = [480, 360], ground = true } = {}) {
  const canvas = T.canvas(...size);
  const world = await IsoRelief.createWorld(canvas, { projection, pixelRatio: 1 });
  const art = makeArt(world);
  const layer = ground && world.addTileLayer('ground').fill(-20, -20, 40, 40, art.grass);
  world.layers.shadows.visible = world.layers.light.visible = false;
  world.weather.reducedMotion = false;

  const picture = () => {
    world.render();
    return T.pixels(canvas);
  };
  return {
    world,
    canvas,
    art,
    layer,
    picture,
    /** The name of the colour at a point of the world, or its red, green and blue. */
    colorAt(x, y, z = 0) {
      const point = world.toScreen(x, y, z);
      const color = `${T.pixel(picture(), point.x, point.y).slice(0, 3)}`;
      return Object.keys(COLORS).find((name) => `${COLORS[name]}` === color) ?? color;
    },
    pickAt(x, y, z = 0) {
      const point = world.toScreen(x, y, z);
      world.render();
      return world.pick(point.x, point.y);
    },
    run(seconds) {
      for (let frame = 0; frame < seconds * 20; frame++) world.step(1 / 20);
    },
  };
}

/** The `[x, y]` of each pixel that differs between two ImageDatas. */
export function differences(a, b) {
  const [first, second] = [a, b].map(({ data }) => new Int32Array(data.buffer));
  const found = [];
  for (let index = 0; index < first.length; index++) {
    if (first[index] !== second[index]) found.push([index % a.width, Math.floor(index / a.width)]);
  }
  return found;
}

/** An image in which `colorOf(x, y)` gives each pixel's red, green and blue, or nothing. */
export function image(width, height, colorOf) {
  const result = new ImageData(width, height);
  for (let index = 0; index < width * height; index++) {
    const color = colorOf(index % width, Math.floor(index / width));
    if (color) result.data.set([...color, 255], 4 * index);
  }
  return result;
}

function makeArt(world) {
  const [width, depth] = world.tile;
  const plain = (name, size, color, options) =>
    world.art(
      image(...size, () => color),
      { name, ...options },
    );
  const prism = (name, tiles, height, color, options) => {
    const [across, down] = [width * tiles, depth * tiles];
    const slope = world.projection === 'isometric' ? depth / width : 0;
    const covers = (x, y) =>
      Math.abs(y + 0.5 - (down + height) / 2) < (down + height) / 2 - Math.abs(x + 0.5 - across / 2) * slope;
    return world.art(
      image(across, down + height, (x, y) => covers(x, y) && color),
      {
        name,
        shape: height ? 'box' : 'flat',
        footprint: [tiles, tiles],
        anchor: [across / 2, height + down / 2],
        ...options,
      },
    );
  };
  const trunk = plain('trunk', [4, 40], COLORS.trunk);
  const crown = plain('crown', [30, 24], COLORS.crown, {
    seasons: { spring: plain('bloom', [30, 24], [255, 200, 220]) },
  });
  const hero = plain('hero', [12, 32], COLORS.hero);
  return {
    trunk,
    crown,
    hero,
    grass: prism('grass', 1, 0, COLORS.grass),
    water: prism('water', 1, 0, COLORS.water, { properties: { blocking: true } }),
    deck: prism('deck', 1, 4, COLORS.trunk, { walkable: true }),
    wall: prism('wall', 1, 64, COLORS.wall, { walkable: false }),
    kerb: prism('kerb', 1, 12, COLORS.wall, { walkable: false }),
    house: prism('house', 3, 64, COLORS.wall),
    hill: world.art(
      image(200, 160, (x, y) => y > 1.6 * Math.abs(x - 100) && COLORS.hill),
      { name: 'hill', shape: 'hill' },
    ),
    walker: world.clip([hero, plain('stride', [12, 32], [255, 0, 255])], { name: 'walker', still: [hero] }),
    tree: (seed = 0) =>
      world.compose([{ art: trunk }, { art: crown, x: [-3, 3], y: -38 }], { seed, sway: 8, sheds: true, solid: true }),
  };
}
