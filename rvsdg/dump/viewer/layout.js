// Turns a graph into nested boxes, from the inside out: a region is arranged once the sizes of its
// nodes are known. What is folded is not laid out at all.
'use strict';

/**
 * @typedef {Box & {shape: 'port', label: string}} PortBox
 * `title` and `detail` are its lines of text. `changes` counts what it hides.
 * @typedef {Box & {shape: 'operation' | 'constant' | 'folded' | 'open', node: NodeRecord,
 *                  title: string, detail: string, mark: '' | 'made' | 'removed', changes: string,
 *                  regions: RegionBox[], wires: Wire[]}} NodeBox
 * @typedef {{x: number, y: number, width: number, height: number, region: RegionRecord,
 *            isOpen: boolean, label: string, changes: string, top: PortBox[], nodes: NodeBox[],
 *            bottom: PortBox[], wires: Wire[]}} RegionBox
 */

/** Of the monospace fonts in graph.css. */
const TITLE_CHARACTER = 7.25;
const DETAIL_CHARACTER = 6.05;
const MAX_TITLE_LENGTH = 36;
const MAX_PORT_LABEL_LENGTH = 14;

const PORT_HEIGHT = 16;
const PORT_GAP = 14;
const REGION_PADDING = 14;
const FRAME_PADDING = 8;
const HEADER_HEIGHT = 36;
/** Where the sign of a gamma or theta stands, and where its title starts. */
const SIGN_X = 16;
const TITLE_X = 30;
const FOLDED_ARM_HEIGHT = 48;

/** @type {Record<string, string>} */
const SIGNS = {
  gamma: 'γ',
  theta: 'θ',
  lambda: 'λ',
  delta: 'δ',
  phi: 'φ'
};

/** @type {(text: string, limit: number) => string} */
function shortened(text, limit) {
  const characters = [...text];
  return characters.length > limit ? characters.slice(0, limit - 1).join('') + '…' : text;
}

/**
 * In whole pixels, and even, so that a wire that should be straight is.
 * @type {(text: string, characterWidth: number, padding: number) => number}
 */
const widthOf = (text, characterWidth, padding) =>
    2 * Math.ceil((text.length * characterWidth + padding) / 2);

/**
 * @template {OutputPort} P
 * @param {P[]} ports
 * @param {number} width
 */
function spreadOver(ports, width) {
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
function merged(ports) {
  /** @type {Map<string, InputPort[]>} */
  const groups = new Map();
  ports.forEach(port => addTo(groups, `${port.value} ${port.kind}`, port));
  return [...groups.values()].map(group => ({...group[0], uses: group.flatMap(p => p.uses)}));
}

class Layout {
  /** @type {Arrangement} */
  arrangement = new Map();

  /**
   * @param {Graph} graph
   * @param {Folding} folding
   * @param {?Changes} changes
   * @param {Arrangement} before
   */
  constructor(graph, folding, changes, before) {
    this.before = before;
    this.graph = graph;
    this.folding = folding;
    this.changes = changes;
  }

  /**
   * The outermost box. It stands for a node that is not in the graph.
   * @param {FunctionEntry} entry
   * @returns {NodeBox}
   */
  ofFunction(entry) {
    const node = {
      id: -1,
      kind: entry.isModule ? 'module' : 'lambda',
      operation: '',
      inputs: [],
      outputs: []
    };
    const title = shortened(printable(entry.demangled), 2 * MAX_TITLE_LENGTH);
    const body = this.#region(this.graph.body, 0);
    body.width = Math.max(body.width, widthOf(title, TITLE_CHARACTER, TITLE_X));
    Object.assign(body, {x: FRAME_PADDING, y: HEADER_HEIGHT});
    return {
      ...this.#blank(node, 'open'),
      title,
      width: body.width + 2 * FRAME_PADDING,
      height: HEADER_HEIGHT + body.height + PORT_HEIGHT,
      regions: [body],
    };
  }

  /** @type {(node: NodeRecord, shape: NodeBox['shape']) => NodeBox} */
  #blank(node, shape) {
    const isMade = this.changes?.made.has(node.id);
    const isRemoved = node.id >= 0 && !this.graph.nodes.has(node.id);
    const mark = isMade ? 'made' : isRemoved ? 'removed' : '';
    const place =
        {key: `node ${node.id}`, x: 0, y: 0, width: 0, height: 0, inputs: [], outputs: []};
    return {
      ...place,
      shape,
      node,
      mark,
      title: '',
      detail: '',
      changes: '',
      regions: [],
      wires: []
    };
  }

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

  /** @type {(node: NodeRecord, region: RegionRecord) => InputPort[]} */
  #inputsOf(node, region) {
    return node.inputs.map((_, index) => this.#inputPort({node, region, index}));
  }

  /** @param {RegionRecord[]} regions */
  #changesIn(regions) {
    const counts = regions.map(region => this.changes?.counts.get(region));
    const made = counts.reduce((sum, each) => sum + (each?.made ?? 0), 0);
    const removed = counts.reduce((sum, each) => sum + (each?.removed ?? 0), 0);
    return [made ? `+${made}` : '', removed ? `−${removed}` : ''].join(' ').trim();
  }

  /**
   * A definition goes by its name, a call by its callee too, and a gamma or theta by its sign
   * alone.
   * @param {NodeRecord} node
   */
  #titleOf(node) {
    const callee = this.graph.definitions.get(node.inputs[0])?.node?.operation;
    if (/^(call|invoke)\b/.test(node.operation) && callee?.startsWith('@'))
      return shortened(`${node.operation} ${callee}`, MAX_TITLE_LENGTH);
    const isNamed = node.kind === 'lambda' || node.kind === 'delta';
    const name = isNamed ? this.graph.value(node.outputs[0]).name ?? '' : '';
    return shortened(printable(node.kind === 'simple' ? node.operation : name), MAX_TITLE_LENGTH);
  }

  /** @type {(node: NodeRecord, region: RegionRecord) => NodeBox} */
  #node(node, region) {
    const isAlive = this.graph.nodes.has(node.id);
    const graph = isAlive ? this.graph : present(this.changes).before;
    const regions = graph.regionsOf(node);
    if (isAlive && regions.length > 0 && this.folding.isOpen(node))
      return this.#openNode(node, region, regions);

    const isConstant = node.inputs.length === 0 && node.outputs.length === 1;
    const box = this.#blank(
        node,
        node.kind !== 'simple' ? 'folded' :
            isConstant         ? 'constant' :
                                 'operation');
    box.title = this.#titleOf(node);
    box.inputs = this.#inputsOf(node, region);
    box.outputs = node.outputs.map(value => this.#outputPort(value));
    if (box.shape === 'folded') {
      box.title ||= node.kind === 'gamma' ? counted(regions.length, 'arm') : node.kind;
      box.detail = regions.length > 0 ? counted(graph.sizeOf(node), 'node') : 'function';
      box.changes = this.#changesIn(regions);
      box.inputs = merged(box.inputs);
    } else if (box.shape === 'operation' && box.outputs[0]?.kind === 'value') {
      const value = this.graph.value(node.outputs[0]);
      box.detail = shortened(`${referenceTo(value)}: ${value.type}`, MAX_TITLE_LENGTH);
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

  /**
   * An input stands right above the argument that it feeds, so the wire between them is straight.
   * @type {(node: NodeRecord, home: RegionRecord, regions: RegionRecord[]) => NodeBox}
   */
  #openNode(node, home, regions) {
    const box = this.#blank(node, 'open');
    box.title = this.#titleOf(node);
    const inputs = this.#inputsOf(node, home);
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
    box.regions = regions.map((region, i) => {
      const inner = isOpen[i] ? this.#region(region, headerEnd - x) : this.#foldedArm(region);
      Object.assign(inner, {x, y: HEADER_HEIGHT});
      x += inner.width + FRAME_PADDING;
      inner.top.forEach((argument, index) => {
        const entry = region.entries[index];
        if (entry === null) return;
        const port = {...inputs[entry], x: inner.x + argument.x + argument.outputs[0].x};
        box.inputs.push(port);
        box.wires.push(straightWire(port, port.x, 0, inner.y + argument.y));
      });
      return inner;
    });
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
    box.outputs = spreadOver(node.outputs.map(value => this.#outputPort(value)), box.width);
    const open = passesResultsOn(node) ? box.regions.filter(inner => inner.isOpen) : [];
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

  /** @type {(region: RegionRecord) => RegionBox} */
  #foldedArm(region) {
    const label = shortened(region.label, MAX_PORT_LABEL_LENGTH + 4);
    const changes = this.#changesIn([region]);
    const width =
        Math.max(widthOf(label, DETAIL_CHARACTER, 36), widthOf(changes, DETAIL_CHARACTER, 12), 76);
    const contents = {top: [], nodes: [], bottom: [], wires: []};
    return {
      x: 0,
      y: 0,
      width,
      height: FOLDED_ARM_HEIGHT,
      region,
      isOpen: false,
      label,
      changes,
      ...contents
    };
  }

  /**
   * @param {RegionRecord} region
   * @param {number} reserved no argument stands to the left of this
   * @returns {RegionBox}
   */
  #region(region, reserved) {
    const kind = this.graph.ownerOf(region)?.kind;
    const top = region.arguments.map(
        id => portBox(`argument ${id}`, portLabel(this.graph, id), [], [this.#outputPort(id)]));
    const bottom = region.results.map((_, index) => {
      const port = this.#inputPort({node: null, region, index});
      const label = kind !== 'theta' ? '' : index === 0 ? region.label : `↑${top[index - 1].label}`;
      return portBox(`result ${port.value} ${index}`, label, [port], []);
    });
    const nodes = [...this.graph.nodesIn(region), ...this.changes?.ghosts.get(region) ?? []].map(
        node => this.#node(node, region));
    const hasParameters = region.owner === null && top.some(box => box.outputs[0].kind !== 'value');
    const key = regionKey(region.owner, region.index);
    const {width, height, wires, places} =
        arrange(top, nodes, bottom, hasParameters, this.before.get(key));
    this.arrangement.set(key, places);

    const label = kind === 'gamma' ? shortened(region.label, MAX_TITLE_LENGTH) : '';
    const labelEnd = Math.max(reserved, label ? widthOf(label, DETAIL_CHARACTER, 36) : 0);
    const dx = Math.max(REGION_PADDING, labelEnd - smallest(top.map(box => box.x)));
    const dy = -PORT_HEIGHT / 2;
    for (const part of [...top, ...nodes, ...bottom, ...wires.flatMap(wire => wire.turns)])
      Object.assign(part, {x: part.x + dx, y: part.y + dy});
    for (const wire of wires)
      Object.assign(wire, {x: wire.x + dx, top: wire.top + dy, bottom: wire.bottom + dy});
    const size = {
      width: Math.max(dx + width + REGION_PADDING, labelEnd),
      height: height - PORT_HEIGHT
    };
    return {
      x: 0,
      y: 0,
      ...size,
      region,
      isOpen: true,
      label,
      changes: '',
      top,
      nodes,
      bottom,
      wires
    };
  }
}

/** @type {(graph: Graph, id: number) => string} */
function portLabel(graph, id) {
  const [value, name] = [graph.value(id), graph.nameOf(id)];
  if (name) return shortened(printable(name), MAX_PORT_LABEL_LENGTH);
  return value.kind === 'value' ? referenceTo(value) : value.type;
}

/** @type {(key: string, label: string, inputs: InputPort[], outputs: OutputPort[]) => PortBox} */
function portBox(key, label, inputs, outputs) {
  const width = label ? widthOf(label, DETAIL_CHARACTER, 10) : 4;
  spreadOver([...inputs, ...outputs], width);
  return {shape: 'port', key, label, x: 0, y: 0, width, height: PORT_HEIGHT, inputs, outputs};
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
