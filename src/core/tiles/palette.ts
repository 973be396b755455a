import { Art } from '../art/art';
import { Clip, framesOf } from '../art/clip';
import type { Sprite } from '../art/sprite';
import { refuse } from '../base/checks';
import { MAX_TILE_KINDS } from '../base/limits';
import type { Stage } from '../scene/stage';
import { resizePalette, writePaletteEntry } from '../wasm/scene-records';

/** A kind of tile that some cell holds. */
export interface TileKind {
  readonly art: Art | Clip;
  readonly index: number;
  /** The frame that is showing, in this season. */
  frame: Art;
  sprite: Sprite;
  /** The greatest height of any of its frames, and their greatest extent from the anchor, px. */
  peak: number;
  reach: number;
  cells: number;
}

/** Gives each kind of tile the 16-bit index that cells store, and writes its current sprite to the kernels' table. */
export class Palette {
  /** Index 0 is an empty cell. */
  readonly kinds: (TileKind | undefined)[] = [undefined];
  /** Changes when a clip among the tiles moves on a frame. */
  frameVersion = 0;
  /** The time of animated tiles, in seconds. */
  clock = 0;
  readonly #byArt = new Map<Art | Clip, TileKind>();
  readonly #animated = new Set<TileKind>();
  readonly #spare: number[] = [];
  readonly #stage: Stage;
  #capacity = 16;

  constructor(stage: Stage) {
    this.#stage = stage;
    resizePalette(stage.heap, this.#capacity);
  }

  has(art: Art | Clip): boolean {
    return this.#byArt.has(art);
  }

  /** Its kind, which lasts until `count` leaves it with no cells. */
  kindOf(art: Art | Clip): TileKind {
    return this.#byArt.get(art) ?? this.#add(art);
  }

  count(index: number, change: number): void {
    const kind = this.kinds[index];
    if (!kind) return;
    kind.cells += change;
    if (kind.cells) return;
    this.#stage.sprites.swap(kind.sprite, undefined);
    this.#stage.library.countUse(kind.art, -1);
    this.#byArt.delete(kind.art);
    this.#animated.delete(kind);
    this.kinds[index] = undefined;
    this.#spare.push(index);
  }

  step(seconds: number): void {
    this.clock += seconds;
    this.#animated.forEach(this.#show, this);
  }

  refresh(): void {
    for (const kind of this.#byArt.values()) {
      this.#measure(kind);
      this.#show(kind);
    }
  }

  #add(art: Art | Clip): TileKind {
    const { heap, library, sprites } = this.#stage;
    library.checkArt(art);
    const index = this.#spare[this.#spare.length - 1] ?? this.kinds.length;
    if (index > MAX_TILE_KINDS) refuse(`A world may have ${MAX_TILE_KINDS} different tiles in use.`);
    const frame = this.#frameOf(art);
    const kind = {
      art,
      index,
      frame,
      sprite: sprites.swap(undefined, frame.sprite(true)),
      peak: 0,
      reach: 0,
      cells: 0,
    };
    this.#spare.pop();
    if (index >= this.#capacity) {
      resizePalette(heap, 2 * this.#capacity, this.#capacity);
      this.#capacity *= 2;
    }
    this.kinds[index] = kind;
    art.paletteIndex = index;
    this.#byArt.set(art, kind);
    if (art instanceof Clip) this.#animated.add(kind);
    writePaletteEntry(heap, index, kind.sprite.address);
    library.countUse(art, 1);
    this.#measure(kind);
    return kind;
  }

  #frameOf(art: Art | Clip): Art {
    return (art instanceof Clip ? art.frameAt(this.clock) : art).inSeason();
  }

  #measure(kind: TileKind): void {
    kind.peak = kind.reach = 0;
    for (const frame of framesOf(kind.art)) {
      const { peak, reach } = frame.inSeason().sprite(true);
      const { shadow } = frame.inSeason().options;
      kind.peak = Math.max(kind.peak, peak);
      kind.reach = Math.max(kind.reach, reach, shadow instanceof Art ? shadow.sprite(false).reach : 0);
    }
  }

  #show(kind: TileKind): void {
    const { heap, sprites } = this.#stage;
    kind.frame = this.#frameOf(kind.art);
    const sprite = kind.frame.sprite(true);
    if (sprite === kind.sprite) return;
    kind.sprite = sprites.swap(kind.sprite, sprite);
    writePaletteEntry(heap, kind.index, sprite.address);
    this.frameVersion++;
  }
}
