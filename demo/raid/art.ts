import type { Art, World } from 'isorelief';

const COLORS: Record<string, string> = { w: '#fff', b: '#d9a066', r: '#ff4060', o: '#ffb040', y: '#fff3b0' };

/** The game's own small pictures. They glow, so that they can be seen at night. */
export function makeArt(world: World): Record<'arrow' | 'fireball' | 'heart', Art> {
  const draw = (plan: string): Art => {
    const rows = plan.split(' ');
    const canvas = new OffscreenCanvas(rows[0].length * 2, rows.length * 2);
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    for (const [y, row] of rows.entries()) {
      for (const [x, mark] of [...row].entries()) {
        context.fillStyle = COLORS[mark] ?? 'transparent';
        context.fillRect(2 * x, 2 * y, 2, 2);
      }
    }
    return world.art(canvas, { anchor: [canvas.width / 2, canvas.height / 2], glow: true, shadow: 'blob' });
  };
  return {
    arrow: draw('w.......w. .bbbbbbbww w.......w.'),
    fireball: draw('.oooo. ooyyoo oyyyyo oyyyyo ooyyoo .oooo.'),
    heart: draw('.rr.rr. rwrrrrr rrrrrrr .rrrrr. ..rrr.. ...r...'),
  };
}
