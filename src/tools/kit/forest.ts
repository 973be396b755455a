import type { Art, Part } from 'isorelief';
import { MAX_SWAY } from 'isorelief/plugin';
import { times } from './noise';
import type { Painter } from './painter';
import { GOLD, GRASS, LEAF, PINK, RUST } from './palette';
import { hidden, type Looks, type Room, Studio, winter } from './studio';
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

export type Tree = keyof typeof TREES;

const VARIANTS = 3;

/** Composes a tree from parts that all trees of its kind share. The seed chooses and places them. */
export function assembleTree(studio: Studio, kind: Tree, seed: number): Art {
  const { bark, girth, crown, leaves }: Species = TREES[kind];
  const { world, scale } = studio;
  const part = (key: unknown, room: Room, draw: (painter: Painter, variant: number) => void, looks: Looks) =>
    times(VARIANTS, (variant) => {
      const name = `kit ${kind} ${key} ${variant}`;
      return (
        (world.findArt(name) as Art) ??
        studio.fragment(new Studio(world, name).card(room, (painter) => draw(painter, variant), {}, looks))
      );
    });
  const near = (centre: number, by: number): [number, number] => [(centre - by) * scale, (centre + by) * scale];

  const parts: Part[] = crown.map(([x, up, radius]) => {
    const room: Room = [radius * 2 + 4, 32];
    const art = leaves
      ? part(
          radius,
          room,
          (painter, variant) => paintClump(painter, leaves[1], radius, variant),
          turning(leaves, girth),
        )
      : part(radius, room, (painter, variant) => paintTier(painter, radius, variant), { winter });
    return { art, x: near(x, leaves ? radius / 5 : 1), y: near(-up, radius / 6) };
  });
  if (girth) {
    const draw = (painter: Painter, variant: number) => paintTrunk(painter, BARKS[bark], girth, variant, !!leaves);
    parts.unshift({ art: part('trunk', [44, 90], draw, { winter }) });
  }
  const standing = girth ? { solid: true, radius: 0.2, sway: Math.min(3 * scale, MAX_SWAY), sheds: true } : {};
  return world.compose(parts, { name: studio.name, seed, shape: 'upright', ...standing });
}

/** Leaves change colour, and then fall, unless they are a bush's. */
function turning([spring, summer, autumn]: number[], girth: number): Looks {
  return {
    spring: (colour) => colour - summer + spring,
    autumn: (colour) => colour - summer + autumn,
    winter: girth ? hidden : winter,
  };
}
