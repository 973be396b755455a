import { COLLISION, POSITION } from '../../core/base/changes';
import { check } from '../../core/base/checks';
import type { Area, Bounds } from '../../core/base/projection';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import type { EntityObserver } from '../../core/entities/entity-changes';
import type { Stage } from '../../core/scene/stage';
import { GROUND } from '../../core/tiles/levels';
import type { Tiles } from '../../core/tiles/tiles';
import { readLevelSpan } from '../../core/wasm/scene-records';
import { Body, fit } from './body';
import { indexOf, unlist } from './cell';
import type { Walk } from './crowd/walk';
import { Floor, type Ground } from './floor';
import { STRIDE } from './probe';
import { bodyOfTile } from './terrain';
import type { Zone } from './zone';

/** Past this many edited cells between two syncs, all terrain is read again as it is needed. */
const MAX_EDITED_CELLS = 1 << 13;
/** After this many chunks have been made, those that hold nothing but terrain are dropped. */
const CACHED_CHUNKS = 1 << 13;

/** Keeps data that is derived from the collision grid. */
export interface SpaceListener {
  /** Terrain or static obstacles have changed in these cells, on any level. */
  invalidate(area: Bounds, isTerrain: boolean): void;
  /** Anything may have changed. */
  reset(): void;
}

/** The collision grids of all levels, and the bodies in them. Changes are queued until `sync`. */
export class Space implements Ground, EntityObserver {
  readonly affects = POSITION | COLLISION;
  readonly stage: Stage;
  readonly floors = new Map<string, Floor>();
  readonly bodies = new Map<Entity, Body>();
  readonly walks = new Map<Entity, Walk>();
  /** In order of creation. */
  readonly zones = new Set<Zone>();
  readonly carried = new Map<Entity, Zone[]>();
  /** The cells, of any level, that are within two of a link. See `cellKey`. */
  readonly nearLinks = new Set<number>();
  version = 0;
  solidSpan = -1;
  chunkCount = 0;
  /** How many bodies are movers. */
  moverCount = 0;
  listener: SpaceListener | undefined;
  /** The entity that movement itself is placing, which then calls `follow`. */
  placing: Entity | undefined;
  /** The world is not observed until someone moves, asks the way or carries a zone. */
  #subscriptions: (() => void)[] = [];
  /** Whether every character has a body, for carried zones to meet. */
  #listsCharacters = false;
  readonly #stale = new Set<Entity>();
  readonly #edits: Bounds[] = [];
  #editedCells = Infinity;
  /** The solid span and the bareness of the ground with which the terrain was read. */
  #rules = '';

  constructor(
    readonly entities: Entities,
    readonly tiles: Tiles,
  ) {
    this.stage = entities.stage;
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

  /** Applies every queued change. */
  sync(): void {
    this.stage.checkAlive();
    if (!this.#subscriptions.length) this.#observe();
    if (this.#stale.size) {
      for (const entity of this.#stale) this.#measure(entity);
      this.#stale.clear();
    }
    if (this.#editedCells) this.#applyEdits();
  }

  /** Frees cached terrain if there is too much. */
  trim(): void {
    if (this.chunkCount < CACHED_CHUNKS) return;
    for (const floor of this.floors.values()) floor.trim();
    this.chunkCount = 0;
    this.#editedCells = Infinity;
  }

  edited(area: Bounds): void {
    this.#editedCells += (area.right - area.left + 2) * (area.bottom - area.top + 2);
    if (this.#editedCells <= MAX_EDITED_CELLS) this.#edits.push(area);
  }

  linksChanged({ x, y, width, depth }: Area): void {
    const area = { left: x - 3, top: y - 3, right: x + width + 3, bottom: y + depth + 3 };
    for (let row = area.top; row < area.bottom; row++) {
      const isRim = row < y + 3 || row >= y + depth - 3;
      for (let column = area.left; column < area.right; column++) {
        if (isRim || column < x + 3 || column >= x + width - 3) this.nearLinks.add(cellKey(column, row));
      }
    }
    this.edited(area);
  }

  /** Updates a body after its entity has started or ended a walk. */
  walkChanged(entity: Entity): void {
    const body = this.bodies.get(entity);
    if (!body) return;
    body.walk = this.walks.get(entity);
    this.setMover(body, isMover(body));
  }

  setMover(body: Body, value: boolean): void {
    if (body.isMover === value) return;
    body.isMover = value;
    this.moverCount += value ? 1 : -1;
    this.#invalidate(body);
  }

  /** Moves an entity's body, if it has one, and its zones to where it is. */
  follow(entity: Entity, body: Body | undefined, floor: Floor): void {
    const { x, y } = entity.values;
    if (body) {
      const isStatic = !body.isMover || body.isPlatform;
      if (isStatic) this.#bodyChanged(body);
      body.x = x;
      body.y = y;
      floor.list(body, body.margin);
      if (isStatic) this.#bodyChanged(body);
    }
    const zones = this.carried.size ? this.carried.get(entity) : undefined;
    if (zones) for (const zone of zones) this.#place(zone, floor, x, y);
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
    this.#remove(zone.body);
  }

  selects(entity: Entity): boolean {
    return this.#needsBody(entity) || this.carried.has(entity);
  }

  changed(entity: Entity): void {
    if (entity !== this.placing) this.#stale.add(entity);
  }

  dropped(entity: Entity): (() => void) | undefined {
    const zones = this.carried.get(entity);
    for (const zone of zones ?? []) zone.remove();
    this.#forget(entity);
    this.#stale.delete(entity);
    if (!zones) return undefined;
    return () => {
      for (const zone of zones) this.addZone(zone.enter(zone.id, zone.options));
    };
  }

  clear(): void {
    for (const map of [this.floors, this.bodies, this.zones, this.carried, this.nearLinks, this.#stale]) map.clear();
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.listener?.reset();
    this.moverCount = 0;
    this.#listsCharacters = false;
    this.#editedCells = Infinity;
  }

  #observe(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#subscriptions = [
      this.entities.changes.observe(this),
      this.tiles.changes.observe({ affects: COLLISION, changed: (area) => this.edited(area) }),
    ];
  }

  #applyEdits(): void {
    const edits = this.#edits.splice(0);
    this.stage.heap.kernels.flushDirtyInstances();
    this.solidSpan = -1;
    for (const kind of this.tiles.palette.kinds) {
      const body = kind && bodyOfTile(kind, 0, 0);
      if (!body) continue;
      this.solidSpan = Math.max(this.solidSpan, 0, Math.ceil(Math.max(body.halfX, body.halfY) + body.radius - 0.5));
    }
    const rules = `${[Math.max(this.solidSpan, 0), this.floor().isBare]}`;
    if (this.#editedCells > MAX_EDITED_CELLS || rules !== this.#rules) {
      this.version++;
      this.listener?.reset();
    } else for (const area of edits) this.#refresh(area);
    this.#editedCells = 0;
    this.#rules = rules;
  }

  #refresh(edit: Bounds): void {
    const floors = [...this.floors.values()];
    const spans = floors.map(({ level }) => readLevelSpan(this.stage.heap, level.index));
    const area = grow(edit, Math.max(this.solidSpan, 0, ...spans));
    for (const floor of floors) floor.refresh(area);
    this.listener?.invalidate(area, true);
    // A platform rises with the tile under it, and its cells are always uneven, so only what is derived from them changes.
    const platforms = new Set<Body>();
    for (const floor of floors) {
      for (let y = area.top; y < area.bottom; y++) {
        for (let x = area.left; x < area.right; x++) {
          const others = floor.findChunk(x, y)?.cells[indexOf(x, y)]?.others ?? [];
          for (const body of others) if (body.isPlatform) platforms.add(body);
        }
      }
    }
    for (const body of platforms) this.#invalidate(body);
  }

  #needsBody(entity: Entity): boolean {
    const { solid, flying, character } = entity.values;
    return (solid && !flying) || isPlatform(entity) || (character && this.#listsCharacters);
  }

  #measure(entity: Entity): void {
    const { values } = entity;
    const { sprite } = entity.instance;
    const solid = values.solid && !values.flying;
    const needsBody = this.#needsBody(entity);
    let body = this.bodies.get(entity);
    if (body && (!needsBody || body.solid !== solid || body.isPlatform !== isPlatform(entity))) {
      this.#forget(entity);
      body = undefined;
    }
    if (needsBody) {
      body = fit(body ?? new Body(), sprite, values.radius);
      body.entity = entity;
      if (body.x !== values.x || body.y !== values.y) body.group = undefined;
      body.solid = solid;
      body.isPlatform = isPlatform(entity);
      body.isDeck = body.isPlatform && sprite.geometry.shape !== 'hill';
      const { tileWidth, tileHeight } = this.stage.projection;
      const extent = sprite.reach / tileWidth + sprite.reach / tileHeight;
      body.margin =
        body.isPlatform && !body.isDeck && !solid ? Math.max(extent - Math.min(body.halfX, body.halfY), 0) : 0;
      this.bodies.set(entity, body);
      this.walkChanged(entity);
    }
    const walk = this.walks.get(entity);
    if (walk) walk.body = body;
    this.follow(entity, body, this.floor(values.level));
  }

  #forget(entity: Entity): void {
    const body = this.bodies.get(entity);
    if (!body) return;
    if (body.walk) body.walk.body = undefined;
    this.#remove(body);
    this.bodies.delete(entity);
  }

  #remove(body: Body): void {
    this.#bodyChanged(body);
    unlist(body);
    this.setMover(body, false);
  }

  #place({ body, offset }: Zone, floor: Floor, x: number, y: number): void {
    // A solid zone that a walker carries is no wall to that walker's plan.
    this.setMover(body, body.solid && !!body.entity);
    body.x = x + offset[0];
    body.y = y + offset[1];
    // A stride that crosses a zone starts in a cell that lists it.
    floor.list(body, body.solid ? 0 : STRIDE);
    this.#bodyChanged(body);
  }

  /** Called for the cells that a body leaves, and again for those that it takes. */
  #bodyChanged(body: Body): void {
    if (body.isPlatform && body.cells.length) this.edited(boundsOf(body));
    else if (body.solid && !body.isMover) this.#invalidate(body);
  }

  #invalidate(body: Body): void {
    if (body.cells.length) this.listener?.invalidate(boundsOf(body), false);
  }
}

/** Identifies a cell, whatever its level. */
export function cellKey(x: number, y: number): number {
  return y * 2 ** 18 + x;
}

export function grow({ left, top, right, bottom }: Bounds, margin: number): Bounds {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

function boundsOf({ left, top, right, bottom }: Body): Bounds {
  return { left, top, right: right + 1, bottom: bottom + 1 };
}

function isPlatform({ instance }: Entity): boolean {
  return instance.sprite.geometry.walkable;
}

function isMover({ solid, walk, halfX, entity }: Body): boolean {
  const { character, immovable } = (entity as Entity).values;
  return solid && (!!walk || (character && !immovable && !halfX));
}
