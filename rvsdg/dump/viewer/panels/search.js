// The search field and its list: the matches in this function, then other functions that fit.

import {present} from 'base/collections.js';
import {button, byId, html, inputById, markCurrent} from 'base/dom.js';
import {counted, shortened} from 'base/text.js';
import {Matcher, Query, termsOfCall} from 'model/matching.js';

/**
 * @typedef {import('model/matching.js').Match} Match
 * @typedef {import('model/selection.js').Selected} Selected
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @typedef {{position: number, note: string}} Lead Another function, and why it fits. */

const MAX_MATCHES_LISTED = 40;
const MAX_LEADS_LISTED = 20;
const MAX_NOTE_LENGTH = 32;

export class Search {
  /** @type {Match[]} */
  matches = [];
  /** @type {Lead[]} */
  #leads = [];
  /** The match that `n` goes on from. */
  #current = 0;
  /** The row that Enter chooses. */
  #active = 0;
  #field = inputById('search');
  #list = byId('matches');
  #matcher;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.#matcher = new Matcher(viewer.names);
    for (const type of ['input', 'focus'])
      this.#field.addEventListener(type, () => this.#onInput());
    this.#field.addEventListener('keydown', event => this.#onKey(event));
    this.#field.addEventListener('blur', () => this.#list.hidden = true);
    // The list must not vanish between the press and the click.
    this.#list.addEventListener('pointerdown', event => event.preventDefault());
  }

  get #query() { return new Query(this.#field.value); }

  refresh() {
    const {history, state} = this.viewer;
    this.matches =
        this.#query.whole ? this.#matcher.matchesOf(this.#query, history, state.step) : [];
    this.#current = 0;
  }

  /** @param {number} direction */
  goToNext(direction) {
    const count = this.matches.length;
    if (count > 0) this.#goTo((this.#current + direction + count) % count);
  }

  #onInput() {
    this.refresh();
    this.#leads = this.#query.whole ? this.#findLeads(this.#query) : [];
    this.#active = 0;
    this.viewer.showSelection();
    this.#drawList();
  }

  /**
   * @param {Query} query
   * @returns {Lead[]}
   */
  #findLeads(query) {
    const {index: {functions}, names, subject} = this.viewer;
    const symbols = new Set(functions.flatMap(({name, callees}) => [name, ...callees]));
    const fitting = new Set(
        [...symbols].filter(symbol => query.rank(termsOfCall(symbol, names)) !== undefined));
    const leads = functions.flatMap(({name, callees, removedBy}, position) => {
      const callee = callees.find(symbol => fitting.has(symbol));
      const note = callee !== undefined ? `calls ${names.short(callee)}` : 'function';
      const isNamed = fitting.has(name) && query.parts[0] !== 'call';
      const fits = position !== subject.position && (callee !== undefined || isNamed);
      return fits ?
          [{position, note, rank: 2 * Number(Boolean(removedBy)) + Number(callee === undefined)}] :
          [];
    });
    return leads.sort((a, b) => a.rank - b.rank);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const choices = this.#list.querySelectorAll('button');
    if (choices.length === 0) return;
    if (event.key === 'Enter') {
      choices[this.#active].click();
    } else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      this.#active =
          (this.#active + (event.key === 'ArrowDown' ? 1 : choices.length - 1)) % choices.length;
      markCurrent(this.#list, this.#list.children[this.#active]);
    }
  }

  /** @param {number} index */
  #goTo(index) {
    this.#field.blur();
    // A change of step sorts the matches anew, which would make `n` go in circles.
    const {matches} = this;
    this.viewer.goTo(matches[index].target);
    this.matches = matches;
    this.#current = index;
  }

  /** @param {Lead} lead */
  async #follow({position}) {
    this.#field.blur();
    if (await this.viewer.openFunction(position) && this.matches.length > 0) this.#goTo(0);
  }

  /** @param {Selected} target */
  #textOf({kind, id}) {
    const {history, names, state} = this.viewer;
    /** @param {number} value */
    const nameOf = value => names.ofValue(present(history.values.get(value)));
    if (kind === 'value') return nameOf(id);
    const node = history.recordOf(id, state.step);
    const shown =
        node.outputs.find(value => nameOf(value).toLowerCase().includes(this.#query.whole)) ??
        node.outputs[0];
    return shown === undefined ? names.ofNode(node) : `${nameOf(shown)} = ${names.ofNode(node)}`;
  }

  #drawList() {
    const {index: {functions}, names} = this.viewer;
    /** @type {(choose: () => void, text: string, note: string) => HTMLElement} */
    const row = (choose, text, note) => html(
        'li', {},
        button(
            choose, {tabindex: -1, title: text}, html('code', {}, text),
            html('small', {}, shortened(note, MAX_NOTE_LENGTH))));
    const rows = this.matches.slice(0, MAX_MATCHES_LISTED).map(({target, isPresent}, index) => {
      const id = target.kind === 'node' ? `#${target.id}` : 'argument';
      return row(() => this.#goTo(index), this.#textOf(target), isPresent ? id : 'in another pass');
    });
    for (const lead of this.#leads.slice(0, MAX_LEADS_LISTED))
      rows.push(
          row(() => this.#follow(lead), names.short(functions[lead.position].name), lead.note));
    const others =
        this.#leads.length > 0 ? ` here, and ${counted(this.#leads.length, 'other function')}` : '';
    const total = rows.length === 0 ? 'Nothing matches' : `${this.matches.length} found${others}`;
    this.#list.replaceChildren(...rows, html('li', {class: 'hint'}, total));
    this.#list.hidden = this.#query.whole === '';
    if (rows.length > 0) markCurrent(this.#list, rows[0]);
  }
}
