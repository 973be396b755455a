// A thing is painted all at once, though its tiles came from several layers. This finds an order for the things that
// keeps Tiled's picture. Where no order does, the pixels that should be hidden are cut out of the thing.

import type { LayerData, MapData, Point } from '../format/model';
import type { Steps } from '../steps';
import { CellSet, LayerCells } from './cells';
import { type Evidence, idOf, type Piece } from './evidence';
import type { Found } from './find-things';
import type { ThingBase } from './joining';
import { type Part, partOf } from './thing-art';
import { glowOfPieces } from './thing-glow';
import { centreOf, eachCellNear, type Stamp } from './tile-images';

export interface Arranged extends Found {
  /** The index of the layer after whose tiles it is painted. */
  layer: number;
  /** One for each of `pieces`, which are in painting order. */
  parts: Part[];
}

/** A tile that Tiled paints over a part of a thing. */
interface Overlap {
  part: Part;
  cover: Stamp;
  layer: number;
  owner?: Node;
}

interface Node extends Arranged {
  overlaps: Overlap[];
  /** The pixels by which it covers each other thing. */
  covers: Map<Node, number>;
  rank: number;
}

export function* arrange(found: Found[], evidence: Evidence, base: ThingBase): Steps<Arranged[]> {
  const { grid, images, map } = base;
  const compare = comparePieces(map);
  const stampOf = ({ image, x, y }: Piece): Stamp => {
    const centre = centreOf(grid, x, y);
    return { image, x: centre.x, y: centre.y };
  };
  const owners = new Map<number, Node>();
  const nodes = found.map(({ pieces, form }) => {
    const parts = pieces.sort(compare).map((piece) => partOf(stampOf(piece), [], piece.isDoorway));
    const { layer } = pieces[pieces.length - 1];
    const glowing = glowOfPieces(pieces);
    const node: Node = {
      pieces,
      form: glowing ? { ...form, glowing } : form,
      parts,
      layer,
      overlaps: [],
      covers: new Map(),
      rank: -1,
    };
    for (const piece of pieces) owners.set(idOf(piece), node);
    return node;
  });
  for (const node of nodes) {
    yield;
    for (const [index, piece] of node.pieces.entries()) {
      const part = node.parts[index];
      for (const layer of evidence.layers) {
        if (layer.index < piece.layer) continue;
        eachCellNear(grid, part, layer.reach, (x, y) => {
          const other = evidence.pieceAt(layer, x, y);
          if (!other || compare(other, piece) <= 0) return;
          const owner = owners.get(idOf(other));
          const pixels = owner !== node && images.overlap(part, stampOf(other));
          if (!pixels) return;
          node.overlaps.push({ part, cover: stampOf(other), layer: layer.index, owner });
          owner?.covers.set(node, (owner.covers.get(node) ?? 0) + pixels);
        });
      }
    }
  }
  const ordered = sortByCover(nodes, findCeilings(evidence, base));
  for (const node of ordered) {
    for (const { part, cover, layer, owner } of node.overlaps) {
      if (owner ? (owner.layer - node.layer || owner.rank - node.rank) < 0 : layer <= node.layer) part.cuts.push(cover);
    }
  }
  return ordered;
}

/** Tiled's painting order. */
export function comparePieces(map: MapData): (a: Point & { layer: number }, b: Point & { layer: number }) => number {
  if (map.orientation !== 'orthogonal') return (a, b) => a.layer - b.layer || a.x + a.y - b.x - b.y || a.x - b.x;
  const [across, down] = [map.renderOrder.startsWith('left') ? -1 : 1, map.renderOrder.endsWith('up') ? -1 : 1];
  return (a, b) => a.layer - b.layer || down * (a.y - b.y) || across * (a.x - b.x);
}

/** Puts each thing after those that it covers, and in no lower a layer. A cycle is broken where it is met. */
function sortByCover(nodes: Node[], ceilingOf: (node: Node) => number): Node[] {
  const ordered: Node[] = [];
  const seen = new Set<Node>();
  const beneath = (node: Node) =>
    [...node.covers].filter(([other, pixels]) => pixels >= (other.covers.get(node) ?? 0)).map(([other]) => other);
  for (const start of nodes) {
    // A forest can be too deep for recursion.
    const stack = seen.has(start) ? [] : [start];
    while (stack.length) {
      const node = stack[stack.length - 1];
      seen.add(node);
      const next = beneath(node).find((other) => !seen.has(other));
      if (next) {
        stack.push(next);
        continue;
      }
      for (const other of beneath(node)) node.layer = Math.max(node.layer, other.layer);
      node.layer = Math.min(node.layer, ceilingOf(node));
      node.rank = ordered.push(node);
      stack.pop();
    }
  }
  return ordered;
}

/**
 * Objects, and layers that are translucent or shifted, cannot be cut out of a thing. So a thing stays under such a
 * layer if more of its tiles belong under that layer's pictures than over them.
 */
function findCeilings(evidence: Evidence, base: ThingBase): (node: Node) => number {
  const others = [...base.map.layers.entries()]
    .filter(([index, { visible }]) => visible && !evidence.layers.some((layer) => layer.index === index))
    .map(([index, layer]) => ({ index, draws: findDrawnCells(layer, base) }));
  return ({ pieces, layer }) => {
    const blocker = others.find(({ index, draws }) => {
      if (index > layer || index < pieces[0].layer) return false;
      return pieces.reduce((sum, piece) => sum + (draws(piece) ? Math.sign(index - piece.layer) : 0), 0) > 0;
    });
    return blocker ? blocker.index - 1 : layer;
  };
}

function findDrawnCells(layer: LayerData, { grid, map }: ThingBase): (cell: Point) => boolean {
  if (layer.picture) return () => true;
  const tiles = new LayerCells(layer, grid);
  const objects = new CellSet();
  for (const { cell, x, y, width, height } of layer.objects) {
    if (!cell) continue;
    const position = grid.objectToScreen(x, y);
    const alignment = cell.tile.tileset.alignment ?? { x: map.orientation === 'isometric' ? 0.5 : 0, y: 1 };
    const [left, top] = [position.x - alignment.x * width, position.y - alignment.y * height];
    const [across, down] = [width / grid.tile[0], height / grid.tile[1]].map((cells) =>
      Math.min(Math.ceil(2 * cells), 32),
    );
    for (let i = 0; i < across * down; i++) {
      const place = grid.screenToWorld(
        left + layer.offset.x + (((i % across) + 0.5) * width) / across,
        top + layer.offset.y + ((Math.floor(i / across) + 0.5) * height) / down,
      );
      objects.add(Math.floor(place.x), Math.floor(place.y));
    }
  }
  return ({ x, y }) => objects.has(x, y) || tiles.at(x, y) >= 0;
}
