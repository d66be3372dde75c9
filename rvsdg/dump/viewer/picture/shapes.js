// The SVG elements of nodes, regions and ports. Their data attributes say what a click means.

import {filled, svg} from 'base/dom.js';
import {counted} from 'base/text.js';
import {DETAIL_CHARACTER, PORT_HEIGHT, SIGN_X, TITLE_X, widthOf} from 'layout/measures.js';
import {regionKey} from 'model/graph.js';

/**
 * @typedef {import('base/geometry.js').Rectangle} Rectangle
 * @typedef {import('layout/boxes.js').NodeBox} NodeBox
 * @typedef {import('layout/boxes.js').RegionBox} RegionBox
 * @typedef {import('layout/layering.js').OutputPort} OutputPort
 * @typedef {import('model/data.js').EdgeKind} EdgeKind
 * @typedef {import('model/graph.js').Graph} Graph
 * @typedef {import('model/names.js').Names} Names
 * @typedef {import('picture/drawing.js').Drawing} Drawing
 */

/** @type {Record<string, string>} */
const SIGNS = {
  gamma: 'γ',
  theta: 'θ',
  lambda: 'λ',
  delta: 'δ',
  phi: 'φ'
};

/** @type {Record<EdgeKind, string>} A circle, a square, a diamond and a triangle. */
export const PORT_SHAPES = {
  value: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z',
  memory: 'm-3.5-3.5h7v7h-7z',
  io: 'm0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z',
  predicate: 'm-4.5-3.5h9l-4.5 8z',
};

/** @type {(port: OutputPort, x: number, y: number) => SVGElement} */
export const portMark = (port, x, y) => svg('path', {
  class: `port ${port.kind}`,
  d: `M${x} ${y}${PORT_SHAPES[port.kind]}`,
  'data-value': port.value
});

/** @type {(className: string, x: number, y: number, ...text: (Node | string)[]) => SVGElement} */
export const textAt = (className, x, y, ...text) => svg('text', {class: className, x, y}, ...text);

/** @param {string} changes such as "+3 −1" */
const changeCounts = changes => changes.split(' ').filter(Boolean).map(
    count => svg('tspan', {class: count.startsWith('+') ? 'gain' : 'loss'}, ` ${count}`));

/**
 * The class that gives a node its colours.
 * @param {NodeBox} box
 */
export function lookOf({node, outputs}) {
  if (node.kind !== 'simple') return node.kind;
  const state = ['io', 'memory'].find(kind => outputs.some(port => port.kind === kind));
  return state ? `with-${state}` : '';
}

/** @type {(box: NodeBox, x: number, y: number, drawing: Drawing) => SVGElement} */
export function nodeShape(box, x, y, {graph, names}) {
  const {node, shape, mark, width, height} = box;
  const canFold = mark !== 'removed' && node.id >= 0 && graph.regionsOf(node).length > 0;
  const element = svg(
      'g', {class: `node ${shape} ${lookOf(box)} ${mark}`, transform: `translate(${x} ${y})`},
      svg('rect',
          {class: 'body', width, height, rx: shape === 'constant' || shape === 'open' ? 10 : 6}),
      ...node.kind === 'simple' ? operationText(box, names) : header(box, canFold));
  if (node.id >= 0) element.setAttribute('data-node', String(node.id));
  if (mark)
    element.append(
        svg('circle', {class: 'badge', cx: width - 1, cy: 1, r: 6.5}),
        textAt('badge-sign', width - 1, 1, mark === 'made' ? '+' : '−'));
  return element;
}

/** @type {(box: NodeBox, names: Names) => SVGElement[]} */
function operationText({title, detail, width, height, shape, node}, names) {
  const symbol = node.callee ?? node.symbol;
  const [mnemonic] = shape === 'constant' || symbol !== undefined ? [title] : title.split(' ');
  const rest = svg('tspan', {class: 'qualifier'}, title.slice(mnemonic.length));
  return [
    svg('title', {}, `#${node.id} ${symbol === undefined ? node.operation : names.full(symbol)}`),
    textAt('title', width / 2, detail ? 13.5 : height / 2, mnemonic, rest),
    ...detail ? [textAt('detail', width / 2, 26.5, detail)] : [],
  ];
}

/** @type {(box: NodeBox, canFold: boolean) => SVGElement[]} */
function header({node, title, detail, changes, shape}, canFold) {
  const y = shape === 'open' ? 16 : 19;
  const sign =
      svg('g', {class: 'sign'}, svg('circle', {cx: SIGN_X, cy: y, r: 9}),
          textAt('', SIGN_X, y - 1, SIGNS[node.kind] ?? 'ω'));
  if (canFold) {
    sign.setAttribute('data-fold', String(node.id));
    sign.append(svg('title', {}, `${shape === 'open' ? 'Fold' : 'Open'} this ${node.kind}`));
  }
  return [
    sign,
    textAt('title', TITLE_X, detail ? 13.5 : y, title),
    textAt('detail', TITLE_X, 26.5, detail, ...changeCounts(changes)),
  ];
}


/** @type {(box: RegionBox, x: number, y: number, graph: Graph) => SVGElement[]} */
export function floorShapes({region, shape, width, height, changes}, x, y, graph) {
  const floor = svg('rect', {class: 'region', x, y, width, height, rx: 6});
  if (shape === 'open') return [floor];
  if (shape === 'folded')
    filled(
        floor, {class: 'region folded-arm', 'data-fold': regionKey(region.owner, region.index)},
        []);
  return [
    floor,
    textAt('detail', x + width / 2, y + 22, counted(graph.sizeOf(region), 'node')),
    textAt('detail', x + width / 2, y + 36, ...changeCounts(changes)),
  ];
}

/** @type {(box: RegionBox, x: number, y: number) => SVGElement} */
export function armLabel({region, shape, label}, x, y) {
  const text = `${shape === 'folded' ? '▸' : '▾'} ${label}`;
  const width = widthOf(text, DETAIL_CHARACTER, 12);
  return svg(
      'g', {class: 'arm-label', 'data-fold': regionKey(region.owner, region.index)},
      svg('title', {}, region.label),
      svg('rect', {x: x + 6, y: y - PORT_HEIGHT / 2, width, height: PORT_HEIGHT, rx: 4}),
      textAt('', x + 6 + width / 2, y, text));
}

/** @type {(label: string, port: OutputPort, place: Rectangle, drawing: Drawing) => SVGElement} */
export function pill(label, port, place, {graph, names}) {
  const value = graph.value(port.value);
  return svg(
      'g', {class: `pill ${port.kind}`, 'data-value': port.value},
      svg('title', {}, `${names.ofValue(value)}: ${names.inText(value.type)}`),
      svg('rect', {...place, rx: place.height / 2}),
      textAt('', place.x + place.width / 2, place.y + place.height / 2, label));
}
