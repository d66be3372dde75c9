// What lies over a painting: the glow of the selection, the flags of remarks, and the tints.

import {addTo, largest, present} from 'base/collections.js';
import {svg} from 'base/dom.js';
import {outlineOf, overlap, widened} from 'base/geometry.js';
import {roughly} from 'base/text.js';
import {PORT_HEIGHT} from 'layout/measures.js';
import {regionKey} from 'model/graph.js';
import {byImportance, digestOf, REMARK_SIGNS} from 'model/remarks.js';
import {placed} from 'picture/drawing.js';
import {textAt} from 'picture/shapes.js';
import {bundled} from 'picture/wires.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/remarks.js').Remark} Remark
 * @typedef {import('model/routing.js').Route} Route
 * @typedef {import('model/selection.js').Selected} Selected
 * @typedef {import('picture/painting.js').Painting} Painting
 */

/**
 * @typedef {object} Overlay
 * @property {?Route} route
 * @property {[Selected, string][]} halos with the class of each
 * @property {[number, Remark][]} remarks with the node of each
 * @property {Map<string, number>} frequencies by `regionKey`; those that it has are tinted
 */

/** A region that runs so many times more or less often than its function has the deepest tint. */
const DEEPEST_FREQUENCY = 4096;
const DEEPEST_OPACITY = 0.45;

/** @type {(painting: Painting, overlay: Overlay) => void} */
export function paintOverlay(painting, {route, halos, remarks, frequencies}) {
  [painting.glow, painting.flags, painting.tints].forEach(layer => layer.replaceChildren());
  if (route) light(painting, route);
  addHalos(painting, halos.map(([selected, look]) => [painting.drawing.placeOf(selected), look]));
  addFlags(painting, remarks);
  if (frequencies.size > 0) addTints(painting, frequencies);
}

/** @type {(painting: Painting, route: Route) => void} */
function light(painting, route) {
  const {drawing, wires, area, glow} = painting;
  const lit = wires.filter(({wire}) => wire.port.uses.some(use => route.edges.has(use)));
  for (const {port, d} of bundled(lit, area))
    glow.append(svg('path', {class: `lit ${port.kind}`, d}));
  addHalos(painting, [...route.origins].map(value => {
    const node = drawing.graph.definitions.get(value)?.node;
    return [node ? drawing.placeOfNode(node.id) : drawing.placeOfValue(value), 'origin'];
  }));
  // For an open gamma, the lit wire to its predicate says enough.
  const users =
      route.users.flatMap(({node}) => node && !drawing.nodes.get(node.id)?.isOpen ? [node] : []);
  addHalos(painting, users.map(node => [drawing.placeOfNode(node.id), 'user']));
}

/**
 * A place gets only the last of its halos.
 * @type {(painting: Painting, halos: [Rectangle | undefined, string][]) => void}
 */
function addHalos({area, glow}, halos) {
  for (const [place, look] of new Map(halos)) {
    if (!place || !overlap(place, area)) continue;
    const margin = place.width === 0 ? 8 : look === 'selected' ? 5 : 2.5;
    glow.append(svg('rect', {class: `halo ${look}`, ...widened(place, margin), rx: 10}));
  }
}

/**
 * A folded box has a flag for the remarks that it hides.
 * @type {(painting: Painting, remarks: [number, Remark][]) => void}
 */
function addFlags({drawing, area, flags, elements}, remarks) {
  /** @type {Map<Rectangle, [number, Remark][]>} */
  const byPlace = new Map();
  for (const entry of elements.size > 0 ? remarks : []) {
    const place = drawing.placeOfNode(entry[0]);
    if (place && overlap(place, area)) addTo(byPlace, place, entry);
  }
  for (const [{x, y}, entries] of byPlace) {
    const [foremost] = byImportance(entries.map(([, remark]) => remark));
    const [node] = present(entries.find(([, remark]) => remark === foremost));

    flags.append(
        svg('g', {class: `flag ${foremost.kind}`, 'data-flag': node},
            svg('title', {}, digestOf(entries.map(([, remark]) => remark))),
            svg('circle', {cx: x, cy: y, r: 7}), textAt('', x, y, REMARK_SIGNS[foremost.kind])));
  }
}

/**
 * A folded box has the tint of the hottest region in it.
 * @type {(painting: Painting, frequencies: Map<string, number>) => void}
 */
function addTints(painting, frequencies) {
  const {drawing: {graph, nodes, regions}, tints, flags, elements} = painting;
  /** @param {RegionRecord} region */
  const frequencyOf = ({owner, index}) => frequencies.get(regionKey(owner, index)) ?? 1;
  /** @type {(region: RegionRecord) => number} */
  const hottestIn = region => largest(
      graph.nodesIn(region).flatMap(node => graph.regionsOf(node)).map(hottestIn),
      frequencyOf(region));
  /**
   * @type {(layer: SVGElement, place: Rectangle, holes: Rectangle[], frequency: number) => void}
   */
  const tint = (layer, place, holes, frequency) => {
    const depth = Math.min(Math.abs(Math.log(frequency)) / Math.log(DEEPEST_FREQUENCY), 1);
    layer.append(svg('path', {
      class: `tint ${frequency > 1 ? 'hot' : 'cold'}`,
      d: [place, ...holes].map(outlineOf).join(''),
      opacity: (DEEPEST_OPACITY * depth ** 0.75).toFixed(3),
    }));
    if (elements.size > 0 && frequency !== 1)
      flags.append(textAt(
          'frequency', place.x + place.width - 4,
          place.y + place.height - (layer === tints ? PORT_HEIGHT : 7), `×${roughly(frequency)}`));
  };
  for (const place of painting.inArea(regions)) {
    const {region, nodes: inner, shape} = place.box;
    const holes =
        inner.filter(box => box.shape === 'open').map(box => placed(box, place.x, place.y));
    tint(tints, place, holes, shape === 'open' ? frequencyOf(region) : hottestIn(region));
  }
  for (const place of painting.inArea(nodes)) {
    const hidden =
        place.isOpen || place.box.mark === 'removed' ? [] : graph.regionsOf(place.box.node);
    if (hidden.length > 0) tint(flags, place, [], largest(hidden.map(hottestIn)));
  }
}
