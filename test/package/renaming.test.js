import { runInNewContext } from 'node:vm';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyEdits } from '../../.tools/edits.js';
import { rename } from '../../.tools/rename.js';

const SCRIPT = `(() => {
  'use strict';
  const total = 100;
  class Box { #size = 2; hidden = 3; grown(more) { return new (class { #size = more; of(box) { return this.#size + box.hidden; } })().of(this) + this.#size; } static make() { return new Box(); } }
  function hoists(first) { { let inner = first; { var late; } first += inner; } return [first, late]; }
  function catches() { try { throw 1; } catch (unused) { let other = 2; return other; } }
  function shorthand({ x, secret = total }, y = x) { return { x, y, shown: { secret }.secret, Math }; }
  const closures = [1, 2].map((outer) => function again(depth) { return depth ? again(depth - 1) + outer : total; });
  return JSON.stringify([Box.make().grown(4), hoists(1), catches(), shorthand({ x: 5 }), closures.map((one) => one(2))]);
})()`;

test('a renamed script does the same, and only its internal properties change', () => {
  const edits = rename(SCRIPT, {
    declared: ['x', 'y'],
    internal: ['secret', 'hidden', 'grown'],
    onPublicObjects: ['hidden'],
    classes: [['grown']],
  });
  const { code } = applyEdits({ code: SCRIPT, map: '{"mappings":""}' }, edits);
  assert.is(runInNewContext(code), runInNewContext(SCRIPT));
  assert.not.match(code, /secret|hidden|grown|total|outer|#size/);
  assert.match(code, /\.\$e\b/);
});

test.run();
