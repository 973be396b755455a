import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decode, encode } from '../../.tools/kernels.js';

// 32 to 34 are the instructions whose next byte goes into a text of its own.
const binaries = fc.array(fc.oneof(fc.nat(255), fc.integer({ min: 31, max: 35 })), { maxLength: 2000, size: 'max' });

test('any binary is embedded as printable ASCII, and comes back the same', () => {
  const roundTrip = (bytes) => {
    const encoded = encode(bytes);
    assert.match(encoded.join(''), /^[ -~]+$/);
    assert.equal([...decode(...encoded)], bytes);
  };
  fc.assert(fc.property(binaries, roundTrip), { seed: 1, numRuns: 50, examples: [[[]], [[32]], [[34, 33, 32, 255]]] });
});

test.run();
