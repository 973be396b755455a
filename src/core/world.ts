import { type LoadOptions, loadImage, nameOf } from '../formats/files/load';
import { loadSheet, type Sheet, type SheetOptions } from '../formats/sheets/load-sheet';
import type { Fog } from '../systems/fog/fog';
import type { PathOptions, ReachableCell, Target } from '../systems/movement/paths';
import type { Transition, TransitionOptions } from '../systems/movement/transition';
import type { Zone, ZoneOptions } from '../systems/movement/zone';
import { type ScatterOptions, scatter } from '../systems/nature/scatter';
import type { Weather, Wind } from '../systems/nature/sky';
import type { Save } from '../systems/saves/format';
import { Saves } from '../systems/saves/saves';
import { ART_CHECKS, type Art, type ArtOptions, type Season, type TerrainProperties } from './art/art';
import type { Clip, ClipOptions, Frames } from './art/clip';
import { type ComposeOptions, compose, type Part } from './art/compose';
import type { Pair } from './art/geometry';
import type { ArtProvider } from './art/library';
import { type ImageSource, readPixels } from './art/pixels';
import { textureOnCell } from './art/texture';
import {
  between,
  type Checks,
  check,
  checkOptions,
  isBoolean,
  isFiniteNumber,
  isFunction,
  isString,
  oneOf,
  orNull,
  pairOf,
  wholeBetween,
} from './base/checks';
import { isColor } from './base/color';
import { callSafely } from './base/events';
import { MAX_TILE_SIZE } from './base/limits';
import { wrap } from './base/math';
import { type Place, type Point, Projection } from './base/projection';
import type { Region } from './base/region';
import { settable } from './base/settable';
import { Engine, type WorldEvents, type WorldSettings } from './engine';
import type { Entity } from './entities/entity';
import type { EntityOptions } from './entities/entity-properties';
import type { Highlight, HighlightStyle } from './entities/highlights';
import { near, within } from './entities/nearby';
import type { Lamp, LampSettings } from './light/lamps';
import { isDayLength, type Sun } from './light/sun';
import { CanvasLayer, type Context, type Layer, type Layers } from './render/layers';
import type { Hit } from './render/picking';
import type { FrameStats } from './render/renderer';
import type { Level } from './tiles/level';
import type { TileLayer, TileLayerOptions } from './tiles/tile-layer';
import type { Camera } from './view/camera';
import { type Canvas, isCanvas, Viewport } from './view/viewport';
import { refuseDestroyed } from './wasm/heap';
import { loadKernels } from './wasm/kernels';

export interface WorldOptions extends Partial<WorldSettings> {
  /** 'isometric' by default. */
  projection?: 'isometric' | 'topdown';
  /** A tile's width and height in pixels: [64, 32], or [32, 32] from above. */
  tile?: Pair;
  /** Device pixels for each CSS pixel; by default the device's. */
  pixelRatio?: number;
}

const SETTING_CHECKS: Checks<WorldSettings> = {
  background: orNull(isColor),
  smoothing: isBoolean,
  higherIsCloser: isBoolean,
  debugView: oneOf('heights', 'shadows', null),
};

export const WORLD_CHECKS: Checks<WorldOptions> = {
  ...SETTING_CHECKS,
  projection: oneOf('isometric', 'topdown'),
  tile: pairOf(wholeBetween(2, MAX_TILE_SIZE)),
  pixelRatio: between(0.25, 8),
};

const isEventName = oneOf(
  'click',
  'hover',
  'dragstart',
  'drag',
  'dragend',
  'draw',
  'backdrop',
  'finish',
  'enter',
  'leave',
  'interact',
  'level',
);
const isSeconds = between(0, 1e9);

/** Makes a world that draws on this canvas, and follows its size on the page. */
export async function createWorld(canvas: Canvas, options: WorldOptions = {}): Promise<World> {
  check('createWorld: the first argument', canvas, isCanvas);
  const {
    projection = 'isometric',
    tile,
    pixelRatio,
    ...settings
  } = checkOptions('createWorld', options, WORLD_CHECKS);
  const isometric = projection === 'isometric';
  const [width, height] = tile ?? [isometric ? 64 : 32, 32];
  const kernels = await loadKernels();
  const defaults = { background: null, smoothing: false, higherIsCloser: true, debugView: null };
  const viewport = new Viewport(canvas, pixelRatio);
  return new World(
    new Engine(kernels, new Projection(isometric, width, height), viewport, { ...defaults, ...settings }),
  );
}

export class World extends settable<WorldSettings>('world', SETTING_CHECKS) {
  readonly canvas: Canvas;
  /** What the last frame cost. */
  readonly stats: Readonly<FrameStats>;
  /** Dropped by `destroy`, so that a world that its user still holds keeps nothing alive. */
  #engine?: Engine;
  readonly #saves: Saves;

  /** @internal */
  constructor(engine: Engine) {
    super(engine.settings);
    this.#engine = engine;
    this.canvas = engine.screen.viewport.canvas;
    this.#saves = new Saves(this);
    this.stats = engine.screen.renderer.stats;
  }

  /** @internal Its parts, for the loaders and the panel. It refuses once the world is destroyed. */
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

  get wind(): Wind {
    return this.engine.sky.wind;
  }

  get weather(): Weather {
    return this.engine.sky.weather;
  }

  get fog(): Fog {
    return this.engine.fog;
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

  // ---- Frames

  /** Draws one frame on the canvas, now. */
  render(): void {
    this.engine.render();
  }

  /** Advances walkers, animations, easing, weather and the clock, without drawing. */
  step(seconds: number): void {
    check('step: seconds', seconds, isSeconds);
    this.engine.step(seconds);
  }

  /** On every animation frame, calls `update`, steps and renders. */
  start(update?: (seconds: number) => void): void {
    if (update !== undefined) check('start: update', update, isFunction);
    this.engine.loop.start((seconds) => {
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
  }

  /** Returns a function that unsubscribes. */
  on<Name extends keyof WorldEvents>(name: Name, handler: WorldEvents[Name]): () => void {
    check('on: the event', name, isEventName);
    const { events, pointers } = this.engine;
    const off = events.on(name, handler);
    pointers.updateTouchAction();
    return () => {
      off();
      pointers.updateTouchAction();
    };
  }

  /** Adds a layer of your own on top, which `draw` paints afresh each frame, in canvas points. */
  addLayer(name: string, draw: (context: Context) => void): Layer {
    check('addLayer: name', name, (value) => isString(value) || (name in this.layers && 'a name that no layer has'));
    check('addLayer: draw', draw, isFunction);
    const layer = new CanvasLayer();
    layer.painter = { active: true, paint: (context) => callSafely(draw, context) };
    this.engine.screen.compositor.above.push(layer);
    this.layers[name] = layer;
    return layer;
  }

  /** A new canvas with the whole world at zoom 1, without parallax. */
  snapshot(): Canvas {
    return this.engine.snapshot();
  }

  // ---- Art

  art(image: ImageSource, options?: ArtOptions): Art {
    return this.engine.stage.library.art(image, options);
  }

  async loadArt(url: string | URL, options: ArtOptions & LoadOptions = {}): Promise<Art> {
    const { signal, onProgress, files, ...rest } = options;
    const name = nameOf(url);
    const checked = checkOptions(name ?? 'art', rest, ART_CHECKS);
    const image = await loadImage(url, { signal, onProgress, files });
    try {
      return this.art(image, { name, ...checked });
    } finally {
      image.close();
    }
  }

  /** Reads Aseprite or TexturePacker JSON or, with `grid`, an image of equal cells. */
  loadSheet(url: string | URL, options?: SheetOptions): Promise<Sheet> {
    return loadSheet(this.engine.stage.library, url, options);
  }

  /** A square top-down texture as one tile of this world. */
  tileFromTexture(image: ImageSource, options: Omit<ArtOptions, 'heights'> = {}): Art {
    const { library, projection } = this.engine.stage;
    const checked = checkOptions('tileFromTexture', options, ART_CHECKS);
    const pixels = textureOnCell(projection, readPixels('tileFromTexture', image));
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
    return this.engine.stage.library.find(name);
  }

  /** Has `findArt` and `restore` ask `provider` for names that no art has yet, for art that is made on demand. */
  provideArt(provider: ArtProvider): void {
    check('provideArt: the provider', provider, isFunction);
    this.engine.stage.library.providers.push(provider);
  }

  // ---- Saves

  /** The world's contents as plain JSON, which names art by its `name`. */
  save(): Save {
    return this.#saves.save();
  }

  /** Replaces the world's contents with a save, or its JSON text. A save that is refused changes nothing. */
  restore(saved: Save | string): void {
    this.#saves.restore(saved);
  }

  // ---- Contents

  add(art: Art | Clip, properties?: EntityOptions): Entity {
    return this.engine.entities.add(art, properties);
  }

  /** Adds entities at places chosen by a seed, no nearer than a spacing, and returns them. */
  scatter(art: Art | Clip | (Art | Clip)[], region: Region, options?: ScatterOptions): Entity[] {
    return scatter(this.engine, art, region, options);
  }

  /** The entities of a place's level within so many tiles of it, the nearest first. */
  near(place: Place, radius: number): Entity[] {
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
  pick(x: number, y: number): Hit | null {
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

  // ---- Movement

  /** A two-way transition between cells that share a side, whatever their levels and heights. */
  link(a: Place, b: Place): Transition {
    return this.engine.motion.link(a, b);
  }

  /** An area that changes the level of whoever passes through it. */
  addTransition(options: TransitionOptions): Transition {
    return this.engine.motion.addTransition(options);
  }

  get transitions(): Transition[] {
    return [...this.engine.motion.transitions];
  }

  /** A rectangle, circle or polygon that blocks movers or notices them. */
  addZone(options: ZoneOptions): Zone {
    return this.engine.motion.addZone(options);
  }

  get zones(): Zone[] {
    return [...this.engine.motion.space.zones.values()];
  }

  /** The cheapest way, from the start to the end, or null if there is none. */
  findPath(from: Target, to: Target, options?: PathOptions): Required<Place>[] | null {
    return this.engine.motion.findPath(from, to, options);
  }

  /** The cells that cost no more than `budget` to get to, cheapest first. */
  reachable(from: Target, budget: number, options?: PathOptions): ReachableCell[] {
    return this.engine.motion.reachable(from, budget, options);
  }

  /** Lets the arrow keys and W, A, S and D move an entity; null stops that. */
  steer(entity: Entity | null): void {
    this.engine.motion.steer(entity);
  }

  // ---- Light

  /** Hours, from 0 to 24. Other values wrap. */
  get time(): number {
    return this.sun.time;
  }

  set time(hours: number) {
    check('time', hours, isFiniteNumber);
    this.engine.sun.time = wrap(hours, 24);
  }

  /** The seconds that a whole day takes. At 0 the clock stands. */
  get dayLength(): number {
    return this.sun.dayLength;
  }

  set dayLength(seconds: number) {
    check('dayLength', seconds, isDayLength);
    this.engine.sun.dayLength = seconds;
  }

  addLamp(settings?: Partial<LampSettings>): Lamp {
    return this.engine.lamps.add(settings);
  }

  get lamps(): Lamp[] {
    return [...this.engine.lamps.all];
  }

  get season(): Season {
    return this.engine.stage.library.season;
  }

  set season(season: Season) {
    this.engine.stage.library.season = season;
  }

  protected override changed(): void {
    this.engine.screen.compositor.invalidate();
  }
}
