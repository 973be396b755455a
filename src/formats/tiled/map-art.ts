import type { Art, ArtOptions, Clip, World } from 'isorelief';
import { checkArtSize, MAX_TILE_KINDS, refuse } from 'isorelief/plugin';
import { type Baked, bake, type Pose, poseMatrix } from './bake';
import { MAX_ART_PIXELS } from './format/limits';
import type { Cell, Picture } from './format/model';
import { type Outline, shapesOf } from './outline';

/** A tile in one pose: its one picture, or each frame of its animation. */
export interface Posed {
  name: string;
  frames: Baked[];
  durations: number[];
  /** Its collision shapes, from its position. */
  shapes: Outline[];
}

/** Makes one map's art, within a limit, and takes it away again. */
export class MapArt {
  readonly #world: World;
  /** What the names of its art start with. */
  readonly prefix: string;
  readonly made: Art[] = [];
  readonly #byName = new Map<string, Art | Clip>();
  #pixels = 0;

  /** Names start with the map's file name and not its address, so that saves outlive a move to another host. */
  constructor(world: World, mapName: string) {
    this.#world = world;
    this.prefix = mapName;
  }

  /** The first art that was made or aliased under this name, which is without the map's. */
  find(name: string): Art | Clip | undefined {
    return this.#byName.get(name);
  }

  alias(name: string, art: Art | Clip): Art | Clip {
    if (!this.#byName.has(name)) this.#byName.set(name, art);
    return art;
  }

  pose(cell: Cell, pose: Pose): Posed {
    const { tile, flips } = cell;
    const frames = tile.frames.length ? tile.frames : [{ tile, seconds: 0 }];
    return {
      name: tile.name + (flips ? `~${flips}` : ''),
      frames: frames.map((frame) => this.bake(frame.tile, poseMatrix(cell, frame.tile, pose))),
      durations: frames.map(({ seconds }) => seconds),
      shapes: shapesOf(tile, poseMatrix(cell, tile, pose)),
    };
  }

  bake(picture: Picture, matrix?: DOMMatrix): Baked {
    return bake(picture, matrix ?? new DOMMatrix(), (width, height) => {
      checkArtSize('its picture', width, height);
      this.#pixels += width * height;
      if (this.#pixels > MAX_ART_PIXELS)
        refuse(`the map's art is past the limit of ${MAX_ART_PIXELS} pixels. Split the map.`);
    });
  }

  /** `optionsOf` is asked for each frame in turn, and gets the first frame's art once there is one. */
  make(
    name: string,
    { frames, durations }: Pick<Posed, 'frames' | 'durations'>,
    optionsOf: (frame: Baked, first?: Art) => ArtOptions,
  ): Art | Clip {
    const fullName = `${this.prefix}/${name}`;
    const arts: Art[] = [];
    for (const [index, frame] of frames.entries()) {
      const options = { ...optionsOf(frame, arts[0]), name: frames.length > 1 ? `${fullName}:${index}` : fullName };
      if (this.made.length === MAX_TILE_KINDS)
        refuse(`the map has more than ${MAX_TILE_KINDS} pieces of art. Split it.`);
      arts.push(this.#world.art(frame.pixels, options));
      this.made.push(arts[index]);
    }
    // Tiled holds an animation on a frame that has no duration.
    const loop = durations.every(Boolean);
    return this.alias(name, arts.length > 1 ? this.#world.clip(arts, { name: fullName, durations, loop }) : arts[0]);
  }

  /** Gives back the memory of all but what is still in use, such as by an entity that was kept. */
  remove(): void {
    this.#byName.clear();
    for (const art of this.made.splice(0)) {
      try {
        art.remove();
      } catch {
        // It is still in use.
      }
    }
  }
}
