// Shows the things that were found in a Tiled map, and corrects them: click one to choose it, or drag round its tiles.
import type { Area, Entity, Point, World } from 'isorelief';
import type { Context } from 'isorelief/plugin';
import type { ThingOptions, TiledMap, TiledWorld } from 'isorelief/tiled';
import { addButtons, addClosed, bind } from './controls';
import { drawGeometry } from './geometry-view';
import { append } from './page';
import type { Panel } from './panel';
import { quote } from './source';
import { ring, type ToolOverlay } from './tool-overlay';

const KINDS = ['building', 'upright', 'wall', 'flat'] as const;
const COLORS: Record<string, string> = { box: '#f63', flat: '#aaa' };

export function addThings(panel: Panel, overlay: ToolOverlay): void {
  const world = panel.world as TiledWorld;
  if (!world.map?.makeThing) return;
  const folder = addClosed(panel, 'Things');
  const heading = append(folder.$children, 'output');
  const tool = { makes: 'building' as (typeof KINDS)[number], wallHeight: Math.round(0.75 * world.tile[1]) };
  let chosen: Entity | undefined;
  let drag: [from: Point, to: Point] | undefined;

  const ownerOf = (entity?: Entity | null) => world.maps.find(({ things }) => things.includes(entity as Entity));
  const make = (area: Area): void => {
    const { makes, wallHeight: height } = tool;
    const options: ThingOptions =
      makes === 'wall' ? { shape: 'box', height } : { shape: makes === 'building' ? 'box' : makes };
    // In a .world file, the map that has the middle of the rectangle.
    const index = world.maps.findIndex((map) => {
      const { x, y } = map.worldToCell({ x: area.x + area.width / 2, y: area.y + area.depth / 2 });
      return x >= 0 && x < map.width && y >= 0 && y < map.height;
    });
    const map = world.maps[index] ?? world.map;
    chosen = map.makeThing(area, options);
    const source =
      map === world.map
        ? 'world.map'
        : `world.maps.find(({ url }) => url.endsWith(${quote(map.url.replace(/.*\//, '/'))}))`;
    // It gets another id each time that the code runs, so later statements find it by name.
    panel.changes.skipUsedNames();
    const thing = chosen.set({ name: chosen.name || panel.changes.nextName() });
    const call = `${source}.makeThing(${quote(area)}, ${quote(options)}).name = ${quote(thing.name)};`;
    // In a save from after it was erased, its cells have nothing to make it from.
    panel.changes.calls.push(() => (thing.removed ? `try { ${call} } catch {}` : call));
  };
  bind(folder, tool, { makes: { of: [...KINDS] }, wallHeight: [1, 4 * world.tile[1], 1] });
  const [apply] = addButtons(folder, {
    'apply to the chosen one': () => make((ownerOf(chosen) as TiledMap).areaOf(chosen as Entity)),
  });
  panel.poll(folder, () => {
    if (chosen?.removed) chosen = undefined;
    apply.enable(!!chosen);
    heading.value = chosen
      ? `entity ${chosen.id}: ${chosen.geometry.shape}`
      : 'Click a thing, or drag round its tiles.';
  });

  overlay.tools.set(folder, {
    pointer(name, point, event) {
      if (name === 'click') {
        const entity = world.pick(point.x, point.y)?.entity;
        chosen = entity && ownerOf(entity) ? entity : undefined;
      }
      // With Shift, a drag is left to the camera's controls.
      if (name === 'dragstart' && !event.shiftKey) {
        event.preventDefault();
        drag = [cellAt(world, point), cellAt(world, point)];
      }
      if (drag && name !== 'hover') drag[1] = cellAt(world, point);
      if (drag && name === 'dragend') {
        const area = areaBetween(...drag);
        drag = undefined;
        panel.attempt(() => make(area));
      }
      if (name !== 'hover') panel.redraw();
    },
    paint(context) {
      for (const thing of world.maps.flatMap(({ things }) => things)) if (thing.shown) drawBounds(context, thing);
      if (chosen && !chosen.removed) drawGeometry(context, overlay, chosen.geometry, [chosen.x, chosen.y, chosen.z]);
      if (!drag) return;
      const { x, y, width, depth } = areaBetween(...drag);
      overlay.trace(context, ring([x + width / 2, y + depth / 2, 0], width, depth), '#fff', true);
    },
  });
}

function drawBounds(context: Context, { screenBounds: { x, y, width, height }, geometry }: Entity): void {
  Object.assign(context, { lineWidth: 1.5, strokeStyle: COLORS[geometry.shape] ?? '#fff' });
  context.strokeRect(x + 1, y + 1, width - 2, height - 2);
}

/** The cell whose tiles are drawn at a point of the canvas. */
function cellAt(world: World, { x, y }: Point): Point {
  const { camera, engine } = world;
  const origin = world.toScreen(0, 0);
  const pixel = [(x - origin.x) / camera.zoom, (y - origin.y) / camera.zoom] as const;
  return { x: Math.floor(engine.projection.toTileX(...pixel)), y: Math.floor(engine.projection.toTileY(...pixel)) };
}

function areaBetween(a: Point, b: Point): Area {
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x) + 1,
    depth: Math.abs(a.y - b.y) + 1,
  };
}
