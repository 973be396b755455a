import type { Point } from '../../../core';
import { check, isPoint } from '../../../core/base/checks';

/** The cells on the line between the centres of two points' cells, both included. Each shares a side with the next. */
export function cellsBetween(from: Point, to: Point): Point[] {
  check('cellsBetween: from', from, isPoint);
  check('cellsBetween: to', to, isPoint);
  const [startX, startY] = [Math.floor(from.x), Math.floor(from.y)];
  const [dx, dy] = [Math.floor(to.x) - startX, Math.floor(to.y) - startY];
  const [columns, rows] = [Math.abs(dx), Math.abs(dy)];
  const cells: Point[] = [];
  for (let column = 0, row = 0; column <= columns && row <= rows; ) {
    cells.push({ x: startX + column * Math.sign(dx), y: startY + row * Math.sign(dy) });
    // It crosses whichever side of the cell the line reaches first.
    if ((column + 0.5) * rows < (row + 0.5) * columns) column++;
    else row++;
  }
  return cells;
}
