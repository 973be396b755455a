import type { Labelled, LayerData, Properties } from './format/model';
import { type Settings, SettingsReader } from './settings';

/** What other engines' maps call `blocking`, as a property that is true or as a class. */
const BLOCKING_NAME = /^(is_?)?(collides?|collidable|collider|collisions?|blocked|blocks|impassable|obstacle)$/i;

/** A layer of art that blocks, such as "house-collisions". One that is named just "collision" is a collision layer. */
const SOLID_LAYER = /^(?!collisions?$)(?!.*\b(no|non|not|without).?collision).*collision/i;

/** Also reads the ways in which other engines' maps mark collision. */
export class ConventionReader extends SettingsReader {
  override isCollisionLayer(layer: LayerData): boolean {
    // A visible layer of "Obstacles" holds art, which does not all block.
    const isNamed = !isArt(layer) && /collision|collider|^(blocked|obstacles)$/i.test(layer.name);
    return isNamed ? this.read(layer).collision !== false : super.isCollisionLayer(layer);
  }

  protected override propertiesOf(thing: Labelled): Properties {
    const given = super.propertiesOf(thing);
    return { ...blockingOf(thing, given), ...given };
  }
}

function isArt({ visible, chunks }: LayerData): boolean {
  return visible && chunks.length > 0;
}

/** `blocking`, if a tile, an object or a layer says so in another engine's words. */
function blockingOf(thing: Labelled, given: Properties): Settings | undefined {
  for (const key in given) {
    // A layer's `collision` is the engine's own setting.
    if (key === 'collision' && 'chunks' in thing) continue;
    const blocksIf = BLOCKING_NAME.test(key) || (key === 'passable' ? false : undefined);
    if (blocksIf !== undefined && `${given[key]}` === `${blocksIf}`) return { blocking: true };
  }
  const isSolidArt =
    'chunks' in thing && isArt(thing as LayerData) && SOLID_LAYER.test(thing.name) && given.collision === undefined;
  const isSolidShape = 'kind' in thing && thing.kind !== 'tile' && `${given.solid}` === 'true';
  return isSolidArt || isSolidShape || BLOCKING_NAME.test(thing.class) ? { blocking: true } : undefined;
}
