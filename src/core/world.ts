import { addSystem } from './add-system';
import { ART_CHECKS, type Art, type ArtOptions, type TerrainProperties } from './art/art';
import type { Clip, ClipOptions, Frames } from './art/clip';
import { type ComposeOptions, compose, type Part } from './art/compose';
import type { ArtProvider } from './art/library';
import { type ImageSource, readPixels } from './art/pixels';
import { textureOnCell } from './art/texture';
import { LOOK } from './base/changes';
import {
  between,
  type Check,
  type Checks,
  check,
  checkNoOptions,
  checkOptions,
  isFiniteNumber,
  isFunction,
  isString,
  type NoOptions,
  oneOf,
  pairOf,
  wholeBetween,
} from './base/checks';
import { callSafely } from './base/events';
import { MAX_TILE_SIZE } from './base/limits';
import { wrap } from './base/math';
import { type Pair, type Place, type Point, Projection } from './base/projection';
import { settable } from './base/properties';
import type { Region } from './base/region';
import { Engine, type WorldEvents } from './engine';
import type { Entity } from './entities/entity';
import type { EntityOptions } from './entities/entity-properties';
import type { Highlight, HighlightStyle } from './entities/highlights';
import { near, within } from './entities/nearby';
import type { Lamp, LampSettings } from './light/lamps';
import type { Sun } from './light/sun';
import { CanvasLayer, type Context, type Layer, type Layers } from './render/layers';
import type { Hit } from './render/picking';
import type { FrameStats } from './render/renderer';
import type { SystemKey } from './scene/stage';
import { type DisplaySettings, WORLD_PROPERTIES, type WorldSettings } from './settings';
import type { System } from './system';
import type { Level } from './tiles/level';
import type { TileLayer, TileLayerOptions } from './tiles/tile-layer';
import type { Camera } from './view/camera';
import { type Canvas, isCanvas, Viewport } from './view/viewport';
import { refuseDestroyed } from './wasm/heap';
import { type Kernels, loadKernels } from './wasm/kernels';
import type { Binary } from './wasm/unpack';

export interface WorldOptions extends Partial<DisplaySettings> {
  /** 'isometric' by default. */
  projection?: 'isometric' | 'topdown';
  /** A tile's width and height in pixels: [64, 32], or [32, 32] from above. */
  tile?: Pair;
  /** Device pixels for each CSS pixel; by default the device's. */
  pixelRatio?: number;
}

const { time, dayLength, season, ...DISPLAY_CHECKS } = WORLD_PROPERTIES.checks;

export const WORLD_CHECKS: Checks<WorldOptions> = {
  ...DISPLAY_CHECKS,
  projection: oneOf('isometric', 'topdown'),
  tile: pairOf(wholeBetween(2, MAX_TILE_SIZE)),
  pixelRatio: between(0.25, 8),
};

export const isWorld: Check = (value) => !(value as World | null)?.engine && 'a world, from `await createWorld`';
const isSeconds = between(0, 1e9);

/** @internal Makes a world that runs on this build of the kernels. */
export async function createWorldWith(binary: Binary, canvas: Canvas, options: WorldOptions = {}): Promise<World> {
  check('createWorld: the first argument', canvas, isCanvas);
  const {
    projection = 'isometric',
    tile,
    pixelRatio,
    ...settings
  } = checkOptions('createWorld', options, WORLD_CHECKS);
  const isometric = projection === 'isometric';
  const [width, height] = tile ?? [isometric ? 64 : 32, 32];
  const kernels = await loadKernels(binary);
  const viewport = new Viewport(canvas, pixelRatio);
  return new World(kernels, new Projection(isometric, width, height), viewport, settings);
}

/** What a game uses. It checks each call and passes it on. Systems add members of their own. */
export class World extends settable(WORLD_PROPERTIES) {
  readonly canvas: Canvas;
  /** What the last frame cost. */
  readonly stats: Readonly<FrameStats>;
  /** Dropped by `destroy`, so that a world that its user still holds keeps nothing alive. */
  #engine?: Engine;

  /** @internal */
  constructor(kernels: Kernels, projection: Projection, viewport: Viewport, settings: Partial<WorldSettings>) {
    super(settings);
    this.#engine = new Engine(kernels, projection, viewport, this.values);
    this.canvas = viewport.canvas;
    this.stats = this.#engine.screen.renderer.stats;
  }

  /** For systems, loaders and tools. It refuses once the world is destroyed. */
  get engine(): Engine {
    return this.#engine ?? refuseDestroyed();
  }

  get destroyed(): boolean {
    return !this.#engine;
  }

  get camera(): Camera {
    return this.engine.camera;
  }

  get sun(): Sun {
    return this.engine.sun;
  }

  get layers(): Layers {
    return this.engine.screen.layers;
  }

  get projection(): 'isometric' | 'topdown' {
    return this.engine.stage.projection.isometric ? 'isometric' : 'topdown';
  }

  get tile(): Pair {
    const { tileWidth, tileHeight } = this.engine.stage.projection;
    return [tileWidth, tileHeight];
  }

  // ---- Systems

  /** Adds systems, with any that they need. One that the world already has is left as it is. */
  use(...systems: System[]): this {
    for (const system of systems) addSystem(this, this.engine.entities, system);
    return this;
  }

  /** The state of one of its systems. */
  system<State>(system: SystemKey<State>): State {
    return this.engine.stage.system(system);
  }

  // ---- Frames

  /** Draws one frame on the canvas, now. */
  render(options?: NoOptions): void {
    checkNoOptions('render', options);
    this.engine.render();
  }

  /** Advances walkers, animations, easing, weather and the clock, without drawing. */
  step(seconds: number): void {
    check('step: seconds', seconds, isSeconds);
    this.engine.step(seconds);
  }

  /** On every animation frame, calls `update`, steps and renders. */
  start(update?: (seconds: number) => void, options?: NoOptions): void {
    checkNoOptions('start', options);
    if (update !== undefined) check('start: update', update, isFunction);
    this.engine.loop.start((elapsed) => {
      const seconds = elapsed * this.engine.timeScale;
      if (update) callSafely(update, seconds);
      if (!this.destroyed) this.step(seconds);
      if (!this.destroyed) this.render();
    });
  }

  stop(): void {
    this.#engine?.loop.stop();
  }

  /** Releases everything. Doing so again is harmless. */
  destroy(): void {
    this.#engine?.destroy();
    this.#engine = undefined;
    Object.defineProperty(this, 'values', { get: refuseDestroyed });
  }

  /** Returns a function that unsubscribes. */
  on<Name extends keyof WorldEvents>(name: Name, handler: WorldEvents[Name], options?: NoOptions): () => void {
    const { events, eventNames, pointers } = this.engine;
    check('on: the event', name, oneOf(...eventNames));
    checkNoOptions('on', options);
    const off = events.on(name, handler);
    pointers.updateTouchAction();
    return () => {
      off();
      pointers.updateTouchAction();
    };
  }

  /** Adds a layer of your own on top, which `draw` paints afresh each frame, in canvas points. */
  addLayer(name: string, draw: (context: Context) => void, options?: NoOptions): Layer {
    checkNoOptions('addLayer', options);
    check('addLayer: name', name, (value) => isString(value) || (name in this.layers && 'a name that no layer has'));
    check('addLayer: draw', draw, isFunction);
    const layer = new CanvasLayer();
    layer.painter = { active: true, paint: (context) => callSafely(draw, context) };
    this.engine.screen.compositor.above.push(layer);
    this.layers[name] = layer;
    return layer;
  }

  /** A new canvas with the whole world at zoom 1, without parallax. */
  snapshot(options?: NoOptions): Canvas {
    checkNoOptions('snapshot', options);
    return this.engine.snapshot();
  }

  // ---- Art

  art(image: ImageSource, options?: ArtOptions): Art {
    return this.engine.stage.library.art(image, options);
  }

  /** A square top-down texture as one tile of this world. */
  tileFromTexture(image: ImageSource, options: Omit<ArtOptions, 'heights'> = {}): Art {
    const { library, projection } = this.engine.stage;
    const checked = checkOptions('tileFromTexture', options, ART_CHECKS);
    const texture = readPixels('tileFromTexture', image);
    const pixels = textureOnCell(projection, texture);
    library.sprites.extension?.readTextureOptions(checked, texture);
    const anchor: Pair = [pixels.width / 2, pixels.height / 2];
    return library.artFromPixels(pixels, { shape: 'flat', anchor, footprint: [1, 1], ...checked });
  }

  /** One piece of art from parts, each chosen, placed, mirrored and tinted by a seed. */
  compose(parts: Part[], options?: ComposeOptions): Art {
    return compose(this.engine.stage.library, parts, options);
  }

  clip(frames: Frames, options?: ClipOptions): Clip {
    return this.engine.stage.library.clip(frames, options);
  }

  /** The art or clip of this name. */
  findArt(name: string): Art | Clip | undefined {
    const { library } = this.engine.stage;
    return library.named(name) ?? library.provide(name);
  }

  /** Has `findArt` and `restore` ask `provider` for names that no art has yet, for art that is made on demand. */
  provideArt(provider: ArtProvider): void {
    check('provideArt: the provider', provider, isFunction);
    this.engine.stage.library.providers.push(provider);
  }

  // ---- Contents

  add(art: Art | Clip, properties?: EntityOptions): Entity {
    return this.engine.entities.add(art, properties);
  }

  /** The entities of a place's level within so many tiles of it, the nearest first. */
  near(place: Place, radius: number, options?: NoOptions): Entity[] {
    checkNoOptions('near', options);
    return near(this.engine.entities, place, radius);
  }

  /** The entities of a level that stand in a region, in order of creation. */
  within(region: Region, level?: string): Entity[] {
    return within(this.engine.entities, region, level);
  }

  /** In order of creation. */
  get entities(): Entity[] {
    return [...this.engine.entities.byId.values()];
  }

  entity(id: number): Entity | undefined {
    return this.engine.entities.byId.get(id);
  }

  addTileLayer(name: string, options?: TileLayerOptions): TileLayer {
    return this.engine.tiles.add(name, options);
  }

  tileLayer(name: string): TileLayer | undefined {
    return this.engine.tiles.find(name);
  }

  get tileLayers(): TileLayer[] {
    return [...this.engine.tiles.layers];
  }

  addLevel(name: string, options?: { z?: number }): Level {
    return this.engine.levels.add(name, options);
  }

  level(name?: string): Level {
    return this.engine.levels.get(name);
  }

  get levels(): Level[] {
    return [...this.engine.levels.all];
  }

  /** A removable tint draped on these cells' surfaces. */
  highlight(cells: Iterable<Place | Pair>, style?: HighlightStyle | string): Highlight {
    return this.engine.highlights.add(cells, style);
  }

  // ---- Questions

  /** Where a point of the world is on the canvas. */
  toScreen(x: number, y: number, z = 0): Point {
    const { stage, screen } = this.engine;
    check('toScreen: x', x, isFiniteNumber);
    check('toScreen: y', y, isFiniteNumber);
    check('toScreen: z', z, isFiniteNumber);
    return screen.toCanvas(stage.projection.toPixelX(x, y), stage.projection.toPixelY(x, y) - z);
  }

  /** What the last frame shows at a point of the canvas. */
  pick(x: number, y: number, options?: NoOptions): Hit | null {
    checkNoOptions('pick', options);
    check('pick: x', x, isFiniteNumber);
    check('pick: y', y, isFiniteNumber);
    return this.engine.pick(x, y);
  }

  /** The height of the surface that one would stand on. */
  elevationAt(x: number, y: number, level?: string): number {
    return this.engine.levels.elevationAt(x, y, level);
  }

  /** The properties of the tiles at a point: the detail's override the base's. */
  terrainAt(x: number, y: number, level?: string): TerrainProperties {
    return this.level(level).terrainAt(x, y);
  }

  // ---- Light

  addLamp(settings?: Partial<LampSettings>): Lamp {
    return this.engine.lamps.add(settings);
  }

  get lamps(): Lamp[] {
    return [...this.engine.lamps.all];
  }

  protected override build(changes: Partial<WorldSettings>): void {
    const { time, season } = changes;
    const { library } = this.engine.stage;
    if (season) library.changeSeason(season);
    if (time !== undefined) changes.time = wrap(time, 24);
  }

  protected override invalidate(_changes: Partial<WorldSettings>, affects: number): void {
    if (affects & LOOK) this.engine.screen.compositor.invalidate();
  }
}
