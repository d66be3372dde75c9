// Makes elements. Text goes in only as text nodes, so no name can become markup.
'use strict';

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) =>
    filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
    filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @type {(onClick: () => void, attributes: Attributes, ...children: (Node | string)[]) =>
 *     HTMLElement}
 */
function button(onClick, attributes, ...children) {
  const element = html('button', attributes, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/**
 * For what must be there.
 * @template T
 * @param {T | null | undefined} value
 */
function present(value) {
  if (value === null || value === undefined)
    throw new Error('the page is damaged: a part of it is missing');
  return value;
}

/** @param {string} id */
const byId = id => present(document.getElementById(id));

/** @param {string} id */
const inputById = id => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Adds to the list that a map holds for a key.
 * @template K, V
 * @param {Map<K, V[]>} map
 * @param {K} key
 * @param {V} value
 */
function addTo(map, key, value) {
  const list = map.get(key);
  if (list)
    list.push(value);
  else
    map.set(key, [value]);
}

/** @type {(numbers: number[], floor?: number) => number} */
const largest = (numbers, floor = 0) => numbers.reduce((a, b) => Math.max(a, b), floor);

/** @type {(numbers: number[], ceiling?: number) => number} */
const smallest = (numbers, ceiling = Infinity) => numbers.reduce((a, b) => Math.min(a, b), ceiling);
