import type { Season, World } from 'isorelief';
import { debugPanel } from 'isorelief/panel';
import { find, passKeysOn, say } from '../shared/page';
import type { Forest } from './forest';
import type { Hero } from './hero';

const SAVE_KEY = 'isorelief-valley';

const NOTE_SECONDS = 4;

/** Call the result each frame, to show what the panel or a save has changed. */
export function bindToolbar(world: World, hero: Hero, forest: Forest): () => void {
  const season = find<HTMLSelectElement>('#season');
  let panel: ReturnType<typeof debugPanel> | undefined;
  let isPanelOpen = false;
  let shown = '';
  const isFalling = () => world.weather.rain + world.weather.snow > 0;
  const setFalling = (isOn: boolean) => {
    world.weather.rain = isOn && world.season !== 'winter' ? 0.6 : 0;
    world.weather.snow = isOn && world.season === 'winter' ? 0.6 : 0;
    world.weather.clouds = isOn ? 0.7 : 0.25;
    world.wind.strength = isOn ? 1.6 : 0.7;
  };

  const actions: Record<string, () => void> = {
    rain: () => setFalling(!isFalling()),
    fog: () => Object.assign(world.fog, { enabled: !world.fog.enabled }),
    torch: () => hero.toggleTorch(),
    save() {
      localStorage.setItem(SAVE_KEY, JSON.stringify(world.save()));
      say('Saved in this browser.', NOTE_SECONDS);
    },
    load() {
      const saved = localStorage.getItem(SAVE_KEY);
      if (saved) world.restore(saved);
      forest.recall();
      say(saved ? 'Loaded.' : 'Nothing is saved yet.', NOTE_SECONDS);
    },
    panel() {
      // Hidden, it keeps its edits and their code.
      if (panel) panel.show(!isPanelOpen);
      panel ??= debugPanel(world, { container: find('.stage'), closed: false });
      isPanelOpen = !isPanelOpen;
    },
  };

  const show = () => {
    const pressed = { rain: isFalling(), fog: world.fog.enabled, torch: hero.hasTorch, panel: isPanelOpen };
    const state = `${Object.values(pressed)} ${world.season}`;
    if (state === shown) return;
    shown = state;
    for (const [id, isOn] of Object.entries(pressed)) find(`#${id}`).setAttribute('aria-pressed', String(isOn));
    find('#rain').textContent = world.season === 'winter' ? 'Snow' : 'Rain';
    season.value = world.season;
  };

  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`).onclick = () => {
      try {
        action();
      } catch (error) {
        say((error as Error).message, 3 * NOTE_SECONDS);
      }
      show();
    };
  }
  season.onchange = () => {
    world.season = season.value as Season;
    setFalling(isFalling());
  };
  passKeysOn(find('.bar'));
  setFalling(false);
  return show;
}
