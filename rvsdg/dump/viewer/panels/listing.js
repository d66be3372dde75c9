// A pane of numbered lines. Only those in sight are elements, so a listing may be of any length.

import {filled, html} from 'base/dom.js';
import {printable} from 'base/text.js';
import {signOf} from 'details/remarks.js';
import {byImportance, digestOf} from 'model/remarks.js';

/**
 * @typedef {import('model/data.js').Excerpt} Excerpt
 * @typedef {import('model/names.js').Names} Names
 * @typedef {import('model/remarks.js').Remark} Remark
 */

/** @typedef {{title: string, number: number, text: string}} Line A heading has the number 0. */

/** As in panels.css. */
const LINE_HEIGHT = 17;
/** A generated line may have thousands of tokens. */
const MAX_HIGHLIGHTED_LENGTH = 1000;

/** Comments and metadata, strings, names, and numbers; in the order of `TOKEN_CLASSES`. */
const TOKENS =
    /(\/\/.*|\/\*.*?\*\/|^\s*#dbg.*|(?:^|\s); .*|,? ![\w.]+)|("(?:[^"\\]|\\.)*")|([%@][\w.$-]+)|(\b\d+\b)/g;
const TOKEN_CLASSES = ['comment', 'string', 'name', 'number'];

/**
 * A mangled symbol is shown by its short name, but is copied as it is.
 * @type {(text: string, className: string, names: Names) => HTMLElement}
 */
function token(text, className, names) {
  const symbol = text.slice(1);
  if (!text.startsWith('@') || names.short(symbol) === symbol)
    return html('span', {class: className}, text);
  const title = `${names.full(symbol)}\n${text}`;
  return html(
      'span', {class: className, 'data-short': `@${names.short(symbol)}`, title},
      html('span', {}, text));
}

/** @type {(text: string, names: Names) => (Node | string)[]} */
function highlighted(text, names) {
  const parts = text.slice(0, MAX_HIGHLIGHTED_LENGTH).split(TOKENS).flatMap((part, i) => {
    const className = TOKEN_CLASSES[i % (TOKEN_CLASSES.length + 1) - 1];
    return !part ? [] : [className ? token(part, className, names) : part];
  });
  return [...parts, text.slice(MAX_HIGHLIGHTED_LENGTH)];
}

/**
 * A sign in the margin, and the foremost remark after the line.
 * @param {Remark[]} remarks
 */
function annotation(remarks) {
  const [foremost] = byImportance(remarks);
  const title = digestOf(remarks);
  return [
    filled(signOf(foremost), {title}, []),
    html('span', {class: `aside ${foremost.kind}`, 'data-text': printable(foremost.text), title})
  ];
}

export class Listing {
  /** @type {Line[]} */
  lines = [];
  /** @type {(line: Line) => string} */
  #markOf = () => '';
  /** @type {(line: Line) => Remark[] | undefined} */
  #remarksOf = () => undefined;
  #drawnRange = '';
  #sheet = html('div', {class: 'sheet'});
  #scroller = html('div', {class: 'scroller'}, this.#sheet);

  /**
   * @param {HTMLElement} section
   * @param {Names} names
   * @param {(line: Line) => void} onClick
   */
  constructor(section, names, onClick) {
    this.names = names;
    this.section = section;
    this.onClick = onClick;
    section.append(this.#scroller);
    this.#scroller.addEventListener('scroll', () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
  }

  /**
   * @param {Excerpt[]} excerpts
   * @param {(line: Line) => Remark[] | undefined} remarksOf
   */
  show(excerpts, remarksOf = () => undefined) {
    this.#remarksOf = remarksOf;
    this.lines = excerpts.flatMap(
        ({title, firstLine, lines, caveat}) =>
            [{title, number: 0, text: `${this.names.short(title)} ${caveat}`.trim()},
             ...lines.map((text, i) => ({title, number: firstLine + i, text})),
    ]);
    this.section.classList.toggle('empty', excerpts.length === 0);
    this.section.classList.toggle('unreadable', excerpts.every(({lines}) => lines.length === 0));
    this.#sheet.style.height = `${this.lines.length * LINE_HEIGHT}px`;
    this.#scroller.scrollTo(0, 0);
  }

  /**
   * Marks the lines, and scrolls to the first of them.
   * @param {(line: Line) => boolean} isSelected
   * @param {(line: Line) => boolean} isRelated
   */
  mark(isSelected, isRelated) {
    this.#markOf = line => isSelected(line) ? 'selected' : isRelated(line) ? 'related' : '';
    const {scrollTop, clientHeight} = this.#scroller;
    const inSight = this.lines.slice(
        Math.ceil(scrollTop / LINE_HEIGHT), Math.floor((scrollTop + clientHeight) / LINE_HEIGHT));
    const first = inSight.some(isSelected) ?
        undefined :
        [isSelected, isRelated]
            .map(accepts => this.lines.findIndex(line => line.number > 0 && accepts(line)))
            .find(index => index >= 0);
    const y = (first ?? 0) * LINE_HEIGHT;
    if (first !== undefined && (y < scrollTop || y + LINE_HEIGHT > scrollTop + clientHeight))
      this.#scroller.scrollTop = y - clientHeight / 3;
    this.#drawnRange = '';
    this.#draw();
  }

  #draw() {
    const first = Math.floor(this.#scroller.scrollTop / LINE_HEIGHT);
    const count = Math.ceil(this.#scroller.clientHeight / LINE_HEIGHT) + 1;
    // New rows under the pointer would swallow a click.
    if (this.#drawnRange === `${first}+${count}`) return;
    this.#drawnRange = `${first}+${count}`;
    this.#sheet.style.paddingTop = `${first * LINE_HEIGHT}px`;
    this.#sheet.replaceChildren(...this.lines.slice(first, first + count).map(line => {
      if (line.number === 0) return html('div', {class: 'line heading'}, line.text);
      const row = html(
          'div', {class: `line ${this.#markOf(line)}`, 'data-number': line.number},
          ...highlighted(line.text, this.names));
      const remarks = this.#remarksOf(line);
      if (remarks) row.append(...annotation(remarks));
      row.addEventListener(
          'click', () => getSelection()?.isCollapsed !== false && this.onClick(line));
      return row;
    }));
  }
}
