// A thumbnail of a picture that does not fit, with the part in sight framed. A click goes there.
'use strict';

const MINIMAP_WIDTH = 190;
const MINIMAP_HEIGHT = 130;
/** A picture that is far wider than high, or the reverse, is stretched to at least this. */
const MINIMAP_MIN_SIDE = 44;

class Minimap {
  #element = byId('minimap');
  #frame = svg('rect', {class: 'in-sight'});
  #size = {width: 0, height: 0};

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    for (const type of /** @type {const} */ (['pointerdown', 'pointermove']))
      this.#element.addEventListener(type, event => event.buttons === 1 && this.#moveCamera(event));
  }

  /** @param {Drawing} drawing */
  show({width, height, nodes, graph}) {
    this.#size = {width, height};
    const scale = Math.min(MINIMAP_WIDTH / width, MINIMAP_HEIGHT / height);
    /** @type {Map<string, string[]>} */
    const outlines = new Map(['theta', 'gamma', 'leaf'].map(look => [look, []]));
    for (const [id, box] of nodes) {
      const look = box.isOpen ? graph.node(id).kind : 'leaf';
      outlines.get(look)?.push(`M${box.x} ${box.y}h${box.width}v${box.height}h${- box.width}z`);
    }
    filled(
        this.#element, {
          viewBox: `0 0 ${width} ${height}`,
          width: Math.max(width * scale, MINIMAP_MIN_SIDE),
          height: Math.max(height * scale, MINIMAP_MIN_SIDE),
        },
        [])
        .replaceChildren(
            ...[...outlines].map(([look, parts]) => svg('path', {class: look, d: parts.join('')})),
            this.#frame);
  }

  followCamera() {
    const {view, size} = this.camera;
    const [width, height] = [size.width / view.scale, size.height / view.scale];
    const [x, y] = [view.x - width / 2, view.y - height / 2];
    filled(this.#frame, {x, y, width, height}, []);
    const isAllInSight =
        x <= 0 && y <= 0 && x + width >= this.#size.width && y + height >= this.#size.height;
    this.#element.toggleAttribute('hidden', isAllInSight);
  }

  /** @param {PointerEvent} event */
  #moveCamera(event) {
    const {left, top, width, height} = this.#element.getBoundingClientRect();
    this.camera.moveTo({
      x: (event.x - left) / width * this.#size.width,
      y: (event.y - top) / height * this.#size.height,
      scale: this.camera.view.scale,
    });
  }
}
