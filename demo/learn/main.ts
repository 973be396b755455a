import { frame } from '../shared/framing';
import { addMenu, expose, find, link } from '../shared/page';
import army from './lessons/army';
import arrows from './lessons/arrows';
import art from './lessons/art';
import bridge from './lessons/bridge';
import building from './lessons/building';
import depth from './lessons/depth';
import fog from './lessons/fog';
import forest from './lessons/forest';
import glow from './lessons/glow';
import hills from './lessons/hills';
import lamps from './lessons/lamps';
import panel from './lessons/panel';
import particles from './lessons/particles';
import shadows from './lessons/shadows';
import sprites from './lessons/sprites';
import topdown from './lessons/topdown';
import water from './lessons/water';

/** By the name of its file: each lesson, its title, and what to try. */
const LESSONS = {
  depth: [depth, 'Depth', 'Click to walk round the house, and behind it.'],
  hills: [hills, 'Hills', 'Click the top of the hill, then the ground beyond it.'],
  shadows: [shadows, 'Shadows', 'Watch the shadows climb the wall as the sun swings.'],
  bridge: [bridge, 'Bridges', 'Click the deck to go over, or the road beneath to go under.'],
  lamps: [lamps, 'Lamps', 'Click to carry the light round the wall.'],
  glow: [glow, 'Glow', 'Click a house to put its lights out, or on again.'],
  water: [water, 'Water and clouds', 'Click to walk along the bank, and watch the reflection.'],
  forest: [forest, 'Seasons', 'Click the ground for the next season.'],
  fog: [fog, 'Fog of war', 'Someone is behind the wall. Click to go and look.'],
  sprites: [sprites, 'Turn and flash', 'Click the raider, or walk behind the house.'],
  particles: [particles, 'Particles', 'Click the wall or the stairs to throw sparks.'],
  arrows: [arrows, 'Arrows', 'Click to shoot. Right click, or hold, to slow time.'],
  building: [building, 'Building', 'Click to build, drag to lay a road, and right click to pull down.'],
  army: [army, 'Armies', 'Click across the river. Drag a box to command only some.'],
  topdown: [topdown, 'Top-down', 'One option changes the view. Click to walk.'],
  art: [art, 'Own art', 'Click to put up more signs.'],
  panel: [panel, 'The panel', 'Move the sun, inspect a thing, or paint the map.'],
} as const;

const TOKENS =
  /(?<comment>\/\/.*)|(?<string>'.*?')|\b(?<keyword>import|from|export|default|async|function|const|let|await|return|for|of|new|as)\b|\b(?<number>\d[\d.]*)|\w+|\W/g;

openLesson(
  Object.hasOwn(LESSONS, location.search.slice(1)) ? (location.search.slice(1) as keyof typeof LESSONS) : 'depth',
);

async function openLesson(name: keyof typeof LESSONS): Promise<void> {
  const [run, title, hint] = LESSONS[name];
  addMenu('Learn');
  find('#lessons').append(...Object.entries(LESSONS).map(([key, [, text]]) => link(text, `?${key}`, key === name)));
  find('#lessons [aria-current]').scrollIntoView({ inline: 'center', block: 'nearest' });
  find('h1').textContent = title;
  find('.lesson p').textContent = hint;
  showSource(await (await fetch(`lessons/${name}.ts`)).text());

  const world = await run(find<HTMLCanvasElement>('canvas'));
  frame(world, 10);
  addEventListener('resize', () => frame(world, 10));
  world.camera.controls();
  expose(world);
}

function showSource(source: string): void {
  for (const { 0: textContent, groups = {} } of source.matchAll(TOKENS)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    find('code').append(
      className ? Object.assign(document.createElement('span'), { className, textContent }) : textContent,
    );
  }
}
