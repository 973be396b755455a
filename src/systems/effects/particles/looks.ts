// What a particle looks like at each stage of its life, and then of its splash.
import type { Art } from '../../../core/art/art';
import { Clip } from '../../../core/art/clip';
import type { Sprite } from '../../../core/art/sprite';
import { channelOf, fade, parseColor, WHITE } from '../../../core/base/color';
import { lerp } from '../../../core/base/math';
import { checkScale } from '../../../core/scene/sprites';
import type { Stage } from '../../../core/scene/stage';
import { type EmitterRecord, LIFE_STAGES } from '../../../core/wasm/emitter-record';
import type { Poses } from '../sprites/poses';
import type { EmitterSettings } from './settings';

/** A changing scale goes in steps of this ratio, so that few sizes serve a whole life. */
const SCALE_RATIO = 1.04;
/** A splash that is not a clip fades over this share of its time. */
const FADING_SHARE = 0.2;

export interface Look {
  /** It holds a reference. */
  sprite?: Sprite;
  tint: number;
}

export function looksOf(stage: Stage, poses: Poses, settings: EmitterSettings): Look[] {
  const { art, splash } = settings;
  const [scales, opacities] = [settings.scale, settings.opacity].map((value) => [value].flat());
  const tints = [settings.tint].flat().map(parseColor);
  checkScale(stage, art, 'none', scales);
  const looks: Look[] = [];
  const add = (frame: Art, scale: number, tint: number): void => {
    const plain = frame.inSeason().sprite(false);
    const shown = scale === 1 ? plain : scale && poses.of(plain, scale, scale, 0).asSprite;
    looks.push({ sprite: stage.sprites.swap(undefined, shown || undefined), tint });
  };
  try {
    for (let index = 0; index < LIFE_STAGES; index++) {
      const share = index / (LIFE_STAGES - 1);
      const scale = along(scales, share);
      const stepped = SCALE_RATIO ** Math.round(Math.log(scale) / Math.log(SCALE_RATIO));
      const tint = fade(colorAlong(tints, share), along(opacities, share));
      add(frameAt(art, index), scales.includes(scale) ? scale : Math.min(stepped, Math.max(...scales)), tint);
    }
    for (let index = 0; splash && index < LIFE_STAGES; index++) {
      add(frameAt(splash, index), 1, splash instanceof Clip ? WHITE : fadingTint(index));
    }
  } catch (error) {
    releaseLooks(stage, looks);
    throw error;
  }
  return looks;
}

/** The tint at a stage of a splash that fades at its end. */
export function fadingTint(index: number): number {
  return fade(WHITE, Math.min(1, (1 - (index + 0.5) / LIFE_STAGES) / FADING_SHARE));
}

export function writeLooks(record: EmitterRecord, looks: Look[]): void {
  for (let index = 0; index < 2 * LIFE_STAGES; index++) {
    record.setLook(index, looks[index]?.sprite?.address ?? 0, looks[index]?.tint ?? 0);
  }
}

export function releaseLooks({ sprites }: Stage, looks: Look[]): void {
  for (const { sprite } of looks) sprites.swap(sprite, undefined);
}

function frameAt(art: Art | Clip, index: number): Art {
  return art instanceof Clip ? art.frameAt((art.duration * (index + 0.5)) / LIFE_STAGES) : art;
}

/** The value a share of the way through a list. */
function along(values: number[], share: number): number {
  const place = share * (values.length - 1);
  return lerp(values[Math.floor(place)], values[Math.ceil(place)], place % 1);
}

function colorAlong(colors: number[], share: number): number {
  let color = 0;
  for (let index = 0; index < 4; index++) {
    const channels = colors.map((each) => channelOf(each, index));
    color |= Math.round(along(channels, share)) << (8 * index);
  }
  return color;
}
