import {
  IS_HIGHLIGHT,
  IS_UNPICKABLE,
  PIECE_FLAGS,
  PIECE_TINT,
  RANK_ENTITY,
  ROW_BYTES,
  ROW_LEVEL,
} from '../../assembly/layout';
import type { Pair } from '../art/geometry';
import type { Sprite } from '../art/sprite';
import { cellPixels } from '../art/texture';
import { check, checkOptions, fields, isShare } from '../base/checks';
import { channelOf, fade, isColor, parseColor, WHITE } from '../base/color';
import type { Place, Point } from '../base/projection';
import { POSITION_CHECKS } from './entity-properties';
import type { Levels } from './levels';
import { Row } from './row';
import type { Stage } from './stage';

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

/** Tints draped on cells. Each cell is a row that the kernels lay on whatever surface is there. */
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
      check('highlight: a cell', place, fields(POSITION_CHECKS));
      // What `pick` found on a wall lies on the edge of its cell.
      const { x, y } = (place as { cell?: Point }).cell ?? place;
      return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, level: this.#levels.get(place.level).index };
    });
    this.#stage.heap.checkRoom(places.length * 3 * ROW_BYTES);
    const fill = parseColor(color);
    const tints = [
      fade(fill, opacity ?? (channelOf(fill, 3) === 255 ? 0.5 : 1)),
      ...(outline ? [parseColor(outline)] : []),
    ];
    const rows = tints.flatMap((tint, edge) => places.map((place) => this.#addRow(place, tint, edge > 0)));
    const highlight = {
      remove: (): void => {
        if (this.#live.delete(highlight) && !this.#stage.heap.destroyed) for (const row of rows) row.release();
      },
    };
    this.#live.add(highlight);
    return highlight;
  }

  clear(): void {
    for (const highlight of this.#live) highlight.remove();
  }

  #addRow({ x, y, level }: Point & { level: number }, tint: number, edge: boolean): Row {
    const sprite = this.#sprites.get(edge) ?? this.#makeSprite(edge);
    const row = new Row(this.#stage, ++this.#order);
    row.show(sprite);
    row.moveTo(x, y);
    row.set(ROW_LEVEL, level);
    row.set(PIECE_TINT, tint);
    row.set(PIECE_FLAGS, RANK_ENTITY | IS_HIGHLIGHT | IS_UNPICKABLE);
    return row;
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
