import type { Art } from './art/art';
import type { Clip } from './art/clip';
import { bytesOf } from './art/sprite';
import type { ChangeFeed } from './base/changes';
import { callSafely, Emitter } from './base/events';
import { wrap } from './base/math';
import type { Pair, Point, Projection, Rectangle } from './base/projection';
import { opacityOf } from './base/visibility';
import { Animator } from './entities/animator';
import { BoxJoins } from './entities/box-joins';
import { Entities } from './entities/entities';
import type { Entity } from './entities/entity';
import type { EntityChanges } from './entities/entity-changes';
import { Highlights } from './entities/highlights';
import { SeeThrough } from './entities/see-through';
import { Lamps } from './light/lamps';
import { Sun } from './light/sun';
import { CanvasLayer, type Context, type Painter } from './render/layers';
import { type Hit, pickAt } from './render/picking';
import { boundsOfWorld } from './render/snapshot';
import { Stage, type SystemKey } from './scene/stage';
import type { WorldSettings } from './settings';
import type { SystemState } from './system';
import { GROUND, Levels } from './tiles/levels';
import { type TileEdit, Tiles } from './tiles/tiles';
import { Camera } from './view/camera';
import { Loop } from './view/loop';
import { type PointerEvents, Pointers, type PointerTool } from './view/pointers';
import { Screen } from './view/screen';
import type { Canvas, Viewport } from './view/viewport';
import { bytesOfPlane } from './wasm/chunks';
import { CHUNK_SIZE, INSTANCE_BYTES } from './wasm/constants';
import type { Kernels } from './wasm/kernels';
import { writeProjection } from './wasm/scene-records';
import { writeDrawOptions } from './wasm/uniforms';

/** Systems add their own to these. */
export interface WorldEvents extends PointerEvents {
  /** Draws on the cleared overlay each frame, in canvas points. */
  draw(context: Context): void;
  /** Likewise, behind the scene. */
  backdrop(context: Context): void;
  /** A clip that does not loop has reached its end. */
  finish(entity: Entity, clip: Clip): void;
}

/** What a loader is about to put in a world. */
export interface Load {
  art: Art[];
  /** The width and depth of each rectangle of tiles. */
  tiles: Pair[];
  entities: number;
}

/**
 * The core's parts, and the order in which they and the systems run. Games use `World`. Systems, loaders and tools also
 * use the members here that are not internal, as `world.engine`.
 */
export class Engine {
  readonly projection: Projection;
  /** What has changed, for whatever keeps data that is derived from the world. */
  readonly changes: { entities: EntityChanges; tiles: ChangeFeed<TileEdit>; art: ChangeFeed<ReadonlySet<Art | Clip>> };
  readonly events = new Emitter<WorldEvents>();
  /** Aborted as the world is destroyed. */
  readonly signal: AbortSignal;
  /** What a snapshot covers, in the world's pixels, if not just the tiles and entities. */
  extent: Rectangle | null = null;
  /** Gives what is picked at a point of the world's pixels where nothing is drawn. */
  declare pickHidden?: (pixel: Point) => Hit | null;
  /** The point of the world's pixels at which parallax shifts nothing. */
  parallaxOrigin: Pair = [0, 0];
  /** Names of art that `findArt` makes on demand, for tools to offer. */
  readonly catalog: string[] = [];

  /** @internal */ readonly eventNames = [
    'click',
    'hover',
    'dragstart',
    'drag',
    'dragend',
    'draw',
    'backdrop',
    'finish',
  ];
  /** @internal */ readonly settings: WorldSettings;
  /** @internal */ readonly stage: Stage;
  /** @internal */ readonly levels: Levels;
  /** @internal */ readonly tiles: Tiles;
  /** @internal */ readonly entities: Entities;
  /** @internal */ readonly highlights: Highlights;
  /** @internal */ readonly animator: Animator;
  /** @internal */ readonly sun: Sun;
  /** @internal */ readonly lamps: Lamps;
  /** @internal */ readonly pointers: Pointers;
  /** @internal */ readonly camera: Camera;
  /** @internal */ readonly screen: Screen;
  /** @internal */ readonly loop = new Loop();
  /** @internal Multiplies the seconds of the loop. */
  timeScale = 1;
  readonly #systems: SystemState[] = [];
  readonly #seeThrough: SeeThrough;
  readonly #joins = new BoxJoins();
  /** False while the kernels' draw list is not that of the frame on the page. */
  #drawsAreShown = false;

  /** @internal */
  constructor(kernels: Kernels, projection: Projection, viewport: Viewport, settings: WorldSettings) {
    const { events } = this;
    const stage = new Stage(kernels, projection);
    this.projection = projection;
    this.settings = settings;
    this.signal = viewport.life.signal;
    this.stage = stage;
    this.levels = new Levels(stage);
    this.tiles = new Tiles(stage, this.levels, (layer) => layer.options.authored && this.entities.leaveLayer(layer));
    this.entities = new Entities(stage, this.levels, this);
    this.changes = { entities: this.entities.changes, tiles: this.tiles.changes, art: stage.library.changes };
    this.highlights = new Highlights(stage, this.levels);
    this.animator = new Animator(projection, (entity, clip) => events.emit('finish', entity, clip));
    this.#seeThrough = new SeeThrough(stage, this.tiles.tileInstances);
    this.sun = new Sun(settings);
    this.lamps = new Lamps(this.entities);
    this.changes.entities.observe(this.animator);
    this.changes.entities.observe(this.#seeThrough);
    // Seen from above, a box's sides never hide what stands beside it.
    if (projection.isometric) this.changes.entities.observe(this.#joins);

    this.pointers = new Pointers(viewport, events, (x, y) => this.pick(x, y));
    this.camera = new Camera(projection, this.pointers);
    this.screen = new Screen(stage, this.tiles.tileInstances, viewport, this.camera, settings);
    this.screen.layers.backdrop.painter = this.#painterOf('backdrop');
    this.screen.layers.overlay.painter = this.#painterOf('draw');
    const repaint = (): unknown => this.screen.measure() && this.render();
    viewport.watch(() => callSafely(repaint));
  }

  // ---- For systems, loaders and tools

  has({ name }: SystemKey<unknown>): boolean {
    return this.stage.systems.has(name);
  }

  /** Whether `world.start`'s loop is running. */
  get running(): boolean {
    return this.loop.running;
  }

  /** The canvas's width and height, in canvas points. */
  get viewSize(): Pair {
    return [this.screen.viewport.width, this.screen.viewport.height];
  }

  /** All the world's art and clips. */
  get allArt(): (Art | Clip)[] {
    return this.stage.library.all();
  }

  /** The rectangles of the canvas that the last frame redrew, in canvas points. */
  get redrawnAreas(): Rectangle[] {
    return this.screen.redrawnAreas();
  }

  /** While it is set, it gets the pointer's events in place of the game's handlers. */
  get pointerTool(): PointerTool | undefined {
    return this.pointers.tool;
  }

  set pointerTool(tool: PointerTool | undefined) {
    this.pointers.tool = tool;
    this.pointers.updateTouchAction();
  }

  /** Adds a layer on top that `world.layers` does not list. Returns a function that removes it. */
  addOverlay(painter: Painter): () => void {
    const { above } = this.screen.compositor;
    const layer = Object.assign(new CanvasLayer(), { painter });
    above.push(layer);
    return () => {
      if (above.includes(layer)) above.splice(above.indexOf(layer), 1);
      layer.release();
    };
  }

  /** Throws unless this is art or a clip of this world. */
  checkArt(art: unknown): void {
    this.stage.library.checkArt(art);
  }

  /** Throws if so much would not fit in the world's memory. */
  checkRoom({ art, tiles, entities }: Load): void {
    const chunksAlong = (cells: number): number => Math.ceil(cells / CHUNK_SIZE + 1);
    const chunks = tiles.reduce((sum, [width, depth]) => sum + chunksAlong(width) * chunksAlong(depth), 0);
    const artBytes = art.reduce((sum, { pixels }) => sum + bytesOf(pixels), 0);
    this.stage.heap.checkRoom(artBytes + chunks * bytesOfPlane(true) + entities * INSTANCE_BYTES);
  }

  /** Brings back removed entities as they were, with their ids and whatever they carried. */
  revive(entities: Entity | Entity[]): void {
    this.entities.revive([entities].flat());
  }

  /** Empties the world of tiles, levels, lamps and entities, except those kept, which go to the ground level. */
  clear(keep: Iterable<Entity> = []): void {
    const kept = new Set(keep);
    this.highlights.clear();
    for (const system of this.#systems) system.clear?.();
    for (const entity of this.entities.byId.values()) {
      if (kept.has(entity)) entity.level = GROUND;
      else entity.remove();
    }
    for (const lamp of this.lamps.all) if (!lamp.carrier) lamp.remove();
    for (const layer of [...this.tiles.layers]) layer.remove();
    this.levels.clear();
    this.extent = null;
  }

  /** Changes the size of a tile, for a map that has another. Art keeps its size in pixels. */
  setTileSize(tile: Pair): void {
    const { projection, stage } = this;
    const old = [projection.tileWidth, projection.tileHeight];
    if (`${old}` === `${tile}`) return;
    stage.library.changeProjection((isNew) => {
      const [tileWidth, tileHeight] = isNew ? tile : old;
      writeProjection(stage.heap, Object.assign(projection, { tileWidth, tileHeight }));
    });
  }

  // ---- Steps and frames

  /** @internal */
  addState(name: string, state: SystemState, events: string[]): void {
    this.stage.systems.set(name, state);
    this.#systems.push(state);
    this.eventNames.push(...events);
  }

  /** @internal Advances everything that moves by itself. */
  step(seconds: number): void {
    const { settings, signal } = this;
    if (settings.dayLength) settings.time = wrap(settings.time + (24 * seconds) / settings.dayLength, 24);
    this.lamps.clock += seconds;
    this.tiles.palette.step(seconds);
    // Any handler that these call may destroy the world.
    for (const system of this.#systems) if (!signal.aborted) system.step?.(seconds);
    if (!signal.aborted) this.animator.step(seconds);
    if (!signal.aborted) this.ease(seconds);
  }

  /**
   * @internal Updates the camera, the systems' derived data and the see-through openings. `Infinity` ends their
   * easing.
   */
  ease(seconds: number): void {
    const { camera } = this;
    camera.update();
    this.#prepareScene(camera.pixelX, camera.pixelY);
    this.#seeThrough.step(seconds);
  }

  /** @internal One frame: aim the camera, write the uniforms, run the kernels, and compose the layers. */
  render(): void {
    const { camera, screen } = this;
    camera.update();
    camera.snapToPixels(this.entities.moved, screen.viewport.ratio);
    screen.aim();
    this.#prepareFrame(camera.pixelX, camera.pixelY);
    this.#drawsAreShown = true;
    screen.draw();
    this.pointers.refreshHover();
  }

  /** @internal */
  snapshot(): Canvas {
    const [originX, originY] = this.parallaxOrigin;
    this.#drawsAreShown = false;
    this.tiles.prepare(0, 0);
    const bounds = this.extent ?? boundsOfWorld(this.entities, this.tiles);
    return this.screen.snapshot(bounds, () => this.#prepareFrame(originX, originY));
  }

  /** @internal */
  destroy(): void {
    if (this.signal.aborted) return;
    this.screen.viewport.life.abort();
    for (const system of this.#systems) callSafely(() => system.destroy?.());
    this.loop.stop();
    this.events.clear();
    this.pointers.destroy();
    this.screen.destroy();
    this.entities.byId.clear();
    this.stage.library.clear();
    this.stage.heap.destroy();
  }

  // ---- What shows

  /** @internal */
  pick(x: number, y: number): Hit | null {
    const { screen } = this;
    if (!screen.framing.columns) return null;
    if (!this.#drawsAreShown || this.stage.sprites.freedSinceFrame) this.render();
    const pixel = screen.toShownPixel(x, y);
    const hit = pixel && (pickAt(this.entities, pixel.x, pixel.y) ?? this.pickHidden?.(pixel) ?? null);
    // A hill or a bridge is drawn even where it is unseen, in the fog's colour.
    if (hit?.entity && !hit.entity.character && this.hides(hit.entity, hit)) hit.entity = null;
    return hit;
  }

  /** @internal Whether any system keeps an entity from being seen. */
  hides(entity: Entity, point: Point = entity): boolean {
    for (const system of this.#systems) if (system.hides?.(entity, point)) return true;
    return false;
  }

  /** @internal */
  screenBounds({ instance }: Entity): Rectangle {
    const { x, y, width, height } = instance.bounds;
    const { zoom } = this.camera.values;
    const corner = this.screen.toCanvas(x, y);
    return { x: corner.x, y: corner.y, width: width * zoom, height: height * zoom };
  }

  /** @internal */
  isShown(entity: Entity): boolean {
    const { x, y, width, height } = this.screenBounds(entity);
    const { viewport } = this.screen;
    const inView = x < viewport.width && y < viewport.height && x + width > 0 && y + height > 0;
    const opacity = opacityOf(entity.values) * opacityOf(this.levels.get(entity.level));
    return inView && opacity > 0 && !this.hides(entity);
  }

  /** The arguments are the view's centre, in the world's pixels. */
  #prepareScene(centreX: number, centreY: number): void {
    this.tiles.prepare(centreX - this.parallaxOrigin[0], centreY - this.parallaxOrigin[1]);
    this.#joins.prepare();
    for (const system of this.#systems) system.prepare?.();
  }

  #prepareFrame(centreX: number, centreY: number): void {
    const { heap } = this.stage;
    const { layers } = this.screen;
    this.#prepareScene(centreX, centreY);
    this.sun.prepare(heap, opacityOf(layers.light.values), opacityOf(layers.shadows.values));
    this.lamps.prepare(this.sun.darkness, opacityOf(layers.light.values), this);
    writeDrawOptions(heap, this.settings.higherIsCloser, this.settings.debugView);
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
}
