/** The peers' files: where the benchmark's page looks for each, and where it is in node_modules. */
export const VENDOR_FILES = {
  'vendor/phaser.js': 'phaser/dist/phaser.min.js',
  'vendor/phaser-licence.txt': 'phaser/LICENSE.md',
  'vendor/pixi.js': 'pixi.js-legacy/dist/pixi-legacy.min.js',
  'vendor/pixi-licence.txt': 'pixi.js-legacy/LICENSE',
};
