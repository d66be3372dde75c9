// A message over the picture. It stays until the reader does something else.

import {byId} from 'base/dom.js';

/** @param {(Node | string)[]} message */
export function notify(...message) {
  byId('notice').replaceChildren(...message);
  byId('notice').hidden = false;
}

export function bindNotice() {
  for (const type of ['click', 'keydown'])
    addEventListener(type, () => byId('notice').hidden = true, {capture: true});
  addEventListener('hashchange', () => byId('notice').hidden = true);
  addEventListener('error', ({error}) => error && notify(`The page has failed: ${error}`));
  addEventListener('unhandledrejection', ({reason}) => notify(`The page has failed: ${reason}`));
}
