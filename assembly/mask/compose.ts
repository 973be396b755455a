// One patch, from its bin of items: the cover, the floor and solids, their light, the highlights, then the cards.
import { groundYOf, topOf } from '../draws/draw';
import {
  CARD_ITEM,
  CLIMBER,
  drawOf,
  FLOOR_ITEM,
  FLYER,
  HIGHLIGHT_ITEM,
  IRREGULAR,
  ITEM_BYTES,
  ITEM_VARIANT,
  ITEM_Z,
  PRIVILEGED,
  SCENERY,
  SOFT_SOLID,
  SOLID_ITEM,
  SWAYING,
  TERRAIN_CARD,
  traitsOf,
} from '../draws/item';
import { MAX_SWAY, MAX_Z, VARIANT_WIDTH } from '../layout';
import { shadeSolids } from '../light/shade';
import { clearHeights, PLANE_CARD_HEIGHT, PLANE_SOLID_HEIGHT, picking } from '../patch/patch';
import {
  isAllCovered,
  leftOf,
  overlapsPatch,
  popStrips,
  pushStrips,
  STRIPS_COLUMN,
  STRIPS_COUNT,
  STRIPS_ITEM,
  STRIPS_MEETS_SOLIDS,
  swayOfItem,
} from '../patch/strips';
import { DEPTH_CONTESTED, DEPTH_KEPT, DEPTH_TESTED, DEPTH_UNUSED, isPlain, maskCard } from './cards';
import { anyFragments, blendRunsBehind, clearFragments, fragmentsBetween, sortRuns } from './fragments';
import { drapeHighlights } from './highlights';
import { findOpeningsInPatch, openingsInPatch } from './openings';
import { maskSolid, paintFloor } from './solids';
import { alwaysShows, verdictOn } from './verdict';

/** A card is judged whole against up to this many solids in a patch; among more, pixel by pixel. */
const FEW_SOLIDS = 6;
const TALL_SOLIDS = memory.data(FEW_SOLIDS << 2, 4);

/** Every trait of the items in the patch. */
let traits = 0;
let highestSolid = 0;
let tallSolids = 0;
let highestClimber = 0;
let lowestScenery = 0;

export function composePatch(items: usize, end: usize): void {
  clearFragments();
  findOpeningsInPatch();
  const cards = lookOver(items, end);
  const depth = depthNeeded();
  if (patchHasSolids()) clearHeights(PLANE_SOLID_HEIGHT);
  if (depth) clearHeights(PLANE_CARD_HEIGHT);

  for (let item = end; item > cards; ) {
    item -= ITEM_BYTES;
    // Asked now and then: in a dense crowd the nearest few fill the patch.
    if (!((end - item) & (32 * ITEM_BYTES - 1)) && isAllCovered()) break;
    const meets = highestSolid > load<i16>(item, ITEM_Z) && overlapsPatch(item) && meetsSolids(item);
    const record = pushStrips(item, depth < DEPTH_TESTED && !meets && !(traitsOf(item) & SWAYING) && isPlain(item));
    if (record) store<bool>(record, meets, STRIPS_MEETS_SOLIDS);
  }
  for (let item = items; item < cards; item += ITEM_BYTES) {
    if (traitsOf(item) & HIGHLIGHT_ITEM || !pushStrips(item, false)) continue;
    if (traitsOf(item) & FLOOR_ITEM && !picking) paintFloor(popStrips());
    else maskSolid(popStrips());
  }
  if (!picking) shadeSolids(patchHasSolids(), highestSolid);
  drapeHighlights(items, traits & HIGHLIGHT_ITEM ? cards : items);
  if (picking) clearFragments();
  sortRuns();
  for (let record = popStrips(); record; record = popStrips()) {
    if (anyFragments()) blendRunsBehind(groundYOf(drawOf(load<usize>(record, STRIPS_ITEM))), depth > 0);
    // Kept heights are read only where translucent pixels are still waiting.
    maskCard(record, depth === DEPTH_KEPT && !nearFragments(record) ? DEPTH_UNUSED : depth, patchHasSolids());
  }
  blendRunsBehind(i32.MAX_VALUE, depth > 0);
}

function patchHasSolids(): bool {
  return picking || (traits & (SOLID_ITEM | HIGHLIGHT_ITEM)) !== 0;
}

/** Notes what kinds of thing the patch holds, and returns where its cards start. */
function lookOver(items: usize, end: usize): usize {
  traits = tallSolids = 0;
  highestSolid = highestClimber = -2 * MAX_Z;
  lowestScenery = 2 * MAX_Z;
  let cards = end;
  for (let item = items; item < end; item += ITEM_BYTES) {
    const own = traitsOf(item);
    if (own & CARD_ITEM) cards = min(cards, item);
    if (own & SOLID_ITEM) {
      if (!overlapsPatch(item)) continue;
      highestSolid = max(highestSolid, topOf(drawOf(item)));
      if (tallSolids < FEW_SOLIDS) store<usize>(TALL_SOLIDS + (tallSolids << 2), item);
      tallSolids++;
    }
    if (own & CLIMBER) highestClimber = max(highestClimber, i32(load<i16>(item, ITEM_Z)));
    if (own & SCENERY) lowestScenery = min(lowestScenery, i32(load<i16>(item, ITEM_Z)));
    traits |= own;
  }
  return cards;
}

function depthNeeded(): i32 {
  if (picking) return DEPTH_CONTESTED;
  if (!(traits & CARD_ITEM)) return DEPTH_UNUSED;
  if (traits & PRIVILEGED || (traits & FLYER && traits & TERRAIN_CARD) || highestClimber > lowestScenery)
    return DEPTH_CONTESTED;
  if (traits & IRREGULAR) return DEPTH_TESTED;
  return traits & SOFT_SOLID || (openingsInPatch && traits & SOLID_ITEM) ? DEPTH_KEPT : DEPTH_UNUSED;
}

/** Whether any solid may hide part of a card. */
function meetsSolids(card: usize): bool {
  if (tallSolids > FEW_SOLIDS) return true;
  const left = leftOf(card) - MAX_SWAY * i32((traitsOf(card) & SWAYING) !== 0);
  const right = 2 * leftOf(card) - left + load<i32>(load<usize>(card, ITEM_VARIANT), VARIANT_WIDTH);
  for (let index = 0; index < tallSolids; index++) {
    const solid = load<usize>(TALL_SOLIDS + (index << 2));
    const width = load<i32>(load<usize>(solid, ITEM_VARIANT), VARIANT_WIDTH);
    const apart = !(traitsOf(solid) & SWAYING) && (leftOf(solid) >= right || leftOf(solid) + width <= left);
    if (!apart && !alwaysShows(verdictOn(drawOf(card), drawOf(solid)))) return true;
  }
  return false;
}

function nearFragments(record: usize): bool {
  const left = load<i32>(record, STRIPS_COLUMN);
  const sway = abs(swayOfItem(load<usize>(record, STRIPS_ITEM)));
  return fragmentsBetween(left - sway, left + (load<i32>(record, STRIPS_COUNT) << 3) + sway);
}
