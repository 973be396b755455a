// Emitters of particles, which only the full build has.

import type { Art, Clip, Emitter, World } from 'isorelief';
import { leadingFrame, refuse } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import { addButtons, addClosed, bind, FREE, type Kinds, PLAIN, panelOf, rebuildOn, SHARE, virtual } from './controls';
import { BLEND, bindEnds } from './effects';
import { addMarkers } from './lamps';
import { offeredArt } from './palette';
import type { Panel } from './panel';
import type { ToolOverlay } from './tool-overlay';

/** A new emitter is a small fountain, so that it shows at once. */
const FOUNTAIN = { lift: 8, rate: 20, life: 1.5, speed: 0.8, rise: 120, gravity: 160 };
/** Its particles are no larger than this, in pixels. */
const PARTICLE_SIZE = 12;
const PARTICLES = ['puff', 'flame', 'spark', 'drop', 'ripple'];
const BURST = 50;
const EMITTER: Kinds<Emitter> = {
  lift: [0, 128, 1],
  radius: [0, 16, 0.1],
  rate: [0, 500, 1],
  direction: [0, 360, 1],
  spread: [0, 360, 1],
  gravity: [-500, 1000, 1],
  bounce: SHARE,
  drag: [0, 10, 0.01],
  wind: [0, 4, 0.01],
  flutter: [0, 100, 1],
  collides: PLAIN,
  blend: BLEND,
  visible: PLAIN,
};

export function addEmitters(panel: Panel, overlay: ToolOverlay, palette?: (Art | Clip)[]): void {
  const { world, changes } = panel;
  if (!world.emitters) return;
  const folder = addClosed(panel, 'Emitters');
  const emitters = (): Emitter[] => world.emitters;
  const choices = (): (Art | Clip)[] => [...new Set([...listedParticles(world), ...(palette ?? offeredArt(world))])];
  addButtons(folder, {
    'add an emitter here': () => {
      const art = chooseParticle(choices());
      const scale = Math.min(1, +(PARTICLE_SIZE / sizeOf(art)).toFixed(2));
      const [x, y] = [world.camera.x, world.camera.y].map(Math.round);
      // Without a seed it would take its number, which differs each time that the code runs.
      const seed = world.emitters.length + 1;
      changes.skipUsedNames();
      changes.add({ art, x, y, ...FOUNTAIN, scale, seed }, (values) => world.addEmitter(values));
    },
  });
  rebuildOn(folder, emitters, () => {
    for (const [index, emitter] of emitters().entries())
      addEmitter(addClosed(folder, `emitter ${index}`), emitter, choices);
  });
  addMarkers(folder, overlay, emitters);
}

function addEmitter(folder: GUI, emitter: Emitter, choices: () => (Art | Clip)[]): void {
  const { changes } = panelOf(folder);
  const carrier = (): unknown[] => [emitter.carrier];
  rebuildOn(folder, carrier, () => {
    bind(folder, emitter, { art: { of: choices() }, ...(!emitter.carrier && { x: FREE, y: FREE }), ...EMITTER });
    bindEnds(folder, emitter, 'life', ['min', 'max'], [0.05, 10, 0.05]);
    bindEnds(folder, emitter, 'speed', ['min', 'max'], [0, 10, 0.01]);
    bindEnds(folder, emitter, 'rise', ['min', 'max'], [-500, 500, 1]);
    bindEnds(folder, emitter, 'scale', ['start', 'end'], [0, 4, 0.01]);
    bindEnds(folder, emitter, 'opacity', ['start', 'end'], SHARE);
    bindEnds(folder, emitter, 'tint', ['start', 'end'], 'color');
    const glow = virtual(
      () => emitter.glow ?? +!!leadingFrame(emitter.art).options.glow,
      (_, value) => changes.assign(emitter, 'glow', value),
    );
    bind(folder, glow, { glow: SHARE });
    bind(folder, emitter, { splash: { of: [null, ...choices()] }, splashLife: [0.05, 2, 0.05] });
    addButtons(folder, { burst: () => emitter.burst(BURST), remove: () => changes.remove(emitter) });
  });
}

/** The kit's particles are no use to the brush, so its palette leaves them out. */
function listedParticles(world: World): (Art | Clip)[] {
  return PARTICLES.flatMap((name) => world.findArt(`kit.${name}`) ?? []);
}

/** The smallest on offer. */
function chooseParticle(choices: (Art | Clip)[]): Art | Clip {
  const [smallest] = [...choices].sort((a, b) => sizeOf(a) - sizeOf(b));
  return smallest ?? refuse('The world has no art to make particles of.');
}

function sizeOf(art: Art | Clip): number {
  const { width, height } = leadingFrame(art).pixels;
  return Math.max(width, height);
}
