// Decides which boxes are open. A node's key is its id, and an arm's is its `regionKey`.
'use strict';

/** A function of up to so many nodes is shown whole. */
const MAX_NODES_SHOWN_WHOLE = 120;
/** Of a larger one, about so many are shown until the reader opens more: an overview. */
const NODE_BUDGET = 90;
/** A port costs this much of a node. */
const PORT_COST = 0.2;
/** When the reader opens a gamma with more arms, they start folded. */
const MAX_ARMS_OPENED_TOGETHER = 8;

/**
 * The keys of the boxes that hide the region when they are folded.
 * @type {(graph: Graph, region: RegionRecord) => string[]}
 */
const foldsAround = (graph, region) => graph.outwardsFrom(region).slice(0, -1).flatMap(
    ({owner, index}) => [String(owner), regionKey(owner, index)]);

/**
 * The keys of a node and of all boxes in it.
 * @type {(graph: Graph, node: NodeRecord) => string[]}
 */
const foldsWithin = (graph, node) => [node, ...graph.nodesWithin(node)].flatMap(
    inner => graph.regionsOf(inner).flatMap(r => [String(inner.id), regionKey(inner.id, r.index)]));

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

class Folding {
  /**
   * @param {Graph} graph
   * @param {Map<string, boolean>} choices whether the reader opened or folded a box
   */
  constructor(graph, choices) {
    this.choices = choices;
    this.byDefault = openAtFirst(graph);
  }

  /** @param {NodeRecord} node */
  isOpen(node) { return this.choices.get(String(node.id)) ?? this.byDefault.has(String(node.id)); }

  /** @type {(arm: RegionRecord, numArms: number) => boolean} */
  isArmOpen(arm, numArms) {
    return this.choices.get(regionKey(arm.owner, arm.index)) ??
        (this.byDefault.has(String(arm.owner)) || numArms <= MAX_ARMS_OPENED_TOGETHER);
  }
}
