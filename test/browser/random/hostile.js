import { CALLS } from './calls.js';
import { dice } from './dice.js';
import { difference } from './difference.js';
import { busyScene } from './edits.js';

/** Values at and just past the limits count most: the checks let some of them through to the kernels. */
const NUMBERS = [
  ...[0, 1e-300, 0.01, 0.5, 1, 4, 16, 32, 64, 255, 256, 2048, 4096, 4097, 8192, 32_768, 99_999.5, 100_000, 100_001],
  ...[1e9, 2 ** 31, 2 ** 32, 2 ** 53, Number.MAX_VALUE, Infinity, NaN],
];

function hostileValue({ world, things }, roll, original) {
  if (roll.chance(typeof original === 'number' ? 0.8 : 0.1)) return roll.pick(NUMBERS) * roll.pick([1, 1, -1]);
  const circular = {};
  circular.self = circular;
  return roll.pick([
    ...[undefined, null, true, false, '', '3', '__proto__', 'constructor', '<b>', 1n, Symbol('odd'), () => {}],
    ...[[], [NaN, NaN], [[]], new Array(2), {}, { length: 2 ** 32 }, { width: 1, height: 1 }, Object.create(null)],
    ...[circular, new Map(), new Float32Array(2), world, things[0], things[1], roll.pick(world.entities)],
  ]);
}

/** A copy with one part, at any depth, replaced. */
function spoil(value, scene, roll, depth = 0) {
  const keys = Array.isArray(value) || value?.constructor === Object ? Object.keys(value) : [];
  if (depth && (!keys.length || roll.chance(0.15))) return hostileValue(scene, roll, value);
  const key = roll.pick(keys) ?? 0;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: spoil(value[key], scene, roll, depth + 1),
  });
}

/** Makes a call, most likely a spoilt one. Returns whether the world took it. */
function attempt(scene, [name, seed], dry) {
  const roll = dice(seed);
  try {
    const [object, method, ...good] = CALLS[name](scene, roll);
    const values = roll.chance(0.8) ? spoil(good, scene, roll) : good;
    if (dry) return false;
    const result = object[method](...values);
    if (result instanceof Promise) result.catch((error) => expectRefusal(name, error));
    if (result && result === scene.world.findArt(result.name) && result !== object) show(scene, result, roll);
    return true;
  } catch (error) {
    expectRefusal(name, error);
    return false;
  }
}

/** A trap, or a TypeError from deep inside, is no refusal. */
function expectRefusal(name, error) {
  if (error.constructor !== Error) throw new Error(`${name}: ${error}\n${error.stack}`);
}

function show({ world }, art, roll) {
  world.add(art, { x: roll.real(-2, 2), y: roll.real(-2, 2), mirror: roll.chance(0.3) });
  world.tileLayers[0]?.set(roll.whole(-2, 2), roll.whole(-2, 2), art, roll.pick([0, 20]));
}

/**
 * Makes the calls, with a frame after each. The picture must then be that of a world which was given only those
 * that were taken. Returns the difference in words, or null.
 */
export async function findCorruption(seed, calls) {
  const [abused, spared] = [await busyScene(seed), await busyScene(seed)];
  for (const call of calls) {
    attempt(spared, call, !attempt(abused, call));
    abused.world.step(0.05);
    abused.world.render();
    abused.world.pick(150, 110);
    spared.world.step(0.05);
  }
  spared.world.render();
  const found = calls.length ? difference(abused.canvas, spared.canvas) : null;
  for (const { world } of [abused, spared]) world.destroy();
  return found;
}
