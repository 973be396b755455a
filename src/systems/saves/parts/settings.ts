import { between, check, fields, isFiniteNumber, isObject, orNull, pairOf } from '../../../core/base/checks';
import type { World } from '../../../core/world';
import type { State } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';
import type { CorePart } from './part';

const isSize = between(0, 1e15);
const CHECKS = {
  sun: isObject,
  camera: isObject,
  clocks: pairOf(isSize),
  extent: orNull(fields({ x: isFiniteNumber, y: isFiniteNumber, width: isSize, height: isSize })),
  parallaxOrigin: pairOf(isFiniteNumber),
};

/** The settings of the world, the sun and the camera. */
export class SettingsPart implements CorePart {
  constructor(readonly world: World) {}

  save(writer: Writer): Partial<State> {
    const { world } = this;
    const { camera, sun, tiles, lamps, extent, parallaxOrigin } = world.engine;
    camera.update();
    return {
      ...writer.settings(world),
      sun: writer.settings(sun),
      camera: writer.settings(camera),
      clocks: [tiles.palette.clock, lamps.clock],
      extent: extent && { ...extent },
      parallaxOrigin: [parallaxOrigin[0] + 0, parallaxOrigin[1] + 0],
    };
  }

  load(save: State, reader: Reader): () => void {
    const { world } = this;
    const { engine, table } = world;
    for (const [key, rule] of Object.entries(CHECKS)) check(`its ${key}`, save[key as keyof State], rule);
    // Any other field of the save is the game's own, whatever its name.
    const own = Object.entries(save).filter(
      ([key]) => key in table.properties && table.get(key as 'time').saved !== false,
    );
    const assignments = [
      reader.settings(world, Object.fromEntries(own)),
      // A save with no arc was made when the narrow one was the only one.
      reader.settings(engine.sun, { arc: 'narrow', ...save.sun }),
      reader.settings(engine.camera, save.camera),
    ];
    const camera = reader.values(engine.camera.table, save.camera);
    return () => {
      for (const assign of assignments) assign();
      if (reader.isReturn) engine.camera.bounds = camera().bounds ?? null;
      else [engine.tiles.palette.clock, engine.lamps.clock] = save.clocks;
      engine.extent = save.extent;
      engine.parallaxOrigin = save.parallaxOrigin;
    };
  }
}
