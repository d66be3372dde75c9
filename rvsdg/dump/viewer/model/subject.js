// All that the page knows of the function that it shows.

import {unpack} from 'model/data.js';
import {FunctionHistory} from 'model/history.js';
import {Insights} from 'model/insights.js';
import {nodesOfRemark} from 'model/remarks.js';

/**
 * @typedef {import('model/data.js').PageIndex} PageIndex
 * @typedef {import('model/remarks.js').Remark} Remark
 */

export class Subject {
  /** @type {Map<number, [number, Remark][]>} By step. */
  #placedRemarks = new Map();

  /**
   * @param {number} position in the index
   * @param {FunctionHistory} history
   * @param {Insights} insights
   * @param {Remark[]} remarks
   */
  constructor(position, history, insights, remarks) {
    this.position = position;
    this.history = history;
    this.insights = insights;
    this.remarks = remarks;
  }

  /** @type {(index: PageIndex, position: number, allRemarks: Remark[]) => Promise<Subject>} */
  static async load(index, position, allRemarks) {
    const [data, insights] = await Promise.all([unpack(position), unpack(`${position}-insights`)]);
    const history = new FunctionHistory(index.functions[position], data);
    const remarks = allRemarks.filter(remark => remark.function === position);
    return new Subject(position, history, new Insights(insights, history), remarks);
  }

  /**
   * The remarks that stand at a node of a step, each after its node.
   * @param {number} step
   * @returns {[number, Remark][]}
   */
  remarksAt(step) {
    const placed = this.#placedRemarks.get(step) ??
        this.remarks.flatMap(
            remark => nodesOfRemark(remark, this.history, step)
                          .map(node => /** @type {[number, Remark]} */ ([node, remark])));
    this.#placedRemarks.set(step, placed);
    return placed;
  }

  /** @type {(id: number | undefined, step: number) => Remark[]} */
  remarksOn(id, step) {
    if (id === undefined) return [];
    const placed = this.remarksAt(step).filter(([node]) => node === id).map(([, remark]) => remark);
    return [...new Set([...placed, ...this.remarks.filter(({node}) => node === id)])];
  }
}
