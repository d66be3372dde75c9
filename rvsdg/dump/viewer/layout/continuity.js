// Lays each step out after the one before it, so that what a pass leaves alone stays where it was.
// The chain always starts at the first step, so a picture does not depend on how it was reached.

import {runAtOnce} from 'base/work.js';
import {Boxes} from 'layout/boxes.js';
import {Folding} from 'layout/folding.js';
import {Layout} from 'layout/layout.js';

/**
 * @typedef {import('layout/ordering.js').Places} Places
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 * @typedef {import('model/names.js').Names} Names
 */

/** @typedef {Map<string, Places>} Arrangement By `regionKey`. */

/** Nodes times steps. Past this the chain would delay the first picture, so there is none. */
const MAX_CHAIN_WORK = 20000;

export class Continuity {
  /** @type {Arrangement[]} What each step starts from. */
  #before = [new Map()];

  /**
   * @param {FunctionHistory} history
   * @param {Names} names
   */
  constructor(history, names) {
    this.history = history;
    this.names = names;
  }

  /**
   * @param {number} step
   * @returns {Arrangement}
   */
  before(step) {
    const {history} = this;
    if (history.fates.size * history.steps.length > MAX_CHAIN_WORK) return this.#before[0];
    for (let earlier = this.#before.length - 1; earlier < step; earlier++) {
      const graph = history.graphAt(earlier);
      const boxes = new Boxes(graph, null, this.names);
      const layout = new Layout(boxes, new Folding(graph, new Map()), this.#before[earlier]);
      runAtOnce(layout.ofFunction(history.entry));
      this.#before.push(layout.arrangement);
    }
    return this.#before[step];
  }
}
