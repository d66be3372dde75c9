// The graph of one function at one step, indexed for walking in any direction.

import {addTo, present} from 'base/collections.js';

/**
 * @typedef {import('model/data.js').EdgeKind} EdgeKind
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/data.js').Step} Step
 * @typedef {import('model/data.js').ValueRecord} ValueRecord
 */

/**
 * The end of an edge: an input of `node`, or else a result of `region`.
 * @typedef {{node: ?NodeRecord, region: RegionRecord, index: number}} Use
 * The start of edges: an output of `node`, or else an argument of `region`.
 * @typedef {Use} Definition
 */

/** @type {(owner: ?number, index: number) => string} */
export const regionKey = (owner, index) => `${owner ?? ''}.${index}`;

/** @param {Use} use */
export const useKey = ({node, region, index}) =>
    node ? `${node.id}:${index}` : `${regionKey(region.owner, region.index)}:${index}`;

export class Graph {
  /** @type {Map<number, NodeRecord>} */
  nodes = new Map();
  /** @type {Map<number, ValueRecord>} Includes those that are gone. */
  values = new Map();
  /** @type {Map<string, RegionRecord>} Includes those that are gone. */
  #regions = new Map();
  /** @type {RegionRecord[]} The outer ones first. */
  regions = [];
  /** @type {Map<number, RegionRecord>} */
  homes = new Map();
  /** @type {Map<number, Definition>} */
  definitions = new Map();
  /** @type {Map<number, Use[]>} */
  #uses = new Map();
  /** @type {Map<string, number>} The argument that an input feeds, by `useKey`. */
  #arguments = new Map();
  /** @type {Map<RegionRecord, number>} */
  #sizes = new Map();

  /** @param {Step[]} steps all up to the wanted one */
  constructor(steps) {
    for (const step of steps) {
      step.removed.forEach(({node}) => this.nodes.delete(node));
      step.nodes.forEach(node => this.nodes.set(node.id, node));
      step.values.forEach(value => this.values.set(value.id, value));
      step.regions.forEach(r => this.#regions.set(regionKey(r.owner, r.index), r));
    }
    this.body = present(this.#regions.get(regionKey(null, 0)));
    this.regions.push(this.body);
    for (const region of this.regions) this.#index(region);
    for (const region of [...this.regions].reverse())
      this.#sizes.set(
          region, this.nodesIn(region).reduce((sum, node) => sum + 1 + this.sizeOf(node), 0));
  }

  /** @param {RegionRecord} region */
  #index(region) {
    region.arguments.forEach((id, index) => this.definitions.set(id, {node: null, region, index}));
    for (const node of this.nodesIn(region)) {
      this.homes.set(node.id, region);
      node.outputs.forEach((id, index) => this.definitions.set(id, {node, region, index}));
      this.regionsOf(node).forEach(inner => this.regions.push(inner));
    }
  }

  /** @param {number} id */
  node(id) { return present(this.nodes.get(id)); }

  /** @param {number} id */
  value(id) { return present(this.values.get(id)); }

  /** @param {RegionRecord} region */
  nodesIn(region) { return region.nodes.map(id => this.node(id)); }

  /** @param {RegionRecord} region */
  ownerOf(region) { return region.owner === null ? null : this.node(region.owner); }

  /** @param {NodeRecord} node */
  regionsOf(node) {
    const regions = [];
    while (node.kind !== 'simple' && this.#regions.has(regionKey(node.id, regions.length)))
      regions.push(present(this.#regions.get(regionKey(node.id, regions.length))));
    return regions;
  }

  /**
   * The number of nodes in it, at any depth.
   * @param {NodeRecord | RegionRecord} part
   * @returns {number}
   */
  sizeOf(part) {
    return 'kind' in part ? this.regionsOf(part).reduce((sum, r) => sum + this.sizeOf(r), 0) :
                            present(this.#sizes.get(part));
  }

  /**
   * The region and those around it, from the inside out.
   * @param {RegionRecord} region
   */
  outwardsFrom(region) {
    const regions = [region];
    for (let owner = region.owner; owner !== null; owner = present(regions.at(-1)).owner)
      regions.push(present(this.homes.get(owner)));
    return regions;
  }

  /**
   * All nodes in the node, at any depth.
   * @param {NodeRecord} outer
   */
  nodesWithin(outer) {
    const nodes = [outer];
    for (const node of nodes)
      this.regionsOf(node).forEach(r => this.nodesIn(r).forEach(inner => nodes.push(inner)));
    return nodes.slice(1);
  }

  /** @param {number} value */
  usesOf(value) {
    this.#indexUses();
    return this.#uses.get(value) ?? [];
  }

  /** @param {Use} input */
  argumentFedBy(input) {
    this.#indexUses();
    return this.#arguments.get(useKey(input));
  }

  /** Only a selection needs this, so it does not delay the first picture. */
  #indexUses() {
    if (this.#uses.size > 0) return;
    for (const region of this.regions) {
      for (const node of this.nodesIn(region))
        node.inputs.forEach((id, index) => addTo(this.#uses, id, {node, region, index}));
      region.results.forEach((id, index) => addTo(this.#uses, id, {node: null, region, index}));
      const node = this.ownerOf(region);
      region.entries.forEach((index, i) => {
        if (node && index !== null)
          this.#arguments.set(useKey({node, region, index}), region.arguments[i]);
      });
    }
  }

  /**
   * Its own name, or that of the nearest value that it is a copy of.
   * @param {number} id
   */
  nameOf(id) {
    for (;;) {
      const {node, region, index} = present(this.definitions.get(id));
      const [owner, entry] = [this.ownerOf(region), region.entries[index]];
      if (this.value(id).name || node || !owner || entry === null) return this.value(id).name;
      // A value that a loop changes is no copy of its first one.
      if (owner.kind === 'theta' && region.results[index + 1] !== id) return undefined;
      id = owner.inputs[entry];
    }
  }

  /** @param {Use} use */
  originOf({node, region, index}) { return (node ? node.inputs : region.results)[index]; }

  /** @param {Use} use */
  isPredicate({node, region, index}) {
    return index === 0 && (node ? node.kind === 'gamma' : this.ownerOf(region)?.kind === 'theta');
  }

  /**
   * @param {Use} use
   * @returns {EdgeKind}
   */
  kindOf(use) { return this.isPredicate(use) ? 'predicate' : this.value(this.originOf(use)).kind; }
}
