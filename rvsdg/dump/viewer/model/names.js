// What the page calls symbols, values and nodes.

import {printable, shortened} from 'base/text.js';

/**
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').PageIndex} PageIndex
 * @typedef {import('model/data.js').ValueRecord} ValueRecord
 */

export class Names {
  #demangled;

  /** @param {PageIndex} index */
  constructor(index) { this.#demangled = new Map(Object.entries(index.names)); }

  /**
   * Without parameters and template arguments: `stats::audit`.
   * @param {string} symbol
   */
  short(symbol) { return printable(this.#demangled.get(symbol)?.short ?? symbol); }

  /** @param {string} symbol */
  full(symbol) { return printable(this.#demangled.get(symbol)?.full ?? symbol); }

  /** @param {ValueRecord} value */
  ofValue({id, name}) { return name ? `%${this.short(name)}.${id}` : `%${id}`; }

  /**
   * Its operation, with the function that it calls.
   * @param {NodeRecord} node
   */
  ofNode({operation, callee, symbol}) {
    if (symbol !== undefined) return `@${this.short(symbol)}`;
    return callee === undefined ? printable(operation) : `${operation} @${this.short(callee)}`;
  }

  /**
   * Shortens the symbols in a type or a fact.
   * @param {string} text
   */
  inText(text) { return printable(text.replace(/(?<=@)[\w.$]+/g, symbol => this.short(symbol))); }

  /**
   * What a search may look for in a symbol, in lower case.
   * @param {string} symbol
   */
  spellingsOf(symbol) {
    return `@${this.short(symbol)}\n@${symbol}\n${this.full(symbol)}`.toLowerCase();
  }
}

/**
 * Cuts a long text. Of a symbol it keeps the end, which says the most.
 * @type {(text: string, limit: number) => string}
 */
export function abridged(text, limit) {
  const start = text.indexOf('@') + 1;
  if (text.length <= limit || start === 0 || start > limit / 2) return shortened(text, limit);
  return `${text.slice(0, start)}…${[...text].slice(start + 1 - limit).join('')}`;
}

/**
 * The position of the function with that symbol, or of the only one with that demangled name; or
 * -1.
 * @type {(index: PageIndex, names: Names, wanted: string) => number}
 */
export function findFunction({functions}, names, wanted) {
  const fitting =
      functions.filter(({name}) => [names.short(name), names.full(name)].includes(wanted));
  const entry = functions.find(({name}) => name === wanted) ?? (fitting.length === 1 && fitting[0]);
  return entry ? functions.indexOf(entry) : -1;
}
