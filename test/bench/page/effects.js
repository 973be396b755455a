// The scenes of effects.bench.js. The peers get every favour: a cached ground, pictures that are faded or tinted
// beforehand, shadows that are only scaled, and particles that are neither sorted nor lit.
import { createContext, paintArt } from './art.js';
import { DrawList } from './contenders/draw-list.js';
import { create, toTileX, toTileY } from './contenders/engine.js';
import { loadScript } from './contenders/load-script.js';
import { startScene } from './contenders/phaser.js';
import { Model } from './model.js';
import { SCENES } from './scenes.js';
import { findSuns } from './suns.js';
import { addCanvas } from './trial.js';

const PARTICLES = 20_000;
const LIFE = 2;
const [RISE, GRAVITY, BOUNCE] = [200, 400, 0.5];
const FADES = 16;
const TINTS = 24;
const STEP = 1 / 60;

const SET_UPS = {
  particles: { walkers: 0, engine: emitParticles, peer: listParticles },
  spinning: { walkers: 2000, engine: spinEntities, peer: listSpinners },
  'spinning-plain': { walkers: 2000, shadows: false, engine: spinEntities, peer: listSpinners },
  pulsing: { walkers: 0, engine: pulse },
};

export async function setUpEffects(name, contender) {
  const { engine, peer, ...contents } = SET_UPS[name];
  const scene = { ...SCENES.find((each) => each.name === '1k'), ...contents };
  const model = new Model(scene, await findSuns(scene));
  const canvas = addCanvas(scene, document.body);
  const art = paintArt();
  const prepare = (frame) => model.advance(frame);
  if (contender !== 'engine') {
    const list = new DrawList(model, art);
    return { prepare, draw: await PEERS[contender](canvas, list, peer(model, list)) };
  }
  const { world, entities, draw } = await create({ canvas, model, art });
  const update = engine(world, entities);
  return {
    world,
    prepare,
    draw(frame) {
      update?.(frame);
      draw();
    },
  };
}

// ---- What each thing does on a frame

const angleOf = (index, frame) => 3 * frame + 37 * index;
const scaleOf = (index, frame) => 1 + 0.25 * Math.sin(frame / 20 + index);
const hueOf = (index, frame) => (frame / 90 + index / 7) % 1;
const channelOf = (hue, phase) => Math.round(191 + 64 * Math.sin(2 * Math.PI * hue + phase));
const tintOf = (hue) => `rgb(${channelOf(hue, 0)},${channelOf(hue, 2)},${channelOf(hue, 4)})`;

function paintDot(alpha = 1) {
  const context = createContext(8, 8);
  Object.assign(context, { fillStyle: '#ffd24a', globalAlpha: alpha });
  context.arc(4, 4, 4, 0, 7);
  context.fill();
  return context.canvas;
}

// ---- The engine

function emitParticles(world) {
  const art = world.art(paintDot(), { anchor: [4, 4] });
  const motion = { speed: [0, 1], rise: [0, RISE], gravity: GRAVITY, bounce: BOUNCE };
  world.addEmitter({ art, radius: 20, rate: PARTICLES / LIFE, life: LIFE, opacity: [1, 0], ...motion });
  world.step(LIFE);
}

function spinEntities(_world, entities) {
  return (frame) => {
    for (let index = 0; index < entities.length; index++) {
      entities[index].rotation = angleOf(index, frame);
      entities[index].scale = scaleOf(index, frame);
      entities[index].tint = tintOf(hueOf(index, frame));
    }
  };
}

function pulse(world) {
  const context = createContext(1000, 1000);
  context.fillStyle = '#b6463a';
  context.arc(500, 500, 500, 0, 7);
  context.fill();
  const disc = world.add(world.art(context.canvas), { x: toTileX(0, 520), y: toTileY(0, 520), outline: '#fff' });
  return (frame) => {
    // A triangle wave, as the browser holds a frame in which nothing changes to 60 a second.
    disc.scale = 0.95 + Math.abs((frame % 40) - 20) / 200;
  };
}

// ---- The peers. A scene gives its `pictures`, and `each(frame, draw)`, which calls `draw(picture, x, y, scale, angle)`.

function listParticles(model) {
  const [x, y, z, speedX, speedY, rise] = Array.from({ length: 6 }, () => new Float32Array(PARTICLES));
  const age = Float32Array.from({ length: PARTICLES }, (_, index) => LIFE + (LIFE * index) / PARTICLES);
  const [centreX, centreY] = model.scene.size.map((side) => side / 2);
  const pictures = Array.from({ length: FADES }, (_, index) => pictureOf(paintDot(1 - index / FADES), 4, 4));
  const each = (_frame, draw) => {
    for (let index = 0; index < PARTICLES; index++) {
      age[index] += STEP;
      if (age[index] >= LIFE) {
        const [distance, angle] = [905 * Math.sqrt(Math.random()), 7 * Math.random()];
        age[index] %= LIFE;
        x[index] = centreX + distance * Math.cos(angle);
        y[index] = centreY + (distance * Math.sin(angle)) / 2;
        z[index] = 0;
        speedX[index] = 60 * (Math.random() - 0.5);
        speedY[index] = 30 * (Math.random() - 0.5);
        rise[index] = RISE * Math.random();
      }
      x[index] += speedX[index] * STEP;
      y[index] += speedY[index] * STEP;
      rise[index] -= GRAVITY * STEP;
      z[index] += rise[index] * STEP;
      if (z[index] < 0) {
        z[index] = 0;
        rise[index] *= -BOUNCE;
      }
      draw(Math.floor((age[index] / LIFE) * FADES) % FADES, x[index] | 0, (y[index] - z[index]) | 0, 1, 0);
    }
  };
  return { pictures, capacity: PARTICLES, each };
}

function listSpinners(_model, list) {
  const plain = list.pictures;
  const tinted = plain.flatMap(({ image, width, height, anchorX, anchorY }) =>
    Array.from({ length: TINTS }, (_, index) => {
      const context = createContext(width, height);
      context.fillStyle = tintOf(index / TINTS);
      context.fillRect(0, 0, width, height);
      for (const mode of ['multiply', 'destination-in']) {
        context.globalCompositeOperation = mode;
        context.drawImage(image, 0, 0);
      }
      return pictureOf(context.canvas, anchorX, anchorY);
    }),
  );
  const each = (frame, draw) => {
    list.update();
    for (let index = 0; index < list.count; index++) {
      const [picture, thing] = [list.picture[index], list.thing[index]];
      const isShadow = picture >= plain.length / 2;
      draw(
        isShadow ? picture : plain.length + picture * TINTS + Math.floor(hueOf(thing, frame) * TINTS),
        list.x[index] + plain[picture].anchorX,
        list.y[index] + plain[picture].anchorY,
        scaleOf(thing, frame),
        isShadow ? 0 : (angleOf(thing, frame) * Math.PI) / 180,
      );
    }
  };
  return { pictures: [...plain, ...tinted], capacity: list.capacity, each, isTransformed: true };
}

function pictureOf(source, anchorX, anchorY) {
  const canvas = new OffscreenCanvas(source.width, source.height);
  canvas.getContext('2d').drawImage(source, 0, 0);
  return { image: canvas.transferToImageBitmap(), width: source.width, height: source.height, anchorX, anchorY };
}

const PEERS = {
  canvas2d(canvas, list, { pictures, each, isTransformed }) {
    [canvas.width, canvas.height] = [list.width, list.height];
    const context = canvas.getContext('2d', { alpha: false });
    context.imageSmoothingEnabled = false;
    const draw = (index, x, y, scale, angle) => {
      const { image, anchorX, anchorY } = pictures[index];
      if (!isTransformed) return context.drawImage(image, x - anchorX, y - anchorY);
      const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
      context.setTransform(cos, sin, -sin, cos, x, y);
      context.drawImage(image, -anchorX, -anchorY);
    };
    return (frame) => {
      context.resetTransform();
      context.drawImage(list.ground, list.groundX, list.groundY);
      each(frame, draw);
    };
  },

  /** Particles go through a Blitter, which is quicker than Phaser's own emitter. */
  async phaser(canvas, list, { pictures, capacity, each, isTransformed }) {
    await loadScript('phaser.js', 'Phaser');
    const { game, textures, add } = await startScene(canvas, [list.width, list.height]);
    game.loop.stop();
    game.config.clearBeforeRender = false;
    textures.addImage('ground', list.ground);
    add.blitter(0, 0, 'ground').create(list.groundX, list.groundY);
    const frames = pictures.map(({ image }, index) => textures.addImage(`picture ${index}`, image).get());
    const blitter = add.blitter(0, 0, 'picture 0');
    const objects = Array.from({ length: capacity }, () =>
      isTransformed ? add.image(0, 0, 'picture 0') : blitter.create(0, 0),
    );
    let count = 0;
    const draw = (index, x, y, scale, angle) => {
      const object = objects[count++];
      const { anchorX, anchorY } = pictures[index];
      object.frame = frames[index];
      object.x = isTransformed ? x : x - anchorX;
      object.y = isTransformed ? y : y - anchorY;
      if (isTransformed) object.setDisplayOrigin(anchorX, anchorY).setScale(scale).setRotation(angle).setVisible(true);
    };
    return (frame) => {
      count = 0;
      each(frame, draw);
      while (count < capacity) objects[count++].visible = false;
      game.step(performance.now(), 1000 * STEP);
    };
  },
};
