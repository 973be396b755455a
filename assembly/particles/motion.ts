// Makes particles and moves them. A particle's random numbers come from its emitter's seed and its place in the order
// of birth, so the same calls give the same particles in every browser.
// Input: an emitter's record, with room for the particles that it is to make.
import { mix, pair, roundUp } from '../base/math';
import { toTileX, toTileY } from '../base/projection';
import { flushDirtyInstances } from '../culling/instances';
import {
  EMITTER_BORN,
  EMITTER_BOUNCE,
  EMITTER_COLLIDES,
  EMITTER_COUNT,
  EMITTER_DRAG,
  EMITTER_FLUTTER,
  EMITTER_GRAVITY,
  EMITTER_HEADING,
  EMITTER_LAST_PLACE,
  EMITTER_LEVEL,
  EMITTER_LIFE,
  EMITTER_PARTICLES,
  EMITTER_PLACE,
  EMITTER_RADIUS,
  EMITTER_RISE,
  EMITTER_SEED,
  EMITTER_SPEED,
  EMITTER_SPLASH_LIFE,
  EMITTER_WIND,
  FLYING,
  LANDED,
  MAX_Z,
  PARTICLE_AGE,
  PARTICLE_BYTES,
  PARTICLE_COLOR,
  PARTICLE_LEVEL,
  PARTICLE_LIFE,
  PARTICLE_PHASE,
  PARTICLE_RISE,
  PARTICLE_SPEED_X,
  PARTICLE_SPEED_Y,
  PARTICLE_STATE,
  PARTICLE_X,
  PARTICLE_Y,
  PARTICLE_Z,
  SPLASHING,
} from '../layout';
import { cellAt, clearColliders, floorLevel, floorUnder, isInside, topOfCell } from './colliders';

/** A particle's way is tested at least this often, so that it passes through no wall, tiles. */
const LONGEST_STRIDE = 0.2;
const MOST_STRIDES = 64;
/** The share of its speed along the ground that a particle keeps when it bounces. */
const SKID = 0.75;
/** A slower bounce than this is a landing, px a second. */
const LEAST_REBOUND = 12.0;
/** Swings to and fro in a second. */
const FLUTTER_RATE = 0.48;
/** A particle ends when it is this far above or below height zero, px. */
const FARTHEST_Z = 2.0 * MAX_Z;

/** The wind's speed in tiles a second, and the tiles that a pixel across the screen is. */
let windX = 0.0;
let windY = 0.0;
let acrossX = 0.0;
let acrossY = 0.0;
let random: u64 = 0;

/** Call before each step's `stepParticles`, with the wind in the world's pixels a second. */
export function beginParticleStep(windAcross: f64, windDown: f64): void {
  flushDirtyInstances();
  clearColliders();
  windX = toTileX(windAcross, windDown);
  windY = toTileY(windAcross, windDown);
  acrossX = toTileX(1, 0);
  acrossY = toTileY(1, 0);
}

/** Ages and moves an emitter's particles, and drops those whose life has ended. */
export function stepParticles(emitter: usize, seconds: f64): void {
  const first = load<usize>(emitter, EMITTER_PARTICLES);
  const end = first + load<i32>(emitter, EMITTER_COUNT) * PARTICLE_BYTES;
  const kept = keptOf(emitter, seconds);
  let target = first;
  for (let particle = first; particle < end; particle += PARTICLE_BYTES) {
    if (!inline.always(advance(emitter, particle, seconds, kept))) continue;
    if (target !== particle) {
      v128.store(target, v128.load(particle));
      v128.store(target, v128.load(particle, 16), 16);
      v128.store(target, v128.load(particle, 32), 32);
    }
    target += PARTICLE_BYTES;
  }
  store<i32>(emitter, i32(target - first) / PARTICLE_BYTES, EMITTER_COUNT);
}

/**
 * Makes particles. The last was born `youngest` seconds ago, and each before it `interval` earlier, on the way that the
 * emitter has come in `seconds`. With no seconds they are born now, and no step need have begun.
 */
export function emitParticles(emitter: usize, count: i32, youngest: f64, interval: f64, seconds: f64): void {
  for (let index = count - 1; index >= 0; index--) {
    const held = load<i32>(emitter, EMITTER_COUNT);
    const particle = load<usize>(emitter, EMITTER_PARTICLES) + held * PARTICLE_BYTES;
    const age = youngest + index * interval;
    bear(emitter, particle, seconds ? min(age / seconds, 1) : 0);
    if (!seconds || advance(emitter, particle, age, keptOf(emitter, age))) store<i32>(emitter, held + 1, EMITTER_COUNT);
  }
}

/** `behind` is how far back towards the emitter's last place it starts, from 0 to 1. */
function bear(emitter: usize, particle: usize, behind: f64): void {
  const born = load<i32>(emitter, EMITTER_BORN);
  store<i32>(emitter, born + 1, EMITTER_BORN);
  random = mix(1, pair(load<i32>(emitter, EMITTER_SEED), born));
  const heading = within(emitter + EMITTER_HEADING);
  const speed = within(emitter + EMITTER_SPEED);
  store<f32>(particle, f32(speed * Math.cos(heading)), PARTICLE_SPEED_X);
  store<f32>(particle, f32(speed * Math.sin(heading)), PARTICLE_SPEED_Y);
  store<f32>(particle, f32(within(emitter + EMITTER_RISE)), PARTICLE_RISE);
  store<f32>(particle, f32(within(emitter + EMITTER_LIFE)), PARTICLE_LIFE);
  store<u16>(particle, i32(nextShare() * 65536), PARTICLE_PHASE);
  const distance = load<f64>(emitter, EMITTER_RADIUS) * sqrt(nextShare());
  const angle = distance ? 2 * Math.PI * nextShare() : 0;
  store<f64>(particle, placeAlong(emitter, 0, behind) + distance * Math.cos(angle), PARTICLE_X);
  store<f64>(particle, placeAlong(emitter, 8, behind) + distance * Math.sin(angle), PARTICLE_Y);
  store<f32>(particle, f32(placeAlong(emitter, 16, behind)), PARTICLE_Z);
  store<f32>(particle, 0, PARTICLE_AGE);
  store<i32>(particle, -1, PARTICLE_COLOR);
  store<u8>(particle, load<i32>(emitter, EMITTER_LEVEL), PARTICLE_LEVEL);
  store<u8>(particle, FLYING, PARTICLE_STATE);
}

function placeAlong(emitter: usize, axis: i32, behind: f64): f64 {
  const place = load<f64>(emitter + axis, EMITTER_PLACE);
  return place + (load<f64>(emitter + axis, EMITTER_LAST_PLACE) - place) * behind;
}

/** From 0 up to 1. */
function nextShare(): f64 {
  random = mix(random, 0x632be5ab);
  return f64(i32(random >> 40)) / f64(1 << 24);
}

function within(range: usize): f64 {
  return load<f64>(range) + (load<f64>(range, 8) - load<f64>(range)) * nextShare();
}

/** The share of its speed that drag leaves a particle after so long. */
function keptOf(emitter: usize, seconds: f64): f64 {
  const drag = load<f64>(emitter, EMITTER_DRAG);
  return drag ? Math.exp(-drag * seconds) : 1;
}

/** Returns whether the particle lives on. */
function advance(emitter: usize, particle: usize, seconds: f64, kept: f64): bool {
  const age = load<f32>(particle, PARTICLE_AGE) + f32(seconds);
  if (age >= load<f32>(particle, PARTICLE_LIFE)) return false;
  store<f32>(particle, age, PARTICLE_AGE);
  const state = i32(load<u8>(particle, PARTICLE_STATE));
  if (state === SPLASHING) return true;

  const rise = f64(load<f32>(particle, PARTICLE_RISE));
  const nextRise = rise * kept - load<f64>(emitter, EMITTER_GRAVITY) * seconds;
  const speedX = f64(load<f32>(particle, PARTICLE_SPEED_X)) * kept;
  const speedY = f64(load<f32>(particle, PARTICLE_SPEED_Y)) * kept;
  const wind = state === FLYING ? load<f64>(emitter, EMITTER_WIND) : 0;
  let flutter = state === FLYING ? load<f64>(emitter, EMITTER_FLUTTER) : 0;
  if (flutter) {
    // Two parabolas stand in for a sine.
    const turns = age * FLUTTER_RATE + f64(load<u16>(particle, PARTICLE_PHASE)) * (1.0 / 65536);
    const phase = 2 * (turns - floor(turns)) - 1;
    flutter *= 4 * phase * (1 - abs(phase));
  }
  const byX = (speedX + wind * windX + flutter * acrossX) * seconds;
  const byY = (speedY + wind * windY + flutter * acrossY) * seconds;
  const x = load<f64>(particle, PARTICLE_X) + byX;
  const y = load<f64>(particle, PARTICLE_Y) + byY;
  const z = f64(load<f32>(particle, PARTICLE_Z));
  const nextZ = z + 0.5 * (rise + nextRise) * seconds;
  store<f32>(particle, f32(speedX), PARTICLE_SPEED_X);
  store<f32>(particle, f32(speedY), PARTICLE_SPEED_Y);
  store<f32>(particle, f32(nextRise), PARTICLE_RISE);
  if (
    load<bool>(emitter, EMITTER_COLLIDES) &&
    (max(abs(byX), abs(byY)) > LONGEST_STRIDE || min(z, nextZ) <= topOfCell(inline.always(cellAt(x, y))))
  ) {
    collide(emitter, particle, byX, byY, nextZ - z);
  } else {
    store<f64>(particle, x, PARTICLE_X);
    store<f64>(particle, y, PARTICLE_Y);
    store<f32>(particle, f32(nextZ), PARTICLE_Z);
    store<u8>(particle, FLYING, PARTICLE_STATE);
  }
  return abs(f64(load<f32>(particle, PARTICLE_Z))) < FARTHEST_Z;
}

/** Moves a particle by so much, in strides, until it meets a floor. It turns back from walls, or slides along them. */
function collide(emitter: usize, particle: usize, byX: f64, byY: f64, byZ: f64): void {
  const strides = max(1, min(roundUp(max(abs(byX), abs(byY)) * (1 / LONGEST_STRIDE)), MOST_STRIDES));
  const share = 1 / f64(strides);
  let strideX = byX * share;
  let strideY = byY * share;
  let x = load<f64>(particle, PARTICLE_X);
  let y = load<f64>(particle, PARTICLE_Y);
  let z = f64(load<f32>(particle, PARTICLE_Z));
  const bounce = load<f64>(emitter, EMITTER_BOUNCE);
  store<u8>(particle, FLYING, PARTICLE_STATE);
  for (let stride = 0; stride < strides; stride++) {
    let floor = floorUnder(x + strideX, y + strideY, z);
    if (isInside) {
      // One that was born inside something goes through it.
      if (!isWall(x, y, z)) {
        const passesX = !isWall(x + strideX, y, z);
        if (passesX || isWall(x, y + strideY, z)) {
          strideY = 0;
          scaleField(particle + PARTICLE_SPEED_Y, -bounce);
        }
        if (!passesX) {
          strideX = 0;
          scaleField(particle + PARTICLE_SPEED_X, -bounce);
        }
      }
      floor = floorUnder(x + strideX, y + strideY, z);
    }
    x += strideX;
    y += strideY;
    z += byZ * share;
    if (z > floor) continue;
    z = floor;
    if (byZ >= 0) continue;
    land(emitter, particle);
    break;
  }
  store<f64>(particle, x, PARTICLE_X);
  store<f64>(particle, y, PARTICLE_Y);
  store<f32>(particle, f32(z), PARTICLE_Z);
}

function isWall(x: f64, y: f64, z: f64): bool {
  floorUnder(x, y, z);
  return isInside;
}

/** A particle has come down on the floor that `floorUnder` last found. */
function land(emitter: usize, particle: usize): void {
  store<u8>(particle, floorLevel, PARTICLE_LEVEL);
  const splashLife = load<f64>(emitter, EMITTER_SPLASH_LIFE);
  if (splashLife) {
    store<u8>(particle, SPLASHING, PARTICLE_STATE);
    store<f32>(particle, 0, PARTICLE_AGE);
    store<f32>(particle, f32(splashLife), PARTICLE_LIFE);
    return;
  }
  const rebound = -f64(load<f32>(particle, PARTICLE_RISE)) * load<f64>(emitter, EMITTER_BOUNCE);
  const bounces = rebound > LEAST_REBOUND;
  store<f32>(particle, bounces ? f32(rebound) : 0, PARTICLE_RISE);
  scaleField(particle + PARTICLE_SPEED_X, bounces ? SKID : 0);
  scaleField(particle + PARTICLE_SPEED_Y, bounces ? SKID : 0);
  if (!bounces) store<u8>(particle, LANDED, PARTICLE_STATE);
}

function scaleField(address: usize, factor: f64): void {
  store<f32>(address, f32(f64(load<f32>(address)) * factor));
}
