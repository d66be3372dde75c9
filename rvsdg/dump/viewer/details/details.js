// Says in words what is selected, below the picture.

import {present} from 'base/collections.js';
import {byId, html} from 'base/dom.js';
import {printable} from 'base/text.js';
import {aliasRows, factRows} from 'details/facts.js';
import {fateRows} from 'details/fate.js';
import {lineRows} from 'details/line.js';
import {remarkRows} from 'details/remarks.js';
import {hint, listRow, nodeLink, row, valueLink} from 'details/rows.js';

/**
 * @typedef {import('details/rows.js').Content} Content
 * @typedef {import('model/names.js').Names} Names
 * @typedef {import('model/routing.js').Route} Route
 * @typedef {import('viewer.js').Viewer} Viewer
 */

const MAX_OUTPUTS_NAMED = 12;

/** @type {(viewer: Viewer, route: ?Route) => void} */
export function showDetails(viewer, route) {
  const {subject, selectedNode, state: {selection, line, step}} = viewer;
  const contents = viewer.code.contentsOf(line);
  const remarks = selection || contents ?
      [...subject.remarksOn(selectedNode, step), ...contents?.remarks ?? []] :
      subject.remarks.filter(({node, finalNode}) => node === undefined && finalNode === undefined);
  const head = !selection       ? functionRow(viewer) :
      selection.kind === 'node' ? nodeRow(viewer, selection.id) :
                                  valueRow(viewer, selection.id);
  const aliases = aliasRows(viewer);
  const isComparing = viewer.state.partner !== null;
  const rows = [
    ...selection || !contents ? [head] : [],
    ...isComparing ? aliases : [],
    ...selectedNode === undefined ? [] : fateRows(viewer, selectedNode),
    ...remarkRows(viewer, remarks),
    ...contents ? lineRows(viewer, contents) : [],
    ...selection ? factRows(viewer, selection) : [],
    ...route ? routeRows(viewer, route) : [],
    ...isComparing ? [] : aliases,
  ];
  byId('details').replaceChildren(html('dl', {}, ...rows));
  byId('details').scrollTop = 0;
}

/** @type {(names: Names, symbol: string) => Content} */
const fullName = (names, symbol) => names.full(symbol) === names.short(symbol) ?
    '' :
    html('p', {class: 'hint'}, names.full(symbol));

/** @param {Viewer} viewer */
const functionRow = ({names, state}) =>
    row('Function', html('code', {}, html('b', {}, names.short(state.functionName))),
        fullName(names, state.functionName),
        html(
            'p', {class: 'hint'}, 'Click a node, a port, an edge or a line of code. ',
            '← and → step through the passes; ? lists the keys.'));

/** @type {(viewer: Viewer, id: number) => HTMLElement} */
function nodeRow({history, names, state}, id) {
  const node = history.recordOf(id, state.step);
  const outputs = node.outputs.slice(0, MAX_OUTPUTS_NAMED).map(each => {
    const value = present(history.values.get(each));
    return `${names.ofValue(value)}: ${names.inText(value.type)}`;
  });
  if (node.outputs.length > MAX_OUTPUTS_NAMED) outputs.push('…');
  const symbol = node.callee ?? node.symbol ?? '';
  return row(
      `Node #${id}`,
      html(
          'code', {}, outputs.length > 0 ? `${outputs.join(', ')} = ` : '',
          html('b', {}, names.ofNode(node))),
      hint(printable(node.place ?? '')), fullName(names, symbol));
}

/** @type {(viewer: Viewer, id: number) => HTMLElement} */
function valueRow({history, graph, names}, id) {
  const value = present(history.values.get(id));
  return row(
      'Value',
      html('code', {}, html('b', {}, names.ofValue(value)), `: ${names.inText(value.type)}`),
      hint(graph.definitions.has(id) ? '' : 'is not in the graph at this step'));
}

/** @type {(viewer: Viewer, route: Route) => HTMLElement[]} */
function routeRows(viewer, {origins, users}) {
  // The outputs of one simple node share a link.
  const sources = new Map(
      [...origins].map(value => [viewer.graph.definitions.get(value)?.node ?? value, value]));
  const nodes = new Set(users.map(({node, region}) => node ?? viewer.graph.ownerOf(region)));
  return [
    ...listRow('From', [...sources.values()], value => valueLink(viewer, value)),
    ...listRow(
        'Used by', [...nodes],
        node => node ? nodeLink(viewer, node.id) : html('span', {}, 'the result')),
  ];
}
