// Enlarging: each device pixel takes the picture's pixel under its centre, wherever the window is.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertEveryPixel, forAll, layout, rig } from './rig.js';

const [COLUMNS, ROWS] = [7, 4];
const [WIDTH, HEIGHT] = [COLUMNS * layout.BLOCK_SIZE, ROWS * layout.BLOCK_SIZE];

const aCase = fc.record({
  unit: fc.constantFrom(1.001, 1.25, 1.5, 2, 2.625, 3, 7.3, 64),
  left: fc.integer({ min: -1e6, max: 1e6 }),
  top: fc.integer({ min: -1e6, max: 1e6 }),
  firstX: fc.nat(9),
  width: fc.constantFrom(1, 3, 4, 5, 63, 70),
  rows: fc.constantFrom(1, 2, 32),
});

test('every pixel is the one that a plain division finds', () =>
  forAll(
    aCase,
    async ({ unit, left, top, firstX, width, rows }) => {
      const { kernels, heap, renderer } = await rig();
      const stride = 80;
      const target = heap.allocate(4 * stride * rows);
      const [windowX, windowY] = [left, top].map((corner) => Math.floor(corner / unit / layout.BLOCK_SIZE));
      renderer.resize(COLUMNS, ROWS);
      renderer.setWindow(0, windowX, windowY, COLUMNS, ROWS);
      renderer.draw();
      kernels.beginEnlarging(left + 0.5, firstX + width, unit);
      const picture = new Int32Array(heap.bytes.buffer, renderer.picture.pixels.byteOffset, WIDTH * HEIGHT);
      for (let index = 0; index < picture.length; index++) picture[index] = Math.imul(index + 1, 0x9e3779b1);
      kernels.enlargeRows(target, 4 * stride, firstX, firstX + width, top + 0.5, rows);
      assertEveryPixel(width, rows, (x, y) => {
        const sourceX = Math.floor((left + firstX + x + 0.5) / unit) - windowX * layout.BLOCK_SIZE;
        const sourceY = Math.floor((top + y + 0.5) / unit) - windowY * layout.BLOCK_SIZE;
        const expected = picture[sourceY * WIDTH + sourceX];
        const actual = heap.int(target + 4 * (y * stride + firstX + x));
        return actual !== expected && `${actual} for ${expected}`;
      });
      assert.is(heap.int(target + 4 * stride - 4) !== 0, firstX + width > stride - 4, 'It wrote past its last group.');
    },
    150,
  ));

test.run();
