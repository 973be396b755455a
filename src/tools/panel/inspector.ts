// Click a thing to see and edit it, with its art's geometry drawn over it.

import type { Art, Clip, Entity, Hit, TileLayer } from 'isorelief';
import { isSolidByDefault } from 'isorelief/movement';
import { framesOf } from 'isorelief/plugin';
import type { GUI } from 'lil-gui';
import {
  addClosed,
  bind,
  FREE,
  type Kind,
  type Kinds,
  namesOf,
  PLAIN,
  panelOf,
  rebuildOn,
  SHARE,
  virtual,
} from './controls';
import { addEntityEffects, addMaterials } from './effects';
import { drawGeometry } from './geometry-view';
import { append } from './page';
import type { Panel } from './panel';
import type { ToolOverlay } from './tool-overlay';

const SHADOWS = ['cast', 'none', 'blob', 'rim'];
/** The options that only some shapes have. */
const SHAPES_WITH: Record<string, string[]> = { height: ['box', 'ramp'], rises: ['ramp'] };
const PIXEL: Kind = [undefined, undefined, 1];
const TILES: Kind = [0.05, undefined, 0.05];

export function addInspector(panel: Panel, overlay: ToolOverlay): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Inspect');
  const heading = append(folder.$children, 'output');
  let hit: Hit | null = null;
  const entity = (): Entity | undefined => (hit?.entity && !hit.entity.removed ? hit.entity : undefined);
  const tiles = (): [TileLayer, Art | Clip][] =>
    world.tileLayers.flatMap((layer) => {
      const art = !hit?.entity && layer.level.name === hit?.level && layer.get(hit.cell.x, hit.cell.y);
      return art ? [[layer, art]] : [];
    });

  const state = (): unknown[] => [hit, entity()?.art, ...tiles().flat()];
  rebuildOn(folder, state, () => {
    const chosen = entity();
    heading.value = 'Click a thing on the canvas.';
    if (chosen) {
      heading.value = `entity ${chosen.id} ${chosen.name}`;
      addArt(folder.addFolder(chosen.art.name), chosen.art, false);
      addEntity(folder.addFolder('Entity'), chosen);
    }
    for (const [layer, art] of tiles()) {
      heading.value = `cell ${hit?.cell.x}, ${hit?.cell.y} of ${hit?.level}`;
      addArt(folder.addFolder(`${layer.name}: ${art.name}`), art, true);
    }
  });

  overlay.tools.set(folder, {
    pointer(name, { x, y }) {
      if (name !== 'click') return;
      hit = world.pick(x, y);
      panel.tick();
      panel.reveal(folder);
      panel.redraw();
    },
    paint(context) {
      const chosen = entity();
      if (chosen) drawGeometry(context, overlay, chosen.geometry, [chosen.x, chosen.y, chosen.z]);
      for (const [layer, art] of tiles()) {
        const { x, y } = (hit as Hit).cell;
        drawGeometry(context, overlay, shownFrames(art)[0].geometryAs('tile'), [
          x + 0.5,
          y + 0.5,
          layer.level.z + layer.zAt(x, y),
        ]);
      }
    },
  });
}

/** The frames of a clip, or art alone, as they show in this season. */
export function shownFrames(art: Art | Clip): Art[] {
  return framesOf(art).map((frame) => frame.inSeason());
}

function addEntity(folder: GUI, entity: Entity): void {
  const kinds: Kinds<Entity> = {
    x: FREE,
    y: FREE,
    lift: PIXEL,
    level: { of: namesOf(panelOf(folder).world.levels) },
    mirror: PLAIN,
    ...(!FULL_BUILD && { scale: [0.1, 4, 0.01] }),
    tint: 'color',
    opacity: SHARE,
    shadow: { of: [null, ...SHADOWS] },
    seeThrough: [0, 256, 1],
    sight: [0, 32, 0.5],
    solid: PLAIN,
    radius: [0, 2, 0.01],
    speed: [0, 20, 0.1],
    flying: PLAIN,
  };
  bind(folder, entity, kinds);
  if (FULL_BUILD) addEntityEffects(folder, entity);
  // Given its facing again, it does not take a move for a walk and turn.
  folder.onChange(() => entity.set({ facing: entity.facing }));
}

function addArt(folder: GUI, art: Art | Clip, isTile: boolean): void {
  const read = (frame: Art, key: string): unknown => {
    const { rises = '+x', height, ...geometry } = frame.geometryAs(isTile ? 'tile' : 'entity');
    return { rises, shadow: 'cast', shear: 1, sway: 0, height, ...frame.options, ...geometry }[key];
  };
  const panel = panelOf(folder);
  const { changes } = panel;
  /** An edit holds in every season. */
  const write = (optionsFor: (piece: Art) => object): void => {
    const shown = shownFrames(art);
    const others = framesOf(art).flatMap((frame) => [frame, ...Object.values(frame.options.seasons ?? {})]);
    changes.art.add(art);
    for (const piece of new Set([...shown, ...others])) {
      if (!changes.builtOptions.has(piece)) changes.builtOptions.set(piece, piece.options);
      try {
        piece.set(optionsFor(piece));
      } catch (error) {
        // Another season's picture may be unable to take it, as an empty one cannot be a hill.
        if (shown.includes(piece)) throw error;
      }
    }
  };
  // A key such as "anchor x" is half of a pair.
  const get = (name: string): unknown => {
    const [key, axis] = name.split(' ');
    const value = read(shownFrames(art)[0], key);
    return axis ? (value as number[])[+(axis === 'y')] : value;
  };
  const set = (name: string, value: unknown): void => {
    const [key, axis] = name.split(' ');
    // Each frame and season may have an anchor of its own, so all move by as much as the first.
    const change = (value as number) - (get(name) as number);
    const moved = (part: number, index: number): number => +(part + (axis === 'xy'[index] ? change : 0)).toFixed(2);
    const wasSolid = isSolidByDefault(art);
    write((piece) => ({
      [key]: axis ? (read(piece, key) as number[]).map(moved) : value,
      ...(value === 'ramp' && { rises: read(piece, 'rises') }),
    }));
    // Entities took this default from the art when they were added, so update them as running the copied code would.
    // Undo and redo may bring back those that are out of the world now.
    const entities = wasSolid === isSolidByDefault(art) ? [] : [...panel.world.entities, ...changes.removed];
    for (const entity of entities as Entity[]) {
      if (entity.art === art && entity.solid === wasSolid) changes.assign(entity, 'solid', !wasSolid);
    }
  };
  const controls = bind(folder, virtual(get, set), {
    shape: { of: ['upright', 'flat', 'grounded', 'box', 'hill', 'ramp'] },
    'anchor x': PIXEL,
    'anchor y': PIXEL,
    'footprint x': TILES,
    'footprint y': TILES,
    height: [0, undefined, 1],
    rises: { of: ['+x', '-x', '+y', '-y'] },
    walkable: PLAIN,
    shadow: { of: SHADOWS },
    shear: SHARE,
    sway: [0, 16, 0.5],
  });
  if (FULL_BUILD) addMaterials(folder, () => shownFrames(art)[0], write);
  panel.poll(folder, () => {
    for (const control of controls)
      control.show(SHAPES_WITH[control.property]?.includes(get('shape') as string) ?? true);
  });
}
