// Tells why a pass did or did not change the selection.

import {html} from 'base/dom.js';
import {printable} from 'base/text.js';
import {hint, listRow, nodeLink} from 'details/rows.js';
import {byImportance, isMoot, REMARK_SIGNS} from 'model/remarks.js';

/**
 * @typedef {import('model/remarks.js').Alternative} Alternative
 * @typedef {import('model/remarks.js').Remark} Remark
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @param {Remark} remark */
export const signOf = ({kind}) =>
    html('span', {class: `remark-sign ${kind}`, title: kind}, REMARK_SIGNS[kind]);

/**
 * The plans that the vectorizer weighed. One with a listing opens to show it.
 * @param {Alternative[]} alternatives
 */
const planList = alternatives => html('div', {class: 'plans'}, ...alternatives.map(plan => {
  const cost = plan.cost.toLocaleString('en', {maximumSignificantDigits: 4});
  const head = [
    html('span', {}, `costs ${cost}`), ` ${plan.name}`, plan.chosen ? html('b', {}, ' chosen') : ''
  ];
  return plan.listing ?
      html(
          'details', {class: 'plan'}, html('summary', {}, ...head), html('pre', {}, plan.listing)) :
      html('div', {class: 'plan'}, ...head);
}));

/** @type {(viewer: Viewer, remark: Remark) => HTMLElement} */
function remarkInFull(viewer, remark) {
  const {pass, text, obstacle, alternatives} = remark;
  const element = html(
      'div', {class: 'remark-text'}, signOf(remark), html('b', {}, `${pass}: `), printable(text));
  if (obstacle !== undefined) {
    const heir = viewer.history.lastFormOf(obstacle).node.id;
    const shown = viewer.graph.nodes.has(heir) ? heir : obstacle;
    element.append(' · blocked by ', nodeLink(viewer, shown));
  }
  if (isMoot(remark)) element.append(hint(' · this code went away later'));
  if (alternatives) element.append(planList(alternatives));
  return element;
}

/** @type {(viewer: Viewer, remarks: Remark[]) => HTMLElement[]} */
export const remarkRows = (viewer, remarks) =>
    listRow('Reasons', byImportance([...new Set(remarks)]), remark => remarkInFull(viewer, remark));
