import type { Joining, MapBase } from '../plan';
import { Relief } from '../relief';
import { runAtOnce, type Steps } from '../steps';
import { findTerraces } from '../terraces';
import { idOf } from './evidence';
import { findThings } from './find-things';
import { MapThings } from './map-things';
import { ThingArt } from './thing-art';
import { planDrawnThings, type ThingPlan } from './thing-plan';
import { ThingTiles } from './thing-tiles';
import { TileImages } from './tile-images';

/** A map, and the pictures of its tiles. */
export interface ThingBase extends MapBase {
  images: TileImages;
}

/** Makes an entity of each house, tree and fence, whatever layers its tiles are on. */
export function joinIntoThings(base: MapBase): Joining {
  return runAtOnce(joinInSteps(base));
}

export function* joinInSteps(given: MapBase): Steps<Joining> {
  const images = new TileImages(given);
  const base = { ...given, images };
  const findings = yield* findThings(base);
  const art = new ThingArt(base);
  const found: ThingPlan['found'] = [];
  for (const thing of findings.things) {
    found.push({ ...art.make(thing), layer: thing.layer, pieces: thing.pieces });
    yield;
  }
  const taken = new Set(findings.things.flatMap(({ pieces }) => pieces.map(idOf)));
  const terraces = findTerraces(findings.evidence, base);
  const floors = new Set(findings.evidence.layers.flatMap(({ index, isFloor }) => (isFloor ? index : [])));
  const unterraced = new Relief(base.grid);
  return {
    pose: (cell) => images.posed(cell),
    planTiles: (layer, context) => new ThingTiles(layer, context, { images, taken, floors, terraces, unterraced }),
    remember: (art, cell) => images.remember(art, cell),
    // On a tile that lies flat, `solid` is another game's word for `blocking`.
    blocksCell: (settings, shape) => settings.solid && !settings.shape && shape === 'flat',
    planThings(world, layers, relief) {
      const drawn = planDrawnThings(
        layers.flatMap((layer) => layer.objects),
        base.grid,
      );
      return new MapThings(
        world,
        base,
        { art, found, drawn, layers: findings.evidence.layers },
        layers,
        relief,
        !!terraces,
      );
    },
  };
}
