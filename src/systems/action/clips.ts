// Playing a clip from its start or at another speed, and an event for each frame.
import type { Entity, Point, SaveReader, SaveWriter, System, SystemState } from '../../core';
import { Clip } from '../../core/art/clip';
import { LOOK } from '../../core/base/changes';
import {
  between,
  type Check,
  check,
  checkOptions,
  checkRecord,
  isObject,
  isPoint,
  listOf,
} from '../../core/base/checks';
import type { Engine } from '../../core/engine';
import type { Playback } from '../../core/entities/animator';
import type { EntityObserver } from '../../core/entities/entity-changes';

export interface PlayOptions {
  /** Multiplies the clip's own rate (1). At 0 it holds its frame. */
  speed?: number;
}

interface SavedClips {
  speeds: { entity: number; speed: number }[];
}

/** A step of hours would enter millions of a looping clip's frames. Only so many of the last are announced. */
const MAX_FRAMES_A_STEP = 10_000;
const isSpeed: Check = /* @__PURE__ */ between(0, 1000);

class Clips implements SystemState<SavedClips | undefined>, EntityObserver {
  readonly affects = LOOK;
  readonly #engine: Engine;
  /** The promises of `play` that are still open. */
  readonly #plays = new Map<Entity, (reachedEnd: boolean) => void>();
  #isObserving = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.animator.onAdvance = () => this.#announce();
  }

  play(entity: Entity, clip: Clip, options: PlayOptions = {}): Promise<boolean> {
    const { animator, changes } = this.#engine;
    check('play: the clip', clip, () => !(clip instanceof Clip) && 'a clip, from world.clip or a sheet');
    const { speed = 1 } = checkOptions('play', options, { speed: isSpeed });
    entity.art = clip;
    const playback = animator.playing.get(entity);
    if (!playback) return Promise.resolve(false);
    this.#end(entity, false);
    // A new record, so that the frames that the old one has yet to announce are dropped.
    const fresh = { ...playback, seconds: 0, secondsBefore: 0, speed };
    animator.playing.set(entity, fresh);
    animator.show(fresh);
    return new Promise((resolve) => {
      if (!this.#isObserving) changes.entities.observe(this);
      this.#isObserving = true;
      this.#plays.set(entity, resolve);
      changes.entities.reselect(entity, this);
    });
  }

  frameIndexOf(entity: Entity): number {
    const playback = this.#engine.animator.playing.get(entity);
    if (!playback) return 0;
    const { clip, seconds, moving } = playback;
    const { length } = clip.framesFacing(entity.facing, moving);
    const passed = clip.framesPassed(seconds, moving);
    return clip.loop ? passed % length : Math.min(passed, length - 1);
  }

  selects(entity: Entity): boolean {
    return this.#plays.has(entity);
  }

  changed(entity: Entity, _affects: number, assigned?: { art?: unknown }): void {
    if (assigned?.art) this.#end(entity, false);
  }

  dropped(entity: Entity): void {
    this.#end(entity, false);
  }

  save({ leaving }: SaveWriter): SavedClips | undefined {
    const speeds: SavedClips['speeds'] = [];
    for (const { entity, speed } of this.#engine.animator.playing.values()) {
      if (speed !== 1 && !leaving.has(entity)) speeds.push({ entity: entity.id, speed });
    }
    return speeds.length ? { speeds } : undefined;
  }

  load(saved: SavedClips = { speeds: [] }, reader: SaveReader): () => void {
    const { speeds } = checkRecord('clips', saved, { speeds: listOf(isObject) });
    for (const record of speeds) checkRecord("A clip's speed", record, { entity: reader.isEntity, speed: isSpeed });
    return () => {
      const { animator, entities } = this.#engine;
      for (const { entity, speed } of speeds) {
        const playback = animator.playing.get(entities.byId.get(entity) as Entity);
        if (playback) playback.speed = speed;
      }
    };
  }

  destroy(): void {
    for (const entity of this.#plays.keys()) this.#end(entity, false);
  }

  #announce(): void {
    const { animator, events } = this.#engine;
    // Ends come first, as a handler of the last frame may start another clip.
    for (const entity of this.#plays.keys()) {
      const { clip, seconds } = animator.playing.get(entity) as Playback;
      if (seconds >= clip.duration - 1e-9) this.#end(entity, true);
    }
    if (events.has('frame')) for (const playback of [...animator.playing.values()]) this.#announceFrames(playback);
  }

  face(entity: Entity, place: Point): void {
    check('face: the place', place, isPoint);
    const [dx, dy] = [place.x - entity.x, place.y - entity.y];
    if (dx || dy) entity.facing = this.#engine.projection.facingOf(dx, dy);
  }

  #announceFrames(playback: Playback): void {
    const { animator, events } = this.#engine;
    const { entity, clip, seconds, secondsBefore, moving } = playback;
    if (seconds === secondsBefore) return;
    let first = secondsBefore ? clip.framesPassed(secondsBefore, moving) + 1 : 0;
    let last = clip.framesPassed(seconds, moving);
    if (first > last) return;
    const { length } = clip.framesFacing(entity.facing, moving);
    if (!clip.loop || length === 1) last = Math.min(last, length - 1);
    first = Math.max(first, last - MAX_FRAMES_A_STEP + 1);
    for (let i = 0; i <= last - first && animator.playing.get(entity) === playback; i++) {
      events.emit('frame', entity, (first + i) % length);
    }
  }

  #end(entity: Entity, reachedEnd: boolean): void {
    this.#plays.get(entity)?.(reachedEnd);
    this.#plays.delete(entity);
  }
}

const entityMembers = {
  /** Starts a clip afresh. Resolves to whether it reached its end: for a looping clip, the end of its first pass. */
  play(clip: Clip, options?: PlayOptions): Promise<boolean> {
    return this.system(clips).play(this, clip, options);
  },

  /** Sets its `facing` towards a place or an entity. */
  face(place: Point): void {
    this.system(clips).face(this, place);
  },

  /** The number of the frame that shows, from 0. */
  get frameIndex(): number {
    return this.system(clips).frameIndexOf(this);
  },
} satisfies ThisType<Entity>;

export const clips: System<Clips> = {
  name: 'action/clips',
  create: (world) => new Clips(world.engine),
  events: ['frame'],
  adds: { entity: entityMembers },
};

type EntityMembers = typeof entityMembers;
declare module '../../core' {
  interface Entity extends EntityMembers {}
  interface WorldEvents {
    /** An entity's clip has entered a frame. A long step announces each one that it passes. */
    frame(entity: Entity, index: number): void;
  }
}
