// The second step of a region's layout: orders each layer so that few edges cross. Lanes never
// cross each other, so that they can all be straight. The order of the step before stays,
// unless another is much better.

import {present, sumOf} from 'base/collections.js';
import {isWithinLane} from 'layout/layering.js';

/**
 * @typedef {import('layout/layering.js').Link} Link
 * @typedef {import('layout/layering.js').Slot} Slot
 */

/** @typedef {Map<string, number>} Places The x of the middle of each slot, by its key. */

const NUM_SWEEPS = 6;
/** With more links than this, further sweeps delay the picture and hardly make it clearer. */
const MAX_LINKS_FOR_ALL_SWEEPS = 1500;
const FEWEST_SWEEPS = 2;
/** A new order must have less than this share of the old one's crossings, and some fewer still. */
const WORTHWHILE_SHARE = 0.7;
const WORTHWHILE_SAVING = 3;

/**
 * Where a link ends, as a number that grows from the left of a layer to its right.
 * @type {(slot: Slot, x: number) => number}
 */
const rankOf = (slot, x) => slot.order + (slot.box ? x / (slot.width + 1) : 0.5);

/** @param {Link} link */
const upperRank = link => rankOf(link.from, link.fromX);

/** @param {Link} link */
const lowerRank = link => rankOf(link.to, link.toX);

/** @param {Slot[]} layer */
const renumber = layer => layer.forEach((slot, order) => slot.order = order);

/**
 * Sorts a layer by the mean position of each slot's neighbours on one side.
 * @type {(layer: Slot[], side: 'up' | 'down') => void}
 */
function sortByNeighbours(layer, side) {
  const rank = side === 'up' ? upperRank : lowerRank;
  let previous = -1;
  const keys = layer.map(slot => {
    const lane = slot[side].find(isWithinLane);
    const links = lane ? [lane] : slot[side];
    if (links.length > 0)
      previous = links.reduce((sum, link) => sum + rank(link), 0) / links.length;
    return previous;
  });
  layer.sort((a, b) => keys[a.order] - keys[b.order]);
  renumber(layer);
}

/**
 * How many crossings are saved if two neighbours trade places.
 * @type {(left: Slot, right: Slot) => number}
 */
function gainOfSwap(left, right) {
  let gain = 0;
  for (const a of left.up) right.up.forEach(b => gain += Math.sign(upperRank(a) - upperRank(b)));
  for (const a of left.down)
    right.down.forEach(b => gain += Math.sign(lowerRank(a) - lowerRank(b)));
  return gain;
}

/** @param {Slot[]} layer */
function swapNeighbours(layer) {
  /** @param {number} i */
  const trySwap = i => {
    const [left, right] = [layer[i], layer[i + 1]];
    if ((left.box || right.box) && gainOfSwap(left, right) > 0) {
      [layer[i], layer[i + 1]] = [right, left];
      [left.order, right.order] = [i + 1, i];
    }
  };
  for (let i = 0; i + 1 < layer.length; i++) trySwap(i);
  for (let i = layer.length - 2; i >= 0; i--) trySwap(i);
}

/**
 * The crossings between a layer and the next, by insertion into a sorted list.
 * @param {Slot[]} layer
 */
function countCrossings(layer) {
  const links = layer.flatMap(slot => slot.down);
  links.sort((a, b) => upperRank(a) - upperRank(b) || lowerRank(a) - lowerRank(b));
  /** @type {number[]} */
  const ends = [];
  let crossings = 0;
  for (const end of links.map(lowerRank)) {
    let place = ends.length;
    for (; place > 0 && ends[place - 1] > end; place--) ends[place] = ends[place - 1];
    ends[place] = end;
    crossings += ends.length - 1 - place;
  }
  return crossings;
}

/**
 * Sorts the layers by where their slots were. A new slot goes where its neighbours are.
 * @type {(layers: Slot[][], movable: Slot[][], before: Places) => void}
 */
function restoreOrder(layers, movable, before) {
  const places = new Map(before);
  /** @type {(slot: Slot, neighbours: Slot[]) => void} */
  const placeAmong = (slot, neighbours) => {
    const xs = neighbours.flatMap(({key}) => places.get(key) ?? []);
    if (!places.has(slot.key) && xs.length > 0)
      places.set(slot.key, xs.reduce((a, b) => a + b) / xs.length);
  };
  layers.flat().forEach(slot => placeAmong(slot, slot.up.map(link => link.from)));
  layers.flat().reverse().forEach(slot => placeAmong(slot, slot.down.map(link => link.to)));
  // A lane has one key and one place, so two lanes keep their order in all layers.
  for (const layer of movable)
    renumber(layer.sort(
        (a, b) => (places.get(a.key) ?? 0) - (places.get(b.key) ?? 0) || (a.key < b.key ? -1 : 1)));
}

/**
 * @param {Slot[][]} layers
 * @param {boolean} keepsTop whether the order of the first layer is given
 * @param {Places | undefined} before
 * @returns {Generator<void, void>}
 */
export function* orderLayers(layers, keepsTop, before) {
  const movable = layers.slice(keepsTop ? 1 : 0);
  const snapshot = () => ({
    crossings: layers.reduce((sum, layer) => sum + countCrossings(layer), 0),
    layers: layers.map(layer => [...layer]),
  });
  let best = {crossings: Infinity, layers};
  if (before) {
    restoreOrder(layers, movable, before);
    sortByNeighbours(present(layers.at(-1)), 'up');
    best = snapshot();
    best.crossings = best.crossings * WORTHWHILE_SHARE - WORTHWHILE_SAVING;
  }
  const numLinks = sumOf(layers.flat().map(slot => slot.down.length));
  const numSweeps = numLinks > MAX_LINKS_FOR_ALL_SWEEPS ? FEWEST_SWEEPS : NUM_SWEEPS;
  for (let sweep = 0; sweep < numSweeps && best.crossings > 0; sweep++) {
    if (sweep % 2 === 0)
      layers.slice(1).forEach(layer => sortByNeighbours(layer, 'up'));
    else
      [...movable].reverse().forEach(layer => sortByNeighbours(layer, 'down'));
    movable.forEach(swapNeighbours);
    const swept = snapshot();
    if (swept.crossings < best.crossings) best = swept;
    yield;
  }
  best.layers.forEach((layer, index) => renumber(layers[index] = layer));
}
