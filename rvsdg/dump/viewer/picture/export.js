// Writes a picture as a file of its own.

import {present} from 'base/collections.js';
import {byId, svg} from 'base/dom.js';
import {widened} from 'base/geometry.js';
import {runInSlices} from 'base/work.js';
import {paintOverlay} from 'picture/overlay.js';
import {Painting} from 'picture/painting.js';

/**
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 * @typedef {import('picture/overlay.js').Overlay} Overlay
 */

const MARGIN = 10;

/**
 * All of the drawing, in the present colours.
 * @param {Drawing} drawing
 * @param {Overlay} overlay
 */
export async function toSvg(drawing, overlay) {
  const whole = widened({x: 0, y: 0, width: drawing.width, height: drawing.height}, MARGIN);
  const painting = new Painting(drawing, whole);
  await runInSlices(painting.paintInDetail());
  paintOverlay(painting, overlay);
  painting.wireLayer.querySelectorAll('.grip').forEach(grip => grip.remove());
  const theme = getComputedStyle(document.documentElement);
  const style = present(byId('styles/graph.css').textContent)
                    .replace(/\/\*.*?\*\//gs, '')
                    .replace(/var\((--[\w-]+)\)/g, (_, name) => theme.getPropertyValue(name))
                    .replace(/\s+/g, ' ');
  const picture =
      svg('svg', {
        class: byId('canvas').getAttribute('class') ?? '',
        viewBox: Object.values(whole).join(' '),
        width: whole.width,
        height: whole.height,
      },
          svg('style', {}, style), svg('rect', {class: 'paper', ...whole, rx: MARGIN}),
          ...painting.layers);
  return new XMLSerializer().serializeToString(picture);
}
