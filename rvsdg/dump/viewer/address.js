// Keeps the URL in step with the state.

import {toFragment} from 'state.js';

/** @typedef {import('state.js').State} State */

/** Browsers limit how often a page may rewrite its URL. */
const DELAY_MILLISECONDS = 150;

/**
 * A bare fragment would be taken as relative to the notebook, if the page is in a frame's `srcdoc`.
 * @param {State} state
 */
const urlOf = state => location.href.split('#')[0] + toFragment(state);

export class Address {
  #timer = 0;

  /** @param {() => State} stateNow */
  constructor(stateNow) { this.stateNow = stateNow; }

  updateSoon() {
    this.cancelUpdate();
    this.#timer = setTimeout(() => this.#update(), DELAY_MILLISECONDS);
  }

  cancelUpdate() { clearTimeout(this.#timer); }

  /**
   * The browser's Back button will return to the present state.
   * @param {State} next
   */
  leaveFor(next) {
    this.#update();
    history.pushState(null, '', urlOf(next));
  }

  #update() { history.replaceState(null, '', urlOf(this.stateNow())); }
}
