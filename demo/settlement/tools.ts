import type { Entity, Hit, Place, Point, World } from 'isorelief';
import { distance } from '../shared/cells';
import { find, passKeysOn, say } from '../shared/page';
import { KEEP } from './land';
import { type Kind, KNIGHT_GOLD, KNIGHTS_A_BARRACKS, PRICES, type Town } from './town';
import type { War } from './war';

const HINTS = {
  command: 'Drag a box round knights, then pick where they go. With none chosen, all go.',
  road: `Drag to lay road, at ${PRICES.road} wood a cell. A building works once a road joins it to the hall.`,
  cottage: `A cottage pays gold. It takes ${PRICES.cottage} wood.`,
  sawmill: `A sawmill cuts wood, the more for each tree nearby. It takes ${PRICES.sawmill} wood.`,
  barracks: `Barracks train ${KNIGHTS_A_BARRACKS} knights, at ${KNIGHT_GOLD} gold each. They take ${PRICES.barracks} wood.`,
  clear: 'Pick a building, a tree or a road to take it away.',
};
type Tool = keyof typeof HINTS;
const TOOLS = Object.keys(HINTS) as Tool[];

/** Canvas points a second. */
const PAN_SPEED = 420;
const PAN_KEYS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The toolbar, and what the pointer and the keys do with each tool. */
export class Tools {
  readonly #world: World;
  readonly #town: Town;
  readonly #war: War;
  readonly #ghost: ReturnType<World['addGhost']>;
  readonly #heldKeys = new Set<string>();
  #tool?: Tool;
  #chosen: Entity[] = [];
  #endBox?: () => void;
  /** The end of a road that is being laid. */
  #roadEnd?: Point;
  /** With the keys, tools work at the middle of the view. */
  #usesKeys = false;

  constructor(world: World, town: Town, war: War) {
    this.#world = world;
    this.#town = town;
    this.#war = war;
    this.#ghost = world.addGhost(town.art.cottage, { visible: false });
    for (const tool of TOOLS) find(`#${tool}`).onclick = () => this.#take(tool);
    find('#march').onclick = () => this.#send(war.knights, { x: KEEP.x - 2, y: KEEP.y });
    this.#bindPointer();
    this.#bindKeys();
  }

  update(seconds: number): void {
    const { camera, engine } = this.#world;
    for (const code of this.#heldKeys) {
      const [x, y] = Object.values(PAN_KEYS[code] ?? { x: 0, y: 0 }).map(
        (way) => (way * PAN_SPEED * seconds) / camera.zoom,
      );
      camera.set({ x: camera.x + engine.projection.toTileX(x, y), y: camera.y + engine.projection.toTileY(x, y) });
    }
    const ghost = this.#ghost;
    if (this.#usesKeys) ghost.at = { x: camera.x, y: camera.y };
    if (this.#tool === 'road' && this.#heldKeys.has('Enter')) this.#layRoadTo(camera);
    const kind = this.#kind;
    if (kind && ghost.place) ghost.tint = this.#town.objection(kind, ghost.place) ? ghost.blockedTint : '#c8ffc8';
  }

  get #kind(): Kind | undefined {
    return this.#tool && this.#tool in this.#town.art ? (this.#tool as Kind) : undefined;
  }

  /** Taking the tool that is in hand puts it down, so that a drag moves the view again. */
  #take(tool?: Tool): void {
    this.#tool = tool === this.#tool ? undefined : tool;
    for (const other of TOOLS) find(`#${other}`).ariaPressed = `${other === this.#tool}`;
    say(this.#tool ? HINTS[this.#tool] : '', 8);
    this.#ghost.set({ visible: Boolean(this.#kind), art: this.#town.art[this.#kind ?? 'cottage'], at: null });
    this.#endBox?.();
    this.#endBox = undefined;
    if (this.#tool === 'command')
      this.#endBox = this.#world.selectionBox((all) => this.#choose(all), { covered: true });
    else this.#choose([]);
  }

  #bindPointer(): void {
    const world = this.#world;
    world.on('hover', (_, { pointerType }) => {
      if (pointerType !== 'mouse') return;
      this.#usesKeys = false;
      this.#ghost.at = null;
    });
    world.on('click', (hit, { offsetX, offsetY, pointerType }) => {
      const ground = world.toGround(offsetX, offsetY) ?? hit;
      const shown = this.#ghost.at && this.#ghost.place;
      if (pointerType !== 'touch' || !this.#kind) this.#use(hit, ground);
      // A finger has no hover, so its first tap shows the ghost and a second on that builds.
      else if (shown && distance(shown, ground) < 1.5) this.#use(hit, ground);
      else this.#ghost.at = { x: ground.x, y: ground.y };
    });
    world.on('rightclick', (hit) => (this.#tool === 'command' ? this.#use(hit, hit) : this.#take()));
    world.on('dragstart', (hit, event) => {
      if (this.#tool !== 'road') return;
      event.preventDefault();
      this.#roadEnd = undefined;
      if (hit) this.#layRoadTo(hit);
    });
    world.on('drag', (_, { offsetX, offsetY }) => {
      const ground = this.#tool === 'road' && world.toGround(offsetX, offsetY);
      if (ground) this.#layRoadTo(ground);
    });
  }

  #bindKeys(): void {
    const world = this.#world;
    passKeysOn(find('.bar'));
    // A clicked button would otherwise keep Enter for itself.
    find('.bar').onmousedown = (event) => event.preventDefault();
    addEventListener('keydown', ({ code, key, repeat, target, ctrlKey, metaKey }) => {
      if (repeat || ctrlKey || metaKey || (target as Element).closest('dialog, .bar')) return;
      this.#heldKeys.add(key);
      this.#usesKeys ||= key in PAN_KEYS || key === 'Enter';
      const tool = TOOLS[Number(code.replace('Digit', '')) - 1];
      if (tool || key === 'Escape') this.#take(tool);
      if (code === 'KeyM') find('#march').click();
      if (key !== 'Enter') return;
      const [x, y] = world.engine.viewSize.map((side) => side / 2);
      const [hit, ground] = [world.pick(x, y), world.toGround(x, y)];
      this.#ghost.at = ground && { x: ground.x, y: ground.y };
      if (hit && ground) this.#use(hit, ground);
    });
    addEventListener('keyup', ({ key }) => this.#heldKeys.delete(key));
    addEventListener('blur', () => this.#heldKeys.clear());
    world.on('draw', (context) => {
      if (!this.#usesKeys || !this.#tool) return;
      const [x, y] = world.engine.viewSize.map((side) => side / 2);
      context.fillStyle = '#fff';
      context.fillRect(x - 7, y - 1, 14, 2);
      context.fillRect(x - 1, y - 7, 2, 14);
    });
  }

  #use(hit: Hit, ground: Hit): void {
    const kind = this.#kind;
    const { place } = this.#ghost;
    this.#roadEnd = undefined;
    if (kind && place) this.#build(kind, place);
    else if (this.#tool === 'road') this.#layRoadTo(ground);
    else if (this.#tool === 'clear') this.#town.clear(hit.entity, hit.cell);
    else if (this.#tool === 'command') {
      const chosen = this.#war.knights.filter((knight) => this.#chosen.includes(knight));
      this.#send(chosen.length ? chosen : this.#war.knights, { x: hit.x, y: hit.y, level: ground.level });
    }
  }

  #build(kind: Kind, place: Place): void {
    const objection = this.#town.objection(kind, place);
    const works = !objection && this.#town.build(kind, place).works;
    this.#ghost.at = null;
    say(objection || (works ? '' : 'It needs a road to the hall.'), 4);
  }

  /** Fills in the cells that a quick drag has skipped. */
  #layRoadTo(place: Point): void {
    const to = { x: place.x, y: place.y };
    for (const cell of this.#world.cellsBetween(this.#roadEnd ?? to, to)) this.#town.layRoad(cell);
    this.#roadEnd = to;
  }

  #choose(entities: Entity[]): void {
    const { knights } = this.#war;
    this.#chosen = knights.filter((knight) => entities.includes(knight));
    for (const knight of knights) knight.outline = this.#chosen.includes(knight) ? '#ffe27a' : null;
  }

  #send(knights: Entity[], goal: Place): void {
    if (knights.length) this.#war.order(knights, goal);
    else say('You have no knights yet. Build barracks.', 4);
  }
}
