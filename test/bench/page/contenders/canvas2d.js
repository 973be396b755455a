// Hand-written Canvas2D.
import { canvasSize, DrawList } from './draw-list.js';

export function create({ canvas, model, art, isTiny }) {
  const list = new DrawList(model, art);
  [canvas.width, canvas.height] = canvasSize(model.scene, isTiny);
  const context = canvas.getContext('2d', { alpha: false });
  context.imageSmoothingEnabled = false;

  return {
    draw() {
      list.update();
      context.setTransform(list.scale, 0, 0, list.scale, 0, 0);
      if (list.mustClear) context.clearRect(0, 0, list.width, list.height);
      context.drawImage(list.ground, list.groundX, list.groundY);
      for (let index = 0; index < list.count; index++) {
        context.drawImage(list.pictures[list.picture[index]].image, list.x[index], list.y[index]);
      }
    },
    destroy() {},
  };
}
