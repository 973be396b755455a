// The memory shared by the kernels and TypeScript: byte offsets, sizes and flags, for both languages.
// Fields are i32 (or pointers) unless a comment says otherwise. Only unannotated integers belong here.

// ---- Heights: one i16 a pixel, in quarter pixels. The lowest bit marks a vertical face.
export const HEIGHT_SHIFT = 2;
export const STEEP = 1;
export const NO_HEIGHT = -32768;
export const MAX_HEIGHT = 32767;
/** The farthest that an anchor can be from zero, px. */
export const MAX_Z = 4096;
/** From this alpha a pixel is part of the outline, casts a shadow and can be picked. */
export const SOLID_ALPHA = 128;
/** From this alpha a pixel hides what is behind it. The error at 254 is at most 1 in 255. */
export const OPAQUE_ALPHA = 254;

// ---- Shapes. Upright and grounded art are billboards; the rest are solids.
export const FLAT = 0;
export const BOX = 1;
export const RAMP = 2;
export const HILL = 3;
export const UPRIGHT = 4;
export const GROUNDED = 5;

// ---- Sprite: a piece of art with its heights.
export const SPRITE_WIDTH = 0; // a multiple of 8
export const SPRITE_HEIGHT = 4;
export const SPRITE_ANCHOR_X = 8;
export const SPRITE_ANCHOR_Y = 12;
export const SPRITE_SHAPE = 16;
export const SPRITE_PEAK = 20; // greatest height, px
export const SPRITE_SERIAL = 24; // never reused, unlike the address
export const SPRITE_SWAY = 28; // f32, px at wind strength 1
export const SPRITE_VARIANTS = 32;
export const SPRITE_STAMP = 36;
export const SPRITE_STAMP_KEY = 40;
export const SPRITE_REACH = 44; // farthest extent from the anchor, px
export const SPRITE_HALF_X = 48; // f64, half the footprint, tiles
export const SPRITE_HALF_Y = 56; // f64
export const SPRITE_TOP = 64; // f64, a box's top or a ramp's rise, px; negative asks deriveHeights to find it
export const SPRITE_RISE_X = 72; // a ramp's uphill direction: -1, 0 or 1
export const SPRITE_RISE_Y = 76;
export const SPRITE_WALKABLE = 80;
export const SPRITE_SUPPLIED = 84; // the heights came with the art
export const SPRITE_FOLLOWS_PIXELS = 88; // its surface is read from supplied heights, not from SPRITE_TOP
export const SPRITE_PAINTED = 92; // a shadow as drawn, which ignores the sun
export const SPRITE_SHEAR = 96; // f32, 0 to 1
export const SPRITE_OUTLINE_ALPHA = 100; // SOLID_ALPHA, or 1 for art that is faint all over
export const SPRITE_PIXELS = 104; // RGBA, or 0 in a posed sprite
export const SPRITE_HEIGHTS = 108;
export const SPRITE_COLUMNS = 112;
export const SPRITE_VOLUME_TOP = 116; // rows, from the anchor, between which the whole volume lies on screen
export const SPRITE_VOLUME_BOTTOM = 120;
export const SPRITE_MATERIAL = 124; // its pixels' materials, or 0
export const SPRITE_BYTES = 128;
export const MAX_SWAY = 32; // px

// ---- What a sprite's materials are used for.
export const MATERIAL_GLOWS = 1;
export const MATERIAL_GLOWS_IN_DARK = 2;
export const MATERIAL_MIRRORS = 4;

// ---- Column of a sprite: its outline, and its top surface as three points from front to back.
export const COLUMN_TOP = 0; // first solid row
export const COLUMN_BOTTOM = 4; // one past the last; 0 in an empty column
export const COLUMN_FRONT = 8; // f32 ground y, in the sprite's pixels
export const COLUMN_CREST = 12;
export const COLUMN_BACK = 16;
export const COLUMN_FRONT_Z = 20; // f32 heights there, px
export const COLUMN_CREST_Z = 24;
export const COLUMN_BACK_Z = 28;
export const COLUMN_BYTES = 32;

// ---- Variant: a sprite at one level of detail, cut into strips eight pixels wide. A strip's row is a group.
export const VARIANT_KEY = 0;
export const VARIANT_NEXT = 4;
export const VARIANT_LEFT = 8; // from the anchor
export const VARIANT_TOP = 12;
export const VARIANT_WIDTH = 16;
export const VARIANT_HEIGHT = 20;
export const VARIANT_GROUPS = 24; // strip by strip, from the top down
export const VARIANT_SOFT = 28; // it has translucent pixels
export const VARIANT_ROW_INFO = 32;
// For each strip, a byte a row of the lanes that have a pixel, then of those that are opaque. Each run of bytes
// has PATCH_HEIGHT zeros before and after it, so that a patch's rows can be read whole.
export const VARIANT_MASKS = 80;
export const ROW_INFO_HEIGHT = 0; // i16, the greatest in the row
export const ROW_INFO_BEND = 2; // i16, its share of the sway, 0 to 256
export const ROW_INFO_BYTES = 4;
export const GROUP_HEIGHTS = 0; // i16x8
export const GROUP_COLORS = 16; // eight of premultiplied RGBA
export const GROUP_CLEAR = 48; // for each, 255 less its alpha, twice
export const GROUP_BYTES = 64;

// ---- Stamp: a sprite's shadow at one position of the sun.
export const STAMP_LEFT = 0; // from the anchor
export const STAMP_TOP = 4;
export const STAMP_WIDTH = 8;
export const STAMP_HEIGHT = 12;
export const STAMP_TEXELS = 16; // i16 heights, row by row
export const STAMP_BANDS = 20; // the part of the screen that it can darken
export const STAMP_BAND_COUNT = 24; // 0 if that is not traced
export const STAMP_BANDS_TOP = 28;
export const STAMP_BANDS_FILLED = 32;
export const STAMP_ROWS = 36;
export const STAMP_ROW_START = 0; // i16
export const STAMP_ROW_END = 2; // i16
export const STAMP_ROW_BEND = 4; // i16
export const STAMP_ROW_BYTES = 8;

// ---- Instance: something to draw. A tile in view is one or more instances that have only these fields.
export const INSTANCE_SPRITE = 0; // may be 0
export const INSTANCE_SHADOW = 4; // the sprite that casts; may be 0
export const INSTANCE_PIXEL_X = 8; // the anchor's place on the ground, in the world's pixels
export const INSTANCE_GROUND_Y = 12;
export const INSTANCE_Z = 16; // px
export const INSTANCE_FLAGS = 20;
export const INSTANCE_TINT = 24; // RGBA; alpha is opacity
export const INSTANCE_LAYER = 28; // may be 0
export const INSTANCE_ORDER = 32; // f64 holding 40 bits: the greater wins a tie
export const INSTANCE_CELL_X = 40;
export const INSTANCE_CELL_Y = 44;
export const INSTANCE_ID = 48; // an entity's id, or 0
export const INSTANCE_GROUND_Z = 52; // px: for a tile, the top of its stack; for an entity, the surface under it
export const TILE_INSTANCE_BYTES = 56;

export const RANK_FLAT_TERRAIN = 0;
export const RANK_FLAT_DETAIL = 1;
export const RANK_TALL_TERRAIN = 2;
export const RANK_ENTITY = 3;
export const RANK_TALL_DETAIL = 4;
export const RANK_BLOCKS_DETAIL = 5;
export const RANK_MASK = 7;
export const IS_TILE = 1 << 3;
export const IS_CHARACTER = 1 << 4;
export const IS_FLYING = 1 << 5;
export const IS_AUTHORED = 1 << 6;
export const IS_UNPICKABLE = 1 << 7;
export const IS_UNLIT = 1 << 8;
export const IS_HIGHLIGHT = 1 << 9;
export const IS_HERO = 1 << 10; // has seeThrough
export const IS_VIEWER = 1 << 11; // has sight
export const IS_ABOVE = 1 << 12;
export const IS_BELOW = 1 << 13;
export const IS_BEDROCK = 1 << 14; // raised ground, with nothing drawn beneath it
export const IS_HIDDEN = 1 << 15;
export const JOINED_LOW_X = 1 << 16; // that side of a tile or a box lies against another
export const JOINED_HIGH_X = 1 << 17;
export const JOINED_LOW_Y = 1 << 18;
export const JOINED_HIGH_Y = 1 << 19;
export const ON_SLOPE = 1 << 20; // this and the next are set by elevation lookup
export const ON_NEAR_SLOPE = 1 << 21;
export const IS_SURFACE = 1 << 22; // an entity that others stand on
export const IS_AFLOAT = 1 << 23; // its lift counts from the level, not from the surface
export const BLEND_ADD = 1 << 24; // two bits hold its blend mode
export const BLEND_MULTIPLY = 2 << 24;
export const BLEND_MASK = 3 << 24; // with both, the mode is screen
export const IS_FLASHING = 1 << 26;
export const HAS_SILHOUETTE = 1 << 27;

// ---- The further fields of the instance of an entity, a highlight or a falling leaf.
export const INSTANCE_X = 56; // f64, tiles
export const INSTANCE_Y = 64; // f64
export const INSTANCE_LIFT = 72; // f64, px
export const INSTANCE_BASE = 80; // f64, height of the surface under it
export const INSTANCE_GROUND_VERSION = 88; // GROUND_VERSION when INSTANCE_BASE was looked up
export const INSTANCE_QUEUED_BYTE = 92; // u8, whether it is in the QUEUE
export const INSTANCE_GLOW = 93; // u8: 0 for all its sprite's glow, or else 1 and so many of GLOW_STEPS
export const GLOW_STEPS = 126;
export const GLOWS_ALL = 128; // added to that if every pixel glows
export const INSTANCE_REACH = 94; // u16, px that it extends from its place on the surface, lift included
export const INSTANCE_LEVEL = 96;
export const INSTANCE_CHUNK = 100;
export const INSTANCE_SLOT = 104; // its index in the chunk's list
export const INSTANCE_LINKS = 108; // the cells that list it as a surface
export const INSTANCE_OUTLINE = 112; // sprite
export const INSTANCE_OUTLINE_TINT = 116;
export const INSTANCE_OPENING_RADIUS = 120; // i16, px
export const INSTANCE_OPENING_STRENGTH = 122; // i16, 0 to 256
export const INSTANCE_FLASH = 124; // RGBA
export const INSTANCE_SILHOUETTE = 128; // RGBA
export const INSTANCE_BYTES = 132;

// ---- Draw: an instance in this frame. INSTANCE_LAYER is replaced by the level, and INSTANCE_ORDER by the sort key.
export const DRAW_LEVEL = 28; // u8, written as a word, which clears the next two
export const DRAW_GLOW = 29; // u8, how much of its glow shows
export const DRAW_GLOWS_ALL = 30; // u8, whether every pixel glows
export const DRAW_KEY = 32; // u64
export const DRAW_VARIANT = 56; // 0 if only its shadow matters
export const DRAW_SWAY = 60; // i8, px
export const DRAW_FOG = 61; // u8, how much covers a billboard
export const DRAW_LAYER_ALPHA = 62; // u8, opacity of its layer and level
export const DRAW_CASTS = 63; // u8, whether its sun shadow can fall in view
export const DRAW_BODY = 64; // i16 left, top, right, bottom: the blocks that it covers
export const DRAW_SHADE = 72; // likewise, the blocks that its shadow can darken
export const DRAW_BYTES = 80;

// ---- Level and tile layer.
export const MAX_LEVELS = 64;
export const LEVEL_Z = 0;
export const LEVEL_ALPHA = 4;
export const LEVEL_SPAN = 8; // how many cells its widest walkable tile reaches past its own
export const LEVEL_RELIEF = 12; // how many tile planes and walkable entities put a surface above or below it
export const LEVEL_BYTES = 16;
export const LAYER_ORDER = 0;
export const LAYER_TINT = 4;
export const LAYER_SHIFT_X = 8;
export const LAYER_SHIFT_Y = 12;
export const LAYER_BLEND = 16; // a BLEND_ flag, or 0
export const LAYER_BYTES = 20;

// ---- Chunk: 16 by 16 cells of one level.
export const CHUNK_SHIFT = 4;
export const CHUNK_SIZE = 16;
export const CHUNK_CELLS = 256;
export const CHUNK_X = 0;
export const CHUNK_Y = 4;
export const CHUNK_LEVEL = 8;
export const CHUNK_NEXT = 12;
export const CHUNK_PLANES = 16;
export const CHUNK_INSTANCES = 20;
export const CHUNK_INSTANCE_COUNT = 24;
export const CHUNK_SURFACES = 28; // for each cell, a list of links
export const CHUNK_SURFACE_COUNT = 32;
export const CHUNK_TILE_INSTANCES = 36;
export const CHUNK_TILE_INSTANCE_COUNT = 40;
export const CHUNK_INSTANCE_REACH = 44; // at least the greatest INSTANCE_REACH in it
export const CHUNK_FOG = 48; // u8 for each cell: 0 is unseen, 255 clear; odd values are in sight
export const CHUNK_INSTANCES_AT_REACH = 52; // how many have exactly that reach; at 0 it is measured again
export const CHUNK_GROUND_VERSION = 56; // GROUND_VERSION when the next three were measured
export const CHUNK_LOWEST = 60; // px, the range of heights that anything in it stands on
export const CHUNK_HIGHEST = 64;
export const CHUNK_TILE_REACH = 68;
export const CHUNK_BYTES = 72;

// ---- Plane: one layer's tiles in a chunk.
export const PLANE_NEXT = 0;
export const PLANE_RAISES = 4; // i16 px for each cell; 0 while all are level
export const PLANE_IS_SHADOW = 8; // u8, its tiles are painted shadows, and nothing to stand on
export const PLANE_HAS_RELIEF = 9; // u8, some walkable tile is not level with the level
export const PLANE_SPAN = 10; // u16, how many cells its widest walkable tile reaches past its own
export const PLANE_LOWEST = 12; // i16 px from the level, at most 0: the lowest base of a tile
export const PLANE_HIGHEST = 14; // i16, at least 0: the highest top of a solid tile, or base of a billboard
export const PLANE_REACH = 16; // px that its tiles extend from their anchors
export const PLANE_TILES = 20; // u16 for each cell: an index into PALETTE
export const PLANE_BYTES = 532;

// ---- Lamp.
export const LAMP_X = 0; // on the ground, in the world's pixels
export const LAMP_GROUND_Y = 4;
export const LAMP_Z = 8;
export const LAMP_FLOOR = 12; // nothing lower is lit
export const LAMP_RADIUS = 16; // px; 0 if it gives no light
export const LAMP_RED = 20; // 256 lights art to its own colour
export const LAMP_GREEN = 24;
export const LAMP_BLUE = 28;
export const LAMP_WEIGHT = 32; // its brightness without flicker, to compare with other lamps'
export const LAMP_GLARE = 36; // the share of its light that adds to art's own colours, where 32767 is all
export const LAMP_KEPT = 40; // the rest is the kernels': see lighting/lamp-record.ts
export const LAMP_BYTES = 128;

// ---- Emitter: particles, and what they have in common. Distances along the ground are in tiles, and heights in px.
export const EMITTER_PARTICLES = 0; // in order of birth
export const EMITTER_COUNT = 4;
export const EMITTER_NEXT = 8; // the next to draw
export const EMITTER_BORN = 12; // how many it has made, which with the seed gives each its random numbers
export const EMITTER_SEED = 16;
export const EMITTER_LEVEL = 20;
export const EMITTER_BLEND = 24; // a BLEND_ flag, or 0
export const EMITTER_GLOW = 28; // 0 to 255
export const EMITTER_COLLIDES = 32;
export const EMITTER_PLACE = 40; // from here on, f64: x, y and z
export const EMITTER_LAST_PLACE = 64; // likewise, at the start of the step
export const EMITTER_LIFE = 88; // seconds. This and the next three are each a least and a most
export const EMITTER_SPEED = 104;
export const EMITTER_RISE = 120;
export const EMITTER_HEADING = 136; // radians from +x towards +y
export const EMITTER_RADIUS = 152;
export const EMITTER_GRAVITY = 160;
export const EMITTER_BOUNCE = 168;
export const EMITTER_DRAG = 176;
export const EMITTER_WIND = 184; // its share of the wind
export const EMITTER_FLUTTER = 192; // px a second
export const EMITTER_SPLASH_LIFE = 200; // seconds, or 0 if its particles do not splash
export const EMITTER_LOOKS = 208; // LIFE_STAGES looks over a life, and then as many over a splash
export const EMITTER_BYTES = 1232;
export const LIFE_STAGES = 64;
export const STAGE_SPRITE = 0; // may be 0
export const STAGE_TINT = 4; // RGBA; alpha is opacity
export const STAGE_BYTES = 8;

// ---- Particle.
export const PARTICLE_X = 0; // f64
export const PARTICLE_Y = 8; // f64
export const PARTICLE_Z = 16; // this and the next five are f32
export const PARTICLE_SPEED_X = 20;
export const PARTICLE_SPEED_Y = 24;
export const PARTICLE_RISE = 28;
export const PARTICLE_AGE = 32;
export const PARTICLE_LIFE = 36;
export const PARTICLE_COLOR = 40; // RGBA, which multiplies its look's tint
export const PARTICLE_LEVEL = 44; // u8
export const PARTICLE_STATE = 45; // u8
export const PARTICLE_PHASE = 46; // u16, of its flutter
export const PARTICLE_BYTES = 48;
export const FLYING = 0;
export const LANDED = 1;
export const SPLASHING = 2;

// ---- Hit: what pickPixel found.
export const HIT_HEIGHT = 0;
export const HIT_DRAW = 4;

// ---- Sort entry.
export const SORT_ENTRY_KEY = 0; // u64
export const SORT_ENTRY_VALUE = 8;
export const SORT_ENTRY_BYTES = 16;

// ---- The picture is kept in square blocks, anchored in the world.
export const BLOCK_SHIFT = 4;
export const BLOCK_SIZE = 16;
// They are drawn in patches of up to this many pixels. The height lets a 32-bit word hold a bit for each row.
export const PATCH_WIDTH = 256;
export const PATCH_HEIGHT = 32;

// ---- Settings: one record, written by TypeScript. Offsets are from the exported address SETTINGS.
export const ISOMETRIC = 0;
export const TILE_WIDTH = 4;
export const TILE_HEIGHT = 8;
export const LEVEL_COUNT = 12;
export const GROUND_VERSION = 16; // changes with any surface
export const LAYER_SHIFT_REACH = 36; // the farthest that any tile layer is shifted, px
export const QUEUE = 40; // instances changed since the last flush
export const QUEUE_COUNT = 44;
export const PALETTE = 48; // each tile index's sprite
export const WINDOW_X = 52; // the blocks in view; each pair is read as one word
export const WINDOW_Y = 56;
export const WINDOW_COLUMNS = 60;
export const WINDOW_ROWS = 64;
export const PICTURE = 68; // written by the kernels: RGBA from the window's corner, in rows of PICTURE_COLUMNS blocks
export const PICTURE_COLUMNS = 72; // the largest window that it can hold
export const PICTURE_ROWS = 76;
export const WIND = 80; // f32, strength along screen x
export const WIND_GUST = 84; // f32
export const WIND_TIME = 88; // f64, seconds
export const LAMPS = 96;
export const LAMP_COUNT = 100;
export const DRAW_COUNT = 104; // written by the kernels
export const DIRTY_BLOCKS = 108; // written by the kernels: u8 for each block of the window, with a bit for each sub-block
export const OVERFLOWED = 116; // set by the kernels if they stop for lack of memory
// A change from here to the end redraws everything.
export const LOOK = 120;
export const GENERATION = 120;
export const LOD = 124; // the picture has one pixel for each 2^LOD of art
export const SHEAR_X = 128; // f32
export const SHEAR_Y = 132; // f32
export const SHADOWS = 136;
export const SOFTNESS = 140; // px
export const LIT_RED = 144; // then green and blue. Factors, 256 for unchanged: in the light...
export const SHADE_RED = 156; // ...and likewise, on top of that, for each step of shade
export const BACKGROUND = 168; // RGBA, premultiplied
export const FOG_COLOR = 172; // RGBA; alpha 0 turns fog off
export const HIGHER_IS_CLOSER = 176;
export const DEBUG_VIEW = 180;
export const LOWEST_DECK = 184; // z of the lowest level above the ground
export const LAMP_SHARE = 188; // how much lamps matter: 0 by day, 32767 at night
export const LEVELS = 192;
export const SETTINGS_BYTES = 1216;

export const NO_SHADOWS = 0;
export const PAINTED_SHADOWS = 1;
export const ALL_SHADOWS = 2;
export const VIEW_PICTURE = 0;
export const VIEW_HEIGHTS = 1;
export const VIEW_SHADOWS = 2;
