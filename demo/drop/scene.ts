import type { Art, Clip, Entity, Place, Rectangle, Shape, World } from 'isorelief';
import { starterKit } from 'isorelief/kit';
import { framesOf, leadingFrame } from 'isorelief/plugin';
import { type Ground, openGround } from './ground';
import { guessShape } from './guess';
import { type Grid, type Look, loadLooks } from './looks';
import type { Shelf, Source } from './shelf';

/** What has been chosen or guessed for a source. It outlasts the world, which is built again when the files change. */
export interface Choices extends Grid {
  look?: string;
  shape?: Shape;
  /** By the name of the ground. */
  places: Record<string, Place>;
}

export interface Piece {
  source: Source;
  choices: Choices;
  looks: Look[];
  look: Look;
  entity: Entity;
}

const MOST_PIECES = 100;
const GAP_PX = 6;

/** One ground, with a walker and every piece of art on it. */
export class Scene {
  readonly world: World;
  readonly hero: Entity;
  readonly pieces: Piece[] = [];
  /** Why a source was left out, by its name. */
  readonly problems = new Map<string, string>();
  #places?: Place[];

  static async open(groundName: string, shelf: Shelf, chosen: Map<string, Choices>): Promise<Scene> {
    const scene = new Scene(groundName, await openGround(groundName, shelf.files));
    // Those that have a place go first, so that new ones keep clear of them.
    const isPlaced = ({ name }: Source): number => Number(!!chosen.get(name)?.places[groundName]);
    const sources = shelf.sources.sort((a, b) => isPlaced(b) - isPlaced(a));
    for (const source of sources.slice(0, MOST_PIECES)) {
      const choices = chosen.get(source.name) ?? { places: {} };
      chosen.set(source.name, choices);
      await loadLooks(scene.world, source, choices, shelf.files)
        .then((looks) => scene.#add(source, choices, looks))
        .catch((error) => scene.problems.set(source.name, error.message));
    }
    const leftOut = sources.slice(MOST_PIECES).map(({ name }) => name);
    if (leftOut.length)
      scene.problems.set(leftOut[0], `A scene holds ${MOST_PIECES} pieces. Left out: ${leftOut.join(', ')}.`);
    return scene;
  }

  private constructor(
    readonly groundName: string,
    readonly ground: Ground,
  ) {
    this.world = ground.world;
    this.hero = this.world.add(starterKit(this.world).walker, { ...ground.start, seeThrough: 40, pickable: false });
  }

  /** Brings a piece's entity in line with its choices. */
  update(piece: Piece): void {
    const { choices, looks, entity } = piece;
    piece.look = looks.find(({ name }) => name === choices.look) ?? looks[0];
    const art = piece.look.art();
    const shape = choices.shape ?? this.guess(art);
    for (const frame of framesOf(art)) frame.set({ shape });
    entity.set({ art, solid: shape !== 'flat' && shape !== 'hill' });
  }

  /** Whatever is animated is taken for a creature. */
  guess(art: Art | Clip): Shape {
    const shape = guessShape(leadingFrame(art), this.world);
    return framesOf(art).length > 1 && shape !== 'grounded' && shape !== 'flat' ? 'upright' : shape;
  }

  move({ entity, choices }: Piece, { x, y, level = 'ground' }: Place): void {
    choices.places[this.groundName] = { x, y, level };
    entity.set({ x, y, level });
    this.ground.extendTo(entity);
  }

  #add(source: Source, choices: Choices, looks: Look[]): void {
    const piece = { source, choices, looks, look: looks[0], entity: this.world.add(looks[0].art()) };
    try {
      this.update(piece);
      this.move(piece, choices.places[this.groundName] ?? this.#freePlace(piece.entity));
      this.pieces.push(piece);
    } catch (error) {
      piece.entity.remove();
      throw error;
    }
  }

  /** The best place at which it hides nothing else. */
  #freePlace(entity: Entity): Place {
    const others = [this.hero, ...this.ground.scenery, ...this.pieces.map((piece) => piece.entity)];
    const taken = others.map(({ screenBounds }) => screenBounds);
    const [bounds, feet] = [entity.screenBounds, this.world.toScreen(entity.x, entity.y)];
    const isFree = (place: Place): boolean => {
      const { x, y } = this.world.toScreen(place.x, place.y);
      const moved = { ...bounds, x: bounds.x + x - feet.x, y: bounds.y + y - feet.y };
      return !taken.some((other) => overlap(moved, other));
    };
    this.#places ??= this.ground.places();
    return this.#places.find(isFree) ?? this.#places[this.#places.length - 1];
  }
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  const isApart = (first: Rectangle, second: Rectangle): boolean =>
    first.x + first.width + GAP_PX < second.x || first.y + first.height + GAP_PX < second.y;
  return !isApart(a, b) && !isApart(b, a);
}
