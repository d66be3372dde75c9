// Turns a graph into nested boxes, from the inside out: a region is arranged once the sizes of its
// nodes are known. What is folded is not laid out at all.

import {largest, present, smallest} from 'base/collections.js';
import {shortened} from 'base/text.js';
import {merged, spreadOver} from 'layout/boxes.js';
import {DETAIL_CHARACTER, PORT_GAP, PORT_HEIGHT, SIGN_X, TITLE_CHARACTER, TITLE_X, widthOf} from 'layout/measures.js';
import {arrange, routeChannel, straightWire} from 'layout/wiring.js';
import {regionKey} from 'model/graph.js';
import {passesResultsOn} from 'model/routing.js';

/**
 * @typedef {import('layout/boxes.js').Boxes} Boxes
 * @typedef {import('layout/boxes.js').NodeBox} NodeBox
 * @typedef {import('layout/boxes.js').PortBox} PortBox
 * @typedef {import('layout/boxes.js').RegionBox} RegionBox
 * @typedef {import('layout/continuity.js').Arrangement} Arrangement
 * @typedef {import('layout/folding.js').Folding} Folding
 * @typedef {import('model/data.js').FunctionEntry} FunctionEntry
 * @typedef {import('model/data.js').NodeRecord} NodeRecord
 * @typedef {import('model/data.js').RegionRecord} RegionRecord
 */

/**
 * The size at which a region is only sketched, or null if it is to be laid out.
 * @typedef {(region: RegionRecord) => ?{width: number, height: number}} Sketcher
 */

const MAX_FUNCTION_TITLE_LENGTH = 72;
const REGION_PADDING = 14;
const FRAME_PADDING = 8;
const HEADER_HEIGHT = 36;

export class Layout {
  /** @type {Arrangement} */
  arrangement = new Map();

  /**
   * @param {Boxes} boxes
   * @param {Folding} folding
   * @param {Arrangement} before
   * @param {Sketcher} sketcher
   */
  constructor(boxes, folding, before, sketcher = () => null) {
    this.boxes = boxes;
    this.graph = boxes.graph;
    this.folding = folding;
    this.before = before;
    this.sketcher = sketcher;
  }

  /**
   * The outermost box. It stands for a node that is not in the graph.
   * @param {FunctionEntry} entry
   * @returns {Generator<void, NodeBox>}
   */
  * ofFunction({name, isModule}) {
    const node =
        {id: -1, kind: isModule ? 'module' : 'lambda', operation: '', inputs: [], outputs: []};
    const title = shortened(this.boxes.names.short(name), MAX_FUNCTION_TITLE_LENGTH);
    const body = yield* this.#region(this.graph.body, 0);
    body.width = Math.max(body.width, widthOf(title, TITLE_CHARACTER, TITLE_X));
    Object.assign(body, {x: FRAME_PADDING, y: HEADER_HEIGHT});
    return Object.assign(this.boxes.blank(node, 'open', title), {
      width: body.width + 2 * FRAME_PADDING,
      height: HEADER_HEIGHT + body.height + PORT_HEIGHT,
      regions: [body],
    });
  }

  /**
   * @param {RegionRecord} region
   * @param {number} reserved no argument stands to the left of this
   * @returns {Generator<void, RegionBox>}
   */
  * #region(region, reserved) {
    const box = this.boxes.frameOf(region);
    const labelEnd = Math.max(reserved, box.label ? widthOf(box.label, DETAIL_CHARACTER, 36) : 0);
    const sketch = this.sketcher(region);
    const {width, height} = sketch ? lineUpPorts(box, sketch) : yield* this.#fill(box);
    const dx = Math.max(REGION_PADDING, labelEnd - smallest(box.top.map(port => port.x)));
    moveContents(box, dx, -PORT_HEIGHT / 2);
    box.shape = sketch ? 'sketch' : 'open';
    box.width = Math.max(dx + width + REGION_PADDING, labelEnd, sketch?.width ?? 0);
    box.height = height - PORT_HEIGHT;
    return box;
  }

  /**
   * @param {RegionBox} box
   * @returns {Generator<void, {width: number, height: number}>}
   */
  * #fill(box) {
    const {region, top, nodes, bottom} = box;
    for (const node of this.graph.nodesIn(region)) {
      const isOpen = this.graph.regionsOf(node).length > 0 && this.folding.isOpen(node);
      nodes.push(isOpen ? yield* this.#openNode(node, region) : this.boxes.closed(node, region));
    }
    for (const ghost of this.boxes.changes?.ghosts.get(region) ?? [])
      nodes.push(this.boxes.closed(ghost, region));
    const hasParameters =
        region.owner === null && top.some(port => port.outputs[0].kind !== 'value');
    const key = regionKey(region.owner, region.index);
    const arranged = yield* arrange(top, nodes, bottom, hasParameters, this.before.get(key));
    this.arrangement.set(key, arranged.places);
    box.wires = arranged.wires;
    return arranged;
  }

  /**
   * An input stands right above the argument that it feeds, so the wire between them is straight.
   * @param {NodeRecord} node
   * @param {RegionRecord} home
   * @returns {Generator<void, NodeBox>}
   */
  * #openNode(node, home) {
    const box = this.boxes.blank(node, 'open');
    const regions = this.graph.regionsOf(node);
    const inputs = this.boxes.inputsOf(node, home);
    const isOpen =
        regions.map(r => node.kind !== 'gamma' || this.folding.isArmOpen(r, regions.length));

    // The inputs of folded arms end in the header, beside the predicate.
    const hidden =
        merged(regions.flatMap((r, i) => isOpen[i] ? [] : r.entries.map(e => inputs[present(e)])));
    const titleEnd = widthOf(box.title, TITLE_CHARACTER, TITLE_X + 8);
    hidden.forEach((port, i) => port.x = titleEnd + PORT_GAP * i);
    box.inputs = node.kind === 'gamma' ? [{...inputs[0], x: SIGN_X}, ...hidden] : [];
    const headerEnd = titleEnd + PORT_GAP * hidden.length;

    let x = FRAME_PADDING;
    for (const region of regions) {
      const inner = isOpen[region.index] ? yield* this.#region(region, headerEnd - x) :
                                           this.boxes.foldedArm(region);
      Object.assign(inner, {x, y: HEADER_HEIGHT});
      x += inner.width + FRAME_PADDING;
      inner.top.forEach((argument, index) => {
        const entry = region.entries[index];
        if (entry === null) return;
        const port = {...inputs[entry], x: inner.x + argument.x + argument.outputs[0].x};
        box.inputs.push(port);
        box.wires.push(straightWire(port, port.x, 0, inner.y + argument.y));
      });
      box.regions.push(inner);
    }
    box.width = Math.max(x, headerEnd, PORT_GAP * node.outputs.length);
    const height = largest(box.regions.map(inner => inner.height));
    box.regions.forEach(inner => stretch(inner, height));
    this.#addOutputs(box, HEADER_HEIGHT + height + PORT_HEIGHT / 2);
    return box;
  }

  /**
   * An output stands below its result in the widest region, and the other arms' wires join it.
   * @param {NodeBox} box
   * @param {number} top where the results end
   */
  #addOutputs(box, top) {
    const {node} = box;
    box.outputs = spreadOver(this.boxes.outputsOf(node), box.width);
    const open = passesResultsOn(node) ? box.regions.filter(inner => inner.shape !== 'folded') : [];
    open.sort((a, b) => b.width - a.width);
    const nets = (open.length > 0 ? box.outputs : []).map((output, index) => {
      const results = open.map(inner => inner.bottom[node.kind === 'theta' ? index + 1 : index]);
      const tops = results.map((result, i) => open[i].x + result.x + result.inputs[0].x);
      output.x = tops[0];
      return {results, tops, bottoms: [output.x]};
    });
    const {trackYs, height} = routeChannel(nets);
    box.height = top + (open.length > 1 ? height : PORT_HEIGHT / 2 + 2);
    for (const net of nets) {
      const turns = [{x: net.bottoms[0], y: top + present(trackYs.get(net))}];
      net.results.forEach(
          (result, i) => box.wires.push(
              {...straightWire(result.inputs[0], net.tops[i], top, box.height), turns}));
    }
  }
}

/**
 * Places the ports of a sketch, and gives the size that they need.
 * @type {(box: RegionBox, size: {height: number}) => {width: number, height: number}}
 */
function lineUpPorts({top, bottom}, {height}) {
  /** @type {(ports: PortBox[], y: number) => number} */
  const lineUp = (ports, y) => ports.reduce((x, port) => {
    Object.assign(port, {x, y});
    return x + port.width + PORT_GAP;
  }, 0);
  return {width: Math.max(lineUp(top, 0), lineUp(bottom, height)), height: height + PORT_HEIGHT};
}

/** @type {(box: RegionBox, dx: number, dy: number) => void} */
function moveContents({top, nodes, bottom, wires}, dx, dy) {
  /** @param {{x: number, y: number}} part */
  const move = part => {
    part.x += dx;
    part.y += dy;
  };
  [top, nodes, bottom].forEach(boxes => boxes.forEach(move));
  for (const wire of wires) {
    wire.x += dx;
    wire.top += dy;
    wire.bottom += dy;
    wire.turns.forEach(move);
  }
}

/**
 * Moves the results down, so that all arms of a gamma end at the same height.
 * @type {(box: RegionBox, height: number) => void}
 */
function stretch(box, height) {
  const growth = height - box.height;
  const results = new Set(box.bottom.map(result => result.inputs[0]));
  box.bottom.forEach(result => result.y += growth);
  box.wires.filter(wire => results.has(wire.port)).forEach(wire => wire.bottom += growth);
  box.height = height;
}
