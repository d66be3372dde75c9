// The third step of a region's layout: gives each slot its x. As Brandes and Köpf do, it joins
// slots into columns along edges that are to be straight, and then packs the columns.

import {largest, present} from 'base/collections.js';
import {isWithinLane} from 'layout/layering.js';

/**
 * @typedef {import('layout/layering.js').Link} Link
 * @typedef {import('layout/layering.js').Slot} Slot
 */

/**
 * `x` plus a slot's offset is the slot's left side. A bound is a neighbour and the least distance.
 * A tie is another column and the distance from it at which an edge between them is straight.
 * @typedef {{x: number, start: number, end: number, leftBounds: [Column, number][],
 *            rightBounds: [Column, number][], ties: [Column, number][]}} Column
 * @typedef {Map<Slot, {column: Column, offset: number}>} Membership
 */

const BOX_GAP = 14;
export const LANE_GAP = 11;
const NUM_RELAXATIONS = 8;
/** Straight edges between boxes that are wider than this would make a staircase of them. */
const MAX_ALIGNED_WIDTH = 240;

/**
 * How much it matters that the link is straight.
 * @param {Link} link
 */
function weightOf(link) {
  if (isWithinLane(link)) return Number.MAX_SAFE_INTEGER;
  const endsLane = !link.from.box && link.from.down.length === 1;
  const isOnlyWay = link.from.down.length === 1 && link.to.up.length === 1;
  return (link.port.kind === 'memory' ? 4 : 1) + (endsLane || !link.to.box ? 1 : 0) +
      (isOnlyWay ? 2 : 0);
}

/**
 * The weightiest links below a layer that share no slot and do not cross.
 * @param {Slot[]} layer
 */
function chooseStraightLinks(layer) {
  /** @type {(Link | undefined)[]} By the order of the upper slot. */
  const chosen = new Array(layer.length);
  /** @type {(order: number, direction: number) => Link | undefined} */
  const nearestChosen = (order, direction) => {
    while (order >= 0 && order < layer.length && !chosen[order]) order += direction;
    return chosen[order];
  };
  const links = layer.flatMap(slot => slot.down).sort((a, b) => weightOf(b) - weightOf(a));
  for (const link of links) {
    const {from, to} = link;
    const isFree = isWithinLane(link) ||
        (!chosen[from.order] && Math.max(from.width, to.width) <= MAX_ALIGNED_WIDTH &&
         (nearestChosen(from.order, -1)?.to.order ?? -1) < to.order &&
         (nearestChosen(from.order, 1)?.to.order ?? Infinity) > to.order);
    if (isFree) chosen[from.order] = link;
  }
  return chosen.flatMap(link => link ? [link] : []);
}

/** @param {Slot[][]} layers */
function formColumns(layers) {
  /** @type {Membership} */
  const members = new Map();
  /** @type {Column[]} */
  const columns = [];
  for (const layer of layers) {
    for (const slot of layer.filter(slot => !members.has(slot))) {
      columns.push({x: 0, start: 0, end: slot.width, leftBounds: [], rightBounds: [], ties: []});
      members.set(slot, {column: present(columns.at(-1)), offset: 0});
    }
    for (const {from, fromX, to, toX} of chooseStraightLinks(layer)) {
      const {column, offset} = present(members.get(from));
      const left = offset + fromX - toX;
      column.start = Math.min(column.start, left);
      column.end = Math.max(column.end, left + to.width);
      members.set(to, {column, offset: left});
    }
    layer.slice(1).forEach((slot, i) => {
      const [left, right] = [present(members.get(layer[i])), present(members.get(slot))];
      const gap = layer[i].box || slot.box ? BOX_GAP : LANE_GAP;
      const distance = left.offset + layer[i].width + gap - right.offset;
      left.column.rightBounds.push([right.column, distance]);
      right.column.leftBounds.push([left.column, distance]);
    });
  }
  return {columns, members};
}

/** @param {Membership} members */
function tieColumns(members) {
  members.forEach((upper, slot) => slot.down.forEach(({fromX, to, toX}) => {
    const lower = present(members.get(to));
    if (lower.column === upper.column) return;
    const distance = lower.offset + toX - upper.offset - fromX;
    upper.column.ties.push([lower.column, distance]);
    lower.column.ties.push([upper.column, -distance]);
  }));
}

/**
 * Each column after all that bound it on the left.
 * @param {Column[]} columns
 */
function leftToRight(columns) {
  const waiting = new Map(columns.map(column => [column, column.leftBounds.length]));
  const sorted = columns.filter(column => column.leftBounds.length === 0);
  for (const column of sorted) {
    for (const [right] of column.rightBounds) {
      waiting.set(right, present(waiting.get(right)) - 1);
      if (waiting.get(right) === 0) sorted.push(right);
    }
  }
  return sorted;
}

/**
 * Sets the x of all slots, and gives the width of the whole.
 * @param {Slot[][]} layers
 */
export function placeSlots(layers) {
  const {columns, members} = formColumns(layers);
  tieColumns(members);
  /** @param {Column} column */
  const leftmost = ({start, leftBounds}) =>
      leftBounds.reduce((x, [left, distance]) => Math.max(x, left.x + distance), -start);

  const sorted = leftToRight(columns);
  sorted.forEach(column => column.x = leftmost(column));
  const width = largest(columns.map(({x, end}) => x + end));

  /** @param {Column} column */
  const rightmost = ({end, rightBounds}) =>
      rightBounds.reduce((x, [right, distance]) => Math.min(x, right.x - distance), width - end);

  // Within the room that its neighbours leave, a column moves to where its edges are shortest.
  for (let round = 0; round < NUM_RELAXATIONS; round++) {
    for (const column of sorted.reverse()) {
      const wishes =
          column.ties.map(([other, distance]) => other.x + distance).sort((a, b) => a - b);
      const median = wishes[(wishes.length - round % 2) >> 1] ?? column.x;
      column.x = Math.max(leftmost(column), Math.min(median, rightmost(column)));
    }
  }
  members.forEach(({column, offset}, slot) => slot.x = column.x + offset);
  return width;
}
