import type { Season, World } from 'isorelief';
import { type Kit, starterKit } from 'isorelief/kit';
import { debugPanel } from 'isorelief/panel';
import { find, say } from '../shared/page';
import type { Forest } from './forest';
import type { Hero } from './hero';

const SAVE_KEY = 'isorelief-valley';

export function bindToolbar(world: World, hero: Hero, forest: Forest): void {
  const season = find<HTMLSelectElement>('#season');
  let panel: ReturnType<typeof debugPanel> | undefined;
  const isFalling = () => world.weather.rain + world.weather.snow > 0;
  const setFalling = (isOn: boolean) => {
    world.weather.rain = isOn && world.season !== 'winter' ? 0.6 : 0;
    world.weather.snow = isOn && world.season === 'winter' ? 0.6 : 0;
    world.wind.strength = isOn ? 1.6 : 0.7;
  };

  const actions: Record<string, () => void> = {
    rain: () => setFalling(!isFalling()),
    fog: () => Object.assign(world.fog, { enabled: !world.fog.enabled }),
    torch: () => hero.toggleTorch(),
    save() {
      localStorage.setItem(SAVE_KEY, JSON.stringify(world.save()));
      say('Saved in this browser.');
    },
    load() {
      const saved = localStorage.getItem(SAVE_KEY);
      if (saved) world.restore(saved);
      forest.recall();
      say(saved ? 'Loaded.' : 'Nothing is saved yet.');
    },
    panel() {
      panel?.destroy();
      panel = panel
        ? undefined
        : debugPanel(world, { container: find('.stage'), closed: false, palette: paletteOf(starterKit(world)) });
    },
  };

  const show = () => {
    const pressed = { rain: isFalling(), fog: world.fog.enabled, torch: hero.hasTorch, panel: !!panel };
    for (const [id, isOn] of Object.entries(pressed)) find(`#${id}`).setAttribute('aria-pressed', String(isOn));
    find('#rain').textContent = world.season === 'winter' ? 'Snow' : 'Rain';
    season.value = world.season;
  };

  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`).onclick = () => {
      try {
        action();
      } catch (error) {
        say((error as Error).message);
      }
      show();
    };
  }
  let seasonByPointer = false;
  season.onpointerdown = season.onkeydown = ({ type }: Event) => {
    seasonByPointer = type === 'pointerdown';
  };
  season.onchange = () => {
    world.season = season.value as Season;
    setFalling(isFalling());
    show();
    if (seasonByPointer) season.blur();
  };
  // After a click or a drag on a control, the keys go back to the hero.
  find('.bar').onclick = ({ detail, target }) => detail && target !== season && (target as HTMLElement).blur();
  setFalling(false);
  show();
}

/** One of everything, in place of the hundreds of shore and road tiles that the valley has drawn. */
function paletteOf(kit: Kit) {
  const pieces = Object.values(kit).filter((piece) => typeof piece === 'object');
  return [...pieces, kit.tree('oak'), kit.tree('pine'), kit.block(), kit.ramp(), kit.stairs(), kit.wall()];
}
