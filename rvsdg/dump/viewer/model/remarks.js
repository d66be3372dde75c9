// What the passes said of their decisions, and at which node each remark stands in a step.

import {printable} from 'base/text.js';

/** @typedef {import('model/history.js').FunctionHistory} FunctionHistory */

/**
 * One way to run a loop. The first is the scalar one.
 * @typedef {{name: string, cost: number, chosen: boolean, listing: string}} Alternative
 * `node` and the `obstacle` that blocks it exist in `step`, and `finalNode` in the last step.
 * @typedef {{function: number, step: number, node?: number, finalNode?: number, obstacle?: number,
 *            kind: 'passed' | 'missed' | 'analysis', pass: string,
 *            text: string, place?: string, hotness: number, alternatives?: Alternative[]}} Remark
 */

const MAX_DIGESTED = 8;

/** @type {Record<Remark['kind'], string>} */
export const REMARK_SIGNS = {
  missed: '!',
  analysis: 'i',
  passed: '✓'
};

/**
 * Whether a loop is vectorized matters the most, then any refusal; one that is moot the least.
 * @param {Remark} remark
 */
export const importanceOf = remark => isMoot(remark) ?
    0 :
    1 + Number(remark.kind === 'missed') + 2 * Number(remark.pass === 'vectorize');

/**
 * Remarks that share a place, with the one first that stands for all.
 * @param {Remark[]} remarks
 */
export const byImportance =
    remarks => [...remarks].sort((a, b) => importanceOf(b) - importanceOf(a));

/**
 * The first few, with a line for each.
 * @param {Remark[]} remarks
 */
export function digestOf(remarks) {
  const lines =
      [...new Set(byImportance(remarks).map(({pass, text}) => `${pass}: ${printable(text)}`))];
  const more = lines.length > MAX_DIGESTED ? [`and ${lines.length - MAX_DIGESTED} more`] : [];
  return [...lines.slice(0, MAX_DIGESTED), ...more].join('\n');
}

/**
 * Whether it is a refusal about code that later went away.
 * @param {Remark} remark
 */
export const isMoot = ({kind, node, finalNode}) =>
    kind === 'missed' && node !== undefined && finalNode === undefined;

/**
 * The nodes that a remark is about at a step: its own, or else its heir, and their copies.
 * @type {(remark: Remark, history: FunctionHistory, step: number) => number[]}
 */
export function nodesOfRemark({node, finalNode, step: madeAt}, history, step) {
  const {nodes} = history.graphAt(step);
  const candidates = [node, finalNode];
  if (node !== undefined && finalNode !== undefined) candidates.push(history.heirOf(node, step));
  const own = candidates.find(id => id !== undefined && nodes.has(id));
  const copies = node === undefined ?
      [] :
      history.laterCopiesOf(node, madeAt).filter(id => id !== own && nodes.has(id));
  return own === undefined ? copies : [own, ...copies];
}
