import type { Point } from 'isorelief';
import { find, passKeysOn } from '../shared/page';
import type { Arena } from './arena';
import type { Player, Weapon } from './player';

const KEYS: Record<string, Weapon> = { Space: 'arrow', KeyF: 'fireball', KeyE: 'gust' };
/** How far a drag must go for a full run, in canvas points. */
const STICK = 40;

/** Mouse, keys and touch. Call the result each frame. */
export function bindControls(
  { world, hero }: Arena,
  player: Player,
  togglePause: () => void,
): (seconds: number) => void {
  const held = new Set<Weapon>();
  world.steer(hero.entity);
  world.on('click', (hit) => player.use('arrow', hit.entity ?? hit));
  world.on('rightclick', (hit) => player.use('fireball', hit.entity ?? hit));

  passKeysOn(find('.bar'));
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || (event.target as Element).closest('dialog, .bar')) return;
    if (event.code === 'KeyP' && !event.repeat) togglePause();
    if (event.code in KEYS) held.add(KEYS[event.code]);
    if (event.code === 'Space') event.preventDefault();
  });
  addEventListener('keyup', ({ code }) => held.delete(KEYS[code]));
  addEventListener('blur', () => held.clear());
  find('#pause').onclick = ({ target, detail }) => {
    togglePause();
    if (detail) (target as HTMLElement).blur();
  };
  for (const weapon of Object.values(KEYS)) {
    const button = find(`#${weapon}`);
    button.onclick = () => player.use(weapon);
    button.onpointerdown = () => held.add(weapon);
    button.onpointerup = button.onpointerleave = () => held.delete(weapon);
    // A press leaves the keys with the game, and a long one opens no menu.
    for (const type of ['mousedown', 'contextmenu']) button.addEventListener(type, (event) => event.preventDefault());
  }

  // A drag is a joystick, centred where it began.
  let stick: { from: Point; to: Point } | undefined;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Point => ({ x: offsetX, y: offsetY });
  world.on('dragstart', (_, event) => (stick = { from: pointOf(event), to: pointOf(event) }));
  world.on('drag', (_, event) => (stick &&= { ...stick, to: pointOf(event) }));
  world.on('dragend', () => (stick = undefined));
  world.on('draw', (context) => {
    if (!stick) return;
    context.beginPath();
    context.arc(stick.from.x, stick.from.y, STICK, 0, 2 * Math.PI);
    context.fillStyle = '#fff2';
    context.fill();
  });

  return (seconds) => {
    for (const weapon of held) player.use(weapon);
    for (const weapon of Object.values(KEYS))
      find(`#${weapon}`).style.opacity = player.waits[weapon] > 0.5 ? '0.4' : '';
    if (!stick || !hero.health) return;
    const [across, down] = [stick.to.x - stick.from.x, stick.to.y - stick.from.y];
    const { projection } = world.engine;
    const [x, y] = [projection.toTileX(across, down), projection.toTileY(across, down)];
    const stride = (hero.entity.speed * seconds * Math.min(1, Math.hypot(across, down) / STICK)) / Math.hypot(x, y);
    if (stride) hero.entity.moveBy(x * stride, y * stride);
  };
}
