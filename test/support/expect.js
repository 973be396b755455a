import { isDeepStrictEqual } from 'node:util';
import * as assert from 'uvu/assert';

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not ${expected} ± ${tolerance}`);
}

export function assertAtLeast(actual, least, what = 'the value') {
  assert.ok(actual >= least, `${what} is ${actual}, under ${least}`);
}

export function assertAtMost(actual, most, what = 'the value') {
  assert.ok(actual <= most, `${what} is ${actual}, over ${most}`);
}

/** Every one of the values, of which there must be some, is the expected one. */
export function assertAll(values, expected, what = 'the values') {
  assert.ok(values.length, `${what}: there are none`);
  const wrong = values.flatMap((value, index) =>
    isDeepStrictEqual(value, expected) ? [] : `${JSON.stringify(value)} at ${index}`,
  );
  assert.not(wrong.length, `${what}: expected ${JSON.stringify(expected)}, got ${wrong.slice(0, 40).join(', ')}`);
}
