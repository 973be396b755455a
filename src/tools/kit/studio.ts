import type { Art, ArtOptions, Clip, Season, World } from 'isorelief';
import { framesOf } from 'isorelief/plugin';
import type { Creature } from './creatures';
import { withMaterials } from './materials';
import { TURN, times } from './noise';
import { Painter, type Recolour, type View } from './painter';
import { GRASS, HAY, rampOf, SAND, SNOW } from './palette';

export type Draw = (painter: Painter) => void;

/** How a piece is recoloured in each season in which it changes. */
export type Looks = Partial<Record<Season, Recolour>>;

/** How far a model reaches from its axis, and how high, in model units. */
export type Room = [reach: number, top: number];

const DIRECTIONS = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'];
const STRIDE_FRAMES = 6;

/** Grass dries in autumn. */
const autumn: Recolour = (colour) => (rampOf(colour) === GRASS ? colour - GRASS + HAY : colour);

export const hidden: Recolour = () => 0;

/** Snow lies on grass and on whatever faces the sky, trodden ways apart, and keeps a little of the texture beneath. */
export const winter: Recolour = (colour, upward) =>
  rampOf(colour) === GRASS || (upward > 0.66 && rampOf(colour) !== SAND)
    ? SNOW + 1.3 + (colour - rampOf(colour)) * 1.1
    : colour;

/** Turns models into one world's art, at the scale of its tiles. What it makes is called `name`. */
export class Studio {
  readonly world: World;
  readonly name: string;
  /** Pixels for a model unit of height: 1 with the default tiles. */
  readonly scale: number;
  readonly #onTiles: View;
  readonly #onCard: View;

  constructor(world: World, name: string) {
    const [width, height] = world.tile;
    const isIsometric = world.projection === 'isometric';
    const span = isIsometric ? 32 * Math.SQRT2 : 32;
    const up = width / (isIsometric ? 64 : 32);
    // Diamonds of an odd size lie between pixels, so they are drawn a little large to leave no gap.
    const spare = isIsometric && (width | height) & 1 ? 2 : 0;
    this.world = world;
    this.name = name;
    this.scale = up;
    this.#onTiles = {
      angle: isIsometric ? TURN / 8 : 0,
      right: (width + spare) / span,
      toward: (height + spare) / span,
      up,
    };
    this.#onCard = { angle: 0, right: up, toward: up / 2, up };
  }

  /** Something that lies along the tiles. */
  solid(room: Room, draw: Draw, options: ArtOptions, looks: Looks = { autumn, winter }): Art {
    return this.#paint(new Painter(this.#onTiles, ...room), draw, options, looks);
  }

  /** Something free-standing, which looks the same in both projections. */
  card(room: Room, draw: Draw, options?: ArtOptions, looks: Looks = {}): Art {
    return this.#paint(new Painter(this.#onCard, ...room), draw, { shape: 'upright', ...options }, looks);
  }

  /** A loop of `count` frames. */
  clip(count: number, fps: number, frame: (studio: Studio, index: number) => Art): Clip {
    return this.world.clip(
      times(count, (index) => frame(this.part(index), index)),
      { fps, name: this.name },
    );
  }

  /** A creature in eight directions, which stands still when it is not moving, unless it `hovers`. */
  creature(room: Room, creature: Creature, options: ArtOptions = {}, hovers = false): Clip {
    const poses = (count: number, stride: number) => {
      const pose = (direction: number, frame: number) => (painter: Painter) => {
        painter.turn(direction / 2);
        creature(painter, (frame / count) * TURN, stride);
      };
      return Object.fromEntries(
        DIRECTIONS.map((facing, direction) => [
          facing,
          times(count, (frame) => this.part(facing, stride, frame).card(room, pose(direction, frame), options)),
        ]),
      );
    };
    return this.world.clip(poses(STRIDE_FRAMES, 1), { name: this.name, ...(!hovers && { still: poses(1, 0) }) });
  }

  /** Keeps a part of something out of the panel's palette. */
  fragment<Piece extends Art | Clip>(piece: Piece): Piece {
    for (const frame of framesOf(piece)) frame.fragment = true;
    return piece;
  }

  /** A studio for one part or frame of this piece. */
  part(...path: unknown[]): Studio {
    return new Studio(this.world, [this.name, ...path].join(' '));
  }

  #paint(painter: Painter, draw: Draw, options: ArtOptions, looks: Looks): Art {
    // Roofs, battlements and steps are not what the engine would guess from a box's outline.
    const keepsHeights = options.shape === 'box' || options.shape === 'ramp';
    const develop = (more: ArtOptions, recolour?: Recolour) => {
      const { image, anchor, heights } = painter.develop(recolour);
      const art = this.world.art(image, { anchor, ...(keepsHeights && { heights }), ...options, ...more });
      return FULL_BUILD ? withMaterials(art) : art;
    };
    draw(painter);
    const seasons = Object.entries(looks).map(([season, look]) => [
      season,
      develop({ name: `${this.name} ${season}` }, look),
    ]);
    return develop({ name: this.name, seasons: Object.fromEntries(seasons) });
  }
}
