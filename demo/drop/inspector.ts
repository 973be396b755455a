// The form beside the canvas, which shows the scene's pieces and the choices for the selected one.
import type { Shape } from 'isorelief';
import { find } from '../shared/page';
import { MEADOWS } from './ground';
import type { Piece, Scene } from './scene';

const SHAPES: Partial<Record<Shape, string>> = {
  upright: 'Stands on one spot, like a cut-out: a person, a tree or a post.',
  grounded: 'Stands along a line through its feet: a horse, a cart or a rock.',
  box: 'Has walls and a roof over a footprint: a house, a wall or a crate.',
  hill: 'Is land that can be walked over: a hill, a dune or a mountain.',
  flat: 'Lies on the ground, and casts no shadow: a road, a rug or a field.',
};

export const menu = (id: string): HTMLSelectElement => find(`#${id}`);
export const cellFields = (): HTMLInputElement[] => [find('#cell-width'), find('#cell-height')];

export function showScene(scene: Scene, maps: string[], problems: string[]): void {
  const grounds = [...Object.entries(MEADOWS), ...maps.map((path) => [path, path])];
  fill('ground', grounds, scene.groundName);
  const items = problems.map((textContent) => Object.assign(document.createElement('li'), { textContent }));
  find('#problems').replaceChildren(...items);
}

export function showPiece(scene: Scene, piece: Piece | undefined): void {
  find('#inspector').hidden = !piece;
  if (!piece) return;
  const { source, choices, looks, look, entity } = piece;
  const asOption = ({ name }: { name: string }): string[] => [name, name];
  const guess = scene.guess(entity.art);
  const shapes = Object.keys(SHAPES).map((shape) => [shape, shape === guess ? `${shape} (guessed)` : shape]);
  fill(
    'piece',
    scene.pieces.map((other) => asOption(other.source)),
    source.name,
  );
  fill('look', looks.map(asOption), look.name);
  fill('shape', shapes, entity.frame.shape);
  find('#shape-help').textContent = SHAPES[entity.frame.shape] ?? '';
  find('#look-row').hidden = looks.length < 2;
  find('#cell-row').hidden = source.kind !== 'picture';
  find('#separate').hidden = source.kind !== 'frames';
  for (const [axis, field] of cellFields().entries()) field.value = `${choices.cell?.[axis] ?? ''}`;
}

function fill(id: string, options: string[][], chosen: string): void {
  menu(id).replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}
