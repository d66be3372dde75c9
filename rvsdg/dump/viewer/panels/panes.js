// Lets the reader move the borders between panes. A pane's size is its share of the flex box that
// it is in, so the panes keep their proportions in any window.

import {clamped, present, sumOf} from 'base/collections.js';
import {followPointer, html} from 'base/dom.js';

const MIN_PANE_SIZE = 48;
const KEY_STEP = 24;

/** @param {HTMLElement} pane */
const standsInRow = pane => getComputedStyle(present(pane.parentElement)).flexDirection === 'row';

/**
 * Moves the border before a pane, and gives how far it went.
 * @type {(pane: HTMLElement, distance: number) => number}
 */
function moveBorder(pane, distance) {
  const siblings =
      present(pane.parentElement).querySelectorAll(':scope > .pane:not([hidden], .collapsed)');
  const panes = /** @type {HTMLElement[]} */ ([...siblings]);
  const after = panes.findIndex(
      other => pane.compareDocumentPosition(other) !== Node.DOCUMENT_POSITION_PRECEDING);
  if (after < 1) return 0;
  const sizes =
      panes.map(each => each.getBoundingClientRect()[standsInRow(pane) ? 'width' : 'height']);
  const moved = clamped(
      distance, Math.min(MIN_PANE_SIZE - sizes[after - 1], 0),
      Math.max(sizes[after] - MIN_PANE_SIZE, 0));
  sizes[after - 1] += moved;
  sizes[after] -= moved;
  // The sum of the shares stays, so a pane that is hidden now comes back at its size.
  const sharePerPixel =
      sumOf(panes.map(each => Number(getComputedStyle(each).flexGrow))) / sumOf(sizes);
  panes.forEach(
      (each, i) =>
          Object.assign(each.style, {flexGrow: sizes[i] * sharePerPixel, maxHeight: 'none'}));
  return moved;
}

/** @param {HTMLElement} pane */
function addHandle(pane) {
  const [axis, orientation, back, forth] = standsInRow(pane) ?
      /** @type {const} */ (['x', 'vertical', 'ArrowLeft', 'ArrowRight']) :
      /** @type {const} */ (['y', 'horizontal', 'ArrowUp', 'ArrowDown']);
  const handle = html(
      'div', {class: 'handle', role: 'separator', 'aria-orientation': orientation, tabindex: 0});
  handle.addEventListener('pointerdown', start => {
    start.preventDefault();
    let border = start[axis];
    followPointer(event => border += moveBorder(pane, event[axis] - border));
  });
  handle.addEventListener('keydown', event => {
    if (event.key !== back && event.key !== forth) return;
    event.stopPropagation();
    moveBorder(pane, event.key === back ? -KEY_STEP : KEY_STEP);
  });
  pane.append(handle);
}

export function bindPanes() {
  document.querySelectorAll('.pane ~ .pane')
      .forEach(pane => addHandle(/** @type {HTMLElement} */ (pane)));
  for (const heading of document.querySelectorAll('.collapser'))
    heading.addEventListener(
        'click', () => heading.closest('.pane')?.classList.toggle('collapsed'));
}
