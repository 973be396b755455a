// One contender on one scene. A contender's `create({ canvas, model, art, isTiny })` resolves to `draw()`, `destroy()`
// and, for the engine, `memoryBytes()`.
import { paintArt } from './art.js';
import { findSuns, Model } from './model.js';
import { SCENES } from './scenes.js';
import { timeFrames } from './timing.js';

const PEERS = ['canvas2d', 'phaser', 'pixi'];
const TINY = '-1x1';

/** On a 1×1 canvas a peer pays only for its script and its calls, which no GPU can make faster. */
export function contendersFor(scene) {
  return ['engine', ...(scene.hasPeers ? PEERS : []), ...(scene.target ? PEERS.map((name) => name + TINY) : [])];
}

/** The lowest median among the peers' results, by contender, on the whole canvas or on the tiny one. */
export function fastestPeer(results, isTiny) {
  const medians = PEERS.flatMap((name) => results[isTiny ? name + TINY : name]?.median ?? []);
  return medians.length ? Math.min(...medians) : undefined;
}

/** Sets the scene up in a new canvas inside `parent`. */
export async function setUpTrial(sceneName, contenderName, parent) {
  const scene = SCENES.find(({ name }) => name === sceneName);
  const model = new Model(scene, await findSuns(scene.isSunMoving));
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
    async time(seconds) {
      const times = await timeFrames(contender.draw, { canvas, prepare, seconds, frames: scene.frames });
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
