// Tells what the analyses know of the selection.

import {present} from 'base/collections.js';
import {html} from 'base/dom.js';
import {roughly} from 'base/text.js';
import {hint, link, nodeLink, offerOfInsights, row} from 'details/rows.js';
import {regionKey} from 'model/graph.js';
import {asValue, homeOf, regionOf} from 'model/selection.js';

/**
 * @typedef {import('details/rows.js').Content} Content
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/insights.js').AliasAnswer} AliasAnswer
 * @typedef {import('model/insights.js').Fact} Fact
 * @typedef {import('model/selection.js').Selected} Selected
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @type {Record<AliasAnswer['verdict'], string>} */
const VERDICTS = {
  no: 'No alias',
  may: 'May alias',
  must: 'Must alias'
};
/** The outputs of a node with more have their facts only when they are selected themselves. */
const MAX_OUTPUTS_WITH_FACTS = 8;

/**
 * A fact's text, in which each value that it names is a link.
 * @type {(viewer: Viewer, text: string) => Content[]}
 */
function withLinks(viewer, text) {
  return viewer.names.inText(text).split(/(%(?:[\w.]+\.)?\d+\b)/).map((part, i) => {
    const id = Number(part.match(/\d+$/));
    const isValue = i % 2 === 1 && viewer.graph.definitions.has(id);
    return isValue ? link(() => viewer.goTo(asValue(id)), part) : part;
  });
}

/**
 * The values whose facts tell of a node: a loop's variables, or an access's address and outputs.
 * @type {(viewer: Viewer, node: NodeRecord) => number[]}
 */
function valuesOf({graph, subject, state}, node) {
  if (node.kind === 'theta') {
    const [body] = graph.regionsOf(node);
    return body.arguments.filter(
        (id, i) => graph.value(id).kind === 'value' && body.results[i + 1] !== id);
  }
  const address = subject.insights.isAccess(node.id, state.step) ? [node.inputs[0]] : [];
  return node.outputs.length > MAX_OUTPUTS_WITH_FACTS ? [] : [...node.outputs, ...address];
}

/** @type {(viewer: Viewer, selection: Selected) => HTMLElement[]} */
export function factRows(viewer, selection) {
  const {graph, names, subject: {insights}, state: {step}} = viewer;
  if (!homeOf(selection, graph) || viewer.history.entry.isModule) return [];
  if (!insights.has(step)) return [row('Facts', ...offerOfInsights(viewer, 'facts'))];
  const {kind, id} = selection;
  /** @type {(facts: Fact[], label: string) => HTMLElement[]} */
  const rowsOf = (facts, label) =>
      facts.map(([topic, text]) => row(topic, hint(label), ...withLinks(viewer, text)));
  const values = kind === 'node' ? valuesOf(viewer, graph.node(id)) : [id];
  /** @param {number} value */
  const labelOf = value => values.length > 1 ? `${names.ofValue(graph.value(value))}: ` : '';
  const own = kind === 'node' ? insights.factsOf('nodes', id, step) : [];
  const {owner, index} = present(regionOf(selection, graph));
  const frequency = insights.frequencies(step).get(regionKey(owner, index));
  return [
    ...rowsOf(own, ''),
    ...values.flatMap(value => rowsOf(insights.factsOf('values', value, step), labelOf(value))),
    ...frequency === undefined ? [] : [row('Frequency', `${roughly(frequency)} for each call`)],
  ];
}

/** @param {Viewer} viewer */
export function aliasRows(viewer) {
  const {subject: {insights}, selectedNode, state: {step, partner}} = viewer;
  if (selectedNode === undefined) return [];
  if (partner === null) {
    const isAccess = insights.has(step) && insights.isAccess(selectedNode, step);
    return isAccess ?
        [row('Alias', hint('Shift + click another load or store to compare the two.'))] :
        [];
  }
  return [row(
      'Alias', 'With ', nodeLink(viewer, partner), ' · ',
      ...aliasAnswer(viewer, selectedNode, partner))];
}

/** @type {(viewer: Viewer, a: number, b: number) => Content[]} */
function aliasAnswer(viewer, a, b) {
  const {graph, subject: {insights}, state: {step}} = viewer;
  if (!graph.nodes.has(a) || !graph.nodes.has(b))
    return [hint('Not both are in the graph at this step.')];
  if (!insights.has(step)) return offerOfInsights(viewer, 'answer');
  if (!insights.isAccess(a, step) || !insights.isAccess(b, step))
    return [hint('Only loads and stores can be compared.')];
  const answer = insights.alias(a, b, step);
  if (!answer)
    return [hint(
        'In a function this large, the page has answers only for accesses near each other.')];
  return [html('b', {}, `${VERDICTS[answer.verdict]}: `), ...withLinks(viewer, answer.why)];
}
