// Puts drawings on the screen, and makes the step from one to the next easy to follow.
'use strict';

const GLIDE_MILLISECONDS = 320;
/** More nodes than this would stutter. */
const MAX_GLIDING_NODES = 400;

class Stage {
  /** @type {?Drawing} */
  drawing = null;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.camera = new Camera(byId('canvas'), byId('scene'), () => {
      this.minimap.followCamera();
      onMove();
    });
    /** @type {Minimap} */
    this.minimap = new Minimap(this.camera);
    new ResizeObserver(() => this.#frame()).observe(byId('stage'));
  }

  /**
   * @param {Drawing} drawing
   * @param {?View} view or null, to frame the picture
   */
  showFirst(drawing, view) {
    this.#mount(drawing);
    Object.assign(this.camera, {isAutomatic: !view, view: view ?? this.camera.view});
    this.#frame();
  }

  /**
   * @param {Drawing} drawing
   * @param {number | undefined} pinned a node that should keep its place on the screen
   */
  showNext(drawing, pinned) {
    const [before, viewBefore] = [present(this.drawing), this.camera.view];
    const anchor = this.#anchorFor(before, drawing, pinned);
    this.#mount(drawing);
    if (anchor !== undefined) {
      const [from, to] = [present(before.nodes.get(anchor)), present(drawing.nodes.get(anchor))];
      this.camera
          .view = {...viewBefore, x: viewBefore.x + to.x - from.x, y: viewBefore.y + to.y - from.y};
    } else {
      this.camera.isAutomatic = true;
    }
    this.#frame();
    if (drawing.nodes.size <= MAX_GLIDING_NODES && !matchMedia('(prefers-reduced-motion)').matches)
      this.#glide(before, viewBefore, drawing);
  }

  /** @param {Drawing} drawing */
  #mount(drawing) {
    this.drawing = drawing;
    byId('scene').replaceChildren(...drawing.layers);
    this.minimap.show(drawing);
  }

  #frame() {
    const {camera, drawing} = this;
    if (drawing)
      camera.show(camera.isAutomatic ? camera.framing(drawing, MIN_LEGIBLE_SCALE) : camera.view);
  }

  /**
   * Of the nodes in both drawings, the pinned one or else the one nearest to the middle.
   * @type {(before: Drawing, after: Drawing, pinned: number | undefined) => number | undefined}
   */
  #anchorFor(before, after, pinned) {
    const {x, y} = this.camera.view;
    const shared = [...before.nodes].filter(([id]) => after.nodes.has(id));
    const distances = shared.map(([id, at]) => id === pinned ? -1 : Math.hypot(at.x - x, at.y - y));
    return shared[distances.indexOf(smallest(distances))]?.[0];
  }

  /** @type {(before: Drawing, viewBefore: View, after: Drawing) => void} */
  #glide(before, viewBefore, after) {
    const {view} = this.camera;
    const ratio = viewBefore.scale / view.scale;
    const timing = {duration: GLIDE_MILLISECONDS, easing: 'ease-in-out'};
    for (const [id, {x, y, element, isOpen}] of after.nodes) {
      const old = before.nodes.get(id);
      if (isOpen || !old) continue;
      const startX = view.x + (old.x - viewBefore.x) * ratio;
      const startY = view.y + (old.y - viewBefore.y) * ratio;
      element.animate(
          {
            transform: [
              `translate(${startX}px, ${startY}px) scale(${ratio})`,
              `translate(${x}px, ${y}px) scale(1)`
            ]
          },
          timing);
    }
    for (const layer of [after.wireLayer, after.glow]) layer.animate({opacity: [0, 0, 1]}, timing);
  }

  /** The picture as a file of its own, in the present colours. */
  toSvg() {
    const {width, height, layers} = present(this.drawing);
    const theme = getComputedStyle(document.documentElement);
    const style = present(byId('graph.css').textContent)
                      .replace(/\/\*.*?\*\//gs, '')
                      .replace(/var\((--[\w-]+)\)/g, (_, name) => theme.getPropertyValue(name))
                      .replace(/\s+/g, ' ');
    const margin = 10;
    const whole = {x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin};
    const picture =
        svg('svg', {
          class: byId('canvas').getAttribute('class') ?? '',
          viewBox: Object.values(whole).join(' '),
          width: whole.width,
          height: whole.height,
        },
            svg('style', {}, style), svg('rect', {class: 'paper', ...whole, rx: margin}),
            ...layers.map(layer => layer.cloneNode(true)));
    picture.querySelectorAll('.grip').forEach(grip => grip.remove());
    return new XMLSerializer().serializeToString(picture);
  }
}
