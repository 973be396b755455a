import type { Art, Autotile, Clip, EmitterOptions, Point, TileLayer, World } from 'isorelief';
import { check, isWorld } from 'isorelief/plugin';
import { DECK } from './castle';
import { EFFECTS, PARTICLES } from './effects';
import { TREES } from './forest';
import { GROUNDS, type Ground, RISE } from './ground';
import { autotileOf, lay } from './lay';
import { ARGUMENTS, PIECES, VARIED } from './pieces';
import { Studio } from './studio';

export type { Tree } from './forest';
export type { Ground } from './ground';
export type { Side } from './pieces';

type Maker = (studio: Studio, ...options: never[]) => Art | Clip;
type WithoutStudio<F> = F extends (studio: Studio, ...options: infer Options) => infer Piece
  ? (...options: Options) => Piece
  : never;

export type Kit = { readonly [Key in keyof typeof PIECES]: ReturnType<(typeof PIECES)[Key]> } & {
  [Key in keyof typeof VARIED]: WithoutStudio<(typeof VARIED)[Key]>;
} & {
  /** Settings for `world.addEmitter`. The smaller script lacks them. */
  readonly [Key in keyof typeof EFFECTS]: EmitterOptions;
} & {
  /** The height of one step in pixels: a block, or what a tile of ramp or stairs climbs. */
  readonly step: number;
  /** The thickness of a bridge's deck in pixels. */
  readonly deck: number;
  /** Covers the cells with varied ground whose edge curves. The edge spills into neighbouring cells of the map. */
  lay(layer: TileLayer, kind: Ground, cells: Iterable<{ x: number; y: number }>): void;
  /** Each kind of ground as a terrain to paint and erase. The smaller script does not have it. */
  readonly autotiles: Record<Ground, Autotile>;
};

const kits = new WeakMap<World, Kit>();

/** Art drawn by code to fit the world's projection and tiles. Each piece is drawn when it is first used. */
export function starterKit(world: World): Kit {
  check('starterKit: the first argument', world, isWorld);
  if (!kits.has(world)) kits.set(world, createKit(world));
  return kits.get(world) as Kit;
}

/** The varied pieces that tools offer: in the smaller script only in their default forms. */
function samples(): string[] {
  if (!FULL_BUILD) return ['tree', 'block', 'wall', 'ramp', 'stairs', 'bridge', 'fence'].map((key) => `${key}()`);
  return [
    ...Object.keys(TREES).flatMap((kind) => (kind === 'bush' ? [] : `tree("${kind}")`)),
    'block()',
    'wall()',
    ...['+x', '+y', '-x', '-y'].flatMap((side) => [`ramp("${side}")`, `stairs("${side}")`]),
    ...['x', 'y'].flatMap((axis) => [`bridge("${axis}")`, `fence("${axis}")`]),
  ];
}

function createKit(world: World): Kit {
  const drawn = new Map<string, Art | Clip>();
  // A piece's name is the expression that gives it, so a save can ask for a piece that has not been drawn yet.
  const piece = (expression: string, maker: Maker, options: unknown[] = []) => {
    const name = `kit.${expression}`;
    if (!drawn.has(name)) drawn.set(name, maker(new Studio(world, name), ...(options as never[])));
    return drawn.get(name);
  };

  const { scale } = new Studio(world, '');
  const checkCall = (layer: TileLayer, cells: Iterable<Point>): void => {
    check('kit.lay: layer', layer, () => !world.tileLayers.includes(layer) && 'a layer from world.addTileLayer');
    check('kit.lay: cells', cells, () => !cells?.[Symbol.iterator] && 'a list of { x, y }');
  };
  const kit = {
    step: RISE * scale,
    deck: DECK * scale,
    lay(layer, kind, cells) {
      checkCall(layer, cells);
      check('kit.lay: kind', kind, ARGUMENTS.ground.kind);
      lay(layer, kind, [...cells], kit.ground);
    },
  } as Kit;
  for (const [key, maker] of Object.entries(PIECES)) {
    Object.defineProperty(kit, key, { get: () => piece(key, maker), enumerable: true });
  }
  for (const [key, maker] of Object.entries(VARIED)) {
    const rules = Object.entries(ARGUMENTS[key as keyof typeof VARIED]);
    const make = (...given: unknown[]) => {
      const options = given.slice(0, rules.length).map((value, index) => {
        if ((value ?? null) !== null) check(`kit.${key}: ${rules[index][0]}`, value, rules[index][1]);
        return value ?? undefined;
      });
      return piece(`${key}(${JSON.stringify(options).slice(1, -1)})`, maker, options);
    };
    Object.assign(kit, { [key]: make });
  }

  if (FULL_BUILD) {
    const particle = (key: keyof typeof PARTICLES) => piece(key, PARTICLES[key]) as Art | Clip;
    for (const [key, settings] of Object.entries(EFFECTS)) {
      Object.defineProperty(kit, key, { get: () => settings(particle, scale) });
    }
    world.provideArt((name) =>
      Object.keys(PARTICLES).some((key) => name === `kit.${key}`) ? particle(name.slice(4) as never) : undefined,
    );
  }

  world.engine.catalog.push(...[...Object.keys(PIECES), ...samples()].map((expression) => `kit.${expression}`));
  if (FULL_BUILD) {
    const entries = Object.keys(GROUNDS).map(
      (kind) => [kind, autotileOf(kind as Ground, kit.ground, checkCall)] as const,
    );
    Object.defineProperty(kit, 'autotiles', { value: Object.fromEntries(entries) });
    // A world without the `action` system has no such list.
    for (const [, autotile] of entries) world.addAutotile?.(autotile);
  }

  world.provideArt((name) => {
    const [, key, options] = /^kit\.(\w+)(?:\((.*)\))?$/.exec(name) ?? [];
    if (!Object.keys(options === undefined ? PIECES : VARIED).includes(key)) return undefined;
    const found = Reflect.get(kit, key);
    return options === undefined ? found : found(...JSON.parse(`[${options}]`));
  });
  return kit;
}
