import type { Joining, MapBase } from '../plan';
import { findTerraces } from '../terraces';
import { idOf } from './evidence';
import { findThings } from './find-things';
import { MapThings } from './map-things';
import { planThings } from './thing-plan';
import { ThingTiles } from './thing-tiles';
import { TileImages } from './tile-images';

/** A map, and the pictures of its tiles. */
export interface ThingBase extends MapBase {
  images: TileImages;
}

/** Makes an entity of each house, tree and fence, whatever layers its tiles are on. */
export function joinIntoThings(given: MapBase): Joining {
  const images = new TileImages(given);
  const base = { ...given, images };
  const findings = findThings(base);
  const taken = new Set(findings.things.flatMap(({ pieces }) => pieces.map(idOf)));
  const terraces = findTerraces(findings.evidence, base);
  const floors = new Set(findings.evidence.layers.flatMap(({ index, isFloor }) => (isFloor ? index : [])));
  return {
    pose: (cell) => images.posed(cell),
    planTiles: (layer, context) => new ThingTiles(layer, context, { images, taken, floors, terraces }),
    remember: (art, cell) => images.remember(art, cell),
    // On a tile that lies flat, `solid` is another game's word for `blocking`.
    blocksCell: (settings, shape) => settings.solid && !settings.shape && shape === 'flat',
    planThings(world, layers, relief) {
      const objects = layers.flatMap((layer) => layer.objects);
      return new MapThings(world, base, planThings(findings, objects, base), layers, relief, !!terraces);
    },
  };
}
