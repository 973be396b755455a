import type { World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { BRIDGE } from './land';

/** A deck on a level of its own, three steps up, over the river and its towpath. */
export function buildBridge(world: World, kit: Kit): void {
  const { x, from, to } = BRIDGE;
  world.addLevel('deck', { z: 3 * kit.step - kit.deck });
  world.addTileLayer('deck', { level: 'deck' }).fill(x, from, 1, to - from + 1, kit.bridge('y'));
  world.add(kit.pier, { x: x + 0.5, y: from + 3 });

  const post = world.add(kit.lamp, { x: x + 0.04, y: from + 3.5, level: 'deck', solid: false });
  world.addLamp({ carrier: post, lift: 42, radius: 4, color: '#ffa04c' });

  const footings = world.addTileLayer('footings');
  const ramps = world.addTileLayer('ramps');
  for (const [end, outward, rises] of [
    [from, -1, '+y'],
    [to, 1, '-y'],
  ] as const) {
    for (let step = 0; step < 3; step++) {
      const y = end + outward * (3 - step);
      if (step) footings.set(x, y, kit.block(step, false));
      ramps.set(x, y, kit.ramp(rises), step * kit.step);
    }
    world.link({ x, y: end + outward, level: 'ground' }, { x, y: end, level: 'deck' });
  }
}
