import type { Entity, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { say } from '../shared/page';
import type { Forest } from './forest';

/** How near a tree must be to reach it, in tiles. */
const REACH = 1.4;
const EASED = { ease: 0.2 };

/** The player. He holds a torch for as long as he carries a lamp, so a save remembers it. */
export class Hero {
  readonly entity: Entity;
  readonly #world: World;
  readonly #forest: Forest;

  constructor(world: World, kit: Kit, forest: Forest) {
    this.#world = world;
    this.#forest = forest;
    const hero = world.add(kit.walker, { x: 26.5, y: 25.5, name: 'hero', seeThrough: 44, sight: 8, pickable: false });
    this.entity = hero;
    world.camera.follow(hero);
    world.steer(hero);

    world.on('click', async (place) => {
      world.camera.follow(hero, EASED);
      const tree = place.entity?.name === 'tree' ? place.entity : null;
      const marker = world.highlight([tree ?? place], { color: '#fff', opacity: 0.25, outline: '#fff' });
      const arrived = await hero.walkTo(tree ?? place, tree ? { within: REACH / 2 } : { nearest: true });
      marker.remove();
      if (arrived && tree?.name === 'tree') this.#work(tree);
    });
    addEventListener('keydown', (event) => {
      if (/^Arrow|^Key[WASD]/.test(event.code)) world.camera.follow(hero, EASED);
      if (event.code !== 'Space' || (event.target as Element).closest('.bar, .lil-gui, dialog')) return;
      const [tree] = forest.nearest(hero, REACH);
      if (tree) this.#work(tree);
    });
  }

  get hasTorch(): boolean {
    return this.#torch() !== undefined;
  }

  toggleTorch(): void {
    if (this.hasTorch) this.#torch()?.remove();
    else this.#world.addLamp({ carrier: this.entity, lift: 28, radius: 4.5, color: '#ff9848', flicker: 0.35 });
    say(this.hasTorch ? 'Click a tree to set it alight.' : '', 4);
  }

  #torch() {
    return this.#world.lamps.find(({ carrier }) => carrier === this.entity);
  }

  #work(tree: Entity): void {
    if (this.hasTorch) this.#forest.ignite(tree);
    else this.#forest.chop(tree);
    say(this.hasTorch ? 'Fire leaps to trees nearby, unless it rains.' : 'Timber!', 4);
  }
}
