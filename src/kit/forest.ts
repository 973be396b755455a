import type { Art, ArtOptions } from '../index';
import { hash } from './noise';
import type { Recolour } from './painter';
import { GOLD, GRASS, LEAF, PINE, PINK, RUST } from './palette';
import { type Draw, type Room, type Studio, winter } from './studio';
import { BARKS, paintClump, paintTier, paintTrunk } from './trees';

interface Species {
  bark: keyof typeof BARKS;
  girth: number;
  /** From back to front: each cushion or tier's place (right, up) and radius. */
  crown: number[][];
  /** The foliage in spring, summer and autumn. An evergreen has none. */
  leaves?: number[];
}

export const TREES = {
  oak: {
    bark: 'oak',
    girth: 4.6,
    crown: [
      [0, 68, 18],
      [-15, 56, 18],
      [16, 56, 18],
      [-21, 39, 15],
      [21, 40, 15],
      [-3, 52, 15],
      [5, 38, 13],
    ],
    leaves: [LEAF + 1, LEAF + 0.3, RUST],
  },
  birch: {
    bark: 'birch',
    girth: 2.8,
    crown: [
      [0, 73, 11],
      [8, 59, 13],
      [-8, 55, 13],
      [12, 44, 11],
      [-11, 38, 11],
      [0, 48, 9],
    ],
    leaves: [GRASS + 1.2, GRASS + 0.6, GOLD + 0.8],
  },
  cherry: {
    bark: 'oak',
    girth: 3.4,
    crown: [
      [-9, 55, 15],
      [10, 56, 15],
      [-19, 40, 13],
      [19, 41, 13],
      [0, 43, 13],
    ],
    leaves: [PINK + 0.8, PINK, RUST - 0.8],
  },
  pine: {
    bark: 'oak',
    girth: 3.4,
    crown: [
      [0, 17, 25],
      [0, 33, 21],
      [0, 49, 16],
      [0, 64, 11],
      [0, 77, 6],
    ],
  },
  bush: {
    bark: 'oak',
    girth: 0,
    crown: [
      [-6, 7, 9],
      [6, 6, 9],
      [0, 11, 9],
    ],
    leaves: [LEAF + 1, LEAF + 0.3, RUST - 0.5],
  },
} satisfies Record<string, Species>;

const VARIANTS = 3;
const partsByWorld = new WeakMap<object, Map<string, Art>>();

/** Composes a tree from a few shared parts. Every season has the same seed, so the tree keeps its shape. */
export function assembleTree(studio: Studio, kind: keyof typeof TREES, seed: number): Art {
  const { bark, girth, crown, leaves }: Species = TREES[kind];
  const { world, scale } = studio;
  const parts = partsByWorld.get(world) ?? new Map<string, Art>();
  partsByWorld.set(world, parts);

  /** One of the few variants of a part, drawn once for all trees. */
  const part = (key: string, slot: number, room: Room, draw: (variant: number) => Draw, recolour?: Recolour) => {
    const variant = Math.floor(hash(slot, 0, seed) * VARIANTS);
    const name = `kit ${key} ${variant}${recolour ? ' winter' : ''}`;
    if (!parts.has(name)) parts.set(name, studio.card(room, draw(variant), { name }, recolour));
    return parts.get(name) as Art;
  };

  const look = (season: number, options: ArtOptions) => {
    const snow = season === 3 ? winter : undefined;
    const colour = leaves?.[season] ?? PINE;
    const trunk = part(
      `${kind} trunk`,
      -1,
      [44, 90],
      (variant) => (painter) => paintTrunk(painter, BARKS[bark], girth, variant, !!leaves),
      snow,
    );
    const foliage = (snow && leaves && girth ? [] : crown).map(([x, up, radius], slot) => {
      const draw =
        (variant: number): Draw =>
        (painter) =>
          leaves ? paintClump(painter, colour, radius, variant) : paintTier(painter, radius, variant);
      const art = part(leaves ? `${colour} ${radius}` : `tier ${radius}`, slot, [radius * 2 + 4, 32], draw, snow);
      const near = (centre: number, by: number): [number, number] => [(centre - by) * scale, (centre + by) * scale];
      return { art, x: near(x, leaves ? radius / 5 : 1), y: near(-up, radius / 6) };
    });
    return world.compose([...(girth ? [{ art: trunk }] : []), ...foliage], {
      seed,
      shape: 'upright',
      ...(girth && { solid: true, radius: 0.2, sway: 3 * scale, sheds: true }),
      ...options,
    });
  };

  const [spring, autumn, snowy] = [0, 2, 3].map(
    (season) => (leaves || season > 2) && look(season, { name: `${studio.name} ${season}` }),
  );
  return look(1, { name: studio.name, seasons: { ...(spring && autumn && { spring, autumn }), winter: snowy as Art } });
}
