// Reads what JsonDump.cpp put into the page. The three kinds of record are those of docs/json.md.
'use strict';

/**
 * @typedef {'value' | 'memory' | 'io' | 'predicate'} EdgeKind
 * @typedef {{id: number, type: string, kind: EdgeKind, name?: string}} ValueRecord
 * @typedef {{id: number, kind: string, operation: string, inputs: number[], outputs: number[],
 *            place?: string, tag?: number}} NodeRecord
 * @typedef {{owner: ?number, index: number, label: string, arguments: number[],
 *            entries: (?number)[], nodes: number[], results: number[]}} RegionRecord
 * @typedef {{node: number, cause: string, replacement?: number}} NodeEvent
 * @typedef {{pass: string, rule: string, rules: Record<string, number>, made: NodeEvent[],
 *            removed: NodeEvent[], regions: RegionRecord[], nodes: NodeRecord[],
 *            values: ValueRecord[]}} Step
 * @typedef {{title: string, firstLine: number, lines: string[], caveat: string}} Excerpt
 * @typedef {{steps: Step[], source: Excerpt[], input: Excerpt[], output: Excerpt[],
 *            outputNodes: [number, number][]}} FunctionData
 * @typedef {{name: string, demangled: string, size: number, removedBy: string,
 *            isModule?: boolean}} FunctionEntry
 * @typedef {{title: string, functions: FunctionEntry[], hasModule: boolean,
 *            summaries: Record<string, string>}} PageIndex
 */

/** The root region, if the page has it, counts as the last function. */
function readIndex() {
  /** @type {PageIndex} */
  const index = JSON.parse(present(byId('data-index').textContent));
  index.functions.filter(entry => !entry.name)
      .forEach((entry, i) => entry.name = entry.demangled = `[unnamed ${i}]`);
  if (index.hasModule)
    index.functions.push(
        {name: '[module]', demangled: '[module]', size: 0, removedBy: '', isModule: true});
  // The URL finds a function by its name, and escaping may have made two names alike.
  const names = new Set();
  for (const entry of index.functions) {
    while (names.has(entry.name)) entry.name += '\'';
    names.add(entry.name);
  }
  return index;
}

/**
 * @param {number} position in the index
 * @returns {Promise<FunctionData>}
 */
function readFunction(position) {
  const packed = atob(present(byId(`data-${position}`).textContent));
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  // @ts-ignore: older versions of TypeScript do not know it.
  const inflater = new DecompressionStream('deflate');
  return new Response(present(new Response(bytes).body).pipeThrough(inflater)).json();
}

/**
 * Shows the characters that have no shape, or that an SVG file cannot hold, as the text dump does.
 * @param {string} text
 */
const printable = text => text.replace(
    /[\x00-\x1f\x7f-\x9f\ufffe\uffff]/g, c => encodeURIComponent(c).replace(/%/g, '\\'));

/** @param {ValueRecord} value */
const referenceTo = value => value.name ? `%${printable(value.name)}.${value.id}` : `%${value.id}`;

/** @param {NodeRecord} node */
function placeOf(node) {
  const parts = node.place?.match(/^(.*):(\d+):\d+$/s);
  return parts ? {file: parts[1], line: Number(parts[2])} : null;
}
