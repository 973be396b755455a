// isorelief, through its public API alone.
import { TILE_HEIGHT, TILE_WIDTH } from '../art.js';
import { drawBar, drawText } from '../hud.js';
import { tileAt } from '../model.js';

// Beyond this square the map is filled with one tile, as a game would fill so large a map.
const VARIED_TILES = 512;

export async function create({ canvas, model, art }) {
  const { pixelRatio, shadows, mapTiles, lamps, healthBars, hasTweens } = model.scene;
  // The command line gives the page the scene's ratio, so the world gets no options. The benchmark's own page cannot.
  const world = await IsoRelief.createWorld(canvas, pixelRatio === devicePixelRatio ? {} : { pixelRatio });
  world.layers.shadows.visible = shadows;
  addGround(world, art.tiles, mapTiles);
  const sprites = art.sprites.map(({ image, ...options }) => world.art(image, options));
  const { x, y } = model;
  const entities = Array.from(model.sprite, (sprite, index) => {
    const place = { x: toTileX(x[index], y[index]), y: toTileY(x[index], y[index]) };
    return world.add(sprites[sprite], index < model.scene.walkers ? { ...place, character: true } : place);
  });

  for (const carrier of entities.slice(0, lamps)) world.addLamp({ carrier });
  if (healthBars) world.on('draw', drawHud);

  function drawHud(context) {
    drawText(context, model.frame);
    for (let walker = 0; walker < healthBars; walker++) {
      const { x, y } = entities[walker].screenBounds;
      drawBar(context, x, y - 6, walker);
    }
  }

  function move() {
    for (let index = 0; index < model.moverCount; index++) {
      entities[index].x = toTileX(x[index], y[index]);
      entities[index].y = toTileY(x[index], y[index]);
      if (!hasTweens) continue;
      entities[index].scale = model.scale[index];
      entities[index].opacity = model.opacity[index];
    }
  }

  return {
    draw() {
      move();
      world.camera.x = toTileX(model.camera.x, model.camera.y);
      world.camera.y = toTileY(model.camera.x, model.camera.y);
      world.camera.zoom = model.camera.zoom;
      world.time = model.sun.time;
      world.step(1 / 60);
      world.render();
    },
    // For the benchmarks of features that only the engine has.
    world,
    entities,
    memoryBytes: () => world.stats.memoryBytes,
    destroy: () => world.destroy(),
  };
}

function addGround(world, images, mapTiles) {
  const tiles = images.map((image) => world.art(image, { shape: 'flat' }));
  const ground = world.addTileLayer('ground');
  if (mapTiles > VARIED_TILES) ground.fill(-mapTiles / 2, -mapTiles / 2, mapTiles, mapTiles, tiles[0]);
  const half = Math.min(mapTiles, VARIED_TILES) / 2;
  for (let y = -half; y < half; y++) {
    for (let x = -half; x < half; x++) ground.set(x, y, tiles[tileAt(x, y)]);
  }
}

export const toTileX = (pixelX, pixelY) => pixelY / TILE_HEIGHT + pixelX / TILE_WIDTH;
export const toTileY = (pixelX, pixelY) => pixelY / TILE_HEIGHT - pixelX / TILE_WIDTH;
