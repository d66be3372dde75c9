// A thumbnail of a picture that does not fit, with the part in sight framed. A click goes there.

import {byId, filled, svg} from 'base/dom.js';
import {encloses} from 'base/geometry.js';
import {outlinesOf} from 'picture/painting.js';

/**
 * @typedef {import('picture/camera.js').Camera} Camera
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 */

const MINIMAP_WIDTH = 190;
const MINIMAP_HEIGHT = 130;
/** A picture that is far wider than high, or the reverse, is stretched to at least this. */
const MINIMAP_MIN_SIDE = 44;

export class Minimap {
  #element = byId('minimap');
  #frame = svg('rect', {class: 'in-sight'});
  #whole = {x: 0, y: 0, width: 0, height: 0};

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    for (const type of /** @type {const} */ (['pointerdown', 'pointermove']))
      this.#element.addEventListener(type, event => event.buttons === 1 && this.#moveCamera(event));
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const {width, height} = drawing;
    this.#whole = {x: 0, y: 0, width, height};
    const scale = Math.min(MINIMAP_WIDTH / width, MINIMAP_HEIGHT / height);
    const attributes = {
      viewBox: `0 0 ${width} ${height}`,
      width: Math.max(width * scale, MINIMAP_MIN_SIDE),
      height: Math.max(height * scale, MINIMAP_MIN_SIDE),
    };
    filled(this.#element, attributes, [])
        .replaceChildren(outlinesOf(drawing, this.#whole, scale), this.#frame);
  }

  followCamera() {
    const {sight} = this.camera;
    filled(this.#frame, sight, []);
    this.#element.toggleAttribute('hidden', encloses(sight, this.#whole));
  }

  /** @param {PointerEvent} event */
  #moveCamera(event) {
    const {left, top, width, height} = this.#element.getBoundingClientRect();
    this.camera.moveTo({
      x: (event.x - left) / width * this.#whole.width,
      y: (event.y - top) / height * this.#whole.height,
      scale: this.camera.view.scale,
    });
  }
}
