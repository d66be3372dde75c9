// The source, the input and the output beside the graph, and which line belongs to which node.
'use strict';

/**
 * How one listing names its lines, and which of those names a node has.
 * @typedef {{listing: Listing, keyOfLine: (line: Line) => string | number,
 *            keysOf: (node: NodeRecord) => (string | number)[]}} Pane
 */

class CodePanes {
  /** @type {Map<number, number[]>} */
  #outputLines = new Map();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.source = this.#pane('source', 'Source', line => `${line.title}:${line.number}`, node => {
      const place = placeOf(node);
      return place ? [`${place.file}:${place.line}`] : [];
    });
    this.input =
        this.#pane('input', 'Input IR', line => line.number, node => node.tag ? [node.tag] : []);
    this.output = this.#pane('output', 'Output IR', line => line.number, node => {
      const {history} = viewer;
      return this.#outputLines.get(history.heirOf(node.id, history.lastStep) ?? -1) ?? [];
    });
  }

  /**
   * @type {(id: string, heading: string, keyOfLine: Pane['keyOfLine'], keysOf: Pane['keysOf']) =>
   *     Pane}
   */
  #pane(id, heading, keyOfLine, keysOf) {
    /** @type {Pane} */
    const pane = {
      listing: new Listing(byId(id), heading, line => this.#selectAt(pane, line)),
      keyOfLine,
      keysOf
    };
    return pane;
  }

  /** @param {FunctionData} data */
  show(data) {
    this.#outputLines.clear();
    data.outputNodes.forEach(([line, node]) => addTo(this.#outputLines, node, line));
    // The function's own lines come before those of what was inlined.
    const start = data.steps[0].nodes.map(placeOf).find(Boolean);
    /** @param {Excerpt} excerpt */
    const isOwn = ({title, firstLine, lines}) =>
        title === start?.file && firstLine <= start.line && start.line < firstLine + lines.length;
    this.source.listing.show([...data.source].sort((a, b) => Number(isOwn(b)) - Number(isOwn(a))));
    this.input.listing.show(data.input);
    this.output.listing.show(data.output);
  }

  /**
   * @param {NodeRecord[]} selected
   * @param {NodeRecord[]} related
   * @param {string | undefined} name of a value without an instruction, such as a parameter
   */
  follow(selected, related, name) {
    for (const pane of [this.source, this.input, this.output]) {
      const [selectedKeys, relatedKeys] =
          [selected, related].map(nodes => new Set(nodes.flatMap(pane.keysOf)));
      /** @param {Line} line */
      const definesName = ({title, text}) => name !== undefined &&
          title === this.viewer.history.entry.name &&
          (text.startsWith(`  %${name} = `) ||
           (text.startsWith('define ') && text.split(/[ ,)]/).includes(`%${name}`)));
      pane.listing.mark(
          line => selectedKeys.has(pane.keyOfLine(line)) || definesName(line),
          line => relatedKeys.has(pane.keyOfLine(line)));
    }
  }

  /**
   * Prefers the nodes of the present step. Another click goes on to the line's next node.
   * @type {(pane: Pane, line: Line) => void}
   */
  #selectAt(pane, line) {
    const {history, graph, state} = this.viewer;
    const key = pane.keyOfLine(line);
    const ever = [...history.fates.values()]
                     .filter(({node}) => pane.keysOf(node).includes(key))
                     .map(({node}) => node.id);
    const now = ever.filter(id => graph.nodes.has(id));
    const nodes = now.length > 0 ? now : ever;
    const current = state.selection?.kind === 'node' ? nodes.indexOf(state.selection.id) : -1;
    if (nodes.length > 0) this.viewer.goTo({kind: 'node', id: nodes[(current + 1) % nodes.length]});
  }
}
