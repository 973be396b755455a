import { between, checkOptions } from '../base/checks';
import { MAX_ZOOM, MIN_ZOOM } from '../base/limits';
import { clamp } from '../base/math';
import type { Point, Projection } from '../base/projection';

export interface ControlOptions {
  /** The least zoom that the wheel and pinching reach (1/8). */
  minZoom?: number;
  /** The greatest (8). */
  maxZoom?: number;
}

/** What the controls move. */
export interface Steerable {
  readonly values: Point & { zoom: number };
  readonly following: unknown;
  follow(entity: null): void;
  moveTo(x: number, y: number): void;
}

/** Turns gestures, in canvas points, into moves of the camera. */
export class CameraControls {
  readonly #camera: Steerable;
  readonly #projection: Projection;
  readonly #minZoom: number;
  readonly #maxZoom: number;

  constructor(camera: Steerable, projection: Projection, options: ControlOptions) {
    const isZoom = between(MIN_ZOOM, MAX_ZOOM);
    const { minZoom = 1 / 8, maxZoom = 8 } = checkOptions('camera.controls', options, {
      minZoom: isZoom,
      maxZoom: isZoom,
    });
    this.#camera = camera;
    this.#projection = projection;
    this.#minZoom = minZoom;
    this.#maxZoom = maxZoom;
  }

  /** The ground follows the pointer. */
  pan(x: number, y: number): void {
    this.#camera.follow(null);
    this.carry(x, y);
  }

  /** The same for the drift of a pinch, which does not end following. */
  carry(x: number, y: number): void {
    const { values, following } = this.#camera;
    if (!following) this.#shift(-x / values.zoom, -y / values.zoom);
  }

  /** Zooms about a point, given from the canvas's centre; about the centre while following. */
  zoom(factor: number, x: number, y: number): void {
    const { values, following } = this.#camera;
    const before = values.zoom;
    values.zoom = clamp(before * factor, Math.min(before, this.#minZoom), Math.max(before, this.#maxZoom));
    const change = 1 / before - 1 / values.zoom;
    if (!following) this.#shift(x * change, y * change);
  }

  #shift(pixelX: number, pixelY: number): void {
    const { x, y } = this.#camera.values;
    this.#camera.moveTo(x + this.#projection.toTileX(pixelX, pixelY), y + this.#projection.toTileY(pixelX, pixelY));
  }
}
