// Lays each step out after the one before it, so that what a pass leaves alone stays where it was.
// The chain always starts at the first step, so a picture does not depend on how it was reached.
'use strict';

/** @typedef {Map<string, Places>} Arrangement By `regionKey`. */

/** Nodes times steps. Past this the chain would delay the first picture, so there is none. */
const MAX_CHAIN_WORK = 20000;

class Continuity {
  /** @type {Arrangement[]} What each step starts from. */
  #before = [new Map()];

  /** @param {FunctionHistory} history */
  constructor(history) { this.history = history; }

  /**
   * @param {number} step
   * @returns {Arrangement}
   */
  before(step) {
    const {history} = this;
    if (history.fates.size * history.steps.length > MAX_CHAIN_WORK) return this.#before[0];
    for (let earlier = this.#before.length - 1; earlier < step; earlier++) {
      const graph = history.graphAt(earlier);
      const layout = new Layout(graph, new Folding(graph, new Map()), null, this.#before[earlier]);
      layout.ofFunction(history.entry);
      this.#before.push(layout.arrangement);
    }
    return this.#before[step];
  }
}
