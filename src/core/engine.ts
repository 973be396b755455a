import { DEBUG_VIEW, HIGHER_IS_CLOSER, VIEW_HEIGHTS, VIEW_PICTURE, VIEW_SHADOWS } from '../../assembly/layout';
import { Fog } from '../systems/fog/fog';
import { FogMap } from '../systems/fog/fog-map';
import { Movement } from '../systems/movement/movement';
import type { MovementEvents } from '../systems/movement/triggers';
import { Sky } from '../systems/nature/sky';
import type { Clip } from './art/clip';
import { callSafely, Emitter } from './base/events';
import { wrap } from './base/math';
import type { Projection, Rectangle } from './base/projection';
import { Animator } from './entities/animator';
import { Entities, type EntityView } from './entities/entities';
import type { Entity } from './entities/entity';
import { Highlights } from './entities/highlights';
import { Joins } from './entities/joins';
import { SeeThrough } from './entities/see-through';
import { Lamps } from './light/lamps';
import { Sun } from './light/sun';
import type { Context, Painter } from './render/layers';
import { type Hit, pickAt } from './render/picking';
import { boundsOfWorld } from './render/snapshot';
import { Stage } from './scene/stage';
import { opacityOf } from './tiles/level';
import { GROUND, Levels } from './tiles/levels';
import type { TileLayer } from './tiles/tile-layer';
import { Tiles } from './tiles/tiles';
import { Camera } from './view/camera';
import { Loop } from './view/loop';
import { type PointerEvents, Pointers } from './view/pointers';
import { type Display, Screen } from './view/screen';
import type { Canvas, Viewport } from './view/viewport';
import type { Kernels } from './wasm/kernels';

export interface WorldEvents extends PointerEvents, MovementEvents {
  /** Draws on the cleared overlay each frame, in canvas points. */
  draw(context: Context): void;
  /** Likewise, behind the scene. */
  backdrop(context: Context): void;
  /** A clip that does not loop has reached its end. */
  finish(entity: Entity, clip: Clip): void;
}

export interface WorldSettings extends Display {
  /** On a hill's near side, a character is drawn over upright scenery that stands well below him. */
  higherIsCloser: boolean;
  /** Shows the heights, or the light and shadows alone, in place of the picture. */
  debugView: 'heights' | 'shadows' | null;
}

const DEBUG_VIEWS = { heights: VIEW_HEIGHTS, shadows: VIEW_SHADOWS };

/** The parts of a world, and the order in which they run. `World` is its public face. */
export class Engine implements EntityView {
  readonly events = new Emitter<WorldEvents>();
  readonly stage: Stage;
  readonly levels: Levels;
  readonly entities: Entities;
  readonly tiles: Tiles;
  readonly highlights: Highlights;
  readonly motion: Movement;
  readonly animator: Animator;
  readonly seeThrough: SeeThrough;
  readonly sun = new Sun();
  readonly lamps: Lamps;
  readonly pointers: Pointers;
  readonly camera: Camera;
  readonly screen: Screen;
  readonly sky: Sky;
  readonly fogMap: FogMap;
  readonly fog: Fog;
  readonly loop = new Loop();
  /** Aborted as the world is destroyed. */
  readonly life: AbortController;
  /** What a snapshot covers, in the world's pixels, if not just the tiles and entities. */
  extent?: Rectangle;
  /** False while the kernels' draws are not those of the frame on the page. */
  #drawsAreShown = false;
  /** Seen from above, a box's sides never hide what stands beside it. */
  readonly #joins?: Joins;

  constructor(
    kernels: Kernels,
    projection: Projection,
    viewport: Viewport,
    readonly settings: WorldSettings,
  ) {
    const { events } = this;
    const stage = new Stage(kernels, projection);
    this.stage = stage;
    this.levels = new Levels(stage, this);
    this.life = viewport.life;
    this.entities = new Entities(stage, this.levels, this);
    this.tiles = new Tiles(stage, this.levels, (layer) => this.#releaseObjects(layer));
    this.motion = new Movement(this.entities, this.tiles, events, this.life.signal);
    this.highlights = new Highlights(stage, this.levels);
    this.animator = new Animator(projection, (entity, clip) => events.emit('finish', entity, clip));
    this.seeThrough = new SeeThrough(stage, this.tiles.tileInstances);
    this.lamps = new Lamps(stage, this.levels);
    this.entities.watchers.push(this.animator, this.seeThrough, this.lamps);
    if (projection.isometric) this.#joins = new Joins(this.entities);

    this.pointers = new Pointers(viewport, events, (x, y) => this.pick(x, y));
    this.camera = new Camera(projection, this.pointers);
    this.screen = new Screen(stage, this.tiles.tileInstances, viewport, this.camera, settings);
    this.screen.layers.backdrop.painter = this.#painterOf('backdrop');
    this.screen.layers.overlay.painter = this.#painterOf('draw');
    this.sky = new Sky(this.entities, this.screen);
    this.fogMap = new FogMap(this.entities, this.screen.layers.fog.values);
    this.fog = new Fog(this.fogMap);
    this.lamps.hides = (carrier) => this.fogMap.hides(carrier);
    const repaint = (): unknown => this.screen.measure() && this.render();
    viewport.watch(() => callSafely(repaint));
  }

  /** Advances everything that moves by itself. */
  step(seconds: number): void {
    const { sun } = this;
    if (sun.dayLength) sun.time = wrap(sun.time + (24 * seconds) / sun.dayLength, 24);
    this.lamps.clock += seconds;
    this.tiles.palette.step(seconds);
    this.motion.step(seconds);
    // A handler may destroy the world, here or as a clip finishes.
    if (!this.stage.heap.destroyed) this.animator.step(seconds);
    if (this.stage.heap.destroyed) return;
    this.ease(seconds);
    this.sky.step(seconds);
  }

  /** Lets the camera, the fog and the openings catch up with what has moved. `Infinity` settles them. */
  ease(seconds: number): void {
    const { camera } = this;
    camera.update();
    this.tiles.prepare(camera.pixelX, camera.pixelY);
    this.#joins?.prepare();
    this.fogMap.prepare();
    this.seeThrough.step(seconds);
  }

  /** One frame: aim, write the settings, run the kernels (assembly/frame/frame.ts), and compose the layers. */
  render(): void {
    const { camera, screen } = this;
    camera.update();
    screen.aim();
    this.#prepare(camera.pixelX, camera.pixelY);
    this.#drawsAreShown = true;
    screen.draw();
  }

  pick(x: number, y: number): Hit | null {
    const { screen } = this;
    if (!screen.framing.columns) return null;
    if (!this.#drawsAreShown || this.stage.sprites.freedSinceFrame) this.render();
    const pixel = screen.toShownPixel(x, y);
    const hit = pixel && pickAt(this.entities, pixel.x, pixel.y);
    // A hill or a bridge is drawn even where it is unseen, in the fog's colour.
    if (hit?.entity && !hit.entity.character && this.fogMap.hides(hit.entity, hit)) hit.entity = null;
    return hit;
  }

  snapshot(): Canvas {
    const [originX, originY] = this.tiles.parallaxOrigin;
    this.#drawsAreShown = false;
    this.tiles.prepare(originX, originY);
    return this.screen.snapshot(this.extent ?? boundsOfWorld(this.entities, this.tiles), () =>
      this.#prepare(originX, originY),
    );
  }

  screenBounds({ instance }: Entity): Rectangle {
    const { x, y, width, height } = instance.bounds;
    const { zoom } = this.camera.values;
    return { ...this.screen.toCanvas(x, y), width: width * zoom, height: height * zoom };
  }

  isShown(entity: Entity): boolean {
    const { x, y, width, height } = this.screenBounds(entity);
    const { viewport } = this.screen;
    const inView = x < viewport.width && y < viewport.height && x + width > 0 && y + height > 0;
    return (
      inView &&
      !this.fogMap.hides(entity) &&
      opacityOf(entity.values) > 0 &&
      opacityOf(this.levels.get(entity.level)) > 0
    );
  }

  /** Empties the world of tiles, levels, lamps and entities, except those kept, which go to the ground level. */
  clear(kept: ReadonlySet<Entity> = new Set()): void {
    this.highlights.clear();
    this.motion.clear();
    this.sky.leaves.clear();
    this.fogMap.clear();
    for (const entity of this.entities.byId.values()) {
      if (kept.has(entity)) entity.level = GROUND;
      else entity.remove();
    }
    for (const lamp of [...this.lamps.all]) if (!lamp.carrier) lamp.remove();
    for (const layer of [...this.tiles.layers]) layer.remove();
    this.levels.clear();
    this.extent = undefined;
  }

  destroy(): void {
    if (this.stage.heap.destroyed) return;
    this.life.abort();
    this.loop.stop();
    this.events.clear();
    this.pointers.destroy();
    this.screen.destroy();
    this.entities.byId.clear();
    this.stage.library.clear();
    this.stage.heap.destroy();
  }

  #prepare(centreX: number, centreY: number): void {
    const { heap } = this.stage;
    const { layers } = this.screen;
    const { debugView, higherIsCloser } = this.settings;
    this.tiles.prepare(centreX, centreY);
    this.#joins?.prepare();
    this.sun.prepare(heap, opacityOf(layers.light.values), opacityOf(layers.shadows.values));
    this.sky.prepare();
    this.fogMap.prepare();
    this.lamps.prepare(this.sun.darkness);
    heap.set(HIGHER_IS_CLOSER, +higherIsCloser);
    heap.set(DEBUG_VIEW, debugView ? DEBUG_VIEWS[debugView] : VIEW_PICTURE);
  }

  #painterOf(name: 'draw' | 'backdrop'): Painter {
    const { events } = this;
    return {
      get active(): boolean {
        return events.has(name);
      },
      paint: (context) => events.emit(name, context),
    };
  }

  #releaseObjects(layer: TileLayer): void {
    for (const entity of layer.options.authored ? this.entities.byId.values() : []) {
      if (entity.authoredIn !== layer) continue;
      entity.authoredIn = undefined;
      entity.refresh();
    }
  }
}
