// Reads what HtmlDump.cpp put into the page. The three kinds of record are those of docs/json.md.

import {present} from 'base/collections.js';
import {byId} from 'base/dom.js';

/**
 * @typedef {'value' | 'memory' | 'io' | 'predicate'} EdgeKind
 * @typedef {{id: number, type: string, kind: EdgeKind, name?: string}} ValueRecord
 * @typedef {{id: number, kind: string, operation: string, inputs: number[], outputs: number[],
 *            callee?: string, symbol?: string, place?: string, tag?: number}} NodeRecord
 * @typedef {{owner: ?number, index: number, label: string, arguments: number[],
 *            entries: (?number)[], nodes: number[], results: number[]}} RegionRecord
 *
 * A node without a `replacement` was deleted. Its `trail` has all rules that rewrote it on the way,
 * and `unusedAfter` is the one that took its last user.
 * @typedef {{node: number, cause: string, replacement?: number, trail?: string[],
 *            unusedAfter?: string}} NodeEvent
 * @typedef {{pass: string, rule: string, rules: Record<string, number>, made: NodeEvent[],
 *            removed: NodeEvent[], regions: RegionRecord[], nodes: NodeRecord[],
 *            values: ValueRecord[]}} Step
 * @typedef {{title: string, firstLine: number, lines: string[], caveat: string}} Excerpt
 * A load or store of a local variable that the import turned into a value.
 * @typedef {{kind: 'store' | 'load', variable: string, tag: number, place?: string,
 *            value?: number}} Promoted
 * @typedef {{steps: Step[], source: Excerpt[], input: Excerpt[], output: Excerpt[],
 *            outputNodes: [number, number][], promoted: Promoted[]}} FunctionData
 *
 * @typedef {{name: string, demangled: string, size: number, removedBy: string, callees: string[],
 *            isModule?: boolean}} FunctionEntry
 * @typedef {{title: string, functions: FunctionEntry[], hasModule: boolean,
 *            names: Record<string, {short: string, full: string}>,
 *            summaries: Record<string, string>}} PageIndex
 */

/** The root region, if the page has it, counts as the last function. */
export function readIndex() {
  /** @type {PageIndex} */
  const index = JSON.parse(present(byId('data-index').textContent));
  index.functions.filter(entry => !entry.name)
      .forEach((entry, i) => entry.name = entry.demangled = `[unnamed ${i}]`);
  if (index.hasModule) {
    const name = '[module]';
    index.functions.push(
        {name, demangled: name, size: 0, removedBy: '', callees: [], isModule: true});
  }
  // The URL finds a function by its name, and escaping may have made two names alike.
  const names = new Set();
  for (const entry of index.functions) {
    while (names.has(entry.name)) entry.name += '\'';
    names.add(entry.name);
  }
  return index;
}

/**
 * @param {string | number} name `remarks`, a function's position, or that with `-insights`
 */
export function unpack(name) {
  const packed = atob(present(byId(`data-${name}`).textContent));
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  // @ts-ignore: older versions of TypeScript do not know it.
  const inflater = new DecompressionStream('deflate');
  return new Response(present(new Response(bytes).body).pipeThrough(inflater)).json();
}

/** @param {{place?: string}} located */
export function placeOf({place}) {
  const parts = place?.match(/^(.*):(\d+):\d+$/s);
  return parts ? {file: parts[1], line: Number(parts[2])} : null;
}

/** @param {{kind: EdgeKind}} value */
export const isState = ({kind}) => kind === 'memory' || kind === 'io';
