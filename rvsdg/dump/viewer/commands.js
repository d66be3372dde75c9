// What keys and buttons do that takes more than one call of the viewer.

import {present} from 'base/collections.js';
import {copyToClipboard, html} from 'base/dom.js';
import {offerOfInsights} from 'details/rows.js';
import {asNode, asValue} from 'model/selection.js';
import {notify} from 'panels/notice.js';
import {toSvg} from 'picture/export.js';

/**
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @type {(viewer: Viewer, direction: 'up' | 'down') => void} */
export function followEdge(viewer, direction) {
  const {route} = viewer.stage.overlay;
  if (!route) return selectNeighbour(viewer, 1);
  const [origin] = route.origins;
  const node = direction === 'up' ? viewer.graph.definitions.get(origin)?.node :
                                    route.users.find(use => use.node)?.node;
  if (node)
    viewer.goTo(asNode(node.id));
  else if (direction === 'up' && origin !== undefined)
    viewer.goTo(asValue(origin));
}

/**
 * @param {Viewer} viewer
 * @param {number} offset in the order of the drawing
 */
export function selectNeighbour(viewer, offset) {
  const {nodes} = viewer.drawing;
  const ids = [...nodes.keys()];
  const current = ids.indexOf(viewer.selectedNode ?? -1);
  const id = ids.at(current < 0 ? Math.min(offset, 0) : (current + offset) % ids.length);
  if (id === undefined) return;
  viewer.select(asNode(id));
  viewer.stage.camera.bringIntoView(present(nodes.get(id)));
}

/**
 * For a simple node, it is the box around it that folds.
 * @type {(viewer: Viewer, opensAll: boolean) => void}
 */
export function foldSelection(viewer, opensAll) {
  const {graph} = viewer;
  const node = graph.nodes.get(viewer.selectedNode ?? -1);
  const id =
      node && graph.regionsOf(node).length === 0 ? graph.homes.get(node.id)?.owner : node?.id;
  if (id === undefined || id === null) return;
  viewer.select(asNode(id));
  viewer.fold(String(id), opensAll);
}

/**
 * Opens or folds a box. A call, and a lambda of the module, lead to their function.
 * @type {(viewer: Viewer, id: number) => void}
 */
export function enter(viewer, id) {
  const node = viewer.graph.nodes.get(id);
  if (node?.kind === 'lambda' || node?.kind === 'simple') {
    const name = node.kind === 'lambda' ? viewer.graph.value(node.outputs[0]).name : node.callee;
    viewer.openFunction(viewer.index.functions.findIndex(entry => entry.name === name));
  } else if (node) {
    viewer.fold(String(id), false);
  }
}

/** @param {Viewer} viewer */
export async function savePicture({drawing, stage, state, names}) {
  const download = `${names.short(state.functionName)}-${state.step}.svg`;
  const picture = new Blob([await toSvg(drawing, stage.overlay)], {type: 'image/svg+xml'});
  const href = URL.createObjectURL(picture);
  html('a', {href, download}).click();
  URL.revokeObjectURL(href);
}

/** @type {(viewer: Viewer, region: RegionRecord | undefined) => void} */
export function copyAsText(viewer, region) {
  const {subject: {insights}, state: {step}} = viewer;
  if (!region) return notify('Select a loop, or a node in the region that you want.');
  if (!insights.has(step)) return notify(...offerOfInsights(viewer, 'text'));
  const text = insights.textOf(region, step);
  if (!text) return notify('The page has no text for this region.');
  const what = region.owner === null ? 'the function' : `the region “${region.label}”`;
  notify(
      copyToClipboard(text) ? `Copied ${what}. Save it as a .rvsdg file for jlm-opt.` :
                              'The browser does not let this page copy.');
}
