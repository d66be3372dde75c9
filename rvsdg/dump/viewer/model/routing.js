// Follows a value through the ports of gammas and thetas.

import {present} from 'base/collections.js';
import {useKey} from 'model/graph.js';

/**
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/graph.js').Graph} Graph
 * @typedef {import('model/graph.js').Use} Use
 */

/** A value's whole way: where it may come from, and where it may go. */
export class Route {
  /** @type {Set<string>} The edges, by `useKey`. */
  edges = new Set();
  /** @type {Set<number>} */
  values = new Set();
  /** @type {Set<number>} The values that are computed, or are parameters, at the start. */
  origins = new Set();
  /** @type {Use[]} The uses that do more than pass the value on. */
  users = [];
  /** @type {Set<number>} */
  #followedUp = new Set();
  /** @type {Set<number>} */
  #followedDown = new Set();

  /** @param {Graph} graph */
  constructor(graph) { this.graph = graph; }

  /** @type {(graph: Graph, value: number) => Route} */
  static ofValue(graph, value) {
    const route = new Route(graph);
    route.#followUp(value);
    route.#followDown(route.#firstCopyOf(value));
    return route;
  }

  /** @type {(graph: Graph, node: NodeRecord) => Route} */
  static ofNode(graph, node) {
    const route = new Route(graph);
    const region = present(graph.homes.get(node.id));
    // All ports of a gamma or theta together would light the whole picture.
    const isOpaque = graph.regionsOf(node).length === 0;
    node.inputs.forEach((value, index) => {
      if (isOpaque || graph.isPredicate({node, region, index})) {
        route.edges.add(useKey({node, region, index}));
        route.#followUp(value);
      }
    });
    if (isOpaque) node.outputs.forEach(value => route.#followDown(value));
    return route;
  }

  /** The nodes at its ends. */
  nodes() {
    const producers = [...this.origins].map(value => this.graph.definitions.get(value)?.node);
    return [...producers, ...this.users.map(use => use.node)].flatMap(node => node ? [node] : []);
  }

  /** @param {number} start */
  #followUp(start) {
    const pending = [start];
    for (const value of pending) {
      if (this.#followedUp.has(value)) continue;
      this.#followedUp.add(value);
      this.values.add(value);
      const feeders = this.#feedersOf(value);
      if (feeders.length === 0) this.origins.add(value);
      for (const use of feeders) {
        this.edges.add(useKey(use));
        pending.push(this.graph.originOf(use));
      }
    }
  }

  /** @param {number} start */
  #followDown(start) {
    const pending = [start];
    for (const value of pending) {
      if (this.#followedDown.has(value)) continue;
      this.#followedDown.add(value);
      this.values.add(value);
      for (const use of this.graph.usesOf(value)) {
        this.edges.add(useKey(use));
        const copies = this.#fedBy(use);
        if (copies.length === 0) this.users.push(use);
        pending.push(...copies);
      }
    }
  }

  /**
   * The origin, if there is just one, since its other users then use this very value. Otherwise
   * the place where the origins meet.
   * @param {number} value
   */
  #firstCopyOf(value) {
    if (this.origins.size === 1) return [...this.origins][0];
    for (;;) {
      const feeders = this.#feedersOf(value).filter(use => this.graph.originOf(use) !== value);
      if (feeders.length !== 1) return value;
      value = this.graph.originOf(feeders[0]);
    }
  }

  /**
   * The inputs and results that hand their value on to `value`.
   * @param {number} value
   * @returns {Use[]}
   */
  #feedersOf(value) {
    const {node, region, index} = present(this.graph.definitions.get(value));
    if (node) {
      const resultIndex = node.kind === 'theta' ? index + 1 : index;
      const regions = passesResultsOn(node) ? this.graph.regionsOf(node) : [];
      return regions.map(inner => ({node: null, region: inner, index: resultIndex}));
    }
    const owner = this.graph.ownerOf(region);
    const entry = region.entries[index];
    if (!owner || entry === null) return [];
    const input = {node: owner, region: present(this.graph.homes.get(owner.id)), index: entry};
    return owner.kind === 'theta' ? [input, {node: null, region, index: index + 1}] : [input];
  }

  /**
   * The values that a use hands its value on to.
   * @param {Use} use
   * @returns {number[]}
   */
  #fedBy(use) {
    const {node, region, index} = use;
    if (this.graph.isPredicate(use)) return [];
    if (node) {
      const argument = this.graph.argumentFedBy(use);
      return argument === undefined ? [] : [argument];
    }
    const owner = this.graph.ownerOf(region);
    if (!owner || !passesResultsOn(owner)) return [];
    return owner.kind === 'theta' ? [owner.outputs[index - 1], region.arguments[index - 1]] :
                                    [owner.outputs[index]];
  }
}

/**
 * Whether its outputs are its regions' results. Those of a lambda or delta are the definition.
 * @param {NodeRecord} node
 */
export const passesResultsOn = node => ['gamma', 'theta', 'phi'].includes(node.kind);
