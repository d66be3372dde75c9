// The first step of a region's layout: sorts its boxes into layers. A value that skips layers gets
// one lane through them, which all its users share.

import {addTo, largest, present, smallest, sumOf} from 'base/collections.js';
import {isState} from 'model/data.js';

/** @typedef {import('model/data.js').EdgeKind} EdgeKind */

/**
 * A port's `x` counts from the left of its box.
 * @typedef {{x: number, value: number, kind: EdgeKind}} OutputPort
 * @typedef {OutputPort & {uses: string[]}} InputPort
 * `key` names a box, or a lane, from step to step.
 * @typedef {{key: string, x: number, y: number, width: number, height: number,
 *            inputs: InputPort[], outputs: OutputPort[]}} Box
 *
 * A place in a layer, for a box or else for a piece of a lane.
 * @typedef {{key: string, box: ?Box, layer: number, order: number, x: number, width: number,
 *            up: Link[], down: Link[]}} Slot
 * A piece of an edge, between neighbouring layers. It goes sideways at the height `trackY`.
 * @typedef {{from: Slot, fromX: number, to: Slot, toX: number, port: OutputPort,
 *            trackY: number}} Link
 * An edge turns only on its first and last link, which may be the same.
 * @typedef {{first: Link, last: Link, port: InputPort}} Edge
 * An edge that gets no lane, so that only its two ends are drawn.
 * @typedef {{source: Box, sourceX: number, target: Box, port: InputPort}} CutEdge
 */

/** Hundreds of values that live through hundreds of layers would take minutes to lay out. */
const MAX_LANE_PIECES = 30000;
/** In a region that would need more pieces, edges across more layers than this are cut. */
const MAX_SPAN_WHEN_CROWDED = 12;

/** @param {Link} link */
export const isWithinLane = link => !link.from.box && !link.to.box;

/**
 * States set the pace: a box goes as high as its operands allow. One that gives only values then
 * sinks to its first user, which keeps the parts of an expression together.
 * @param {Box[]} top
 * @param {Box[]} middle in topological order
 * @param {Box[]} bottom
 */
function assignLayers(top, middle, bottom) {
  /** @type {Map<Box, number>} */
  const layers = new Map(top.map(box => [box, 0]));
  /** @type {Map<number, Box>} */
  const producers = new Map();
  /** @type {Map<Box | undefined, Box[]>} */
  const users = new Map();
  /** @param {Box | undefined} box */
  const layerOf = box => (box && layers.get(box)) ?? 0;

  for (const box of [...top, ...middle, ...bottom]) {
    box.outputs.forEach(port => producers.set(port.value, box));
    box.inputs.forEach(port => addTo(users, producers.get(port.value), box));
  }
  for (const box of middle)
    layers.set(box, 1 + largest(box.inputs.map(port => layerOf(producers.get(port.value)))));
  const last = 1 + largest(middle.map(layerOf));
  bottom.forEach(box => layers.set(box, last));

  for (const box of [...middle].reverse()) {
    const firstUse = smallest((users.get(box) ?? []).map(layerOf));
    const givesState = box.outputs.some(isState);
    if (box.inputs.length === 0 ? firstUse <= last : firstUse < last && !givesState)
      layers.set(box, firstUse - 1);
  }

  // Boxes without edges, which are mostly removed constants, fill up the narrowest layers.
  const loose = new Set(
      middle.filter(box => !users.has(box) && !box.inputs.some(port => producers.has(port.value))));
  const widths = new Array(last).fill(0);
  middle.forEach(box => widths[layerOf(box)] += loose.has(box) ? 0 : box.width);
  for (const box of loose) {
    layers.set(box, widths.indexOf(smallest(widths.slice(1)), 1));
    widths[layerOf(box)] += box.width;
  }

  const laneLengths = [...users].map(
      ([producer, its]) => producer ? largest(its.map(layerOf)) - layerOf(producer) - 1 : 0);
  const isCrowded = sumOf(laneLengths) > MAX_LANE_PIECES;
  return {layerOf, numLayers: last + 1, maxSpan: isCrowded ? MAX_SPAN_WHEN_CROWDED : Infinity};
}

/**
 * @param {Box[]} top
 * @param {Box[]} middle in topological order
 * @param {Box[]} bottom
 */
export function buildLayers(top, middle, bottom) {
  const {layerOf, numLayers, maxSpan} = assignLayers(top, middle, bottom);
  /** @type {Slot[][]} */
  const layers = Array.from({length: numLayers}, () => []);
  /** @type {Edge[]} */
  const edges = [];
  /** @type {CutEdge[]} */
  const cutEdges = [];
  /** @type {Map<number, {slot: Slot, port: OutputPort, lane: Link[]}>} */
  const sources = new Map();

  /** @type {(key: string, box: ?Box, layer: number) => Slot} */
  const addSlot = (key, box, layer) => {
    const order = layers[layer].length;
    layers[layer].push({key, box, layer, order, x: 0, width: box?.width ?? 0, up: [], down: []});
    return layers[layer][order];
  };
  /** @type {(value: number, to: Slot, toX: number) => Link} */
  const addLink = (value, to, toX) => {
    const {slot, port, lane} = present(sources.get(value));
    const from = lane[to.layer - slot.layer - 2]?.to ?? slot;
    const link = {from, fromX: from.box ? port.x : 0, to, toX, port, trackY: 0};
    from.down.push(link);
    to.up.push(link);
    return link;
  };

  for (const box of [...top, ...middle, ...bottom]) {
    const slot = addSlot(box.key, box, layerOf(box));
    box.outputs.forEach(port => sources.set(port.value, {slot, port, lane: []}));
    for (const port of box.inputs) {
      // The operand of a removed node may be gone from this region.
      const source = sources.get(port.value);
      if (!source) continue;
      // A value that has users all along the way keeps its lane.
      if (slot.layer - source.slot.layer - source.lane.length > maxSpan) {
        cutEdges.push(
            {source: present(source.slot.box), sourceX: source.port.x, target: box, port});
        continue;
      }
      for (let layer = source.slot.layer + source.lane.length + 1; layer < slot.layer; layer++)
        source.lane.push(addLink(port.value, addSlot(`lane ${port.value}`, null, layer), 0));
      const last = addLink(port.value, slot, port.x);
      edges.push({first: last.from.box ? last : source.lane[0], last, port});
    }
  }
  return {layers, edges, cutEdges};
}
