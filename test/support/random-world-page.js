/** Acts out a history from random-world.js in a meadow. */
export function play({ world, art, layer, run }, history) {
  world.addLevel('up', { z: 56 });
  const layers = { ground: layer, up: world.addTileLayer('decks', { level: 'up', opacity: 0.9 }) };
  const entity = (index) => world.entities[index % world.entities.length];
  const actions = {
    add: (name, properties) => world.add(art[name], properties),
    plant: (seed, properties) => world.add(art.tree(seed), properties),
    change: (index, properties) => entity(index)?.set(properties),
    remove: (index) => entity(index)?.remove(),
    moveBy: (index, x, y) => entity(index)?.moveBy(x, y),
    follow: (index) => world.camera.follow(entity(index) ?? null),
    fill: (level, x, y, width, depth, name, z) => layers[level].fill(x, y, width, depth, art[name] ?? null, z),
    block: (level, x, y) => world.level(level).block(x, y),
    link: (x, y) => world.link({ x, y }, { x: x + 1, y, level: 'up' }),
    zone: (index, options) => world.addZone({ ...options, carrier: world.entities[index] }),
    lamp: (index, settings) => world.addLamp({ ...settings, carrier: world.entities[index] }),
    settings({ wind, weather, fog, camera, ...own }) {
      Object.assign(world, own);
      for (const [part, settings] of Object.entries({ wind, weather, fog, camera })) world[part].set(settings);
    },
    run(seconds) {
      run(seconds);
      world.render();
    },
  };
  for (const [name, ...values] of history) actions[name](...values);
}
