// Draws a layout as SVG. The elements lie side by side in three layers, however deeply the boxes
// nest. Their data attributes say what a click on them means.
'use strict';

/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

/** @type {Record<EdgeKind, string>} A circle, a square, a diamond and a triangle. */
const PORT_SHAPES = {
  value: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z',
  memory: 'm-3.5-3.5h7v7h-7z',
  io: 'm0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z',
  predicate: 'm-4.5-3.5h9l-4.5 8z',
};

/** @type {(port: OutputPort, x: number, y: number) => SVGElement} */
const portMark = (port, x, y) => svg('path', {
  class: `port ${port.kind}`,
  d: `M${x} ${y}${PORT_SHAPES[port.kind]}`,
  'data-value': port.value
});

/** @type {(className: string, x: number, y: number, ...text: (Node | string)[]) => SVGElement} */
const textAt = (className, x, y, ...text) => svg('text', {class: className, x, y}, ...text);

/** @param {string} changes such as "+3 −1" */
const changeCounts = changes => changes.split(' ').filter(Boolean).map(
    count => svg('tspan', {class: count.startsWith('+') ? 'gain' : 'loss'}, ` ${count}`));

class Drawing {
  /** @type {Map<number, Rectangle & {element: SVGElement, isOpen: boolean}>} */
  nodes = new Map();
  /** @type {Map<string, Rectangle & {isOpen: boolean}>} By `regionKey`. */
  regions = new Map();
  /** @type {Map<number, Rectangle>} The port at which each value starts. */
  values = new Map();
  /** @type {{port: InputPort, path: string}[]} */
  wires = [];
  frames = svg('g', {class: 'frames'});
  glow = svg('g', {class: 'glow'});
  wireLayer = svg('g', {class: 'wires'});
  front = svg('g', {class: 'front'});

  /**
   * @param {Graph} graph
   * @param {NodeBox} outermost
   */
  constructor(graph, outermost) {
    this.graph = graph;
    this.width = outermost.width;
    this.height = outermost.height;
    this.#node(outermost, 0, 0);
    this.nodes.delete(outermost.node.id);
  }

  get layers() { return [this.frames, this.glow, this.wireLayer, this.front]; }

  /** @type {(box: NodeBox, x: number, y: number) => void} */
  #node(box, x, y) {
    const {node, width, height} = box;
    const isOpen = box.shape === 'open';
    const state = ['io', 'memory'].find(kind => box.outputs.some(port => port.kind === kind));
    const look = node.kind === 'simple' ? (state ? `with-${state}` : '') : node.kind;
    const element = svg(
        'g', {class: `node ${box.shape} ${look} ${box.mark}`, transform: `translate(${x} ${y})`},
        svg('rect',
            {class: 'body',
             width,
             height,
             rx: box.shape === 'constant' ? 10 :
                 isOpen                   ? 10 :
                                            6}));
    if (node.id >= 0) element.setAttribute('data-node', String(node.id));
    element.append(...node.kind === 'simple' ? this.#operationText(box) : this.#header(box));
    if (box.mark)
      element.append(
          svg('circle', {class: 'badge', cx: width - 1, cy: 1, r: 6.5}),
          textAt('badge-sign', width - 1, 1, box.mark === 'made' ? '+' : '−'));
    (isOpen ? this.frames : this.front).append(element);
    this.nodes.set(node.id, {x, y, width, height, element, isOpen});

    // The ports of an open box lie above the wires that pass through them.
    const [ports, dx, dy] = isOpen ? [this.front, x, y] : [element, 0, 0];
    box.inputs.forEach(port => ports.append(portMark(port, dx + port.x, dy)));
    for (const port of box.outputs) {
      ports.append(portMark(port, dx + port.x, dy + height));
      this.values.set(port.value, {x: x + port.x, y: y + height, width: 0, height: 0});
    }
    this.#wires(box.wires, x, y);
    box.regions.forEach(inner => this.#region(inner, x + inner.x, y + inner.y));
  }

  /** @param {NodeBox} box */
  #operationText({title, detail, width, height, shape, node}) {
    const [mnemonic] = shape === 'constant' ? [title] : title.split(' ');
    const rest = svg('tspan', {class: 'qualifier'}, title.slice(mnemonic.length));
    return [
      svg('title', {}, `#${node.id} ${node.operation}`),
      textAt('title', width / 2, detail ? 13.5 : height / 2, mnemonic, rest),
      ...detail ? [textAt('detail', width / 2, 26.5, detail)] : [],
    ];
  }

  /** @param {NodeBox} box */
  #header({node, title, detail, changes, shape, mark}) {
    const y = shape === 'open' ? 16 : 19;
    const sign =
        svg('g', {class: 'sign'}, svg('circle', {cx: SIGN_X, cy: y, r: 9}),
            textAt('', SIGN_X, y - 1, SIGNS[node.kind] ?? 'ω'));
    if (node.id >= 0 && mark !== 'removed' && this.graph.regionsOf(node).length > 0) {
      sign.setAttribute('data-fold', String(node.id));
      sign.append(svg('title', {}, `${shape === 'open' ? 'Fold' : 'Open'} this ${node.kind}`));
    }
    return [
      sign,
      textAt('title', TITLE_X, detail ? 13.5 : y, title),
      textAt('detail', TITLE_X, 26.5, detail, ...changeCounts(changes)),
    ];
  }

  /** @type {(box: RegionBox, x: number, y: number) => void} */
  #region(box, x, y) {
    const {region, width, height, isOpen} = box;
    const key = regionKey(region.owner, region.index);
    this.regions.set(key, {x, y, width, height, isOpen});
    const floor =
        svg('rect', {class: isOpen ? 'region' : 'region folded-arm', x, y, width, height, rx: 6});
    this.frames.append(floor);
    if (!isOpen) {
      floor.setAttribute('data-fold', key);
      this.frames.append(
          textAt('detail', x + width / 2, y + 22, counted(this.graph.sizeOf(region), 'node')),
          textAt('detail', x + width / 2, y + 36, ...changeCounts(box.changes)));
    }
    if (box.label) {
      const label = `${isOpen ? '▾' : '▸'} ${box.label}`;
      const tab = {
        x: x + 6,
        y: y - PORT_HEIGHT / 2,
        width: widthOf(label, DETAIL_CHARACTER, 12),
        height: PORT_HEIGHT
      };
      this.front.append(
          svg('g', {class: 'arm-label', 'data-fold': key}, svg('title', {}, region.label),
              svg('rect', {...tab, rx: 4}), textAt('', tab.x + tab.width / 2, y, label)));
    }
    [...box.top, ...box.bottom].forEach(port => this.#borderPort(port, x + port.x, y + port.y));
    const ghosts = box.nodes.filter(inner => inner.mark === 'removed');
    const severed = new Set(ghosts.flatMap(ghost => ghost.inputs));
    this.#wires(box.wires.filter(wire => severed.has(wire.port)), x, y, 'severed');
    this.#wires(box.wires.filter(wire => !severed.has(wire.port)), x, y);
    box.nodes.forEach(inner => this.#node(inner, x + inner.x, y + inner.y));
  }

  /** @type {(box: PortBox, x: number, y: number) => void} */
  #borderPort({label, width, height, inputs, outputs}, x, y) {
    const port = outputs[0] ?? inputs[0];
    if (outputs.length > 0) this.values.set(port.value, {x, y, width, height});
    if (!label) {
      this.#wires([straightWire(inputs[0], port.x, 0, height)], x, y);
      this.front.append(portMark(port, x + port.x, y + height / 2));
      return;
    }
    const value = this.graph.value(port.value);
    this.front.append(
        svg('g', {class: `pill ${port.kind}`, 'data-value': port.value},
            svg('title', {}, `${referenceTo(value)}: ${value.type}`),
            svg('rect', {x, y, width, height, rx: height / 2}),
            textAt('', x + width / 2, y + height / 2, label)));
  }

  /**
   * Wires that run together are one element, or they would look thicker than others.
   * @type {(wires: Wire[], x: number, y: number, look?: string) => void}
   */
  #wires(wires, x, y, look = '') {
    /** @type {Map<string, {port: InputPort, path: string}[]>} */
    const bundles = new Map();
    for (const wire of wires) {
      const drawn = {port: wire.port, path: pathOf(wire, x, y)};
      this.wires.push(drawn);
      addTo(bundles, `${wire.port.value} ${wire.port.kind}`, drawn);
    }
    for (const bundle of bundles.values()) {
      const {kind, value} = bundle[0].port;
      const d = bundle.map(({path}) => path).join('');
      this.wireLayer.append(
          svg('path', {class: `wire ${kind} ${look}`, d}),
          svg('path', {class: `grip ${kind}`, d, 'data-value': value}));
    }
  }

  /**
   * Where a node is, or else the folded box that hides it.
   * @param {number} node
   * @returns {Rectangle | undefined}
   */
  placeOfNode(node) {
    const home = this.graph.homes.get(node);
    return this.nodes.get(node) ?? (home && this.#placeOfRegion(home));
  }

  /** @param {number} value */
  placeOfValue(value) {
    const definition = this.graph.definitions.get(value);
    return this.values.get(value) ?? (definition && this.#placeOfRegion(definition.region));
  }

  /** @param {RegionRecord} region */
  #placeOfRegion(region) {
    return this.graph.outwardsFrom(region)
        .map(({owner,
               index}) => this.regions.get(regionKey(owner, index)) ?? this.nodes.get(owner ?? -1))
        .find(Boolean);
  }

  /** @type {(place: Rectangle | undefined, className: string) => void} */
  addHalo(place, className) {
    const margin = place?.width === 0 ? 8 : className === 'selected' ? 5 : 2.5;
    if (place)
      this.glow.append(svg('rect', {
        class: `halo ${className}`,
        x: place.x - margin,
        y: place.y - margin,
        width: place.width + 2 * margin,
        height: place.height + 2 * margin,
        rx: 10,
      }));
  }

  /** @param {Route} route */
  light(route) {
    for (const {port, path} of this.wires) {
      if (port.uses.some(use => route.edges.has(use)))
        this.glow.append(svg('path', {class: `lit ${port.kind}`, d: path}));
    }
    const users = route.users.flatMap(({node}) => node ? [this.placeOfNode(node.id)] : []);
    const origins = [...route.origins].map(value => {
      const node = this.graph.definitions.get(value)?.node;
      return node ? this.placeOfNode(node.id) : this.placeOfValue(value);
    });
    new Set(origins).forEach(place => this.addHalo(place, 'origin'));
    // For a gamma, the lit wire to its predicate says enough.
    new Set(users).forEach(place => place && !isOpenBox(place) && this.addHalo(place, 'user'));
  }
}

/** @param {Rectangle & {isOpen?: boolean}} place */
const isOpenBox = place => place.isOpen === true;
