// Gives each node and port its text and its size.

import {addTo, present} from 'base/collections.js';
import {counted, shortened} from 'base/text.js';
import {DETAIL_CHARACTER, PORT_GAP, PORT_HEIGHT, TITLE_CHARACTER, TITLE_X, widthOf} from 'layout/measures.js';
import {isState} from 'model/data.js';
import {useKey} from 'model/graph.js';
import {abridged} from 'model/names.js';

/**
 * @typedef {import('layout/layering.js').Box} Box
 * @typedef {import('layout/layering.js').InputPort} InputPort
 * @typedef {import('layout/layering.js').OutputPort} OutputPort
 * @typedef {import('layout/wiring.js').Wire} Wire
 * @typedef {import('model/changes.js').Changes} Changes
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 * @typedef {import('model/graph.js').Graph} Graph
 * @typedef {import('model/graph.js').Use} Use
 * @typedef {import('model/names.js').Names} Names
 */

/**
 * @typedef {Box & {shape: 'port', label: string}} PortBox
 * `title` and `detail` are its lines of text. `changes` counts what it hides.
 * @typedef {Box & {shape: 'operation' | 'constant' | 'folded' | 'open', node: NodeRecord,
 *                  title: string, detail: string, mark: '' | 'made' | 'removed', changes: string,
 *                  regions: RegionBox[], wires: Wire[]}} NodeBox
 * A sketch is an open region that has its ports, but is not yet laid out.
 * @typedef {{x: number, y: number, width: number, height: number, region: RegionRecord,
 *            shape: 'open' | 'sketch' | 'folded', label: string, changes: string, top: PortBox[],
 *            nodes: NodeBox[], bottom: PortBox[], wires: Wire[]}} RegionBox
 */

const MAX_TITLE_LENGTH = 48;
const MAX_DETAIL_LENGTH = 36;
const MAX_PORT_LABEL_LENGTH = 14;
const FOLDED_ARM_HEIGHT = 48;

/**
 * @template {OutputPort} P
 * @param {P[]} ports
 * @param {number} width
 */
export function spreadOver(ports, width) {
  ports.forEach((port, i) => port.x = Math.round(width * (i + 0.5) / ports.length));
  return ports;
}

/**
 * The states at the end keep a fixed distance from the right, so that a chain of them is straight.
 * @type {(ports: OutputPort[], width: number) => void}
 */
function placePorts(ports, width) {
  let count = ports.length;
  for (; count > 0 && isState(ports[count - 1]); width -= PORT_GAP)
    ports[--count].x = width - PORT_GAP;
  spreadOver(ports.slice(0, count), width);
}

/**
 * One port for each value, where it is hidden which input goes where.
 * @param {InputPort[]} ports
 */
export function merged(ports) {
  /** @type {Map<string, InputPort[]>} */
  const groups = new Map();
  ports.forEach(port => addTo(groups, `${port.value} ${port.kind}`, port));
  return [...groups.values()].map(group => ({...group[0], uses: group.flatMap(p => p.uses)}));
}

/** @type {(key: string, label: string, inputs: InputPort[], outputs: OutputPort[]) => PortBox} */
function portBox(key, label, inputs, outputs) {
  const width = label ? widthOf(label, DETAIL_CHARACTER, 10) : 4;
  spreadOver([...inputs, ...outputs], width);
  return {shape: 'port', key, label, x: 0, y: 0, width, height: PORT_HEIGHT, inputs, outputs};
}

/** @type {(region: RegionRecord, shape: RegionBox['shape'], label: string) => RegionBox} */
const emptyRegion = (region, shape, label) => ({
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  region,
  shape,
  label,
  changes: '',
  top: [],
  nodes: [],
  bottom: [],
  wires: []
});

export class Boxes {
  /**
   * @param {Graph} graph
   * @param {?Changes} changes
   * @param {Names} names
   */
  constructor(graph, changes, names) {
    this.graph = graph;
    this.changes = changes;
    this.names = names;
  }

  /**
   * A box with its title, and no size yet.
   * @type {(node: NodeRecord, shape: NodeBox['shape'], title?: string) => NodeBox}
   */
  blank(node, shape, title = this.#titleOf(node)) {
    const isMade = this.changes?.made.has(node.id);
    const isRemoved = node.id >= 0 && !this.graph.nodes.has(node.id);
    const mark = isMade ? 'made' : isRemoved ? 'removed' : '';
    return {
      key: `node ${node.id}`,
      x: 0,
      y: 0,
      width: 0,
      height: 0,
      inputs: [],
      outputs: [],
      shape,
      node,
      mark,
      title,
      detail: '',
      changes: '',
      regions: [],
      wires: []
    };
  }

  /**
   * A simple node, or one whose regions are not shown.
   * @type {(node: NodeRecord, home: RegionRecord) => NodeBox}
   */
  closed(node, home) {
    const isConstant = node.inputs.length === 0 && node.outputs.length === 1;
    const simpleShape = isConstant ? 'constant' : 'operation';
    const box = this.blank(node, node.kind === 'simple' ? simpleShape : 'folded');
    box.inputs = this.inputsOf(node, home);
    box.outputs = this.outputsOf(node);
    if (box.shape === 'folded') {
      const graph = box.mark === 'removed' ? present(this.changes).before : this.graph;
      const regions = graph.regionsOf(node);
      box.title ||= node.kind === 'gamma' ? counted(regions.length, 'arm') : node.kind;
      box.detail = regions.length > 0 ? counted(graph.sizeOf(node), 'node') : 'function';
      box.changes = this.#changesIn(regions);
      box.inputs = merged(box.inputs);
    } else if (box.shape === 'operation' && box.outputs[0]?.kind === 'value') {
      const value = this.graph.value(node.outputs[0]);
      box.detail = shortened(`${this.names.ofValue(value)}: ${value.type}`, MAX_DETAIL_LENGTH);
    }
    const padding = box.shape === 'folded' ? TITLE_X + 14 : 18;
    box.width = Math.max(
        widthOf(box.title, TITLE_CHARACTER, padding),
        widthOf(`${box.detail} ${box.changes}`.trim(), DETAIL_CHARACTER, padding),
        PORT_GAP * (1 + Math.max(box.inputs.length, box.outputs.length)));
    box.height = box.detail ? 38 : box.shape === 'constant' ? 20 : 28;
    [box.inputs, box.outputs].forEach(ports => placePorts(ports, box.width));
    return box;
  }

  /** @param {RegionRecord} region */
  foldedArm(region) {
    const box = emptyRegion(region, 'folded', shortened(region.label, MAX_PORT_LABEL_LENGTH + 4));
    box.changes = this.#changesIn([region]);
    box.width = Math.max(
        widthOf(box.label, DETAIL_CHARACTER, 36), widthOf(box.changes, DETAIL_CHARACTER, 12), 76);
    box.height = FOLDED_ARM_HEIGHT;
    return box;
  }

  /**
   * An open region with its label and its ports, and nothing placed yet.
   * @param {RegionRecord} region
   */
  frameOf(region) {
    const kind = this.graph.ownerOf(region)?.kind;
    const box = emptyRegion(
        region, 'open', kind === 'gamma' ? shortened(region.label, MAX_DETAIL_LENGTH) : '');
    box.top = region.arguments.map(
        id => portBox(`argument ${id}`, this.#portLabel(id), [], [this.#outputPort(id)]));
    box.bottom = region.results.map((_, index) => {
      const port = this.#inputPort({node: null, region, index});
      const label = kind !== 'theta' ? '' :
          index === 0                ? region.label :
                                       `↑${box.top[index - 1].label}`;
      return portBox(`result ${port.value} ${index}`, label, [port], []);
    });
    return box;
  }

  /** @type {(node: NodeRecord, region: RegionRecord) => InputPort[]} */
  inputsOf(node, region) {
    return node.inputs.map((_, index) => this.#inputPort({node, region, index}));
  }

  /** @param {NodeRecord} node */
  outputsOf(node) { return node.outputs.map(value => this.#outputPort(value)); }

  /** @type {(use: Use) => InputPort} */
  #inputPort(use) {
    return {
      x: 0,
      value: this.graph.originOf(use),
      kind: this.graph.kindOf(use),
      uses: [useKey(use)]
    };
  }

  /** @type {(value: number) => OutputPort} */
  #outputPort(value) { return {x: 0, value, kind: this.graph.value(value).kind}; }

  /** @param {RegionRecord[]} regions */
  #changesIn(regions) {
    const counts = regions.map(region => this.changes?.counts.get(region));
    const made = counts.reduce((sum, each) => sum + (each?.made ?? 0), 0);
    const removed = counts.reduce((sum, each) => sum + (each?.removed ?? 0), 0);
    return [made ? `+${made}` : '', removed ? `−${removed}` : ''].join(' ').trim();
  }

  /**
   * A definition goes by its name, and a gamma or theta by its sign alone.
   * @param {NodeRecord} node
   */
  #titleOf(node) {
    if (node.kind === 'simple') return abridged(this.names.ofNode(node), MAX_TITLE_LENGTH);
    const isNamed = node.kind === 'lambda' || node.kind === 'delta';
    const name = isNamed ? this.graph.value(node.outputs[0]).name ?? '' : '';
    return shortened(this.names.short(name), MAX_TITLE_LENGTH);
  }

  /** @param {number} id */
  #portLabel(id) {
    const [value, name] = [this.graph.value(id), this.graph.nameOf(id)];
    if (name) return shortened(this.names.short(name), MAX_PORT_LABEL_LENGTH);
    return value.kind === 'value' ? this.names.ofValue(value) : this.names.inText(value.type);
  }
}
