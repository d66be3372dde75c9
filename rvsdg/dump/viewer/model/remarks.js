// What the passes said of their decisions, and at which node each remark stands in a step.

/** @typedef {import('model/history.js').FunctionHistory} FunctionHistory */

/**
 * One way to run a loop. The first is the scalar one.
 * @typedef {{name: string, cost: number, chosen: boolean, listing: string}} Alternative
 * `node` and the `obstacle` that blocks it exist in `step`, and `finalNode` in the last step.
 * @typedef {{function: number, step: number, node?: number, finalNode?: number, obstacle?: number,
 *            obstaclePlace?: string, kind: 'passed' | 'missed' | 'analysis', pass: string,
 *            text: string, place?: string, hotness: number, alternatives?: Alternative[]}} Remark
 */

/** @type {Record<Remark['kind'], string>} */
export const REMARK_SIGNS = {
  missed: '!',
  analysis: 'i',
  passed: '✓'
};

/**
 * Of remarks that share a place, the one that stands for all: a refusal if there is one.
 * @param {Remark[]} remarks
 */
export const foremostOf = remarks => remarks.find(({kind}) => kind === 'missed') ?? remarks[0];

/**
 * Whether it is a refusal about code that later went away.
 * @param {Remark} remark
 */
export const isMoot = ({kind, node, finalNode}) =>
    kind === 'missed' && node !== undefined && finalNode === undefined;

/**
 * The node that a remark is about at a step, if there is one.
 * @type {(remark: Remark, history: FunctionHistory, step: number) => number | undefined}
 */
export function nodeOfRemark({node, finalNode}, history, step) {
  const {nodes} = history.graphAt(step);
  const candidates = [node, finalNode];
  if (node !== undefined && finalNode !== undefined) candidates.push(history.heirOf(node, step));
  return candidates.find(id => id !== undefined && nodes.has(id));
}
