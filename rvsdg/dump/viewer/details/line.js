// Tells all that a line of code became: nodes that are there, nodes that went, and plain values.

import {present} from 'base/collections.js';
import {html} from 'base/dom.js';
import {printable} from 'base/text.js';
import {hint, listRow, nodeLink, row, valueLink} from 'details/rows.js';

/**
 * @typedef {import('model/data.js').Promoted} Promoted
 * @typedef {import('panels/code.js').LineContents} LineContents
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @type {(viewer: Viewer, access: Promoted) => HTMLElement} */
function promotion(viewer, {kind, variable, value}) {
  const what = `The ${kind === 'store' ? 'store to' : 'load of'} ${
      printable(variable) || 'a local variable'}`;
  return value === undefined ?
      html('div', {}, `${what} needs no node: the import keeps the variable in values.`) :
      html(
          'div', {}, `${what} became the value `,
          valueLink(viewer, value, {step: 0, line: viewer.state.line}));
}

/** @type {(viewer: Viewer, id: number) => HTMLElement} */
function removal(viewer, id) {
  const {cause} = present(viewer.history.fateOf(id).removed);
  return html(
      'span', {class: 'gone'}, nodeLink(viewer, id, {line: viewer.state.line}),
      hint(` by ${cause}`));
}

/** @type {(viewer: Viewer, contents: LineContents) => HTMLElement[]} */
export function lineRows(viewer, {title, now, removed, later, promoted}) {
  /** @param {number} id */
  const toLink = id => nodeLink(viewer, id, {line: viewer.state.line});
  const rows = [
    ...listRow('Its nodes', now, toLink),
    ...listRow('Removed', removed, id => removal(viewer, id)),
    ...listRow('Made later', later, toLink),
    ...listRow('At import', promoted, access => promotion(viewer, access)),
  ];
  return [
    row('Line', html('code', {}, printable(title)),
        hint(rows.length > 0 ? '' : 'has no node in this function')),
    ...rows
  ];
}
