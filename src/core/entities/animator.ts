import { Clip } from '../art/clip';
import { LOOK } from '../base/changes';
import type { Projection } from '../base/projection';
import type { Entity } from './entity';
import type { EntityObserver } from './entity-changes';
import type { EntityProperties } from './entity-properties';

/** How far an entity is through its clip, and where it was at the last step. */
export interface Playback {
  entity: Entity;
  clip: Clip;
  seconds: number;
  /** What `seconds` was before the last step. */
  secondsBefore: number;
  /** Multiplies the seconds of each step. */
  speed: number;
  moving: boolean;
  x: number;
  y: number;
}

/** Plays the clips of entities, and turns them to face the way they move. */
export class Animator implements EntityObserver {
  readonly affects = LOOK;
  readonly playing = new Map<Entity, Playback>();
  /** Called once all clips have advanced, before the handlers of `finish`. */
  onAdvance?: () => void;
  readonly #projection: Projection;
  readonly #onFinish: (entity: Entity, clip: Clip) => void;
  readonly #finished: Playback[] = [];
  #elapsed = 0;

  constructor(projection: Projection, onFinish: (entity: Entity, clip: Clip) => void) {
    this.#projection = projection;
    this.#onFinish = onFinish;
  }

  step(seconds: number): void {
    if (!seconds) return;
    this.#elapsed = seconds;
    this.playing.forEach(this.#advance, this);
    this.onAdvance?.();
    // Handlers run last, since one may start another clip, which should not be advanced too.
    for (const { entity, clip } of this.#finished.length ? this.#finished.splice(0) : this.#finished) {
      if (!entity.removed) this.#onFinish(entity, clip);
    }
  }

  selects({ values }: Entity): boolean {
    return values.art instanceof Clip;
  }

  changed(entity: Entity, _affects: number, assigned?: Partial<EntityProperties>): void {
    const { art, x, y } = entity.values;
    if (assigned?.art)
      this.playing.set(entity, {
        entity,
        clip: art as Clip,
        seconds: 0,
        secondsBefore: 0,
        speed: 1,
        moving: false,
        x,
        y,
      });
    const playback = assigned?.facing !== undefined && this.playing.get(entity);
    if (!playback) return;
    // An assigned facing wins over any move since the last step.
    playback.x = entity.x;
    playback.y = entity.y;
    this.show(playback);
  }

  dropped(entity: Entity): void {
    this.playing.delete(entity);
  }

  show({ entity, clip, seconds, moving }: Playback): void {
    const frame = clip.frameAt(seconds, entity.values.facing, moving);
    if (frame !== entity.frame) entity.showFrame(frame);
  }

  #advance(playback: Playback): void {
    const { entity, clip } = playback;
    const wasMoving = playback.moving;
    playback.moving = entity.x !== playback.x || entity.y !== playback.y;
    // An animated billboard that moves on two steps in a row is a character. A single move may be only its placement.
    if (wasMoving && playback.moving && entity.instance.sprite.isBillboard) entity.inferCharacter();
    if (playback.moving && !entity.isSteered) {
      entity.turnTo(this.#projection.facingOf(entity.x - playback.x, entity.y - playback.y));
    }
    entity.isSteered = false;
    playback.x = entity.x;
    playback.y = entity.y;
    const end = clip.duration - 1e-9;
    playback.secondsBefore = playback.seconds;
    playback.seconds += this.#elapsed * playback.speed;
    if (!clip.loop && playback.secondsBefore < end && playback.seconds >= end) this.#finished.push(playback);
    this.show(playback);
  }
}
