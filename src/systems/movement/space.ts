import { GROUND_VERSION } from '../../../assembly/layout';
import type { ArtUser } from '../../core/art/library';
import type { Sprite } from '../../core/art/sprite';
import type { Entities, EntityWatcher } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import type { Stage } from '../../core/scene/stage';
import { GROUND } from '../../core/tiles/levels';
import type { Palette } from '../../core/tiles/palette';
import type { Tiles } from '../../core/tiles/tiles';
import { Body } from './body';
import { type Area, bodyOfTile, Floor, fit, type Ground, unlist } from './floor';
import { Graph } from './graph';
import { type Probe, STRIDE } from './probe';
import type { Zone } from './zone';

/** Past this many edits between questions, or cells in one edit, it is cheaper to start afresh. */
const MAX_EDITS = 256;

/** Where everything that blocks or notices movers is. Changes are only noted, until someone moves or asks the way. */
export class Space implements Ground, EntityWatcher, ArtUser {
  readonly stage: Stage;
  readonly floors = new Map<string, Floor>();
  readonly bodies = new Map<Entity, Body>();
  readonly zones = new Map<number, Zone>();
  readonly carried = new Map<Entity, Zone[]>();
  epoch = 0;
  span = 0;
  /** The cost of the cheapest terrain. */
  leastCost = 1;
  graph: Graph | undefined;
  searches = 0;
  /** Set while the mover that is being placed needs no more than `follow`. */
  placing = false;
  /** Until the first question, there is nothing to keep up to date. */
  #allStale = true;
  readonly #stale = new Set<Entity>();
  readonly #edits: Area[] = [];
  /** The stage's ground epoch, if nothing has changed it but `#edits`. */
  #expected = -1;
  /** What every cell was looked up with. */
  #rules = '';
  readonly #entities: Entities;
  readonly #palette: Palette;

  constructor(entities: Entities, { palette, watchers }: Tiles) {
    this.stage = entities.stage;
    this.#entities = entities;
    this.#palette = palette;
    entities.watchers.push(this);
    watchers.push((_, ...area) => {
      this.#expected++;
      this.edited(area);
    });
    this.stage.library.users.push(this);
  }

  floor(name = GROUND): Floor {
    let floor = this.floors.get(name);
    if (!floor) {
      floor = new Floor(this, this.#entities.levels.get(name));
      this.floors.set(name, floor);
    }
    return floor;
  }

  /** Catches up with every edit. */
  sync(): void {
    const { heap } = this.stage;
    if (this.#allStale || this.#stale.size) {
      for (const entity of this.#allStale ? this.#entities.byId.values() : this.#stale) this.#measure(entity);
      this.#allStale = false;
      this.#stale.clear();
    }
    heap.kernels.flushDirtyInstances();
    if (this.#expected !== heap.setting(GROUND_VERSION) || this.#edits.length) this.#catchUp();
  }

  edited(area: Area): void {
    const [left, top, right, bottom] = area;
    if ((right - left) * (bottom - top) > MAX_EDITS || this.#edits.length === MAX_EDITS) this.#rules = '';
    if (this.#edits.length < MAX_EDITS) this.#edits.push(area);
  }

  #catchUp(): void {
    const epoch = this.stage.heap.setting(GROUND_VERSION);
    const edits = this.#edits.splice(0);
    this.span = 0;
    this.leastCost = 1;
    for (const kind of this.#palette.kinds) {
      const body = kind && bodyOfTile(kind, 0, 0);
      if (body) this.span = Math.max(this.span, Math.ceil(Math.max(body.halfX, body.halfY) + body.radius - 0.5));
      this.leastCost = Math.min(this.leastCost, kind?.frame.options.properties?.cost ?? 1);
    }
    const rules = `${[this.span, this.floor().isBare]}`;
    if (epoch !== this.#expected || rules !== this.#rules) this.epoch++;
    // With links, a step into an edited cell may start on any level.
    else for (const floor of this.floors.values()) for (const area of edits) floor.renew(area);
    this.#expected = epoch;
    this.#rules = rules;
  }

  graphFor({ maxStep, flying }: Probe): Graph {
    const key = `${[this.epoch, maxStep, flying]}`;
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
      // From now on characters are listed too, since a zone may come to them.
      if (!this.carried.size) this.refresh();
      this.carried.set(carrier, [...(this.carried.get(carrier) ?? []), zone]);
      this.changed(carrier);
    } else this.#place(zone, this.floor(level), 0, 0);
    this.zones.set(zone.id, zone);
  }

  removeZone(id: number): void {
    const zone = this.zones.get(id);
    if (!zone) return;
    const carrier = zone.options.carrier as Entity;
    const rest = this.carried.get(carrier)?.filter((other) => other !== zone);
    if (rest?.length) this.carried.set(carrier, rest);
    else this.carried.delete(carrier);
    this.zones.delete(id);
    unlist(zone.body);
  }

  changed(entity: Entity): void {
    if (!this.#allStale && !this.placing) this.#stale.add(entity);
  }

  moved(entity: Entity): void {
    this.changed(entity);
  }

  removed(entity: Entity): void {
    for (const zone of this.carried.get(entity) ?? []) zone.remove();
    this.#forget(entity);
    this.#stale.delete(entity);
  }

  uses(): boolean {
    return false;
  }

  refresh(): void {
    this.#allStale = true;
  }

  clear(): void {
    for (const map of [this.floors, this.bodies, this.zones, this.carried, this.#stale]) map.clear();
    this.graph = undefined;
    this.refresh();
  }

  #measure(entity: Entity): void {
    const { values } = entity;
    const sprite = entity.instance.sprite as Sprite;
    const solid = values.solid && !values.flying;
    const listed = solid || sprite.geometry.walkable || (values.character && this.carried.size);
    if (!listed || this.bodies.get(entity)?.solid !== solid) this.#forget(entity);
    if (listed) {
      const body = fit(this.bodies.get(entity) ?? new Body(), sprite, values.radius);
      body.entity = entity;
      body.solid = solid;
      this.bodies.set(entity, body);
    } else if (!this.carried.has(entity)) return;
    entity.watched = true;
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
