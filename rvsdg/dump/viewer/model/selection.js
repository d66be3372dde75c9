// What can be selected, and what belongs to it.

import {Route} from 'model/routing.js';

/**
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/graph.js').Graph} Graph
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 */

/** @typedef {{kind: 'node' | 'value', id: number}} Selected */

/** @type {(id: number) => Selected} */
export const asNode = id => ({kind: 'node', id});

/** @type {(id: number) => Selected} */
export const asValue = id => ({kind: 'value', id});

/**
 * The selected node, or that of the selected value.
 * @type {(selection: ?Selected, history: FunctionHistory) => number | undefined}
 */
export const nodeOf = (selection, history) =>
    selection?.kind === 'value' ? history.producers.get(selection.id) : selection?.id;

/**
 * The region that it is in, if it is in the graph.
 * @type {(selection: ?Selected, graph: Graph) => RegionRecord | undefined}
 */
export const homeOf = (selection, graph) => selection?.kind === 'value' ?
    graph.definitions.get(selection.id)?.region :
    graph.homes.get(selection?.id ?? -1);

/** @type {(selection: ?Selected, graph: Graph) => ?Route} */
export function routeOf(selection, graph) {
  if (!selection || !homeOf(selection, graph)) return null;
  return selection.kind === 'value' ? Route.ofValue(graph, selection.id) :
                                      Route.ofNode(graph, graph.node(selection.id));
}

/** @type {(selection: Selected, history: FunctionHistory) => boolean} */
export const everExists = ({kind, id}, history) =>
    (kind === 'node' ? history.fates : history.values).has(id);

/**
 * The region that a selection stands for: a loop's body, or else the one that it is in.
 * @type {(selection: ?Selected, graph: Graph) => RegionRecord | undefined}
 */
export function regionOf(selection, graph) {
  const node = selection?.kind === 'node' ? graph.nodes.get(selection.id) : undefined;
  return node?.kind === 'theta' ? graph.regionsOf(node)[0] : homeOf(selection, graph);
}
