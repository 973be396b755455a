import { refuse } from '../base/checks';
import { MAX_MEMORY_BYTES } from '../base/limits';
import type { Kernels } from './kernels';

/** The kernels' memory, read and written in place. Growing empties every view, so none may be kept across a call. */
export class Heap {
  /** Whether anything that the picture depends on has been written since the last frame. */
  changed = true;
  #kernels?: Kernels;
  readonly #settings: number;
  #view!: DataView<ArrayBuffer>;
  #bytes!: Uint8Array<ArrayBuffer>;

  constructor(kernels: Kernels) {
    this.#kernels = kernels;
    this.#settings = kernels.SETTINGS.value;
    this.#refresh();
  }

  get kernels(): Kernels {
    return this.#kernels ?? refuseDestroyed();
  }

  get destroyed(): boolean {
    return !this.#kernels;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    if (!this.#bytes.length) this.#refresh();
    return this.#bytes;
  }

  get view(): DataView<ArrayBuffer> {
    if (!this.#bytes.length) this.#refresh();
    return this.#view;
  }

  int(address: number): number {
    return this.view.getInt32(address, true);
  }

  setInt(address: number, value: number): void {
    this.view.setInt32(address, value, true);
  }

  short(address: number): number {
    return this.view.getInt16(address, true);
  }

  double(address: number): number {
    return this.view.getFloat64(address, true);
  }

  setDouble(address: number, value: number): void {
    this.view.setFloat64(address, value, true);
  }

  setFloat(address: number, value: number): void {
    this.view.setFloat32(address, value, true);
  }

  /** Writes a word that the picture depends on, and sets `changed` if it differs. */
  update(address: number, value: number): void {
    if (this.int(address) === (value | 0)) return;
    this.setInt(address, value);
    this.changed = true;
  }

  /** The address of a field of the settings. */
  field(field: number): number {
    return this.#settings + field;
  }

  setting(field: number): number {
    return this.int(this.#settings + field);
  }

  set(field: number, value: number): void {
    this.update(this.#settings + field, value);
  }

  setFloatSetting(field: number, value: number): void {
    const before = this.setting(field);
    this.setFloat(this.#settings + field, value);
    if (this.setting(field) !== before) this.changed = true;
  }

  /** Increments a version counter. */
  increment(field: number): void {
    this.set(field, this.setting(field) + 1);
  }

  /** Zeroed memory. */
  allocate(bytes: number): number {
    return this.kernels.allocate(bytes);
  }

  /** Replaces the allocation whose address is stored at `slot` with one of a new size, and keeps its first `keptBytes`. */
  resize(slot: number, bytes: number, keptBytes = 0): number {
    const old = this.int(slot);
    if (!keptBytes) this.kernels.release(old);
    const address = bytes && this.allocate(bytes);
    this.bytes.copyWithin(address, old, old + keptBytes);
    if (keptBytes) this.kernels.release(old);
    this.setInt(slot, address);
    return address;
  }

  /**
   * Refuses, before anything has changed, what would take a world past its limit.
   * The kernels may use as much again for a frame. `promised` is what is sure to be in use once all is drawn.
   */
  checkRoom(bytes: number, promised = 0): void {
    if (Math.max(this.kernels.bytesInUse(), promised) + bytes > MAX_MEMORY_BYTES) {
      refuse(`A world may use ${MAX_MEMORY_BYTES >> 20} MB of memory. Remove art, tiles or entities first.`);
    }
  }

  destroy(): void {
    this.#kernels = undefined;
    this.#bytes = new Uint8Array();
    this.#view = new DataView(this.#bytes.buffer);
  }

  #refresh(): void {
    const { buffer } = this.kernels.memory;
    this.#view = new DataView(buffer);
    this.#bytes = new Uint8Array(buffer);
  }
}

export function refuseDestroyed(): never {
  return refuse('This world has been destroyed. Make another with createWorld.');
}
