// Pans and zooms the picture, by pointer, wheel and call.

import {clamped} from 'base/collections.js';
import {followPointer} from 'base/dom.js';
import {encloses, widened} from 'base/geometry.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 */

/** @typedef {{x: number, y: number, scale: number}} View The point in the middle, and the zoom. */

export const MIN_SCALE = 0.0001;
export const MAX_SCALE = 4;
/** A new picture is shown whole if that leaves it legible, and else from its top. */
export const MIN_LEGIBLE_SCALE = 0.45;
const READING_SCALE = 0.85;
const MAX_FITTED_SCALE = 1.4;
const VIEW_MARGIN = 24;
/** A pointer that moves further than this many pixels drags, and does not click. */
const DRAG_THRESHOLD = 4;

/**
 * As exact as the URL keeps it.
 * @param {View} view
 */
export const rounded =
    ({x, y, scale}) => [x.toFixed(1), y.toFixed(1), scale.toPrecision(4)].map(Number);

export class Camera {
  /** @type {View} */
  view = {x: 0, y: 0, scale: 1};
  /**
   * @type {'legible' | 'whole' | null} How it frames each new picture, until the reader moves it.
   */
  framing = 'legible';
  hasDragged = false;

  /**
   * @param {HTMLElement} canvas
   * @param {HTMLElement} scene
   * @param {() => void} onMove
   */
  constructor(canvas, scene, onMove) {
    this.canvas = canvas;
    this.scene = scene;
    this.onMove = onMove;
    canvas.addEventListener('pointerdown', event => this.#drag(event));
    canvas.addEventListener('wheel', event => this.#wheel(event), {passive: false});
  }

  get size() { return this.canvas.getBoundingClientRect(); }

  /**
   * The part of the picture that is on the screen.
   * @returns {Rectangle}
   */
  get sight() {
    const {size, view: {x, y, scale}} = this;
    const [width, height] = [size.width / scale, size.height / scale];
    return {x: x - width / 2, y: y - height / 2, width, height};
  }

  /** @param {Drawing} picture */
  frame(picture) {
    const minScale = this.framing === 'whole' ? MIN_SCALE : MIN_LEGIBLE_SCALE;
    this.show(this.framing ? this.#viewOf(picture, minScale) : this.view);
  }

  /** @param {Drawing} picture */
  showWhole(picture) {
    this.framing = 'whole';
    this.frame(picture);
  }

  /**
   * Comes near enough to read what is at a point of the screen.
   * @param {{x: number, y: number}} point
   */
  approach({x, y}) {
    const {left, top, width, height} = this.size;
    this.zoom(READING_SCALE / this.view.scale, x - left - width / 2, y - top - height / 2);
  }

  /** @param {View} view */
  show(view) {
    const {width, height} = this.size;
    this.view = view;
    const [x, y, scale] = rounded(view);
    const transform =
        `translate(${width / 2} ${height / 2}) scale(${scale}) translate(${- x} ${- y})`;
    this.scene.setAttribute('transform', transform);
    this.onMove();
  }

  /** @param {View} view */
  moveTo(view) {
    this.framing = null;
    this.show(view);
  }

  /** @type {(dx: number, dy: number) => void} In pixels of the screen. */
  pan(dx, dy) {
    const {x, y, scale} = this.view;
    this.moveTo({x: x + dx / scale, y: y + dy / scale, scale});
  }

  /**
   * Keeps in place the point that is `dx` and `dy` pixels from the middle.
   * @param {number} factor
   */
  zoom(factor, dx = 0, dy = 0) {
    const {x, y, scale} = this.view;
    const next = clamped(scale * factor, MIN_SCALE, MAX_SCALE);
    const shift = 1 / scale - 1 / next;
    this.moveTo({x: x + dx * shift, y: y + dy * shift, scale: next});
  }

  get #room() {
    const {width, height} = widened(this.size, -VIEW_MARGIN);
    // A hidden frame has no size.
    return {width: Math.max(width, 1), height: Math.max(height, 1)};
  }

  /** @param {Drawing} picture */
  scaleToFit({width, height}) {
    return Math.min(this.#room.width / width, this.#room.height / height, MAX_FITTED_SCALE);
  }

  /**
   * The whole picture, or if that takes less than `minScale`, its top where the most nodes are.
   * @param {Drawing} picture
   * @param {number} minScale
   * @returns {View}
   */
  #viewOf(picture, minScale) {
    const room = this.#room;
    const forWidth = Math.max(minScale, Math.min(room.width / picture.width, READING_SCALE));
    const scale = this.scaleToFit(picture) >= minScale ? this.scaleToFit(picture) : forWidth;
    const width = Math.min(picture.width, room.width / scale);
    const height = Math.min(picture.height, room.height / scale);
    const xs = [...picture.nodes.values()].filter(at => at.y < height).map(at => at.x);
    const median = xs.sort((a, b) => a - b)[xs.length >> 1] ?? 0;
    return {x: clamped(median, width / 2, picture.width - width / 2), y: height / 2, scale};
  }

  /**
   * Moves only if the top left of the place is out of sight, or too small to read.
   * @param {Rectangle} place
   */
  bringIntoView(place) {
    const {size, view} = this;
    /** @param {number} scale */
    const cornerAt = scale => ({
      x: place.x + Math.min(place.width, size.width / scale / 2) / 2,
      y: place.y + Math.min(place.height, size.height / scale / 2) / 2,
    });
    const corner = {...cornerAt(view.scale), width: 0, height: 0};
    if (view.scale >= MIN_LEGIBLE_SCALE && encloses(widened(this.sight, -VIEW_MARGIN), corner))
      return;
    const scale = Math.max(view.scale, 1);
    this.moveTo({...cornerAt(scale), scale});
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    if (start.button !== 0 || !start.isPrimary) return;
    let last = start;
    this.hasDragged = false;
    followPointer(event => {
      this.hasDragged ||= Math.hypot(event.x - start.x, event.y - start.y) > DRAG_THRESHOLD;
      if (!this.hasDragged) return;
      this.pan(last.x - event.x, last.y - event.y);
      last = event;
    });
  }

  /**
   * A pinch on a touchpad arrives as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    event.preventDefault();
    const {left, top, width, height} = this.size;
    const notch = clamped(event.deltaY, -25, 25);
    if (event.ctrlKey || event.metaKey)
      this.zoom(Math.exp(-notch / 100), event.x - left - width / 2, event.y - top - height / 2);
    else if (event.shiftKey)
      this.pan(event.deltaX + event.deltaY, 0);
    else
      this.pan(event.deltaX, event.deltaY);
  }
}
