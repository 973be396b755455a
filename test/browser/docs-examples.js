const AsyncFunction = (async () => {}).constructor;

/** Runs each example, then a step and a frame of every world that it had. Returns those that failed. */
export async function runExamples(examples) {
  const failures = [];
  for (const example of examples) {
    const worlds = [];
    const noting =
      (make) =>
      async (...values) => {
        worlds.push(await make(...values));
        return worlds.at(-1);
      };
    const api = { ...IsoRelief, createWorld: noting(IsoRelief.createWorld), loadTiled: noting(IsoRelief.loadTiled) };
    const scope = { IsoRelief: api, ...(await standIns(api)) };
    try {
      await new AsyncFunction(...Object.keys(scope), `{${example.replace(/^import .*$/gm, '')}\n}`)(
        ...Object.values(scope),
      );
      for (const world of worlds.filter(({ destroyed }) => !destroyed)) {
        world.step(0.1);
        world.render();
      }
    } catch (error) {
      failures.push(`${example.split('\n')[0]} ${error}`);
    }
    for (const world of worlds) world.destroy();
  }
  return failures;
}

async function standIns({ createWorld, starterKit }) {
  const world = await createWorld(T.canvas());
  const kit = starterKit(world);
  const image = T.paint(64, 64, (context) => context.fillRect(0, 0, 64, 64));
  const images = ['image', 'someCanvas', 'heightImage', 'rampImage', 'hillImage', 'water', 'planks'];
  return {
    ...Object.fromEntries(images.map((name) => [name, image])),
    world,
    kit,
    grass: kit.grass,
    ground: world.addTileLayer('stand-in').fill(0, 0, 16, 16, kit.grass),
    hero: world.add(kit.walker, { x: 2.5, y: 2.5, data: { health: 1 } }),
    unit: world.add(kit.knight, { x: 4.5, y: 4.5 }),
    saveButton: document.createElement('button'),
    openButton: document.createElement('button'),
    game: T.canvas(),
  };
}
