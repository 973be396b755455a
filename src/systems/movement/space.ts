import { COLLISION, POSITION } from '../../core/base/changes';
import { check } from '../../core/base/checks';
import type { Bounds } from '../../core/base/projection';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import type { EntityObserver } from '../../core/entities/entity-changes';
import type { Stage } from '../../core/scene/stage';
import { GROUND } from '../../core/tiles/levels';
import type { Tiles } from '../../core/tiles/tiles';
import { Body } from './body';
import { bodyOfTile, Floor, fit, type Ground, unlist } from './floor';
import { Graph } from './graph';
import { type Probe, STRIDE } from './probe';
import type { Zone } from './zone';

/** Past this many edits between questions, or cells in one edit, it is cheaper to start afresh. */
const MAX_EDITS = 256;

/** Where everything that blocks or notices movers is. Changes are only noted, until someone moves or asks the way. */
export class Space implements Ground, EntityObserver {
  readonly affects = POSITION | COLLISION;
  readonly stage: Stage;
  readonly floors = new Map<string, Floor>();
  readonly bodies = new Map<Entity, Body>();
  /** In order of creation. */
  readonly zones = new Set<Zone>();
  readonly carried = new Map<Entity, Zone[]>();
  version = 0;
  span = 0;
  /** The cost of the cheapest terrain. */
  leastCost = 1;
  graph: Graph | undefined;
  searches = 0;
  /** Set while the mover that is being placed needs no more than `follow`. */
  placing = false;
  /** The world is not observed until someone moves, asks the way or carries a zone. */
  #subscriptions: (() => void)[] = [];
  /** Whether every character has a body, for carried zones to meet. */
  #listsCharacters = false;
  readonly #stale = new Set<Entity>();
  readonly #edits: Bounds[] = [];
  /** Whether every cell must be looked up again. */
  #isGroundStale = true;
  /** The span and the bareness of the ground that every cell was looked up with. */
  #rules = '';
  readonly #tiles: Tiles;

  constructor(
    readonly entities: Entities,
    tiles: Tiles,
  ) {
    this.stage = entities.stage;
    this.#tiles = tiles;
  }

  checkOwn(label: string, entity: Entity): void {
    check(label, entity, () => this.entities.byId.get(entity?.id) !== (entity ?? 0) && 'an entity of this world');
  }

  floor(name = GROUND): Floor {
    let floor = this.floors.get(name);
    if (!floor) {
      floor = new Floor(this, this.entities.levels.get(name));
      this.floors.set(name, floor);
    }
    return floor;
  }

  /** Catches up with every edit. */
  sync(): void {
    this.stage.checkAlive();
    if (!this.#subscriptions.length) this.#observe();
    if (this.#stale.size) {
      for (const entity of this.#stale) this.#measure(entity);
      this.#stale.clear();
    }
    if (this.#isGroundStale || this.#edits.length) this.#catchUp();
  }

  edited(area: Bounds): void {
    const isLarge = (area.right - area.left) * (area.bottom - area.top) > MAX_EDITS;
    if (isLarge || this.#edits.length === MAX_EDITS) this.#isGroundStale = true;
    else this.#edits.push(area);
  }

  linksChanged(): void {
    this.graph = undefined;
  }

  #observe(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#subscriptions = [
      this.entities.changes.observe(this),
      this.#tiles.changes.observe({ affects: COLLISION, changed: (area) => this.edited(area) }),
    ];
  }

  #catchUp(): void {
    const edits = this.#edits.splice(0);
    this.stage.heap.kernels.flushDirtyInstances();
    this.span = 0;
    this.leastCost = 1;
    for (const kind of this.#tiles.palette.kinds) {
      const body = kind && bodyOfTile(kind, 0, 0);
      if (body) this.span = Math.max(this.span, Math.ceil(Math.max(body.halfX, body.halfY) + body.radius - 0.5));
      this.leastCost = Math.min(this.leastCost, kind?.frame.options.properties?.cost ?? 1);
    }
    const rules = `${[this.span, this.floor().isBare]}`;
    if (this.#isGroundStale || rules !== this.#rules) this.version++;
    // With links, a step into an edited cell may start on any level.
    else for (const floor of this.floors.values()) for (const area of edits) floor.renew(area);
    this.#isGroundStale = false;
    this.#rules = rules;
  }

  graphFor({ maxStep, flying }: Probe): Graph {
    const key = `${[this.version, maxStep, flying]}`;
    if (this.graph?.key !== key) this.graph = new Graph(key);
    return this.graph;
  }

  /** Moves an entity's body, and its zones, to where it is. */
  follow(entity: Entity, floor: Floor): void {
    const body = this.bodies.get(entity);
    if (body) {
      body.x = entity.x;
      body.y = entity.y;
      floor.list(body, 0);
    }
    const zones = this.carried.get(entity);
    if (zones) for (const zone of zones) this.#place(zone, floor, entity.x, entity.y);
  }

  addZone(zone: Zone): void {
    const { carrier, level } = zone.options;
    if (carrier) {
      this.carried.set(carrier, [...(this.carried.get(carrier) ?? []), zone]);
      if (this.#listsCharacters) this.entities.changes.reselect(carrier, this);
      else {
        this.#listsCharacters = true;
        this.#observe();
      }
    } else this.#place(zone, this.floor(level), 0, 0);
    this.zones.add(zone);
  }

  removeZone(zone: Zone): void {
    if (!this.zones.delete(zone)) return;
    const carrier = zone.options.carrier as Entity;
    const rest = this.carried.get(carrier)?.filter((other) => other !== zone);
    if (rest?.length) this.carried.set(carrier, rest);
    else this.carried.delete(carrier);
    unlist(zone.body);
  }

  selects(entity: Entity): boolean {
    return this.#needsBody(entity) || this.carried.has(entity);
  }

  changed(entity: Entity): void {
    if (isPlatform(entity) || this.bodies.get(entity)?.isPlatform) this.#isGroundStale = true;
    if (!this.placing) this.#stale.add(entity);
  }

  dropped(entity: Entity): void {
    if (this.bodies.get(entity)?.isPlatform) this.#isGroundStale = true;
    for (const zone of this.carried.get(entity) ?? []) zone.remove();
    this.#forget(entity);
    this.#stale.delete(entity);
  }

  clear(): void {
    for (const map of [this.floors, this.bodies, this.zones, this.carried, this.#stale]) map.clear();
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.graph = undefined;
    this.#listsCharacters = false;
    this.#isGroundStale = true;
  }

  #needsBody(entity: Entity): boolean {
    const { solid, flying, character } = entity.values;
    return (solid && !flying) || isPlatform(entity) || (character && this.#listsCharacters);
  }

  #measure(entity: Entity): void {
    const { values } = entity;
    const solid = values.solid && !values.flying;
    const needsBody = this.#needsBody(entity);
    if (!needsBody || this.bodies.get(entity)?.solid !== solid) this.#forget(entity);
    if (needsBody) {
      const body = fit(this.bodies.get(entity) ?? new Body(), entity.instance.sprite, values.radius);
      body.entity = entity;
      body.solid = solid;
      body.isPlatform = isPlatform(entity);
      this.bodies.set(entity, body);
    }
    this.follow(entity, this.floor(values.level));
  }

  #forget(entity: Entity): void {
    const body = this.bodies.get(entity);
    if (body) unlist(body);
    this.bodies.delete(entity);
  }

  #place({ body, offset }: Zone, floor: Floor, x: number, y: number): void {
    body.x = x + offset[0];
    body.y = y + offset[1];
    // Movers shorten their stride near a zone, so they must know of it a stride early.
    floor.list(body, body.solid ? 0 : STRIDE);
  }
}

function isPlatform({ instance }: Entity): boolean {
  return instance.sprite.geometry.walkable;
}
