// Makes elements. Text goes in only as text nodes, so no name can become markup.

import {present} from 'base/collections.js';

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function filled(element, attributes, children) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
    filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
    filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @type {(onClick: () => void, attributes: Attributes, ...children: (Node | string)[]) =>
 *     HTMLElement}
 */
export function button(onClick, attributes, ...children) {
  const element = html('button', attributes, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** @param {string} id */
export const byId = id => present(document.getElementById(id));

/** @param {string} id */
export const inputById = id => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Unlike `scrollIntoView`, this leaves alone a notebook around the page.
 * @type {(list: HTMLElement, item: Element) => void}
 */
function scrollToItem(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

/**
 * Calls `onMove` until the pointer is let go.
 * @param {(event: PointerEvent) => void} onMove
 */
export function followPointer(onMove) {
  const dragging = new AbortController();
  const {signal} = dragging;
  addEventListener('pointermove', event => event.isPrimary && onMove(event), {signal});
  for (const ending of ['pointerup', 'pointercancel'])
    addEventListener(ending, () => dragging.abort(), {signal});
}

/**
 * `navigator.clipboard` is refused in a notebook's frame and on plain HTTP; this is not.
 * @param {string} text
 */
export function copyToClipboard(text) {
  const copying = new AbortController();
  document.addEventListener('copy', event => {
    present(event.clipboardData).setData('text/plain', text);
    event.preventDefault();
  }, {signal: copying.signal});
  const isCopied = document.execCommand('copy');
  copying.abort();
  return isCopied;
}

/**
 * Marks the button of one item of a menu, and brings it into view.
 * @type {(list: HTMLElement, item: Element) => void}
 */
export function markCurrent(list, item) {
  list.querySelector('[aria-current=true]')?.removeAttribute('aria-current');
  present(item.firstElementChild).setAttribute('aria-current', 'true');
  scrollToItem(list, item);
}

/**
 * Unlike `replaceChildren`, this takes more children than a call can have arguments.
 * @type {(parent: Element, children: Node[]) => void}
 */
export function setChildren(parent, children) {
  parent.replaceChildren();
  children.forEach(child => parent.append(child));
}
