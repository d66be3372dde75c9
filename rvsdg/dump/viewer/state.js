// What the reader has chosen, and its form in the URL's fragment.
'use strict';

/**
 * @typedef {{kind: 'node' | 'value', id: number}} Selected
 * @typedef {object} State
 * @property {string} functionName
 * @property {number} step past the last one means the last one
 * @property {?Selected} selection
 * @property {Map<string, boolean>} folds whether each box is open, where the reader said so
 * @property {Set<string>} hidden kinds of edges, and `changes` and `code`
 * @property {string} theme `light`, `dark`, or empty for that of the system
 * @property {?View} view
 */

/** @type {(state: State) => string} */
function toFragment({functionName, step, selection, folds, hidden, theme, view}) {
  /** @param {boolean} isOpen */
  const boxes =
      isOpen => [...folds].filter(fold => fold[1] === isOpen).map(([key]) => key).join('_');
  const fields = {
    function: functionName,
    step: String(step),
    [selection?.kind ?? 'node']: String(selection?.id ?? ''),
    open: boxes(true),
    folded: boxes(false),
    hide: [...hidden].join('_'),
    theme,
    view: view ? rounded(view).join('_') : '',
  };
  return `#${new URLSearchParams(Object.entries(fields).filter(([, text]) => text !== ''))}`;
}

/**
 * A field that makes no sense is left at its default.
 * @type {(fragment: string) => State}
 */
function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  /** @param {string} name */
  const list = name => fields.get(name)?.split('_') ?? [];
  /** @param {string} name */
  const whole = name => /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : null;
  const kind = fields.has('value') ? 'value' : 'node';
  const id = whole(kind);
  const [x, y, scale] = list('view').map(Number);
  const isView = Math.hypot(x, y) < 2 ** 31 && scale >= MIN_SCALE && scale <= MAX_SCALE;
  const folds = new Map(list('open').map(key => [key, true]));
  list('folded').forEach(key => folds.set(key, false));
  return {
    functionName: fields.get('function') ?? '',
    step: whole('step') ?? Infinity,
    selection: id === null ? null : {kind, id},
    folds,
    hidden: new Set(list('hide')),
    theme: list('theme').find(theme => theme === 'light' || theme === 'dark') ?? '',
    view: isView ? {x, y, scale} : null,
  };
}
