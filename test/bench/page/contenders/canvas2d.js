// Hand-written Canvas2D. On a dense screen it draws at CSS size, and keeps its HUD sharp on a second canvas.
import { createContext } from '../art.js';
import { BAR_HEIGHT, BAR_WIDTH, drawBar, drawText, TEXT_AREA } from '../hud.js';
import { canvasSize, DrawList } from './draw-list.js';
import { glowPicture } from './pictures.js';

export function create({ canvas, model, art, isTiny }) {
  const { scene } = model;
  const list = new DrawList(model, art);
  [canvas.width, canvas.height] = canvasSize(scene, isTiny);
  canvas.style.imageRendering = 'pixelated';
  const context = canvas.getContext('2d', { alpha: false });
  context.imageSmoothingEnabled = false;
  const hud = scene.healthBars && scene.pixelRatio !== 1 && !isTiny ? addHudCanvas(canvas, scene) : context;
  const glow = scene.lamps && glowPicture();
  const bars = new Int32Array(2 * scene.healthBars);

  function drawPictures() {
    for (let index = 0; index < list.count; index++) {
      context.drawImage(list.pictures[list.picture[index]].image, list.x[index], list.y[index]);
    }
  }

  function drawTweenedPictures() {
    for (let index = 0; index < list.count; index++) {
      const { image, width, height, anchorX, anchorY } = list.pictures[list.picture[index]];
      const thing = list.thing[index];
      const scale = model.scale[thing];
      context.globalAlpha = model.opacity[thing];
      if (scale === 1) {
        context.drawImage(image, list.x[index], list.y[index]);
      } else {
        const x = Math.round(list.x[index] + anchorX * (1 - scale));
        const y = Math.round(list.y[index] + anchorY * (1 - scale));
        context.drawImage(image, x, y, Math.round(width * scale), Math.round(height * scale));
      }
    }
    context.globalAlpha = 1;
  }

  /** One flat colour over everything, and a ready-made glow for each lamp. */
  function drawLight() {
    context.fillStyle = model.sun.tint;
    context.fillRect(0, 0, list.width, list.height);
    for (let lamp = 0; lamp < scene.lamps; lamp++) {
      const x = Math.round(model.x[lamp]) - glow.anchorX - list.left;
      context.drawImage(glow.image, x, Math.round(model.y[lamp]) - glow.anchorY - list.top);
    }
  }

  function drawHud() {
    if (hud !== context) {
      hud.clearRect(...TEXT_AREA);
      for (let at = 0; at < bars.length; at += 2)
        hud.clearRect(bars[at] - 1, bars[at + 1] - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2);
    }
    drawText(hud, model.frame);
    for (let walker = 0; walker < scene.healthBars; walker++) {
      bars[2 * walker] = Math.round(model.x[walker]) - BAR_WIDTH / 2 - list.left;
      bars[2 * walker + 1] = Math.round(model.y[walker]) - 53 - list.top;
      drawBar(hud, bars[2 * walker], bars[2 * walker + 1], walker);
    }
  }

  return {
    draw() {
      list.update();
      context.setTransform(list.scale, 0, 0, list.scale, 0, 0);
      if (list.mustClear) context.clearRect(0, 0, list.width, list.height);
      context.drawImage(list.ground, list.groundX, list.groundY);
      if (scene.hasTweens) drawTweenedPictures();
      else drawPictures();
      if (model.sun.tint) drawLight();
      if (scene.healthBars) drawHud();
    },
    destroy: () => hud.canvas.remove(),
  };
}

function addHudCanvas(canvas, { size, pixelRatio }) {
  const hud = createContext(...size.map((side) => Math.round(side * pixelRatio)));
  hud.canvas.style.cssText = `position: absolute; width: ${size[0]}px; height: ${size[1]}px`;
  canvas.before(hud.canvas);
  hud.scale(pixelRatio, pixelRatio);
  return hud;
}
