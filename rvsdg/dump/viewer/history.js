// The steps of one function, and the fate of each node in them.
'use strict';

/**
 * @typedef {{step: number, cause: string}} Moment
 * @typedef {{node: NodeRecord, made: Moment, removed?: Moment, replacement?: number}} Fate
 */

class FunctionHistory {
  /** @type {Map<number, Fate>} */
  fates = new Map();
  /** @type {Map<number, number>} The node of each value that ever was an output. */
  producers = new Map();
  /** @type {Map<number, ValueRecord>} Those of all steps. */
  values = new Map();
  /** @type {Map<number, number>} The step in which each value first appears. */
  firstSteps = new Map();
  /** @type {Map<number, Fate[]>} */
  #byTag = new Map();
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
    for (const {node, cause, replacement} of step.removed)
      Object.assign(this.fateOf(node), {removed: {step: index, cause}, replacement});
  }

  /** @param {number} node */
  fateOf(node) { return present(this.fates.get(node)); }

  get lastStep() { return this.steps.length - 1; }

  /** @param {number} step */
  graphAt(step) {
    const graph = this.#graphs.get(step) ?? new Graph(this.steps.slice(0, step + 1));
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
   * What outlived a removed node in its place: its replacement, or else its longest-lived copy.
   * @param {number} id
   * @returns {Fate | undefined}
   */
  successorOf(id) {
    const {node, removed, replacement} = this.fateOf(id);
    const {step} = present(removed);
    /** @param {Fate | undefined} fate */
    const endOf = fate => fate ? fate.removed?.step ?? Number.MAX_SAFE_INTEGER : 0;
    const replacing = this.fates.get(this.producers.get(replacement ?? -1) ?? -1);
    if (endOf(replacing) > step) return replacing;
    if (this.#byTag.size === 0)
      this.fates.forEach(fate => fate.node.tag && addTo(this.#byTag, fate.node.tag, fate));
    const copies =
        (this.#byTag.get(node.tag ?? 0) ??
         []).filter(copy => copy.made.step === step && copy.node.operation === node.operation);
    return copies.sort((a, b) => endOf(b) - endOf(a))[0];
  }
}

/** What one step added and removed, placed in the graph after it. */
class Changes {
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
