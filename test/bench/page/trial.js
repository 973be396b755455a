// One contender on one scene. A contender's `create({ canvas, model, art, isTiny })` resolves to `draw()`, `destroy()`
// and, for the engine, `memoryBytes()`.
import { paintArt } from './art.js';
import { Model } from './model.js';
import { SCENES } from './scenes.js';
import { findSuns } from './suns.js';
import { timeFrames, timeWholeFrames } from './timing.js';

/** On a 1×1 canvas a peer pays only for its script and its calls, which no GPU can make faster. */
export const TINY = '-1x1';

/** Sets the scene up in a new canvas inside `parent`. */
export async function setUpTrial(sceneName, contenderName, parent) {
  const scene = SCENES.find(({ name }) => name === sceneName);
  const model = new Model(scene, await findSuns(scene));
  const canvas = addCanvas(scene, parent);
  const { create } = await import(`./contenders/${contenderName.replace(TINY, '')}.js`);
  const contender = await create({ canvas, model, art: paintArt(), isTiny: contenderName.endsWith(TINY) });
  const prepare = (frame) => model.advance(frame);
  return {
    canvas,
    drawFrame(frame) {
      prepare(frame);
      contender.draw();
    },
    /** For a browser whose animation frames wait for the display. */
    timeDrawing: (signal) => timeFrames(contender.draw, { canvas, prepare, signal, frames: scene.frames }),
    async time(seconds) {
      const times = await timeWholeFrames(contender.draw, { prepare, seconds, frames: scene.frames });
      return { ...times, memoryBytes: contender.memoryBytes?.() };
    },
    destroy() {
      contender.destroy();
      canvas.remove();
    },
  };
}

export function addCanvas({ size: [width, height] }, parent) {
  const canvas = document.createElement('canvas');
  canvas.style.cssText = `display: block; width: ${width}px; height: ${height}px`;
  return parent.appendChild(canvas);
}
