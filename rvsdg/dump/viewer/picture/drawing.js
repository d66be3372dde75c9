// Where each node, region and value of a layout is, whether or not it is in sight.

import {overlap} from 'base/geometry.js';
import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('layout/boxes.js').Boxes} Boxes
 * @typedef {import('layout/boxes.js').NodeBox} NodeBox
 * @typedef {import('layout/boxes.js').RegionBox} RegionBox
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/selection.js').Selected} Selected
 */

/**
 * @typedef {Rectangle & {isOpen: boolean, box: NodeBox}} PlacedNode
 * @typedef {Rectangle & {isOpen: boolean, box: RegionBox}} PlacedRegion
 */

export class Drawing {
  /** @type {Map<number, PlacedNode>} The outer ones first. */
  nodes = new Map();
  /** @type {Map<string, PlacedRegion>} By `regionKey`. */
  regions = new Map();
  /** @type {Map<number, Rectangle>} The port at which each value starts. */
  values = new Map();

  /**
   * @param {Boxes} boxes
   * @param {NodeBox} outermost
   */
  constructor({graph, names}, outermost) {
    this.graph = graph;
    this.names = names;
    this.outermost = outermost;
    this.width = outermost.width;
    this.height = outermost.height;
    outermost.regions.forEach(body => this.#addRegion(body, body.x, body.y));
  }

  /** @type {(box: NodeBox, x: number, y: number) => void} */
  #addNode(box, x, y) {
    const {width, height} = box;
    this.nodes.set(box.node.id, {x, y, width, height, isOpen: box.shape === 'open', box});
    for (const port of box.outputs)
      this.values.set(port.value, {x: x + port.x, y: y + height, width: 0, height: 0});
    box.regions.forEach(inner => this.#addRegion(inner, x + inner.x, y + inner.y));
  }

  /** @type {(box: RegionBox, x: number, y: number) => void} */
  #addRegion(box, x, y) {
    const {region: {owner, index}, width, height} = box;
    this.regions.set(
        regionKey(owner, index), {x, y, width, height, isOpen: box.shape !== 'folded', box});
    box.top.forEach(port => this.values.set(port.outputs[0].value, placed(port, x, y)));
    box.nodes.forEach(inner => this.#addNode(inner, x + inner.x, y + inner.y));
  }

  /**
   * How many nodes, regions and values there are in an area.
   * @param {Rectangle} area
   */
  countIn(area) {
    let count = 0;
    for (const places of [this.nodes, this.regions, this.values])
      places.forEach(place => count += Number(overlap(place, area)));
    return count;
  }

  /**
   * Where a node is, or else the folded box that hides it.
   * @param {number} node
   * @returns {Rectangle | undefined}
   */
  placeOfNode(node) {
    const home = this.graph.homes.get(node);
    return this.nodes.get(node) ?? (home && this.#placeOfRegion(home));
  }

  /** @param {number} value */
  placeOfValue(value) {
    const definition = this.graph.definitions.get(value);
    return this.values.get(value) ?? (definition && this.#placeOfRegion(definition.region));
  }

  /** @param {Selected} selected */
  placeOf({kind, id}) { return kind === 'node' ? this.placeOfNode(id) : this.placeOfValue(id); }

  /** @param {RegionRecord} region */
  #placeOfRegion(region) {
    return this.graph.outwardsFrom(region)
        .map(({owner,
               index}) => this.regions.get(regionKey(owner, index)) ?? this.nodes.get(owner ?? -1))
        .find(Boolean);
  }
}

/**
 * A part of a box that is at `x` and `y`.
 * @type {(part: Rectangle, x: number, y: number) => Rectangle}
 */
export const placed = (part, x, y) =>
    ({x: x + part.x, y: y + part.y, width: part.width, height: part.height});
