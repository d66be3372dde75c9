// The last step of a region's layout: edges run straight down, and go sideways only on tracks in
// the channel between two layers.

import {largest, present, smallest} from 'base/collections.js';
import {buildLayers} from 'layout/layering.js';
import {PORT_HEIGHT} from 'layout/measures.js';
import {orderLayers} from 'layout/ordering.js';
import {LANE_GAP, placeSlots} from 'layout/placement.js';

/**
 * @typedef {import('layout/layering.js').Box} Box
 * @typedef {import('layout/layering.js').InputPort} InputPort
 * @typedef {import('layout/layering.js').OutputPort} OutputPort
 * @typedef {import('layout/layering.js').Slot} Slot
 * @typedef {import('layout/ordering.js').Places} Places
 */

/**
 * All that one value connects in one channel.
 * @typedef {{tops: number[], bottoms: number[]}} Net
 * An edge as it is drawn. It starts at `x` and `top`, and at each turn goes sideways to a new x.
 * @typedef {{x: number, top: number, turns: {x: number, y: number}[], bottom: number,
 *            port: InputPort}} Wire
 */

const CHANNEL_MARGIN = 11;
const TRACK_GAP = 6;
const STUB_LENGTH = 8;
/** Wires that are nearer than this look like one. */
const WIRE_CLEARANCE = 4;

/** @type {(port: InputPort, x: number, top: number, bottom: number) => Wire} */
export const straightWire = (port, x, top, bottom) => ({x, top, turns: [], bottom, port});

/**
 * Gives each net the height of its track, counted from the top of the channel.
 * @param {Net[]} nets
 */
export function routeChannel(nets) {
  const spans = nets.map(net => {
    const ends = [...net.tops, ...net.bottoms];
    const [left, right] = [smallest(ends), largest(ends, -Infinity)];
    const headsRight = smallest(net.tops) === left && largest(net.bottoms) === right;
    return {net, left, right, headsRight, track: -1};
  });
  // In this order, nets that head the same way do not cross.
  const turning = spans.filter(span => span.right > span.left)
                      .sort(
                          (a, b) => Number(a.headsRight) - Number(b.headsRight) ||
                              (a.headsRight ? b.left - a.left : a.right - b.right));

  /** @type {(upper: Net, lower: Net) => boolean} */
  const leavesWhereOtherArrives = (upper, lower) =>
      upper.tops.some(top => lower.bottoms.some(bottom => Math.abs(top - bottom) < WIRE_CLEARANCE));
  /** @type {typeof spans} */
  const placed = [];
  while (turning.length > 0) {
    // Such a net must turn away first, or the two would share a line.
    const blocker = turning.findIndex(
        (other, i) => i > 0 && leavesWhereOtherArrives(other.net, turning[0].net));
    const [span] = turning.splice(Math.max(blocker, 0), 1);
    for (const other of placed) {
      if (other.left < span.right + LANE_GAP && span.left < other.right + LANE_GAP)
        span.track = Math.max(span.track, other.track);
    }
    span.track++;
    placed.push(span);
  }
  return {
    trackYs: new Map(spans.map(({net, track}) => [net, CHANNEL_MARGIN + track * TRACK_GAP])),
    height: 2 * CHANNEL_MARGIN + largest(spans.map(span => span.track)) * TRACK_GAP,
  };
}

/**
 * Routes the channel below a layer, which starts at `y`, and gives its height.
 * @type {(layer: Slot[], y: number) => number}
 */
function routeLinks(layer, y) {
  const links = layer.flatMap(slot => slot.down);
  /** @type {Map<OutputPort, Net>} */
  const nets = new Map(links.map(l => [l.port, {tops: [l.from.x + l.fromX], bottoms: []}]));
  links.forEach(link => present(nets.get(link.port)).bottoms.push(link.to.x + link.toX));
  const {trackYs, height} = routeChannel([...nets.values()]);
  links.forEach(link => link.trackY = y + present(trackYs.get(present(nets.get(link.port)))));
  return height;
}

/**
 * Places the boxes of a region, and gives the wires between them.
 * @param {Box[]} top its arguments
 * @param {Box[]} middle its nodes, in topological order
 * @param {Box[]} bottom its results
 * @param {boolean} keepsTop whether the order of the arguments matters
 * @param {Places | undefined} before those of the step before
 * @returns {Generator<void, {width: number, height: number, wires: Wire[], places: Places}>}
 */
export function* arrange(top, middle, bottom, keepsTop, before) {
  const {layers, edges, cutEdges} = buildLayers(top, middle, bottom);
  yield* orderLayers(layers, keepsTop, before);
  const width = placeSlots(layers);
  yield;

  // The first and the last layer sit on the region's border.
  let y = 0;
  layers.forEach((layer, index) => {
    const height = largest(layer.map(slot => slot.box?.height ?? 0), PORT_HEIGHT);
    for (const {box, x} of layer) {
      if (box) Object.assign(box, {x, y: box.inputs.length === 0 ? y + height - box.height : y});
    }
    y += height;
    if (index + 1 < layers.length) y += routeLinks(layer, y);
  });

  /** @type {Wire[]} */
  const wires = edges.map(({first, last, port}) => {
    const [source, target] = [present(first.from.box), present(last.to.box)];
    const turns = [...new Set([first, last])].map(l => ({x: l.to.x + l.toX, y: l.trackY}));
    return {
      x: source.x + first.fromX,
      top: source.y + source.height,
      turns,
      bottom: target.y,
      port
    };
  });
  for (const {source, sourceX, target, port} of cutEdges) {
    const top = source.y + source.height;
    wires.push(
        straightWire(port, source.x + sourceX, top, top + STUB_LENGTH),
        straightWire(port, target.x + port.x, target.y - STUB_LENGTH, target.y));
  }
  const places = new Map(layers.flat().map(slot => [slot.key, slot.x + slot.width / 2]));
  return {width, height: y, wires, places};
}
