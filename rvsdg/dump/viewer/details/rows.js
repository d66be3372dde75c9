// The rows of the details, and the links in them.

import {present} from 'base/collections.js';
import {button, filled, html} from 'base/dom.js';
import {abridged} from 'model/names.js';
import {asNode, asValue} from 'model/selection.js';

/** @typedef {import('viewer.js').Viewer} Viewer */

/** @typedef {Node | string} Content */

const MAX_ITEMS = 12;
const ITEMS_PER_CLICK = 200;
const MAX_LINK_LENGTH = 48;

/** @type {(term: string, ...description: Content[]) => HTMLElement} */
export const row = (term, ...description) =>
    html('div', {'data-topic': term}, html('dt', {}, term), html('dd', {}, ...description));

/** @param {Content[]} contents */
export const hint = (...contents) => html('span', {class: 'hint'}, ...contents);

/** @type {(onClick: () => void, text: string, title?: string) => HTMLElement} */
export const link = (onClick, text, title = '') => button(onClick, {class: 'link', title}, text);

/**
 * A row that lists the first items and offers the rest, or no row if there are none.
 * @template T
 * @param {string} term
 * @param {T[]} items
 * @param {(item: T) => Content} render
 */
export function listRow(term, items, render) {
  /** @type {(start: number, end: number) => Content[]} */
  const batch = (start, end) => {
    /** @type {HTMLElement} */
    const more = link(
        () => more.replaceWith(...batch(end, end + ITEMS_PER_CLICK)),
        `and ${items.length - end} more`);
    return [...items.slice(start, end).map(render), ...items.length > end ? [more] : []];
  };
  return items.length > 0 ? [filled(row(term, ...batch(0, MAX_ITEMS)), {class: 'list'}, [])] : [];
}

/**
 * @param {Viewer} viewer
 * @param {number} id
 * @param {Parameters<Viewer['goTo']>[1]} options
 */
export function nodeLink(viewer, id, options = {}) {
  const text = viewer.names.ofNode(viewer.history.recordOf(id, viewer.state.step));
  return link(
      () => viewer.goTo(asNode(id), options), `${abridged(text, MAX_LINK_LENGTH)} #${id}`, text);
}

/**
 * A value that a simple node computes goes by that node.
 * @param {Viewer} viewer
 * @param {number} id
 * @param {Parameters<Viewer['goTo']>[1]} options
 */
export function valueLink(viewer, id, options = {}) {
  const {history, names} = viewer;
  const producer = history.producers.get(id);
  if (producer !== undefined && history.fateOf(producer).node.kind === 'simple')
    return nodeLink(viewer, producer, options);
  return link(
      () => viewer.goTo(asValue(id), options), names.ofValue(present(history.values.get(id))));
}

/**
 * Says that the page lacks something for this step, and leads to the nearest step that has it.
 * @type {(viewer: Viewer, what: string) => Content[]}
 */
export function offerOfInsights(viewer, what) {
  const {subject: {insights, history}, selectedNode, state} = viewer;
  const steps = insights.stepsNear(state.step);
  const step = steps.find(
                   each => selectedNode === undefined ||
                       history.nearestStepWith(selectedNode, each) === each) ??
      steps[0];
  if (step === undefined) return [hint(`The page has no ${what} here.`)];
  return [
    hint(`The page has no ${what} for this step. It has for `),
    link(() => viewer.showStep(step), history.steps[step].pass)
  ];
}
