// Turns keys, buttons and clicks on the picture into calls of the viewer.

import {button, byId, html, inputById, svg} from 'base/dom.js';
import {copyAsText, enter, foldSelection, followEdge, savePicture, selectNeighbour} from 'commands.js';
import {asNode, asValue, regionOf} from 'model/selection.js';
import {EDGE_KINDS} from 'panels/switches.js';
import {PORT_SHAPES} from 'picture/shapes.js';

/** @typedef {import('viewer.js').Viewer} Viewer */

const ZOOM_STEP = 1.3;
const PAN_STEP = 120;

const MOUSE_HELP = [
  ['Drag, wheel', 'Pan'],
  ['Ctrl + wheel', 'Zoom'],
  ['Click γ, θ or an arm’s label', 'Fold or open it'],
  ['Shift + click there', 'Open it and all in it'],
  ['Shift + click a second access', 'Say whether the two alias'],
  ['Double-click a call or λ', 'Show that function'],
  ['Drag a pane’s edge', 'Resize it'],
];

/**
 * Each row has the keys as the help shows them, what they do, and an action for each key.
 * @param {Viewer} viewer
 * @returns {[string, string, Record<string, () => void>][]}
 */
function keyBindings(viewer) {
  const {camera} = viewer.stage;
  /** @param {number} offset */
  const step = offset => () => viewer.showStep(viewer.state.step + offset);
  /** @type {(dx: number, dy: number) => () => void} */
  const pan = (dx, dy) => () => camera.pan(dx * PAN_STEP, dy * PAN_STEP);
  /** @param {string} id */
  const press = id => () => byId(id).click();
  return [
    [
      '← →', 'The previous or next pass',
      {ArrowLeft: step(-1), ArrowRight: step(1), PageUp: step(-1), PageDown: step(1)}
    ],
    ['Home End', 'The first or last pass', {Home: step(-Infinity), End: step(Infinity)}],
    [
      '↑ ↓', 'Select an operand’s origin, or a user',
      {ArrowUp: () => followEdge(viewer, 'up'), ArrowDown: () => followEdge(viewer, 'down')}
    ],
    [
      'k j', 'Select the previous or next node',
      {k: () => selectNeighbour(viewer, -1), j: () => selectNeighbour(viewer, 1)}
    ],
    [
      'f F', 'Fold or open the selected box; open all in it',
      {f: () => foldSelection(viewer, false), F: () => foldSelection(viewer, true)}
    ],
    ['Esc', 'Select nothing', {Escape: () => viewer.select(null)}],
    [
      '/ n N', 'Search; the next or previous match', {
        '/': () => inputById('search').select(),
        n: () => viewer.search.goToNext(1),
        N: () => viewer.search.goToNext(-1)
      }
    ],
    [
      '[ ] g', 'The previous or next function; filter them', {
        '[': () => viewer.functions.openNeighbour(-1),
        ']': () => viewer.functions.openNeighbour(1),
        g: () => inputById('function-filter').select()
      }
    ],
    [
      'Shift + arrows', 'Pan', {
        ShiftArrowLeft: pan(-1, 0),
        ShiftArrowRight: pan(1, 0),
        ShiftArrowUp: pan(0, -1),
        ShiftArrowDown: pan(0, 1)
      }
    ],
    [
      '+ − 0', 'Zoom in, out, or to the whole graph',
      {'+': press('zoom-in'), '=': press('zoom-in'), '-': press('zoom-out'), 0: press('zoom-fit')}
    ],
    [
      '1 2 3 4', 'Hide or show a kind of edge',
      Object.fromEntries(EDGE_KINDS.map(([kind], i) => [i + 1, press(`toggle-${kind}`)]))
    ],
    [
      'c i t', 'The marks of changes; the code; light or dark',
      {c: press('toggle-changes'), i: press('toggle-code'), t: press('toggle-theme')}
    ],
    [
      'r h', 'The reasons; the tint by frequency',
      {r: press('toggle-reasons'), h: press('toggle-tint')}
    ],
    [
      'y Y', 'Copy the function, or the selected region, as text',
      {y: press('copy-function'), Y: press('copy-region')}
    ],
    ['s', 'Save the picture as SVG', {s: press('save')}],
    ['?', 'This list', {'?': press('show-help')}],
  ];
}

/** @param {Viewer} viewer */
export function bindKeys(viewer) {
  const bindings = keyBindings(viewer);
  for (const [keys, meaning] of [...bindings, ...MOUSE_HELP])
    byId('keys').append(html('dt', {}, keys), html('dd', {}, meaning));
  const actions = new Map(bindings.flatMap(([, , byKey]) => Object.entries(byKey)));
  addEventListener('keydown', event => {
    if (event.target instanceof HTMLElement && event.target.matches('[type=search], select')) {
      if (event.key === 'Escape')
        setTimeout(() => /** @type {HTMLElement} */ (event.target).blur());
      return;
    }
    const action =
        actions.get(event.shiftKey && event.key.length > 1 ? `Shift${event.key}` : event.key);
    const isBlocked = document.querySelector('dialog[open], body[aria-busy=true]');
    // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
    const isShortcut =
        event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
    if (action && !isBlocked && !isShortcut) {
      event.preventDefault();
      action();
    }
  });
}

/** @param {Viewer} viewer */
export function bindButtons(viewer) {
  EDGE_KINDS.forEach(([kind, name], i) => {
    const sample =
        svg('svg', {width: 34, height: 12}, svg('path', {class: `wire ${kind}`, d: 'M1 6H26'}),
            svg('path', {class: `port ${kind}`, d: `M28 6${PORT_SHAPES[kind]}`}));
    byId('legend').append(button(
        () => viewer.toggle(kind),
        {id: `toggle-${kind}`, title: `Hide or show these edges (${i + 1})`}, sample, name));
  });
  const {camera} = viewer.stage;
  const actions = {
    'toggle-changes': () => viewer.toggle('changes'),
    'toggle-code': () => viewer.toggle('code'),
    'toggle-reasons': () => viewer.toggle('reasons'),
    'toggle-removed': () => viewer.toggle('removed'),
    'toggle-tint': () => viewer.choose({isTinted: !viewer.state.isTinted}),
    'toggle-theme': () => viewer.choose(
        {theme: document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark'}),
    'copy-function': () => copyAsText(viewer, viewer.graph.body),
    'copy-region': () => copyAsText(viewer, regionOf(viewer.state.selection, viewer.graph)),
    'show-help': () => /** @type {HTMLDialogElement} */ (byId('help')).showModal(),
    'zoom-in': () => camera.zoom(ZOOM_STEP),
    'zoom-out': () => camera.zoom(1 / ZOOM_STEP),
    'zoom-fit': () => camera.showWhole(viewer.drawing),
    'save': () => savePicture(viewer),
  };
  Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener('click', action));
}

/** @param {Viewer} viewer */
export function bindPicture(viewer) {
  /** @param {MouseEvent} event */
  const meaningOf = event => {
    const target =
        /** @type {Element} */ (event.target)
            .closest('[data-flag], [data-fold], [data-value], [data-node]');
    return target instanceof SVGElement ? target.dataset : {};
  };
  byId('canvas').addEventListener('click', event => {
    if (viewer.stage.camera.hasDragged) return;
    const {flag, fold, value, node} = meaningOf(event);
    if (viewer.stage.isOutlined)
      viewer.stage.camera.approach(event);
    else if (flag)
      viewer.goTo(asNode(Number(flag)));
    else if (fold)
      viewer.fold(fold, event.shiftKey);
    else if (value)
      viewer.select(asValue(Number(value)));
    else if (node && event.shiftKey)
      viewer.compareWith(Number(node));
    else
      viewer.select(node ? asNode(Number(node)) : null);
  });
  byId('canvas').addEventListener('dblclick', event => {
    const {node} = meaningOf(event);
    if (node) enter(viewer, Number(node));
  });
}
