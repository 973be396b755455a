// Phaser's canvas renderer on its fastest path, a Blitter, which skips the transform that each Sprite costs.
import { canvasSize, DrawList } from './draw-list.js';
import { loadScript } from './load-script.js';

export async function create({ canvas, model, art, isTiny }) {
  await loadScript('phaser.js', 'Phaser');
  const list = new DrawList(model, art);
  const scene = await startScene(canvas, canvasSize(model.scene, isTiny));
  const { game, textures, add } = scene;
  game.loop.stop();
  const camera = scene.cameras.main.setOrigin(0);

  textures.addImage('ground', list.ground);
  const ground = add.blitter(0, 0, 'ground').create(0, 0);
  const frames = list.pictures.map(({ image }, index) => textures.addImage(`picture ${index}`, image).get());
  const blitter = add.blitter(0, 0, 'picture 0');
  const bobs = Array.from({ length: list.capacity }, () => blitter.create(0, 0));

  return {
    draw() {
      if (list.update()) {
        for (const [index, { image, width, height }] of list.pictures.entries()) {
          frames[index].setSize(width, height).source.image = image;
        }
      }
      game.config.clearBeforeRender = list.mustClear;
      camera.setZoom(list.scale);
      ground.setPosition(list.groundX, list.groundY);
      for (let index = 0; index < bobs.length; index++) {
        const bob = bobs[index];
        bob.visible = index < list.count;
        bob.frame = frames[list.picture[index]];
        bob.x = list.x[index];
        bob.y = list.y[index];
      }
      game.step(performance.now(), 1000 / 60);
    },
    destroy() {
      game.destroy(false);
      // Phaser only destroys a game on its next step.
      game.step(performance.now(), 0);
    },
  };
}

export function startScene(canvas, [width, height]) {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.CANVAS,
      canvas,
      parent: null,
      width,
      height,
      antialias: false,
      banner: false,
      audio: { noAudio: true },
      input: { keyboard: false, mouse: false, touch: false },
      scene: {
        // By its first update the game's own loop has started, and can be stopped.
        update() {
          resolve(this);
        },
      },
    });
  });
}
