import { check, orNull } from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';
import { LAMP_PROPERTIES, type LampSettings } from '../../../core/light/lamps';
import type { Save } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';
import type { CorePart } from './part';

export class LampsPart implements CorePart {
  constructor(readonly engine: Engine) {}

  save(writer: Writer): Partial<Save> {
    return {
      lamps: Array.from(this.engine.lamps.all, (lamp) => ({
        ...writer.settings(lamp),
        carrier: lamp.carrier?.id ?? null,
      })),
    };
  }

  load(save: Save, reader: Reader): () => void {
    const { lamps, entities } = this.engine;
    const settings = save.lamps.map(({ carrier, ...saved }) => {
      check('A lamp: carrier', carrier, orNull(reader.isEntity));
      if ('level' in saved) check('A lamp: level', saved.level, reader.isLevel);
      return reader.values(LAMP_PROPERTIES, saved);
    });
    // A lamp has no id, so it is known by its carrier or its place.
    const keyOf = ({ carrier, x, y, level }: Partial<LampSettings>): unknown => carrier ?? `${x} ${y} ${level}`;
    const spare = new Map(Array.from(lamps.all, (lamp) => [keyOf(lamp), lamp]));
    return () => {
      for (const [index, { carrier }] of save.lamps.entries()) {
        const values = { ...settings[index](), carrier: entities.byId.get(carrier as number) ?? null };
        lamps.add(values, spare.get(keyOf(values)));
        spare.delete(keyOf(values));
      }
    };
  }
}
