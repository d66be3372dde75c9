// The steps of one function, and the fate of each node in them.

import {addTo, present} from 'base/collections.js';
import {Graph} from 'model/graph.js';

/**
 * @typedef {import('model/data.js').FunctionData} FunctionData
 * @typedef {import('model/data.js').FunctionEntry} FunctionEntry
 * @typedef {import('model/data.js').NodeEvent} NodeEvent
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').Step} Step
 * @typedef {import('model/data.js').ValueRecord} ValueRecord
 */

/**
 * @typedef {{step: number, cause: string}} Moment
 * @typedef {{node: NodeRecord, made: Moment, removed?: Moment & NodeEvent}} Fate
 */

/** @param {NodeRecord} node */
const mnemonicOf = node => node.operation.split(' ')[0];

/**
 * What a node has in common with its copies. A loop stems from no single instruction.
 * @param {NodeRecord} node
 */
const stemOf = node => (node.kind === 'theta' && node.place) || node.tag;

export class FunctionHistory {
  /** @type {Map<number, Fate>} */
  fates = new Map();
  /** @type {Map<number, number>} The node of each value that ever was an output. */
  producers = new Map();
  /** @type {Map<number, ValueRecord>} Those of all steps. */
  values = new Map();
  /** @type {Map<number, number>} The step in which each value first appears. */
  firstSteps = new Map();
  /** @type {Map<ReturnType<typeof stemOf>, Fate[]>} */
  #byStem = new Map();
  /** @type {Map<number, Graph>} */
  #graphs = new Map();

  /**
   * @param {FunctionEntry} entry
   * @param {FunctionData} data
   */
  constructor(entry, data) {
    this.entry = entry;
    this.data = data;
    this.steps = [...data.steps];
    this.steps.forEach((step, index) => this.#follow(step, index));
    // A last step without changes shows the result free of marks.
    if (this.steps.length > 1 || entry.removedBy) {
      const unchanged = {rules: {}, made: [], removed: [], regions: [], nodes: [], values: []};
      this.steps.push({pass: entry.removedBy || 'result', rule: '', ...unchanged});
    }
  }

  /** @type {(step: Step, index: number) => void} */
  #follow(step, index) {
    for (const node of step.nodes) {
      const known = this.fates.get(node.id);
      if (known)
        known.node = node;
      else
        this.fates.set(node.id, {node, made: {step: index, cause: step.pass}});
      node.outputs.forEach(value => this.producers.set(value, node.id));
    }
    for (const value of step.values) {
      if (!this.values.has(value.id)) this.firstSteps.set(value.id, index);
      this.values.set(value.id, value);
    }
    for (const {node, cause} of step.made) this.fateOf(node).made.cause = cause;
    for (const event of step.removed) this.fateOf(event.node).removed = {step: index, ...event};
  }

  /** @param {number} node */
  fateOf(node) { return present(this.fates.get(node)); }

  /**
   * The node as it is at a step, or else as it last was.
   * @type {(id: number, step: number) => NodeRecord}
   */
  recordOf(id, step) { return this.graphAt(step).nodes.get(id) ?? this.fateOf(id).node; }

  get lastStep() { return this.steps.length - 1; }

  /** @param {number} step */
  graphAt(step) {
    const known = this.#graphs.get(step);
    if (known) return known;
    const graph = new Graph(this.steps.slice(0, step + 1));
    // Stepping needs only the neighbours again.
    for (const other of this.#graphs.keys()) {
      if (Math.abs(other - step) > 2) this.#graphs.delete(other);
    }
    this.#graphs.set(step, graph);
    return graph;
  }

  /**
   * The step nearest to `step` in which the node exists.
   * @type {(node: number, step: number) => number}
   */
  nearestStepWith(node, step) {
    const {made, removed} = this.fateOf(node);
    return Math.min(Math.max(step, made.step), removed ? removed.step - 1 : this.lastStep);
  }

  /**
   * The node that does the work of `node` at `step`, if there is one.
   * @type {(node: number, step: number) => number | undefined}
   */
  heirOf(node, step) {
    let fate = this.fates.get(node);
    while (fate?.removed && fate.removed.step <= step) fate = this.successorOf(fate.node.id);
    return fate?.node.id;
  }

  /**
   * The last of the node's rewritten forms and copies, which may be the node itself.
   * @param {number} id
   */
  lastFormOf(id) {
    for (let fate = this.fateOf(id);;) {
      const next = fate.removed && this.successorOf(fate.node.id);
      const isForm = next && next.made.step === fate.removed?.step &&
          stemOf(next.node) === stemOf(fate.node) &&
          mnemonicOf(next.node) === mnemonicOf(fate.node);
      if (!isForm) return fate;
      fate = next;
    }
  }

  /**
   * What outlived a removed node in its place: its replacement, or else its longest-lived copy.
   * @param {number} id
   * @returns {Fate | undefined}
   */
  successorOf(id) {
    const {node, removed} = this.fateOf(id);
    const {step, cause} = present(removed);
    /** @param {Fate | undefined} fate */
    const endOf = fate => fate ? fate.removed?.step ?? Number.MAX_SAFE_INTEGER : 0;
    /** @param {Fate['removed']} event */
    const replacerOf = event => this.fates.get(this.producers.get(event?.replacement ?? -1) ?? -1);
    if (endOf(replacerOf(removed)) > step) return replacerOf(removed);
    // What a rule made of a twin, such as the same store of another inlined call, is no copy.
    const namesakes = this.#namesakesOf(node);
    const ofTwins = new Set(namesakes.filter(twin => twin.removed?.step === step)
                                .map(twin => replacerOf(twin.removed)));
    const copiers = [cause, this.steps[step].pass];
    const copies = namesakes.filter(
        copy => copy.made.step === step && copiers.includes(copy.made.cause) &&
            !ofTwins.has(copy) && copy.node.operation === node.operation);
    return copies.sort((a, b) => endOf(b) - endOf(a))[0];
  }

  /**
   * The copies that passes made of a node after a step, as unrolling does of a loop. There are none
   * if it had a twin by then, since a later copy might be one of that.
   * @type {(id: number, step: number) => number[]}
   */
  laterCopiesOf(id, step) {
    const others =
        this.#namesakesOf(this.fateOf(id).node)
            .filter(({node, removed}) => node.id !== id && (!removed || removed.step > step));
    if (others.some(({made}) => made.step <= step || made.cause.includes('inline'))) return [];
    return others.map(({node}) => node.id);
  }

  /**
   * The nodes of all steps that have its stem and are of its kind.
   * @param {NodeRecord} node
   */
  #namesakesOf(node) {
    if (this.#byStem.size === 0)
      this.fates.forEach(fate => stemOf(fate.node) && addTo(this.#byStem, stemOf(fate.node), fate));
    return (this.#byStem.get(stemOf(node)) ?? [])
        .filter(other => mnemonicOf(other.node) === mnemonicOf(node));
  }
}
