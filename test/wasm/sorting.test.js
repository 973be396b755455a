// Sorting: a stable radix sort of 64-bit keys, and the order of draws that it gives.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dice } from '../support/random-shapes.js';
import { forAll, layout, ROUND_THE_VECTOR, rig } from './rig.js';

const { SORT_ENTRY_BYTES, SORT_ENTRY_KEY, SORT_ENTRY_VALUE } = layout;
const { heap, kernels } = await rig();

/** The indices of the keys, in the order that the kernel leaves them. */
function sortInWasm(keys) {
  // One entry more, which the kernel must not touch.
  const entries = heap.allocate((keys.length + 1) * SORT_ENTRY_BYTES);
  const at = (index) => entries + index * SORT_ENTRY_BYTES;
  for (const [index, key] of [...keys, 0n].entries()) {
    heap.view.setBigUint64(at(index) + SORT_ENTRY_KEY, key, true);
    heap.setInt(at(index) + SORT_ENTRY_VALUE, index);
  }
  kernels.sortEntries(entries, keys.length);
  const order = keys.map((_, index) => heap.int(at(index) + SORT_ENTRY_VALUE));
  assert.is(heap.int(at(keys.length) + SORT_ENTRY_VALUE), keys.length, 'the entry past the end has changed');
  kernels.release(entries);
  return order;
}

/** The twin. JavaScript's own sort is stable. */
function sortPlainly(keys) {
  return keys.map((_, index) => index).sort((a, b) => Number(keys[a] - keys[b]));
}

test('it sorts keys as unsigned numbers', () => {
  assert.equal(sortInWasm([2n ** 63n, 5n, 2n ** 32n, 0n, 2n ** 64n - 1n]), [3, 1, 2, 0, 4]);
});

test('equal keys keep their order', () => {
  assert.equal(sortInWasm([7n, 3n, 7n, 3n, 7n]), [1, 3, 0, 2, 4]);
});

test('it matches a plain sort whichever bits of the keys vary', () => {
  const bits = fc.bigInt(0n, 2n ** 64n - 1n);
  return forAll(
    fc.tuple(fc.array(bits, { maxLength: 200, size: 'max' }), bits),
    async ([values, varying]) => {
      const keys = values.map((value) => value & varying);
      assert.equal(sortInWasm(keys), sortPlainly(keys));
    },
    200,
  );
});

test('it matches a plain sort at every awkward count, and on sorted and reversed keys', () => {
  const roll = dice(1);
  for (const count of [0, ...ROUND_THE_VECTOR, 511, 512, 513, 2049, 20_000]) {
    const keys = Array.from({ length: count }, () => (BigInt(roll(0, 40)) << 58n) | BigInt(roll(0, 300) << 9));
    const sorted = sortPlainly(keys).map((index) => keys[index]);
    for (const input of [keys, sorted, [...sorted].reverse()]) {
      assert.is(`${sortInWasm(input)}`, `${sortPlainly(input)}`, `${count} keys`);
    }
  }
});

test('a frame draws billboards from back to front, and those on one row in order of creation', () =>
  forAll(fc.array(fc.integer({ min: 60, max: 66 }), { minLength: 1, maxLength: 40 }), async (rows) => {
    const world = await rig();
    for (const [index, row] of rows.entries())
      world.addAt(
        world.art(9, 30, () => [index, 0, 0]),
        40,
        row,
      );
    assert.is(world.draw()(40, 50)[0], rows.lastIndexOf(Math.max(...rows)));
  }));

test.run();
