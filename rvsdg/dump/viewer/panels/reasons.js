// The list of all remarks, the hottest first.

import {button, byId, html, inputById, markCurrent} from 'base/dom.js';
import {printable, roughly} from 'base/text.js';
import {signOf} from 'details/remarks.js';
import {placeOf} from 'model/data.js';
import {Query} from 'model/matching.js';
import {isMoot} from 'model/remarks.js';
import {asNode} from 'model/selection.js';

/**
 * @typedef {import('model/remarks.js').Remark} Remark
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** So many more are listed each time that the reader scrolls to the end. */
const REASONS_PER_BATCH = 60;

export class ReasonList {
  #list = byId('reason-list');
  #filter = inputById('reason-filter');
  #onlyMissed = inputById('only-missed');
  #onlyHere = inputById('only-here');
  /** @type {Remark[]} */
  #wanted = [];

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    for (const control of [this.#filter, this.#onlyMissed, this.#onlyHere])
      control.addEventListener('input', () => this.show());
    this.#list.addEventListener('scroll', () => {
      const {scrollTop, clientHeight, scrollHeight} = this.#list;
      if (scrollTop + 2 * clientHeight > scrollHeight) this.#listMore();
    });
  }

  show() {
    const {remarks, subject} = this.viewer;
    const {parts} = new Query(this.#filter.value);
    /** @param {Remark} remark */
    const fitsFilter = remark => {
      const text = `${this.#originOf(remark)} ${remark.text}`.toLowerCase();
      return parts.every(part => text.includes(part));
    };
    const wanted = remarks.filter(
        remark => (!this.#onlyMissed.checked || remark.kind === 'missed') &&
            (!this.#onlyHere.checked || remark.function === subject.position) &&
            (!parts[0] || fitsFilter(remark)));
    byId('reason-count').textContent = [...new Set([wanted.length, remarks.length])]
                                           .map(count => count.toLocaleString('en'))
                                           .join(' of ');
    // A click that leads to another function must not lose the reader's place in the list.
    if (wanted.length === this.#wanted.length &&
        wanted.every((remark, i) => remark === this.#wanted[i]))
      return;
    this.#wanted = wanted;
    this.#list.replaceChildren();
    this.#listMore();
  }

  #listMore() {
    const first = this.#list.childElementCount;
    this.#list.append(
        ...this.#wanted.slice(first, first + REASONS_PER_BATCH).map(remark => this.#row(remark)));
  }

  /** @param {Remark} remark */
  #originOf(remark) {
    const {names, index} = this.viewer;
    const place = placeOf(remark);
    const line = place ? [`${printable(place.file.replace(/.*\//s, ''))}:${place.line}`] : [];
    return [remark.pass, names.short(index.functions[remark.function].name), ...line].join(' · ');
  }

  /** @param {Remark} remark */
  #row(remark) {
    const open = () => {
      markCurrent(this.#list, row);
      this.#open(remark);
    };
    /** @type {HTMLElement} */
    const row = html(
        'li', {class: isMoot(remark) ? 'moot' : ''},
        button(
            open, {}, signOf(remark),
            html(
                'span', {class: 'reason'}, printable(remark.text),
                html('small', {}, this.#originOf(remark))),
            html(
                'small', {class: 'hotness', title: 'How often this is expected to run'},
                roughly(remark.hotness))));
    return row;
  }

  /** @param {Remark} remark */
  async #open(remark) {
    const {viewer} = this;
    if (!await viewer.openFunction(remark.function)) return;
    const {kind, node, finalNode, step} = remark;
    if (kind !== 'passed' && finalNode !== undefined) {
      viewer.goTo(asNode(finalNode), {step: viewer.history.lastStep});
    } else if (node !== undefined) {
      viewer.goTo(asNode(node), {step});
    } else {
      viewer.showStep(step);
      viewer.select(null, viewer.code.sourceLineOf(remark));
    }
  }
}
