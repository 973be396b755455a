import { check, orNull } from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';
import { LAMP_PROPERTIES, type Lamp } from '../../../core/light/lamps';
import type { ThingKind } from '../../../core/system';
import type { SavedLamp, State } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';
import type { CorePart } from './part';

const LAMPS: ThingKind<Lamp> = { identify: (lamp) => lamp };

export class LampsPart implements CorePart {
  constructor(readonly engine: Engine) {}

  save(writer: Writer): Partial<State> {
    const write = (lamp: Lamp): SavedLamp => ({ ...writer.values(lamp), carrier: lamp.carrier?.id ?? null });
    return { lamps: writer.things(LAMPS, this.engine.lamps.all, write) };
  }

  load(save: State, reader: Reader): () => void {
    const { lamps, entities } = this.engine;
    const settings = save.lamps.map(({ carrier, origin, ...saved }) => {
      check('A lamp: carrier', carrier, orNull(reader.isEntity));
      if ('level' in saved) check('A lamp: level', saved.level, reader.isLevel);
      return reader.values(LAMP_PROPERTIES, saved);
    });
    const putLamps = reader.things(LAMPS, lamps.all, save.lamps);
    return () =>
      putLamps(({ carrier }, old, index) =>
        lamps.add({ ...settings[index](), carrier: entities.byId.get(carrier as number) ?? null }, old),
      );
  }
}
