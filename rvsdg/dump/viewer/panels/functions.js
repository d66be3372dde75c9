// The list of functions, which filters, sorts, and hides those that were removed.

import {addTo, present} from 'base/collections.js';
import {button, byId, html, inputById, markCurrent, setChildren} from 'base/dom.js';

/**
 * @typedef {import('model/data.js').FunctionEntry} FunctionEntry
 * @typedef {import('viewer.js').Viewer} Viewer
 */

export class FunctionList {
  #filter = inputById('function-filter');
  #order = inputById('function-order');
  /** @type {number[]} The positions in the index, as they are listed. */
  #listed = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const {index: {functions}, names} = viewer;
    /** @type {Map<string, FunctionEntry[]>} */
    const namesakes = new Map();
    functions.forEach(entry => addTo(namesakes, names.short(entry.name), entry));
    this.rows = functions.map(({name, size, removedBy, isModule}, position) => {
      const note = removedBy ? 'removed' : isModule ? '' : size.toLocaleString('en');
      const isAmbiguous = present(namesakes.get(names.short(name))).length > 1;
      const label = html(
          'code', {}, names.short(name), isAmbiguous ? html('i', {}, ` ${names.full(name)}`) : '');
      return html(
          'li', {},
          button(
              () => viewer.openFunction(position), {title: names.full(name)}, label,
              html('small', {}, note)));
    });

    this.#order.addEventListener('change', () => {
      this.#order.blur();
      viewer.choose({order: this.#order.value});
    });
    this.#filter.addEventListener('input', () => this.show());
    this.#filter.addEventListener('keydown', event => {
      if (event.key !== 'Enter' || this.#listed.length === 0) return;
      this.#filter.blur();
      viewer.openFunction(this.#listed[0]);
    });
  }

  show() {
    const {index: {functions}, names, state, subject} = this.viewer;
    const wanted = this.#filter.value.toLowerCase();
    const listed = [...functions.keys()].filter(position => {
      const {name, removedBy} = functions[position];
      const isHidden = removedBy && state.hidden.has('removed') && position !== subject.position;
      return !isHidden && (!wanted || names.spellingsOf(name).includes(wanted));
    });
    listed.sort((a, b) => this.#compare(functions[a], functions[b]));
    if (listed.join() !== this.#listed.join())
      setChildren(byId('functions'), listed.map(position => this.rows[position]));
    this.#listed = listed;
    this.#order.value = state.order;
    this.rows.forEach(row => row.firstElementChild?.removeAttribute('aria-current'));
    markCurrent(byId('functions'), this.rows[subject.position]);
  }

  /** @param {number} offset in the list */
  openNeighbour(offset) {
    const current = this.#listed.indexOf(this.viewer.subject.position);
    this.viewer.openFunction(this.#listed[current + offset] ?? -1);
  }

  /** @type {(a: FunctionEntry, b: FunctionEntry) => number} */
  #compare(a, b) {
    const {names, state: {order}} = this.viewer;
    if (a.isModule || b.isModule) return a.isModule ? 1 : -1;
    if (order === 'name') return names.short(a.name).localeCompare(names.short(b.name), 'en');
    return order === 'size' ? Number(!b.removedBy) - Number(!a.removedBy) || b.size - a.size : 0;
  }
}
