// Tells what made a node and what became of it.

import {link, nodeLink, row, valueLink} from 'details/rows.js';

/**
 * @typedef {import('details/rows.js').Content} Content
 * @typedef {import('model/history.js').Fate} Fate
 * @typedef {import('model/history.js').Moment} Moment
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @type {(viewer: Viewer, moment: Moment) => HTMLElement} */
function momentLink(viewer, {step, cause}) {
  const {pass} = viewer.history.steps[step];
  return link(
      () => viewer.showStep(step), cause === pass ? pass : `${cause} in ${pass}`,
      viewer.index.summaries[cause]);
}

/** @type {(viewer: Viewer, fate: Fate) => Content[]} */
function ending(viewer, {node, removed}) {
  const {history, state} = viewer;
  if (!removed)
    return history.lastStep > 0 && !history.entry.removedBy ? [' · stays to the end'] : [];
  const {step, replacement, unusedAfter} = removed;
  const parts = [
    step > state.step ? ' · will be removed by ' : ' · removed by ', momentLink(viewer, removed)
  ];
  if (unusedAfter) parts.push(`, since ${unusedAfter} left it unused`);
  const copy = history.successorOf(node.id);
  if (replacement !== undefined)
    parts.push(' · replaced by ', valueLink(viewer, replacement, {step}));
  else if (copy)
    parts.push(' · copied to ', nodeLink(viewer, copy.node.id));
  return parts;
}

/** @type {(viewer: Viewer, id: number) => HTMLElement[]} */
export function fateRows(viewer, id) {
  const {history, state} = viewer;
  const fate = history.fateOf(id);
  const beginning = fate.made.step > state.step ? 'Will be made by ' : 'Made by ';
  const rows = [row('History', beginning, momentLink(viewer, fate.made), ...ending(viewer, fate))];
  if (fate.removed?.trail) rows.push(row('Rewrites', fate.removed.trail.join(' → ')));
  const last = history.lastFormOf(id);
  if (last !== fate)
    rows.push(row('In the end', nodeLink(viewer, last.node.id), ...ending(viewer, last)));
  return rows;
}
