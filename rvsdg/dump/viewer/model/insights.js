// What the analyses know of a function, and its text. A large one has these for few steps only.

import {present} from 'base/collections.js';
import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 */

/**
 * @typedef {[topic: string, text: string]} Fact
 * @typedef {{verdict: 'no' | 'may' | 'must', why: string}} AliasAnswer
 * Pieces of the lines that all steps share.
 * @typedef {[first: number, count: number][]} Runs
 * A region's text is the function's, with its own lines in place of those from `begin` to `end`.
 * @typedef {{lines: Runs, begin: number, end: number, regions: {owner: number, index: number,
 *            head: string, first: number, last: number, tail: string}[]}} RegionTexts
 * `values` and `nodes` have only the facts that differ from those of the entry before. Row `i` of
 * the aliases has a letter for each later access, which picks an answer.
 * @typedef {{step: number, values: [number, Fact[]][], nodes: [number, Fact[]][],
 *            regions: [owner: number, index: number, frequency: number][],
 *            aliases: {accesses: number[], answers: AliasAnswer[], rows: string[]},
 *            text: Runs, regionText: ?RegionTexts}} StepInsights
 */

const FIRST_ANSWER = 'A'.charCodeAt(0);

export class Insights {
  #lines;
  /** @type {Map<number, StepInsights>} */
  #byStep;

  /**
   * @param {{lines: string[], steps: StepInsights[]}} data
   * @param {FunctionHistory} history
   */
  constructor({lines, steps}, history) {
    this.#lines = lines;
    this.#byStep = new Map(steps.map(entry => [entry.step, entry]));
    const last = this.#byStep.get(history.data.steps.length - 1);
    if (last) this.#byStep.set(history.lastStep, last);
  }

  /** @param {number} step */
  has(step) { return this.#byStep.has(step); }

  /**
   * The steps that have insights, the nearest first.
   * @param {number} step
   */
  stepsNear(step) {
    return [...this.#byStep.keys()].sort(
        (a, b) => Math.abs(a - step) - Math.abs(b - step) || b - a);
  }

  /** @type {(table: 'values' | 'nodes', id: number, step: number) => Fact[]} */
  factsOf(table, id, step) {
    for (let earlier = step; earlier >= 0; earlier--) {
      const row = this.#byStep.get(earlier)?.[table].find(([other]) => other === id);
      if (row) return row[1];
    }
    return [];
  }

  /**
   * How often each region runs for one call, by `regionKey`.
   * @param {number} step
   */
  frequencies(step) {
    const regions = this.#byStep.get(step)?.regions ?? [];
    return new Map(regions.map(([owner, index, runs]) => [regionKey(owner, index), runs]));
  }

  /** @type {(node: number, step: number) => boolean} */
  isAccess(node, step) { return this.#at(step).aliases.accesses.includes(node); }

  /**
   * In a huge function, only accesses that are near each other have an answer.
   * @type {(a: number, b: number, step: number) => AliasAnswer | undefined}
   */
  alias(a, b, step) {
    const {accesses, answers, rows} = this.#at(step).aliases;
    const [first, second] = [a, b].map(node => accesses.indexOf(node)).sort((i, j) => i - j);
    return answers[(rows[first] ?? '').charCodeAt(second - first - 1) - FIRST_ANSWER];
  }

  /**
   * A module that jlm-opt reads, with the region as its function.
   * @type {(region: RegionRecord, step: number) => string | undefined}
   */
  textOf({owner, index}, step) {
    const {text, regionText} = this.#at(step);
    if (owner === null) return [...this.#expand(text), ''].join('\n');
    const own = regionText?.regions.find(each => each.owner === owner && each.index === index);
    if (!regionText || !own) return undefined;
    const lines = this.#expand(regionText.lines);
    const body = [own.head, ...lines.slice(own.first, own.last), own.tail];
    return [...lines.slice(0, regionText.begin), ...body, ...lines.slice(regionText.end), ''].join(
        '\n');
  }

  /** @param {number} step */
  #at(step) { return present(this.#byStep.get(step)); }

  /** @param {Runs} runs */
  #expand(runs) {
    return runs.flatMap(([first, count]) => this.#lines.slice(first, first + count));
  }
}
