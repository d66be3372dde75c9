// Decides which boxes are open. A node's key is its id, and an arm's is its `regionKey`.

import {present} from 'base/collections.js';
import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/graph.js').Graph} Graph
 */

/**
 * What the reader did with a box. `all` also opens what is in it, in any step.
 * @typedef {'open' | 'folded' | 'all'} Fold
 */

/** A function of up to so many nodes is shown whole. */
const MAX_NODES_SHOWN_WHOLE = 120;
/** Of a larger one, about so many are shown until the reader opens more: an overview. */
const NODE_BUDGET = 90;
/** A port costs this much of a node. */
const PORT_COST = 0.2;
/** When the reader opens a gamma with more arms, they start folded. */
const MAX_ARMS_OPENED_TOGETHER = 8;

/**
 * Opens boxes from the outside in while the budget lasts.
 * @param {Graph} graph
 * @returns {Set<string>}
 */
function openAtFirst(graph) {
  /** @param {RegionRecord} region */
  const costOf = region =>
      region.nodes.length + PORT_COST * (region.arguments.length + region.results.length);
  const open = new Set();
  const shown = [graph.body];
  let budget =
      graph.nodes.size <= MAX_NODES_SHOWN_WHOLE ? Infinity : NODE_BUDGET - costOf(graph.body);
  for (const region of shown) {
    for (const node of graph.nodesIn(region)) {
      const regions = graph.regionsOf(node);
      const cost = regions.reduce((sum, inner) => sum + 1 + costOf(inner), 0);
      if (regions.length === 0 || cost > budget) continue;
      budget -= cost;
      open.add(String(node.id));
      regions.forEach(inner => shown.push(inner));
    }
  }
  return open;
}

export class Folding {
  /** @type {Set<RegionRecord>} Those in a box that is open with all in it. */
  #opened = new Set();

  /**
   * @param {Graph} graph
   * @param {Map<string, Fold>} choices
   */
  constructor(graph, choices) {
    this.graph = graph;
    this.choices = choices;
    this.byDefault = openAtFirst(graph);
    for (const region of graph.regions.slice(1)) {
      const keys = [String(region.owner), regionKey(region.owner, region.index)];
      if (this.#isInOpened(present(region.owner)) || keys.some(key => choices.get(key) === 'all'))
        this.#opened.add(region);
    }
  }

  /** @param {NodeRecord} node */
  isOpen({id}) {
    return this.#chosen(String(id)) ?? (this.byDefault.has(String(id)) || this.#isInOpened(id));
  }

  /** @type {(arm: RegionRecord, numArms: number) => boolean} */
  isArmOpen(arm, numArms) {
    return this.#chosen(regionKey(arm.owner, arm.index)) ??
        (this.byDefault.has(String(arm.owner)) || numArms <= MAX_ARMS_OPENED_TOGETHER ||
         this.#opened.has(arm));
  }

  /**
   * Opens those boxes that hide the region.
   * @param {RegionRecord} region
   */
  openAround(region) {
    for (const inner of this.graph.outwardsFrom(region).slice(0, -1)) {
      const owner = present(this.graph.ownerOf(inner));
      if (!this.isOpen(owner)) this.choices.set(String(owner.id), 'open');
      if (!this.isArmOpen(inner, this.graph.regionsOf(owner).length))
        this.choices.set(regionKey(owner.id, inner.index), 'open');
    }
  }

  /** @param {string} key of a node or an arm */
  openAll(key) {
    const all = new Folding(this.graph, new Map([[key, 'all']]));
    for (const {owner, index} of all.#opened) {
      this.choices.delete(regionKey(owner, index));
      if (all.#isInOpened(present(owner))) this.choices.delete(String(owner));
    }
    this.choices.set(key, 'all');
  }

  /** @param {string} key */
  #chosen(key) { return this.choices.has(key) ? this.choices.get(key) !== 'folded' : undefined; }

  /** @param {number} node */
  #isInOpened(node) { return this.#opened.has(present(this.graph.homes.get(node))); }
}
