// The fields of an instance that only the kernels with effects read.
import { INSTANCE_FLASH, INSTANCE_SILHOUETTE } from '../../../assembly/layout';
import type { InstanceRecord } from './instance-record';

export { HAS_SILHOUETTE, IS_FLASHING } from '../../../assembly/layout';

export function writeEffectColors(instance: InstanceRecord, flash: number, silhouette: number): void {
  instance.write(INSTANCE_FLASH, flash);
  instance.write(INSTANCE_SILHOUETTE, silhouette);
}

declare module './kernels' {
  /** The further exports of assembly/with-effects.ts. */
  interface Kernels {
    createPosedSprite(source: number): number;
    poseSprite(posed: number, ...rectangleMatrixAndFactors: number[]): void;
    fitOutline(outline: number): void;
    emptyPosedSprite(posed: number): void;
    releasePosedSprite(posed: number): void;
    beginParticleStep(windAcross: number, windDown: number): void;
    stepParticles(emitter: number, seconds: number): void;
    emitParticles(emitter: number, count: number, youngest: number, interval: number, seconds: number): void;
    showEmitters(first: number): void;
  }
}
