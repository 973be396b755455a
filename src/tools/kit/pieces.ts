import type { ArtOptions } from 'isorelief';
import { between, type Check, isBoolean, isSeed, listOf, oneOf, wholeBetween } from 'isorelief/plugin';
import {
  HOUSES,
  paintCrate,
  paintFence,
  paintHouse,
  paintLamp,
  paintWell,
  paintWindmill,
  SAIL_FRAMES,
} from './buildings';
import { DECK, paintBridge, paintPier, paintStairs, paintTower, paintWall } from './castle';
import { CREATURES } from './creatures';
import { assembleTree, TREES, type Tree } from './forest';
import {
  ALL_AROUND,
  GROUNDS,
  type Ground,
  paintBlock,
  paintFlowers,
  paintGround,
  paintHill,
  paintRamp,
  RISE,
  WATER_FRAMES,
} from './ground';
import { times } from './noise';
import type { Painter } from './painter';
import { type Draw, hidden, type Looks, type Room, type Studio, winter } from './studio';
import { BARKS, FIRE_FRAMES, paintCampfire, paintFlames, paintRock, paintStump, paintTrunk } from './trees';

/** In order of quarter turns. */
const SIDES = ['+x', '+y', '-x', '-y'] as const;
const AXES = ['x', 'y'] as const;
export type Side = (typeof SIDES)[number];

const CLIFF = '#7f583f';
const TRUNK: ArtOptions = { solid: true, radius: 0.2 };
const PERSON: Room = [24, 50];

/** The pieces that come in one form. Each is a property of the kit. */
export const PIECES = {
  grass: (studio: Studio) => VARIED.ground(studio, 'grass'),
  meadow: (studio: Studio) => VARIED.ground(studio, 'meadow'),
  dirt: (studio: Studio) => VARIED.ground(studio, 'dirt'),
  sand: (studio: Studio) => VARIED.ground(studio, 'sand'),
  road: (studio: Studio) => VARIED.ground(studio, 'road'),
  paving: (studio: Studio) => VARIED.ground(studio, 'paving'),
  field: (studio: Studio) => VARIED.ground(studio, 'field'),
  /** Animated, and blocks walkers. */
  water: (studio: Studio) => VARIED.ground(studio, 'water'),
  /** A tile for a detail layer. */
  flowers: (studio: Studio) => VARIED.flowerBed(studio),
  hill: (studio: Studio) => VARIED.mound(studio),
  /** 3 by 2 tiles. */
  house: (studio: Studio) => house(studio, 'house'),
  /** 2 by 2 tiles. */
  cottage: (studio: Studio) => house(studio, 'cottage'),
  /** 3 by 3 tiles. */
  inn: (studio: Studio) => house(studio, 'inn'),
  windmill: (studio: Studio) =>
    studio.clip(SAIL_FRAMES, 5, (frame, index) =>
      frame.card([66, 150], (painter) => paintWindmill(painter, index), {
        solid: true,
        radius: 0.8,
        properties: { opaque: true },
      }),
    ),
  tower: (studio: Studio) => studio.solid([38, 194], paintTower, box(1.5, 1.5)),
  well: (studio: Studio) => studio.solid([22, 46], paintWell, box(0.75, 0.75)),
  crate: (studio: Studio) => studio.solid([12, 16], paintCrate, box(0.5, 0.5)),
  /** Carries a bridge whose top is three steps up. */
  pier: (studio: Studio) => studio.solid([20, 48], paintPier, box(0.75, 0.75), {}),
  /** The post alone: `world.addLamp` gives the light. */
  lamp: (studio: Studio) => studio.card([8, 56], paintLamp, { solid: true, radius: 0.1 }),
  rock: (studio: Studio) =>
    studio.card([24, 18], (painter) => paintRock(painter, 2), { shape: 'grounded', solid: true, radius: 0.3 }),
  bush: (studio: Studio) => VARIED.tree(studio, 'bush'),
  stump: (studio: Studio) => studio.card([12, 12], paintStump),
  campfire: (studio: Studio) =>
    studio.clip(FIRE_FRAMES, 10, (frame, index) =>
      frame.card([16, 30], (painter) => paintCampfire(painter, index), TRUNK),
    ),
  burningTree: (studio: Studio) => studio.clip(FIRE_FRAMES, 10, (frame, index) => charred(frame, index)),
  burntTree: (studio: Studio) => charred(studio),
  walker: (studio: Studio) => studio.creature(PERSON, CREATURES.walker),
  farmer: (studio: Studio) => studio.creature(PERSON, CREATURES.farmer),
  maid: (studio: Studio) => studio.creature(PERSON, CREATURES.maid),
  mage: (studio: Studio) => studio.creature(PERSON, CREATURES.mage),
  knight: (studio: Studio) => studio.creature(PERSON, CREATURES.knight),
  raider: (studio: Studio) => studio.creature(PERSON, CREATURES.raider),
  horse: (studio: Studio) => studio.creature([30, 50], CREATURES.horse, { shape: 'grounded' }),
  sheep: (studio: Studio) => studio.creature([18, 22], CREATURES.sheep, { shape: 'grounded' }),
  boat: (studio: Studio) => studio.creature([26, 30], CREATURES.boat, { shape: 'grounded' }),
  /** Add it with `flying: true` and a `lift`. */
  bird: (studio: Studio) => studio.creature([18, 20], CREATURES.bird, {}, true),
};

/** The pieces that take arguments. Each is a method of the kit. */
export const VARIED = {
  /** A flat tile. Each seed is a different one, and all of them meet. `lay` works out `around`. */
  ground(studio: Studio, kind: Ground = 'grass', seed = 0, around = ALL_AROUND) {
    const isWater = kind === 'water';
    // Bit 4 is the cell itself; without it, this tile is only the fringe of a neighbour.
    const properties = around & 16 ? { kind, ...(isWater && { blocking: true }) } : {};
    const tile = (frame: Studio, index: number) =>
      frame.solid(
        [23, 0],
        (painter) => paintGround(painter, kind, seed, around, index),
        { shape: 'flat', footprint: [1, 1], cliff: CLIFF, properties },
        kind === 'grass' || kind === 'meadow' ? undefined : kind === 'field' ? { winter } : {},
      );
    const piece = isWater ? studio.clip(WATER_FRAMES, 3, tile) : tile(studio, 0);
    return around === ALL_AROUND ? piece : studio.fragment(piece);
  },

  flowerBed: (studio: Studio, seed = 0) =>
    studio.solid(
      [23, 12],
      (painter) => paintFlowers(painter, seed),
      { shape: 'grounded', shadow: 'none' },
      { winter: hidden },
    ),

  /** A hill `size` tiles across. */
  mound(studio: Studio, size = 5, seed = 0) {
    return studio.solid([size * 16, size * 14 + 10], (painter) => paintHill(painter, size * 16, size * 11, seed), {
      shape: 'hill',
    });
  },

  /** Each seed gives another tree. It sways, changes with the seasons and has a solid trunk. */
  tree: (studio: Studio, kind: Tree = 'oak', seed = 0) => assembleTree(studio, kind, seed),

  /** A tile of raised ground. Without the fringe of turf, it is a footing for a ramp or another block. */
  block: (studio: Studio, steps = 1, hasTurf = true) =>
    studio.solid([23, steps * RISE], (painter) => paintBlock(painter, steps, hasTurf), deck(studio, steps * RISE)),

  /** A tile of road that climbs one step. */
  ramp: (studio: Studio, rises: Side = '+x') => slope(studio, rises, paintRamp, CLIFF),

  /** A tile of stairs that climbs one step. */
  stairs: (studio: Studio, rises: Side = '+x') => slope(studio, rises, paintStairs, '#8a8994', {}),

  /** A tile of castle wall with a walk on top, and battlements on the given sides. */
  wall(studio: Studio, battlements: Side[] = [], steps = 3) {
    const sides = battlements.map((side) => SIDES.indexOf(side));
    const height = steps * RISE;
    return studio.solid([23, height + 14], (painter) => paintWall(painter, sides, steps), deck(studio, height));
  },

  /** A tile of deck. Its top is `kit.deck` pixels above its base. */
  bridge: (studio: Studio, along: 'x' | 'y' = 'x') =>
    studio.solid([24, 20], turned(AXES.indexOf(along), paintBridge), { ...deck(studio, DECK), cliff: false }, {}),

  fence: (studio: Studio, along: 'x' | 'y' = 'x') =>
    studio.solid([18, 16], turned(AXES.indexOf(along), paintFence), along === 'x' ? box(1, 0.125) : box(0.125, 1), {
      winter,
    }),
};

const isSide = oneOf(...SIDES);
const isSteps = wholeBetween(1, 16);

/** What each of those takes, in order. */
export const ARGUMENTS: Record<keyof typeof VARIED, Record<string, Check>> = {
  ground: { kind: oneOf(...Object.keys(GROUNDS)), seed: isSeed, around: wholeBetween(0, ALL_AROUND) },
  flowerBed: { seed: isSeed },
  mound: { size: between(1, 12), seed: isSeed },
  tree: { kind: oneOf(...Object.keys(TREES)), seed: isSeed },
  block: { steps: isSteps, hasTurf: isBoolean },
  ramp: { rises: isSide },
  stairs: { rises: isSide },
  wall: { battlements: listOf(isSide), steps: isSteps },
  bridge: { along: oneOf(...AXES) },
  fence: { along: oneOf(...AXES) },
};

function house(studio: Studio, kind: keyof typeof HOUSES) {
  const [length, depth, height] = HOUSES[kind];
  return studio.solid([76, height + 60], (painter) => paintHouse(painter, kind), box(length / 32, depth / 32), {
    winter,
  });
}

function charred(studio: Studio, frame?: number) {
  const draw = (painter: Painter) => {
    paintTrunk(painter, BARKS.burnt, 4.5, 1);
    if (frame === undefined) return;
    painter.outline = 1;
    times(6, (index) =>
      paintFlames(painter, [Math.sin(index * 2.1) * 16, 5, 56 - index * 6], 14 - index, frame + index),
    );
  };
  return studio.card([44, 110], draw, TRUNK);
}

function slope(studio: Studio, rises: Side, paint: Draw, cliff: string, looks?: Looks) {
  const options: ArtOptions = { ...deck(studio, RISE), shape: 'ramp', rises, cliff };
  return studio.solid([23, RISE], turned(SIDES.indexOf(rises), paint), options, looks);
}

function box(alongX: number, alongY: number): ArtOptions {
  return { shape: 'box', footprint: [alongX, alongY] };
}

function deck(studio: Studio, height: number): ArtOptions {
  return { ...box(1, 1), height: height * studio.scale, walkable: true, cliff: CLIFF };
}

function turned(quarters: number, draw: Draw): Draw {
  return (painter) => {
    painter.turn(quarters);
    draw(painter);
  };
}
