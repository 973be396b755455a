// Reads the volumes of a level's tiles.
import type { Level, TileLayer } from '../../../core';
import type { Engine } from '../../../core/engine';
import type { TileKind } from '../../../core/tiles/palette';
import { SCENERY, Volume } from './volume';

const TILE_RADIUS = 0.25;

/** How many cells any tile's volume reaches beyond its own. */
export function spanOfTiles({ tiles, projection }: Engine): number {
  const volume = new Volume();
  return tiles.palette.kinds.reduce((span, kind) => {
    if (!kind || !(kind.sprite.geometry.walkable || isSolid(kind))) return span;
    const { halfX, halfY } = volume.fit(kind.sprite, kind.frame.options.radius ?? TILE_RADIUS, projection);
    return Math.max(span, Math.ceil(Math.max(halfX, halfY) - 0.5));
  }, 0);
}

/** The volumes of the tiles in a square of cells. */
export function readTileVolumes(engine: Engine, level: Level, left: number, top: number, side: number): Volume[] {
  const volumes: Volume[] = [];
  // The height at which each cell's ground starts, with a border of one cell.
  const stride = side + 2;
  const bases = new Float32Array(stride * stride).fill(-Infinity);
  const indexOf = (x: number, y: number): number => (y - top + 1) * stride + x - left + 1;
  eachTile(level, left - 1, top - 1, stride, (layer, { sprite }, x, y, z) => {
    if (sprite.geometry.walkable && !layer.detail) bases[indexOf(x, y)] = Math.max(bases[indexOf(x, y)], z);
  });
  const depthAt = (index: number): number => (bases[index] === -Infinity ? 0 : bases[index]);

  eachTile(level, left, top, side, (layer, kind, x, y, z) => {
    const { sprite, frame } = kind;
    const isFilled = sprite.geometry.walkable || isSolid(kind);
    if (!isFilled && sprite.geometry.shape === 'flat') return;
    const volume = new Volume().fit(sprite, frame.options.radius ?? TILE_RADIUS, engine.projection);
    volume.x = x + 0.5;
    volume.y = y + 0.5;
    volume.level = level;
    volume.base = level.z + z;
    if (!isFilled) {
      volume.kind = SCENERY;
      volume.halfX = volume.halfY = 0.5;
    }
    if (!volume.walkable) {
      if (layer.detail && !z) volume.base = engine.levels.elevationAt(volume.x, volume.y, level.name);
    } else if (!level.index && !layer.detail && (frame.options.cliff !== false || layer.options.authored)) {
      // The ground level's tiles stand on cliffs.
      const at = indexOf(x, y);
      volume.bottom = Math.min(0, z, depthAt(at - 1), depthAt(at + 1), depthAt(at - stride), depthAt(at + stride)) - z;
    }
    volumes.push(volume);
  });
  return volumes;
}

function isSolid({ sprite: { geometry }, frame }: TileKind): boolean {
  return frame.options.solid ?? (geometry.shape === 'box' && !geometry.walkable);
}

function eachTile(
  level: Level,
  left: number,
  top: number,
  side: number,
  visit: (layer: TileLayer, kind: TileKind, x: number, y: number, z: number) => void,
): void {
  for (const layer of level.tileLayers) {
    const { grid } = layer;
    for (let y = top; y < top + side && !grid.isShadow; y++) {
      for (let x = left, plane = grid.planeAt(x, y); x < left + side; x++) {
        if (!(x & 15)) plane = grid.planeAt(x, y);
        const kind = grid.kindIn(plane, x, y);
        if (kind) visit(layer, kind, x, y, grid.zIn(plane, x, y));
      }
    }
  }
}
