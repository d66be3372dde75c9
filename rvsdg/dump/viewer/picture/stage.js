// Paints what is in sight of a drawing, and makes the step to the next one easy to follow.

import {present} from 'base/collections.js';
import {byId} from 'base/dom.js';
import {encloses, overlap, widened} from 'base/geometry.js';
import {runAtOnce} from 'base/work.js';
import {PORT_HEIGHT} from 'layout/measures.js';
import {Camera, MIN_LEGIBLE_SCALE} from 'picture/camera.js';
import {Minimap} from 'picture/minimap.js';
import {paintOverlay} from 'picture/overlay.js';
import {Painting} from 'picture/painting.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('picture/camera.js').View} View
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 * @typedef {import('picture/overlay.js').Overlay} Overlay
 */

/** So many nodes, regions and values are painted in detail without a noticeable wait. */
const MAX_DETAILED_PARTS = 1500;
/** So much is painted beyond each side of the screen, as a share of its size. */
const MARGIN_SHARE = 0.3;
const GLIDE_MILLISECONDS = 320;
/** More nodes than this would stutter. */
const MAX_GLIDING_NODES = 400;

export class Stage {
  /** @type {?Drawing} */
  drawing = null;
  /** @type {Overlay} */
  overlay = {route: null, halos: [], remarks: [], frequencies: new Map()};
  /** @type {?Painting} */
  #painting = null;
  /** The zoom that the painting was made for, or null if it has all of the drawing in detail. */
  #paintedScale = /** @type {?number} */ (null);

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.camera = new Camera(byId('canvas'), byId('scene'), () => {
      this.#paintWhatIsInSight();
      this.minimap.followCamera();
      onMove();
    });
    /** @type {Minimap} */
    this.minimap = new Minimap(this.camera);
    new ResizeObserver(() => this.#frame()).observe(byId('stage'));
  }

  /** Whether the reader sees only the outlines of boxes. */
  get isOutlined() { return this.#painting?.elements.size === 0; }

  /**
   * @param {Drawing} drawing
   * @param {?View} view or null, to frame the picture
   * @param {Overlay} overlay
   */
  showFirst(drawing, view, overlay) {
    this.#mount(drawing, overlay);
    Object.assign(this.camera, {framing: view ? null : 'legible', view: view ?? this.camera.view});
    this.#frame();
  }

  /**
   * @param {Drawing} drawing
   * @param {number | undefined} pinned a node that should keep its place on the screen
   * @param {Overlay} overlay
   */
  showNext(drawing, pinned, overlay) {
    const [before, viewBefore] = [present(this.drawing), this.camera.view];
    const anchor = this.#anchorFor(before, drawing, pinned);
    this.#mount(drawing, overlay);
    if (anchor !== undefined) {
      const [from, to] = [present(before.nodes.get(anchor)), present(drawing.nodes.get(anchor))];
      const {x, y, scale} = viewBefore;
      this.camera.view = {x: x + to.x - from.x, y: y + to.y - from.y, scale};
    } else {
      this.camera.framing ??= 'legible';
    }
    this.#frame();
    if (drawing.nodes.size <= MAX_GLIDING_NODES && !matchMedia('(prefers-reduced-motion)').matches)
      this.#glide(before, viewBefore);
  }

  /** @param {Overlay} overlay */
  showOverlay(overlay) {
    this.overlay = overlay;
    paintOverlay(present(this.#painting), overlay);
  }

  /** The keys of the regions that the reader can see and read. */
  regionsInSight() {
    const {sight} = this.camera;
    const regions = this.isOutlined ? [] : [...present(this.drawing).regions];
    return regions.filter(([, place]) => overlap(place, sight)).map(([key]) => key);
  }

  /** @type {(drawing: Drawing, overlay: Overlay) => void} */
  #mount(drawing, overlay) {
    this.drawing = drawing;
    this.overlay = overlay;
    this.#painting = null;
    this.minimap.show(drawing);
  }

  #frame() {
    if (this.drawing) this.camera.frame(this.drawing);
  }

  #paintWhatIsInSight() {
    const {drawing, camera: {sight, view: {scale}}} = this;
    if (!drawing || this.#isPainted(sight, scale)) return;
    const whole = widened({x: 0, y: 0, width: drawing.width, height: drawing.height}, PORT_HEIGHT);
    const isSmall = drawing.countIn(whole) <= MAX_DETAILED_PARTS;
    const area =
        isSmall ? whole : widened(sight, MARGIN_SHARE * Math.min(sight.width, sight.height));
    const painting = new Painting(drawing, area);
    if (scale >= MIN_LEGIBLE_SCALE || drawing.countIn(area) <= MAX_DETAILED_PARTS)
      runAtOnce(painting.paintInDetail());
    else
      painting.paintOutlines(scale);
    this.#painting = painting;
    this.#paintedScale = isSmall ? null : scale;
    paintOverlay(painting, this.overlay);
    byId('scene').classList.toggle('outlined', this.isOutlined);
    byId('scene').replaceChildren(...painting.layers);
  }

  /** @type {(sight: Rectangle, scale: number) => boolean} */
  #isPainted(sight, scale) {
    if (!this.#painting) return false;
    if (this.#paintedScale === null) return true;
    // From nearer by, outlines may give way to details.
    const isNearer = this.isOutlined && scale > this.#paintedScale;
    return !isNearer && encloses(this.#painting.area, widened(sight, PORT_HEIGHT));
  }

  /**
   * Of the nodes in both drawings, the pinned one or else the one nearest to the middle.
   * @type {(before: Drawing, after: Drawing, pinned: number | undefined) => number | undefined}
   */
  #anchorFor(before, after, pinned) {
    const {view: {x, y}, sight} = this.camera;
    let [anchor, least] = [/** @type {number | undefined} */ (undefined), Infinity];
    before.nodes.forEach((place, id) => {
      const isPinned = id === pinned && overlap(place, sight);
      const distance = isPinned ? -1 : Math.hypot(place.x - x, place.y - y);
      if (distance < least && after.nodes.has(id)) [anchor, least] = [id, distance];
    });
    return anchor;
  }

  /** @type {(before: Drawing, viewBefore: View) => void} */
  #glide(before, viewBefore) {
    const {view} = this.camera;
    const {drawing, elements, wireLayer, glow, flags} = present(this.#painting);
    const ratio = viewBefore.scale / view.scale;
    const timing = {duration: GLIDE_MILLISECONDS, easing: 'ease-in-out'};
    for (const [id, {x, y, isOpen}] of drawing.nodes) {
      const old = before.nodes.get(id);
      if (isOpen || !old) continue;
      const startX = view.x + (old.x - viewBefore.x) * ratio;
      const startY = view.y + (old.y - viewBefore.y) * ratio;
      const start = `translate(${startX}px, ${startY}px) scale(${ratio})`;
      elements.get(id)?.animate({transform: [start, `translate(${x}px, ${y}px) scale(1)`]}, timing);
    }
    for (const layer of [wireLayer, glow, flags]) layer.animate({opacity: [0, 0, 1]}, timing);
  }
}
