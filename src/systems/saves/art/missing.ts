import type { State } from '../format';
import { type Description, isUnnamed } from './description';

/** An error's text for art that the world does not have, in terms that its author knows it by. */
export function explainMissingArt(art: Description, save: State): string {
  const { name, size, file, frames } = art;
  const facts = [
    frames && 'a clip',
    size && isUnnamed(art) && 'unnamed',
    file && `from ${file}`,
    size && `${size.join('×')} px`,
  ].filter(Boolean);
  const uses = usesOf(name, save);
  const advice =
    save.mapName && name.startsWith(`${save.mapName}/`)
      ? `It is from the map "${save.mapName}". Load that first`
      : 'Load or make it first';
  return `unknown art "${name}"${facts.length ? ` (${facts.join(', ')})` : ''}${
    uses.length ? `, used by ${uses.join(' and ')}` : ''
  }. ${advice}, or stand something in with provideArt.`;
}

function usesOf(name: string, { tileLayers = [], entities = [], composed }: State): string[] {
  const layers = tileLayers.filter(({ art }) => Array.isArray(art) && art.includes(name));
  const [first, ...others] = entities.filter(({ art }) => art === name);
  const uses = layers.map((layer) => `tile layer "${layer.name}"`);
  if (first) uses.push(`entity ${first.name ? `"${first.name}"` : first.id} at (${first.x}, ${first.y})`);
  if (others.length) uses.push(`${others.length} more`);
  if (composed.some(({ parts }) => parts.some(({ art }) => art === name))) uses.push('composed art');
  return uses;
}
