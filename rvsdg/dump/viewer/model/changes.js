// What one step added and removed, placed in the graph after it.

import {present} from 'base/collections.js';
import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/graph.js').Graph} Graph
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 */

export class Changes {
  /** @type {Map<RegionRecord, NodeRecord[]>} The removed nodes of the regions that remain. */
  ghosts = new Map();
  /** @type {Map<RegionRecord, {made: number, removed: number}>} At any depth. */
  counts = new Map();

  /**
   * @param {FunctionHistory} history
   * @param {number} step
   */
  constructor(history, step) {
    const {made, removed} = history.steps[step];
    const graph = history.graphAt(step);
    this.made = new Set(made.map(({node}) => node));
    this.before = removed.length > 0 ? history.graphAt(step - 1) : graph;
    graph.regions.forEach(region => this.counts.set(region, {made: 0, removed: 0}));
    this.made.forEach(node => this.countsIn(present(graph.homes.get(node))).made++);
    if (removed.length > 0) this.#findGhosts(graph);
    for (const region of graph.regions.slice(1).reverse()) {
      const outer = this.countsIn(present(graph.homes.get(present(region.owner))));
      outer.made += this.countsIn(region).made;
      outer.removed += this.countsIn(region).removed;
    }
  }

  /** @param {Graph} graph */
  #findGhosts(graph) {
    const remaining = new Map(graph.regions.map(r => [regionKey(r.owner, r.index), r]));
    /** @type {Map<RegionRecord, RegionRecord>} The nearest region that remains. */
    const heirs = new Map();
    for (const old of this.before.regions) {
      const same = remaining.get(regionKey(old.owner, old.index));
      const heir = same ?? present(heirs.get(present(this.before.homes.get(present(old.owner)))));
      const gone = this.before.nodesIn(old).filter(node => !graph.nodes.has(node.id));
      heirs.set(old, heir);
      this.countsIn(heir).removed += gone.length;
      if (same) this.ghosts.set(same, gone);
    }
  }

  /** @param {RegionRecord} region */
  countsIn(region) { return present(this.counts.get(region)); }
}
