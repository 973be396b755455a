// Aseprite's slices, and animated images.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { gif } from '../../support/images.js';
import { ase, exported, onSheet } from '../../support/sheet-exports.js';
import { Unsupported } from '../../support/unsupported.js';

test("slices give art and bounds that follow the source file's frames, and a lone pivot anchors the frames", async () => {
  const keys = [
    { frame: 0, bounds: { x: 3, y: 2, w: 3, h: 2 }, pivot: { x: 1, y: 2 } },
    { frame: 3, bounds: { x: 5, y: 6, w: 2, h: 2 }, pivot: { x: 1, y: 1 } },
  ];
  const files = exported(ase('h', '12.3'), 'a:0-3', { slices: [{ name: 'feet', data: 'mine', keys }] });
  const seen = await onSheet(files, ({ sheet: { slices, clips }, picture }) => {
    const { art, data, boundsAt } = slices.feet;
    return [picture(art), art.anchor, data, ...clips.a.frames.map((frame) => `${boundsAt(frame).x} ${frame.anchor}`)];
  });
  assert.equal(seen, ['.11/.11', [1, 2], 'mine', '3 4,4', '3 4,4', '5 6,7']);
});

test("an animated GIF is a clip of its file's name, with its delays and its looping", async () => {
  const frames = [
    { red: 1, delay: 200 },
    { red: 2, size: 4, delay: 0 },
    { red: 3, size: 2, delay: 100 },
  ];
  const play = (loop) =>
    onSheet({ 'torch.gif': gif(frames, { loop }) }, ({ sheet: { clips }, shown, picture }) => [
      shown(clips),
      clips.torch.loop,
      picture(clips.torch.frames[2]).slice(0, 8),
    ]);
  const looping = await play(true);
  if (/no ImageDecoder/.test(looping)) throw new Unsupported('an ImageDecoder');
  assert.equal(looping, [{ torch: '1123' }, true, '33221111']);
  assert.is((await play(false))[1], false);
});

test.run();
