// Makes the page look as the switches in its header say.

import {byId, html} from 'base/dom.js';
import {offerOfInsights} from 'details/rows.js';

/**
 * @typedef {import('model/data.js').EdgeKind} EdgeKind
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @type {[EdgeKind, string][]} */
export const EDGE_KINDS =
    [['value', 'Value'], ['memory', 'Memory'], ['io', 'I/O'], ['predicate', 'Predicate']];

/** @param {Viewer} viewer */
export function showSwitches({state: {hidden, isTinted, theme}, remarks}) {
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme || systemTheme;
  const kinds = EDGE_KINDS.map(([kind]) => kind);
  for (const part of [...kinds, 'changes', 'code', 'reasons', 'removed'])
    byId(`toggle-${part}`).setAttribute('aria-pressed', String(!hidden.has(part)));
  byId('toggle-tint').setAttribute('aria-pressed', String(isTinted));
  kinds.forEach(kind => byId('canvas').classList.toggle(`without-${kind}`, hidden.has(kind)));
  byId('reasons').hidden = hidden.has('reasons') || remarks.length === 0;
  for (const listing of ['source', 'input', 'output'].map(byId))
    listing.hidden = hidden.has('code') || listing.classList.contains('empty');
  byId('side').hidden = !byId('side').querySelector('section:not([hidden])');
}

/** @param {Viewer} viewer */
export function showTintKey(viewer) {
  const {subject: {insights}, state: {isTinted, step}} = viewer;
  byId('tint-key').hidden = !isTinted;
  byId('tint-key')
      .replaceChildren(
          ...insights.has(step) ?
              ['Runs for each call: fewer', html('span', {class: 'scale'}), 'more'] :
              offerOfInsights(viewer, 'frequencies'));
}
