// Draws one patch: the coverage pass, the floor and solids, their light, the highlights, and then the billboards.
// Input: the sorted entries of the patch's bin.

import { WITH_EFFECTS } from '../base/build';
import { groundYOf, isFaded, isTinted, PASS_PAINT, passOf, topOf } from '../draws/draw';
import { authoredInView, isCrowded } from '../draws/draw-list';
import { MAX_SWAY, MAX_Z, VARIANT_WIDTH } from '../layout';
import { shadeSolids } from '../lighting/shade';
import { isAllCovered, noteCovers, restoreCoverage, saveCoverage } from '../patch/coverage';
import { clearHeights, PLANE_BILLBOARD_HEIGHT, PLANE_SOLID_HEIGHT, picking } from '../patch/patch';
import {
  leftOf,
  overlapsPatch,
  popStrips,
  pushStrips,
  STRIPS_COLUMN,
  STRIPS_COUNT,
  STRIPS_ENTRY,
  STRIPS_MEETS_SOLIDS,
  swayOfEntry,
} from '../patch/strips';
import {
  BILLBOARD_ENTRY,
  CLIMBER,
  drawOf,
  ENTRY_BYTES,
  ENTRY_VARIANT,
  ENTRY_Z,
  FLOOR_ENTRY,
  FLYER,
  HAS_MATERIAL,
  HIGHLIGHT_ENTRY,
  IRREGULAR,
  OVERRIDES_DEPTH,
  SCENERY,
  SOFT_SOLID,
  SOLID_ENTRY,
  SWAYING,
  TERRAIN_BILLBOARD,
  TINTED,
  traitsOf,
} from '../sorting/bin-entry';
import { DEPTH_BY_RULES, DEPTH_TESTED, DEPTH_UNUSED, DEPTH_WRITTEN, isPlain, maskBillboard } from './billboards';
import { flashSolids } from './blending';
import { anyFragments, blendRunsBehind, clearFragments, fragmentsBetween, sortRuns } from './fragments';
import {
  blendNextHalo,
  findHalos,
  groundYOfNextHalo,
  halosInPatch,
  hasHaloBefore,
  isUnderHalo,
  orderOfBillboard,
} from './halos';
import { drapeHighlights } from './highlights';
import { addLightBack, beginMaterials, maskMaterials, materialsInPatch, setLightAside } from './materials';
import { isAlwaysVisible, occlusionOf } from './occlusion';
import { findOpeningsInPatch, openingsInPatch } from './openings';
import { drawParticles, findParticlesInPatch, hasParticles } from './particles';
import { drawSilhouettes } from './silhouettes';
import { maskSolid, paintFloor } from './solids';

/**
 * With up to this many solids in a patch, the occlusion rules are tried once for each pair, before any pixel is tested.
 */
const FEW_SOLIDS = 6;
const TALL_SOLIDS = memory.data(FEW_SOLIDS << 2, 4);

/** What `summarizeBin` found in this patch. `traits` is the union of the traits of its entries. */
let traits = 0;
let highestSolid = 0;
let tallSolids = 0;
let highestClimber = 0;
let lowestScenery = 0;

export function composePatch(entries: usize, end: usize): void {
  clearFragments();
  findOpeningsInPatch();
  const billboards = summarizeBin(entries, end);
  if (WITH_EFFECTS) findParticlesInPatch();
  const depth = depthNeeded();
  if (WITH_EFFECTS) {
    beginMaterials(traits);
    findHalos(entries, end);
  }
  if (patchHasSolids()) clearHeights(PLANE_SOLID_HEIGHT);
  if (depth) clearHeights(PLANE_BILLBOARD_HEIGHT);

  // A billboard is tested against the solids under it, so no farther one may cull those. These are its columns.
  let testedLeft = i32.MAX_VALUE;
  let testedRight = i32.MIN_VALUE;
  for (let entry = end; entry > billboards; ) {
    entry -= ENTRY_BYTES;
    // Checked every 32 entries: in a dense crowd the nearest few cover the patch.
    if (!((end - entry) & (32 * ENTRY_BYTES - 1)) && isAllCovered()) break;
    const meets = highestSolid > load<i16>(entry, ENTRY_Z) && overlapsPatch(entry) && meetsSolids(entry);
    const covers =
      depth < DEPTH_TESTED &&
      !meets &&
      (leftOf(entry) >= testedRight || leftOf(entry) + widthOf(entry) <= testedLeft) &&
      !(traitsOf(entry) & (WITH_EFFECTS ? SWAYING : SWAYING | TINTED)) &&
      !(WITH_EFFECTS && traitsOf(entry) & TINTED && isFaded(drawOf(entry))) &&
      isPlain(entry) &&
      !(WITH_EFFECTS && halosInPatch && isUnderHalo(entry));
    const record = pushStrips(entry, covers);
    if (!record) continue;
    store<bool>(record, meets, STRIPS_MEETS_SOLIDS);
    if (meets) {
      testedLeft = min(testedLeft, leftOf(entry) - abs(swayOfEntry(entry)));
      testedRight = max(testedRight, leftOf(entry) + widthOf(entry) + abs(swayOfEntry(entry)));
    }
    if (WITH_EFFECTS && covers && !isCrowded)
      noteCovers(load<i32>(record, STRIPS_COLUMN), load<i32>(record, STRIPS_COUNT), groundYOf(drawOf(entry)));
  }
  const isLayered = WITH_EFFECTS && authoredInView && !picking && !openingsInPatch;
  for (let entry = isLayered ? paintLayers(entries, billboards) : entries; entry < billboards; entry += ENTRY_BYTES) {
    if (!(traitsOf(entry) & HIGHLIGHT_ENTRY) && pushStrips(entry, false)) drawSolid(popStrips());
  }
  if (WITH_EFFECTS) setLightAside();
  if (!picking) shadeSolids(patchHasSolids(), highestSolid);
  if (WITH_EFFECTS) addLightBack();
  if (WITH_EFFECTS && traits & SOLID_ENTRY && !picking) flashSolids(entries, billboards);
  const highlightsEnd = traits & HIGHLIGHT_ENTRY ? billboards : entries;
  drapeHighlights(entries, highlightsEnd);
  if (picking) clearFragments();
  sortRuns();
  for (let record = popStrips(); record; record = popStrips()) {
    if (WITH_EFFECTS && halosInPatch)
      blendHalosBefore(orderOfBillboard(drawOf(load<usize>(record, STRIPS_ENTRY))), depth, entries, highlightsEnd);
    if (anyFragments())
      blendRunsBehind(groundYOf(drawOf(load<usize>(record, STRIPS_ENTRY))), depth > 0, entries, highlightsEnd);
    // Kept heights are read only where translucent pixels or particles are still waiting.
    const isRead = depth !== DEPTH_WRITTEN || (WITH_EFFECTS && hasParticles()) || nearFragments(record);
    maskBillboard(record, isRead ? depth : DEPTH_UNUSED, patchHasSolids());
  }
  if (WITH_EFFECTS) blendHalosBefore(i32.MAX_VALUE, depth, entries, highlightsEnd);
  blendRunsBehind(i32.MAX_VALUE, depth > 0, entries, highlightsEnd);
  if (!WITH_EFFECTS || picking) return;
  if (hasParticles()) drawParticles(highestSolid, depth > 0);
  if (traits & OVERRIDES_DEPTH) drawSilhouettes(entries, end, patchHasSolids(), depth > 0);
}

function drawSolid(record: usize): void {
  if (traitsOf(load<usize>(record, STRIPS_ENTRY)) & FLOOR_ENTRY && !picking) paintFloor(record);
  else maskSolid(record);
  if (WITH_EFFECTS && materialsInPatch) maskMaterials(record);
}

/** Paints an imported map's entries, less the groups that later ones paint over. Returns the first other entry. */
function paintLayers(entries: usize, solidsEnd: usize): usize {
  let end = entries;
  while (end < solidsEnd && passOf(drawOf(end)) === PASS_PAINT && !(traitsOf(end) & HIGHLIGHT_ENTRY))
    end += ENTRY_BYTES;
  let records = 0;
  saveCoverage();
  for (let entry = end; entry > entries; ) {
    entry -= ENTRY_BYTES;
    if (pushStrips(entry, !(traitsOf(entry) & SWAYING) && !isTinted(drawOf(entry)))) records++;
  }
  restoreCoverage();
  for (; records; records--) drawSolid(popStrips());
  return end;
}

/** Each halo comes after the translucent pixels behind it. */
function blendHalosBefore(order: i32, depth: i32, highlights: usize, highlightsEnd: usize): void {
  while (hasHaloBefore(order)) {
    blendRunsBehind(groundYOfNextHalo(), depth > 0, highlights, highlightsEnd);
    blendNextHalo(patchHasSolids());
  }
}

function patchHasSolids(): bool {
  return picking || (traits & (SOLID_ENTRY | HIGHLIGHT_ENTRY)) !== 0;
}

/** Records what kinds of draw the patch holds, and returns its first billboard's entry. */
function summarizeBin(entries: usize, end: usize): usize {
  let union = 0;
  tallSolids = 0;
  highestSolid = highestClimber = -2 * MAX_Z;
  lowestScenery = 2 * MAX_Z;
  let billboards = end;
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const own = traitsOf(entry);
    if (own & BILLBOARD_ENTRY) billboards = min(billboards, entry);
    if (own & SOLID_ENTRY) {
      // A halo reaches past its solid.
      if (WITH_EFFECTS) union |= own & HAS_MATERIAL;
      if (!overlapsPatch(entry)) continue;
      highestSolid = max(highestSolid, topOf(drawOf(entry)));
      if (tallSolids < FEW_SOLIDS) store<usize>(TALL_SOLIDS + (tallSolids << 2), entry);
      tallSolids++;
    }
    if (own & CLIMBER) highestClimber = max(highestClimber, i32(load<i16>(entry, ENTRY_Z)));
    if (own & SCENERY) lowestScenery = min(lowestScenery, i32(load<i16>(entry, ENTRY_Z)));
    union |= own;
  }
  traits = union;
  return billboards;
}

function depthNeeded(): i32 {
  if (picking) return DEPTH_BY_RULES;
  if (!(traits & BILLBOARD_ENTRY)) return DEPTH_UNUSED;
  if (traits & OVERRIDES_DEPTH || (traits & FLYER && traits & TERRAIN_BILLBOARD) || highestClimber > lowestScenery)
    return DEPTH_BY_RULES;
  if (traits & IRREGULAR) return DEPTH_TESTED;
  if (WITH_EFFECTS && hasParticles()) return DEPTH_WRITTEN;
  return traits & SOFT_SOLID || (openingsInPatch && traits & SOLID_ENTRY) ? DEPTH_WRITTEN : DEPTH_UNUSED;
}

/** Whether any solid may hide part of a billboard. */
function meetsSolids(billboard: usize): bool {
  if (tallSolids > FEW_SOLIDS) return true;
  const left = leftOf(billboard) - MAX_SWAY * i32((traitsOf(billboard) & SWAYING) !== 0);
  const right = 2 * leftOf(billboard) - left + widthOf(billboard);
  for (let index = 0; index < tallSolids; index++) {
    const solid = load<usize>(TALL_SOLIDS + (index << 2));
    const apart = !(traitsOf(solid) & SWAYING) && (leftOf(solid) >= right || leftOf(solid) + widthOf(solid) <= left);
    if (!apart && !isAlwaysVisible(occlusionOf(drawOf(billboard), drawOf(solid)))) return true;
  }
  return false;
}

function widthOf(entry: usize): i32 {
  return load<i32>(load<usize>(entry, ENTRY_VARIANT), VARIANT_WIDTH);
}

function nearFragments(record: usize): bool {
  const left = load<i32>(record, STRIPS_COLUMN);
  const sway = abs(swayOfEntry(load<usize>(record, STRIPS_ENTRY)));
  return fragmentsBetween(left - sway, left + (load<i32>(record, STRIPS_COUNT) << 3) + sway);
}
