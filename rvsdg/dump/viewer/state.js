// What the reader has chosen, and its form in the URL's fragment.

import {everExists} from 'model/selection.js';
import {MAX_SCALE, MIN_SCALE, rounded} from 'picture/camera.js';

/**
 * @typedef {import('layout/folding.js').Fold} Fold
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 * @typedef {import('model/selection.js').Selected} Selected
 * @typedef {import('picture/camera.js').View} View
 */

/**
 * @typedef {object} State
 * @property {string} functionName
 * @property {number} step past the last one means the last one
 * @property {?Selected} selection
 * @property {?number} partner a second access, to compare the selected one with
 * @property {string} line the line of code that was clicked, as `CodePanes` names it
 * @property {Map<string, Fold>} folds of the boxes that the reader opened or folded
 * @property {Set<string>} hidden kinds of edges, `changes`, `code`, `reasons` and `removed`
 * @property {boolean} isTinted by frequency
 * @property {string} order of the functions: `name`, `size`, or empty for that of the module
 * @property {string} theme `light`, `dark`, or empty for that of the system
 * @property {?View} view
 */

/** @type {(state: State) => string} */
export function toFragment(state) {
  const {
    functionName,
    step,
    selection,
    partner,
    line,
    folds,
    hidden,
    isTinted,
    order,
    theme,
    view
  } = state;
  /** @param {Fold} wanted */
  const boxes =
      wanted => [...folds].filter(([, fold]) => fold === wanted).map(([key]) => key).join('_');
  const fields = {
    function: functionName,
    step: step === Infinity ? '' : String(step),
    [selection?.kind ?? 'node']: String(selection?.id ?? ''),
    with: String(partner ?? ''),
    line,
    open: boxes('open'),
    all: boxes('all'),
    folded: boxes('folded'),
    hide: [...hidden].join('_'),
    tint: isTinted ? 'frequency' : '',
    order,
    theme,
    view: view ? rounded(view).join('_') : '',
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, text]) => text !== ''))}`;
}

/**
 * A field that makes no sense is left at its default.
 * @type {(fragment: string) => State}
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @param {string} name */
  const list = name => fields.get(name)?.split('_') ?? [];
  /** @param {string} name */
  const whole = name => /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : null;
  const kind = fields.has('value') ? 'value' : 'node';
  const id = whole(kind);
  const [x, y, scale] = list('view').map(Number);
  const isView = Math.hypot(x, y) < 2 ** 31 && scale >= MIN_SCALE && scale <= MAX_SCALE;
  const folds = new Map();
  for (const fold of ['open', 'all', 'folded']) list(fold).forEach(key => folds.set(key, fold));
  return {
    functionName: fields.get('function') ?? '',
    step: whole('step') ?? Infinity,
    selection: id === null ? null : {kind, id},
    partner: whole('with'),
    line: fields.get('line') ?? '',
    folds,
    hidden: new Set(list('hide')),
    isTinted: fields.get('tint') === 'frequency',
    order: list('order').find(order => order === 'name' || order === 'size') ?? '',
    theme: list('theme').find(theme => theme === 'light' || theme === 'dark') ?? '',
    view: isView ? {x, y, scale} : null,
  };
}

/**
 * The state in which another function opens: only what is not about one function carries over.
 * @type {(state: State, functionName: string) => State}
 */
export const freshState = ({hidden, isTinted, order, theme}, functionName) =>
    ({...fromFragment(''), functionName, hidden, isTinted, order, theme});

/**
 * The state without what the function lacks.
 * @type {(history: FunctionHistory, state: State) => State}
 */
export const fittedTo = (history, state) => ({
  ...state,
  functionName: history.entry.name,
  step: Math.min(state.step, history.lastStep),
  selection: state.selection && everExists(state.selection, history) ? state.selection : null,
  partner: history.fates.has(state.partner ?? -1) ? state.partner : null,
});
