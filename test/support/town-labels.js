// Houses, trees, fences and flat places in five real maps, model-labelled from Tiled's pictures of them.
// Rectangles are [left, top, right, bottom] in cells, ends included. A tree is [left, bottom row, width].
// A fence that may be more than 1.2 cells high has that limit as a fifth number.

const along = (first, last, step) => Array.from({ length: (last - first) / step + 1 }, (_, i) => first + i * step);
const row = (y, first, last) => along(first, last, 2).map((x) => [x, y, 2]);
const column = (x, first, last, width = 2) => along(first, last, 2).map((y) => [x, y, width]);
/** Reads 'a b c d, a b c d'. */
const list = (text) => text.split(',').map((item) => item.trim().split(/\s+/).map(Number));

export const TOWNS = {
  'tuxemon/maps/cotton_town.tmx': {
    houses: list(`4 5 8 8, 11 5 15 8, 18 0 26 9, 7 12 11 16, 14 13 18 16, 20 13 24 16, 3 19 7 22, 11 19 15 22,
      19 19 23 22, 1 23 5 26, 9 23 13 26, 17 23 21 26, 7 31 11 34, 16 31 20 34`),
    trees: [
      ...[2, 6, 10, 14, 18].flatMap((y) => row(y, 0, 2)),
      ...[4, 8, 12, 16].flatMap((y) => row(y, 1, 1)),
      ...column(9, 2, 6),
      ...column(16, 2, 8),
      ...column(27, 1, 9),
      ...row(14, 25, 35),
      ...row(16, 25, 37),
      ...column(38, 2, 6),
      ...column(38, 10, 14),
      ...column(38, 19, 33),
      ...column(0, 21, 27, 1),
      ...column(0, 31, 39, 1),
      ...row(34, 32, 36),
      ...row(39, 2, 8),
      ...row(39, 19, 33),
      ...list('27 12 2, 12 15 2, 8 22 2, 6 25 2, 15 26 2, 32 36 2, 29 2 2, 31 3 2, 33 2 2, 35 3 2, 26 22 2'),
    ],
    fences: list('26 20 34 20, 25 21 25 28, 35 21 35 28, 26 29 27 29, 33 29 34 29, 1 31 1 36, 2 37 8 37, 16 37 31 37'),
    flat: list(`4 10 23 11, 6 17 36 18, 2 28 23 29, 13 30 14 36, 32 4 33 6, 29 11 29 11, 8 24 8 25, 14 24 14 25,
      33 26 33 26, 35 36 38 38, 4 31 4 31, 4 1 8 4, 26 24 28 27`),
  },
  'tuxemon/maps/spyder_candy_town.tmx': {
    houses: list('1 3 5 6, 1 9 5 12, 1 14 5 18, 1 21 5 24, 1 27 5 30, 8 27 20 34, 20 17 29 23, 30 17 33 21'),
    trees: [
      ...[1, 3].flatMap((y) => [...row(y, 6, 12), ...row(y, 20, 28), ...row(y, 0, 0)]),
      ...column(36, 1, 11),
      ...column(38, 1, 15),
      ...column(0, 31, 39),
      ...column(2, 35, 39),
      ...column(4, 37, 39),
      ...row(26, 31, 33),
      ...row(37, 28, 30),
      ...row(39, 12, 34),
      ...list('31 1 2, 9 39 2, 38 37 2, 38 39 2, 0 7 2, 0 9 2, 0 13 2, 0 15 2, 0 19 2, 0 21 2, 0 25 2, 0 27 2'),
    ],
    fences: list(`9 6 10 6, 13 6 14 6, 8 7 8 11, 15 7 15 12, 10 13 14 13, 30 12 35 12, 29 13 29 16, 36 13 36 17,
      36 20 36 23, 29 24 35 24`),
    flat: list(`12 15 18 26, 17 9 32 10, 33 0 34 8, 25 27 25 30, 26 28 36 29, 6 5 29 5, 7 36 25 36, 10 11 10 11,
      13 11 13 11, 27 14 27 14, 31 14 33 15, 23 34 23 34, 8 16 8 24, 37 31 39 34`),
  },
  'tuxemon/maps/azure_town.tmx': {
    houses: list('39 1 43 4, 45 1 49 4, 37 19 42 22, 8 7 9 9, 21 15 25 20'),
    trees: [],
    fences: list('10 7 12 7, 10 9 12 9'),
    flat: list(`35 5 36 26, 10 28 49 29, 11 11 11 25, 38 5 48 5, 17 23 20 26, 27 23 30 26, 17 31 20 34, 27 31 30 34,
      42 23 49 26`),
  },
  'tuxemon/maps/player_house_downstairs.tmx': {
    houses: [],
    trees: [],
    fences: [],
    flat: list('0 3 0 5, 2 3 2 5, 3 3 4 5, 4 6 8 6'),
  },
  'mana-world/maps/009-1.tmx': {
    houses: list(`26 24 44 33, 38 36 44 44, 56 29 61 33, 64 27 73 33, 78 22 82 32, 55 37 64 47, 68 35 78 45,
      84 35 92 47, 52 49 57 53, 60 48 66 53, 71 49 80 53, 70 0 82 9`),
    // Every use of these tiles, the left halves of three kinds of tree, is labelled too.
    treeTiles: ['woodland_x3#0', 'woodland_x3#2', 'woodland_x3#4'],
    trees: list('28 34 2, 54 47 2, 64 47 2'),
    fences: list(`69 10 77 10, 69 20 83 20, 89 2 99 2, 89 16 99 16, 88 3 88 8, 88 11 88 15, 65 3 65 9, 68 14 68 19,
      84 14 84 19, 35 39 35 48, 36 49 45 49, 46 39 46 42, 84 47 87 47, 83 41 83 46, 55 26 55 28, 26 23 43 23 2.8,
      51 23 76 24 2.8, 84 23 96 24 2.8, 30 54 33 54 2.8, 24 37 24 52 2.8, 97 37 97 48 2.8`),
    flat: list(`47 0 50 74, 0 35 23 36, 28 0 45 5, 32 12 39 20, 52 14 65 20, 52 5 63 11, 89 29 91 29, 73 46 74 46,
      26 39 33 51, 85 32 95 33, 51 36 58 40, 21 11 21 30, 18 1 19 1, 107 39 111 40, 107 50 111 51, 110 0 116 35,
      16 57 18 58, 80 41 82 43, 73 32 75 33, 89 4 99 14, 100 24 103 26`),
  },
};
