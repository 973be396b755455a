import type { Sprite } from '../art/sprite';
import { cellPixels } from '../art/texture';
import { check, checkOptions, isPoint, isShare } from '../base/checks';
import { channelOf, fade, isColor, parseColor, WHITE } from '../base/color';
import type { Pair, Place, Point } from '../base/projection';
import { Instance } from '../scene/instance';
import type { Stage } from '../scene/stage';
import type { Levels } from '../tiles/levels';
import { INSTANCE_BYTES, IS_HIGHLIGHT, IS_UNPICKABLE, RANK_ENTITY } from '../wasm/constants';

export interface HighlightStyle {
  /** A CSS colour. */
  color?: string;
  /** From 0 to 1: by default a half for an opaque colour, and otherwise 1. */
  opacity?: number;
  /** A CSS colour for each cell's edge. */
  outline?: string;
}

export interface Highlight {
  remove(): void;
}

const EDGE_PIXELS = 1.5;

/** Tints draped on cells. Each cell is an instance that the kernels lay on whatever surface is there. */
export class Highlights {
  readonly #live = new Set<Highlight>();
  readonly #sprites = new Map<unknown, Sprite>();
  readonly #stage: Stage;
  readonly #levels: Levels;
  #order = 0;

  constructor(stage: Stage, levels: Levels) {
    this.#stage = stage;
    this.#levels = levels;
  }

  add(cells: Iterable<Place | Pair>, style: HighlightStyle | string = {}): Highlight {
    const options = typeof style === 'string' ? { color: style } : style;
    const {
      color = '#fff',
      opacity,
      outline,
    } = checkOptions('highlight', options, { color: isColor, opacity: isShare, outline: isColor });
    check(
      'highlight: cells',
      cells,
      (value) => !(value as Iterable<unknown>)?.[Symbol.iterator] && 'an array of { x, y, level }',
    );
    const places = Array.from(cells, (cell) => {
      const place: Place = Array.isArray(cell) ? { x: cell[0], y: cell[1] } : cell;
      check('highlight: a cell', place, isPoint);
      // What `pick` found on a wall lies on the edge of its cell.
      const { x, y } = (place as { cell?: Point }).cell ?? place;
      return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, level: this.#levels.get(place.level).index };
    });
    this.#stage.heap.checkRoom(places.length * 3 * INSTANCE_BYTES);
    const fill = parseColor(color);
    const tints = [
      fade(fill, opacity ?? (channelOf(fill, 3) === 255 ? 0.5 : 1)),
      ...(outline ? [parseColor(outline)] : []),
    ];
    const instances = tints.flatMap((tint, edge) => places.map((place) => this.#addInstance(place, tint, edge > 0)));
    const highlight = {
      remove: (): void => {
        if (this.#live.delete(highlight) && !this.#stage.heap.destroyed)
          for (const instance of instances) instance.release();
      },
    };
    this.#live.add(highlight);
    return highlight;
  }

  clear(): void {
    for (const highlight of this.#live) highlight.remove();
  }

  #addInstance({ x, y, level }: Point & { level: number }, tint: number, edge: boolean): Instance {
    const sprite = this.#sprites.get(edge) ?? this.#makeSprite(edge);
    const instance = new Instance(this.#stage, ++this.#order);
    instance.show(sprite);
    instance.moveTo(x, y, 0);
    instance.setLevel(level);
    instance.setTint(tint);
    instance.setFlags(RANK_ENTITY | IS_HIGHLIGHT | IS_UNPICKABLE);
    return instance;
  }

  #makeSprite(edge: boolean): Sprite {
    const { projection, sprites } = this.#stage;
    const inner = edge ? 0.5 - EDGE_PIXELS / projection.tileHeight : -1;
    const pixels = cellPixels(projection, (x, y) => {
      return Math.max(Math.abs(projection.toTileX(x, y)), Math.abs(projection.toTileY(x, y))) > inner ? WHITE : 0;
    });
    return sprites.make(this.#sprites, edge, { pixels, shape: 'flat', anchor: [pixels.width / 2, pixels.height / 2] });
  }
}
