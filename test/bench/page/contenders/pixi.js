// PixiJS's canvas renderer on its fastest path, a ParticleContainer, which skips the transform that each Sprite costs.
import { canvasSize, DrawList } from './draw-list.js';
import { loadScript } from './load-script.js';

// The container adds half a pixel to every position, which would take the browser off its whole-pixel path.
const PARTICLE_OFFSET = 0.5;

export async function create({ canvas, model, art, isTiny }) {
  await loadScript('pixi.js', 'PIXI');
  const list = new DrawList(model, art);
  const [width, height] = canvasSize(model.scene, isTiny);
  const renderer = new PIXI.CanvasRenderer({ view: canvas, width, height });
  // With no listeners, nothing is hit-tested.
  renderer.events.setTargetElement(null);

  const toTexture = (image) => new PIXI.Texture(new PIXI.BaseTexture(image, { scaleMode: PIXI.SCALE_MODES.NEAREST }));
  const makeTextures = () => list.pictures.map(({ image }) => toTexture(image));
  let textures = makeTextures();

  const stage = new PIXI.Container();
  const ground = stage.addChild(new PIXI.Sprite(toTexture(list.ground)));
  const particles = stage.addChild(new PIXI.ParticleContainer(list.capacity));
  const sprites = Array.from({ length: list.capacity }, () => particles.addChild(new PIXI.Sprite(textures[0])));

  return {
    draw() {
      if (list.update()) textures = makeTextures();
      stage.scale.set(list.scale);
      ground.position.set(list.groundX, list.groundY);
      for (let index = 0; index < sprites.length; index++) {
        const sprite = sprites[index];
        sprite.visible = index < list.count;
        // The public setter would also rebind listeners, for textures that are still loading.
        sprite._texture = textures[list.picture[index]];
        sprite.position.set(list.x[index] - PARTICLE_OFFSET, list.y[index] - PARTICLE_OFFSET);
      }
      renderer.render(stage, { clear: list.mustClear });
    },
    destroy: () => renderer.destroy(),
  };
}
