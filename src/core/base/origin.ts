/** How a thing came to be made, by which a save finds it again. The saves system works it out. */
export interface Origin {
  /** An id that its file keeps while it is edited, such as a Tiled object's. A loader assigns it. */
  key: string;
  /** @internal The name of the map that it was made on. */
  map: string;
  /** @internal Its first art or carrier. */
  base: unknown;
  /** @internal Hashes of its first place and name, and of all its first options. */
  place: number;
  /** @internal */
  detail: number;
  /** @internal How many were made just like it before. */
  ordinal: number;
  /** @internal 1 once its thing has been in a save, or 2 if that save had no origins. */
  saved: number;
}

/** Something that the game may hold through a restore. */
export interface Held {
  origin?: Origin;
}
