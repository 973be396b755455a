import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { unpack } from '../../.cache/internals.js';
import { pack } from '../../.tools/kernels.js';

// 32 to 34 are the instructions whose next byte moves to the end.
const binaries = fc.array(fc.oneof(fc.nat(255), fc.integer({ min: 31, max: 35 })), { maxLength: 2000, size: 'max' });

test('any binary is embedded as printable ASCII, and comes back the same', () => {
  const roundTrip = async (bytes) => {
    const packed = await pack(bytes, bytes.length % 2);
    assert.match(packed, /^[ -~]+$/);
    assert.equal([...(await unpack(atob(packed)))], bytes);
  };
  const examples = [[[]], [[32]], [[34, 33, 32, 255]]];
  return fc.assert(fc.asyncProperty(binaries, roundTrip), { seed: 1, numRuns: 50, examples });
});

test.run();
