// Paints one area of a drawing as SVG. The elements lie side by side in a few layers, however
// deeply the boxes nest.

import {addTo, present} from 'base/collections.js';
import {svg} from 'base/dom.js';
import {outlineOf, overlap} from 'base/geometry.js';
import {straightWire} from 'layout/wiring.js';
import {placed} from 'picture/drawing.js';
import {armLabel, floorShapes, lookOf, nodeShape, pill, portMark} from 'picture/shapes.js';
import {bundled, mayCross} from 'picture/wires.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('layout/boxes.js').NodeBox} NodeBox
 * @typedef {import('layout/boxes.js').PortBox} PortBox
 * @typedef {import('layout/boxes.js').RegionBox} RegionBox
 * @typedef {import('layout/layering.js').OutputPort} OutputPort
 * @typedef {import('layout/wiring.js').Wire} Wire
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 * @typedef {import('picture/wires.js').PlacedWire} PlacedWire
 */

export class Painting {
  /** @type {Map<number, SVGElement>} Of the nodes that are painted in detail. */
  elements = new Map();
  /** @type {PlacedWire[]} */
  wires = [];
  frames = svg('g', {class: 'frames'});
  tints = svg('g', {class: 'tints'});
  glow = svg('g', {class: 'glow'});
  wireLayer = svg('g', {class: 'wires'});
  front = svg('g', {class: 'front'});
  flags = svg('g', {class: 'flags'});

  /**
   * @param {Drawing} drawing
   * @param {Rectangle} area
   */
  constructor(drawing, area) {
    this.drawing = drawing;
    this.area = area;
  }

  get layers() {
    return [this.frames, this.tints, this.glow, this.wireLayer, this.front, this.flags];
  }

  /** @returns {Generator<void, void>} */
  * paintInDetail() {
    const {outermost, nodes, regions} = this.drawing;
    this.#node(outermost, 0, 0);
    // Outer regions come first, so each floor lies above the box that it is in.
    for (const {box, x, y} of this.inArea(regions)) {
      this.#region(box, x, y);
      for (const {node} of box.nodes) {
        const place = present(nodes.get(node.id));
        if (overlap(place, this.area)) this.#node(place.box, place.x, place.y);
        yield;
      }
    }
  }

  /**
   * Only the shapes of boxes, for a view from too far to read them.
   * @param {number} scale
   */
  paintOutlines(scale) {
    const {nodes, regions} = this.drawing;
    this.frames.append(outlinesOf(this.drawing, this.area, scale));
    this.inArea(nodes).forEach(({box, x, y}) => this.#collect(box.wires, x, y));
    this.inArea(regions).forEach(({box, x, y}) => this.#collect(box.wires, x, y));
  }

  /**
   * @template {Rectangle} P
   * @param {Map<unknown, P>} places
   */
  inArea(places) { return [...places.values()].filter(place => overlap(place, this.area)); }

  /** @type {(box: NodeBox, x: number, y: number) => void} */
  #node(box, x, y) {
    const isOpen = box.shape === 'open';
    const element = nodeShape(box, x, y, this.drawing);
    (isOpen ? this.frames : this.front).append(element);
    this.elements.set(box.node.id, element);

    // The ports of an open box lie above the wires that pass through them.
    const [layer, dx, dy] = isOpen ? [this.front, x, y] : [element, 0, 0];
    /** @type {(ports: OutputPort[], top: number) => void} */
    const addPorts = (ports, top) => ports.forEach(port => {
      if (overlap({x: x + port.x, y: y + top, width: 0, height: 0}, this.area))
        layer.append(portMark(port, dx + port.x, dy + top));
    });
    addPorts(box.inputs, 0);
    addPorts(box.outputs, box.height);
    this.#wires(box.wires, x, y);
  }

  /** @type {(box: RegionBox, x: number, y: number) => void} */
  #region(box, x, y) {
    this.frames.append(...floorShapes(box, x, y, this.drawing.graph));
    if (box.label) this.front.append(armLabel(box, x, y));
    [...box.top, ...box.bottom].forEach(port => this.#borderPort(port, placed(port, x, y)));
    const ghosts = box.nodes.filter(inner => inner.mark === 'removed');
    const severed = new Set(ghosts.flatMap(ghost => ghost.inputs));
    this.#wires(box.wires.filter(wire => severed.has(wire.port)), x, y, 'severed');
    this.#wires(box.wires.filter(wire => !severed.has(wire.port)), x, y);
  }

  /** @type {(box: PortBox, place: Rectangle) => void} */
  #borderPort({label, inputs, outputs}, place) {
    if (!overlap(place, this.area)) return;
    const port = outputs[0] ?? inputs[0];
    if (label) {
      this.front.append(pill(label, port, place, this.drawing));
    } else {
      this.#wires([straightWire(inputs[0], port.x, 0, place.height)], place.x, place.y);
      this.front.append(portMark(port, place.x + port.x, place.y + place.height / 2));
    }
  }

  /** @type {(wires: Wire[], x: number, y: number, look?: string) => void} */
  #wires(wires, x, y, look = '') {
    for (const {port: {kind, value}, d} of bundled(this.#collect(wires, x, y), this.area))
      this.wireLayer.append(
          svg('path', {class: `wire ${kind} ${look}`, d}),
          svg('path', {class: `grip ${kind}`, d, 'data-value': value}));
  }

  /** @type {(wires: Wire[], x: number, y: number) => PlacedWire[]} */
  #collect(wires, x, y) {
    const inArea = wires.map(wire => ({wire, x, y})).filter(each => mayCross(each, this.area));
    inArea.forEach(each => this.wires.push(each));
    return inArea;
  }
}

/** A box that is narrower on the screen than so many pixels is left out of an outline. */
const MIN_OUTLINED_WIDTH = 0.5;

/**
 * The boxes in an area, as one path for each colour.
 * @type {(drawing: Drawing, area: Rectangle, scale: number) => SVGElement}
 */
export function outlinesOf({nodes}, area, scale) {
  /** @type {Map<string, string[]>} */
  const outlines = new Map();
  for (const place of nodes.values()) {
    const {isOpen, box} = place;
    if (place.width * scale >= MIN_OUTLINED_WIDTH && overlap(place, area))
      addTo(outlines, `${isOpen ? 'open' : `leaf ${box.mark}`} ${lookOf(box)}`, outlineOf(place));
  }
  return svg(
      'g', {class: 'outlines'},
      ...[...outlines].map(([look, parts]) => svg('path', {class: look, d: parts.join('')})));
}
