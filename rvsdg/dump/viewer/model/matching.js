// Finds the nodes and arguments of a function that fit a query, in one step first and then in the
// others.

import {present} from 'base/collections.js';

/**
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').ValueRecord} ValueRecord
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 * @typedef {import('model/names.js').Names} Names
 * @typedef {import('model/selection.js').Selected} Selected
 */

/**
 * A query may be one of the `words`, or a part of the `text`. All is in lower case.
 * @typedef {{words: string[], text: string}} Terms
 * A lower `rank` is a better match.
 * @typedef {{target: Selected, rank: number, isPresent: boolean}} Match
 */

export class Query {
  /** @param {string} typed */
  constructor(typed) {
    this.parts = typed.trim().toLowerCase().split(/\s+/);
    this.whole = this.parts.join(' ');
    this.isId = /^[#%]?\d+$/.test(this.whole);
  }

  /** @param {Terms} terms */
  rank({words, text}) {
    if (words.includes(this.whole)) return 0;
    if (this.isId) return undefined;
    if (text.includes(this.whole)) return 1;
    return this.parts.every(part => text.includes(part)) ? 2 : undefined;
  }
}

/**
 * Those of any kind of call, so that `call @f` also finds a tail call or an invoke.
 * @type {(callee: string, names: Names) => Terms}
 */
export function termsOfCall(callee, names) {
  const name = names.short(callee).toLowerCase();
  return {words: [name, `@${name}`, `call @${name}`], text: `call ${names.spellingsOf(callee)}`};
}

export class Matcher {
  /** @type {WeakMap<NodeRecord | ValueRecord, Terms>} */
  #terms = new WeakMap();

  /** @param {Names} names */
  constructor(names) { this.names = names; }

  /** @type {(query: Query, history: FunctionHistory, step: number) => Match[]} */
  matchesOf(query, history, step) {
    const graph = history.graphAt(step);
    /** @type {Match[]} */
    const matches = [];
    /** @type {(kind: Selected['kind'], id: number, terms: Terms, isPresent: boolean) => void} */
    const consider = (kind, id, terms, isPresent) => {
      const rank = query.rank(terms);
      if (rank !== undefined) matches.push({target: {kind, id}, rank, isPresent});
    };
    const outputs = new Set();
    for (const id of history.fates.keys()) {
      const node = history.recordOf(id, step);
      node.outputs.forEach(value => outputs.add(value));
      consider('node', id, this.#termsOfNode(node, history), graph.nodes.has(id));
    }
    // The rest are arguments, and outputs that their nodes have only in other steps.
    history.values.forEach((value, id) => {
      if (!outputs.has(id))
        consider('value', id, this.#termsOfValue(value), graph.definitions.has(id));
    });
    // A call says more than the address of its callee.
    const isSymbol = (/** @type {Match} */ {target: {kind, id}}) =>
        Number(kind === 'node' && history.fateOf(id).node.symbol !== undefined);
    return matches.sort(
        (a, b) => Number(b.isPresent) - Number(a.isPresent) || a.rank - b.rank ||
            isSymbol(a) - isSymbol(b));
  }

  /** @type {(node: NodeRecord, history: FunctionHistory) => Terms} */
  #termsOfNode(node, history) {
    let terms = this.#terms.get(node);
    if (terms) return terms;
    const operation = node.operation.toLowerCase();

    terms = node.symbol === undefined ?
        {words: [operation, operation.split(' ')[0]], text: operation} :
        {words: [], text: this.names.spellingsOf(node.symbol)};
    terms.words.push(`${node.id}`, `#${node.id}`);
    const parts = node.outputs.map(id => this.#termsOfValue(present(history.values.get(id))));
    if (node.callee !== undefined) parts.push(termsOfCall(node.callee, this.names));
    for (const {words, text} of parts) {
      terms.words.push(...words);
      if (text) terms.text += `\n${text}`;
    }
    this.#terms.set(node, terms);
    return terms;
  }

  /** @param {ValueRecord} value */
  #termsOfValue(value) {
    let terms = this.#terms.get(value);
    if (terms) return terms;
    terms = {words: [`${value.id}`, `%${value.id}`], text: ''};
    if (value.name) {
      const name = this.names.short(value.name).toLowerCase();
      const reference = this.names.ofValue(value).toLowerCase();
      terms.words.push(reference, name, `%${name}`, `@${name}`);
      terms.text = `${reference}\n${value.name.toLowerCase()}`;
    }
    this.#terms.set(value, terms);
    return terms;
  }
}
