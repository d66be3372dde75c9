// Keeps the wait for a picture short, however much is open. A draft lays out only what is in sight
// and sketches the rest; the full layout follows between the reader's actions.

import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('layout/layout.js').Sketcher} Sketcher
 * @typedef {import('model/graph.js').Graph} Graph
 */

/** A draft lays out about so many nodes and ports beyond those that were in sight. */
const DRAFT_BUDGET = 600;
/** A region of n nodes is about as wide and high as these times the root of n. */
const TYPICAL_WIDTH = 200;
const TYPICAL_HEIGHT = 120;

export class Draft {
  /** Whether nothing had to be sketched, so that the draft is the full layout. */
  isComplete = true;
  #budget = DRAFT_BUDGET;

  /**
   * @param {Graph} graph
   * @param {Set<string>} inSight regions, by `regionKey`
   * @param {Map<string, Rectangle>} known where the picture before had its regions
   */
  constructor(graph, inSight, known) {
    this.graph = graph;
    this.inSight = inSight;
    this.known = known;
  }

  /** @type {Sketcher} */
  sketcher = region => {
    const key = regionKey(region.owner, region.index);
    if (region.owner === null || this.inSight.has(key)) return null;
    if (this.#budget > 0) {
      this.#budget -= 1 + region.nodes.length + region.arguments.length;
      return null;
    }
    this.isComplete = false;
    const side = Math.ceil(Math.sqrt(1 + this.graph.sizeOf(region)));
    return this.known.get(key) ?? {width: TYPICAL_WIDTH * side, height: TYPICAL_HEIGHT * side};
  };
}
