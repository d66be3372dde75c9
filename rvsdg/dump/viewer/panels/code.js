// The source, the input and the output beside the graph, and which line belongs to which node.

import {addTo, present} from 'base/collections.js';
import {byId} from 'base/dom.js';
import {isState, placeOf} from 'model/data.js';
import {importanceOf} from 'model/remarks.js';
import {asNode} from 'model/selection.js';
import {Listing} from 'panels/listing.js';

/**
 * @typedef {import('model/data.js').Excerpt} Excerpt
 * @typedef {import('model/data.js').Promoted} Promoted
 * @typedef {import('model/remarks.js').Remark} Remark
 * @typedef {import('model/routing.js').Route} Route
 * @typedef {import('panels/listing.js').Line} Line
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/**
 * A node, a remark, or an access that the import turned into a value.
 * @typedef {{id?: number, place?: string, tag?: number}} Located
 * How one listing names its lines, and which of those names something has.
 * @typedef {{listing: Listing, keyOfLine: (line: Line) => string,
 *            keysOf: (located: Located) => string[]}} Pane
 * The nodes of a line are there `now`, or were `removed` before, or are made `later`.
 * @typedef {{title: string, now: number[], removed: number[], later: number[],
 *            promoted: Promoted[], remarks: Remark[]}} LineContents
 */

export class CodePanes {
  /** @type {Map<number, number[]>} */
  #outputLines = new Map();
  /**
   * @type {Map<Pane, Map<string, number[]>>} The nodes of all steps, by the keys of their lines.
   */
  #nodesByLine = new Map();

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.source = this.#pane('source', line => `source ${line.title}:${line.number}`, located => {
      const place = placeOf(located);
      return place ? [`source ${place.file}:${place.line}`] : [];
    });
    this.input =
        this.#pane('input', line => `input ${line.number}`, ({tag}) => tag ? [`input ${tag}`] : []);
    this.output = this.#pane('output', line => `output ${line.number}`, ({id = -1}) => {
      const {history} = viewer;
      const lines = this.#outputLines.get(history.heirOf(id, history.lastStep) ?? -1) ?? [];
      return lines.map(line => `output ${line}`);
    });
    this.panes = new Map([['source', this.source], ['input', this.input], ['output', this.output]]);
  }

  /** @type {(id: string, keyOfLine: Pane['keyOfLine'], keysOf: Pane['keysOf']) => Pane} */
  #pane(id, keyOfLine, keysOf) {
    return {
      listing: new Listing(byId(id), this.viewer.names, line => this.#selectAt(keyOfLine(line))),
      keyOfLine,
      keysOf
    };
  }

  show() {
    const {history: {data}, remarks} = this.viewer.subject;
    this.#nodesByLine.clear();
    this.#outputLines.clear();
    data.outputNodes.forEach(([line, node]) => addTo(this.#outputLines, node, line));
    /** @type {Map<string, Remark[]>} */
    const remarksByLine = new Map();
    remarks.forEach(remark => addTo(remarksByLine, this.sourceLineOf(remark), remark));
    // The function's own lines come before those of what was inlined.
    const start = placeOf(data.steps[0].nodes.find(placeOf) ?? {});
    /** @param {Excerpt} excerpt */
    const isOwn = ({title, firstLine, lines}) =>
        title === start?.file && firstLine <= start.line && start.line < firstLine + lines.length;
    this.source.listing.show(
        [...data.source].sort((a, b) => Number(isOwn(b)) - Number(isOwn(a))),
        line => remarksByLine.get(this.source.keyOfLine(line)));
    this.input.listing.show(data.input);
    this.output.listing.show(data.output);
  }

  /** @param {Located} located */
  sourceLineOf(located) { return this.source.keysOf(located)[0] ?? ''; }

  /**
   * @param {string} key of a line
   * @returns {?LineContents}
   */
  contentsOf(key) {
    const pane = this.panes.get(key.split(' ')[0]);
    if (!pane) return null;
    const {history, graph, subject, state: {step}} = this.viewer;
    /** @param {Located} located */
    const isOnLine = located => pane.keysOf(located).includes(key);
    const nodes = this.#nodesOf(pane).get(key) ?? [];
    const isLater = (/** @type {number} */ id) => history.fateOf(id).made.step > step;
    const removed = nodes.filter(id => !graph.nodes.has(id) && !isLater(id));
    // What is gone for good says more than an earlier form of something else.
    const isFinal = (/** @type {number} */ id) => Number(history.lastFormOf(id).node.id === id);
    // A line is most often clicked for its remarks, or else for its effects.
    /** @type {Map<number, number>} */
    const ranks = new Map();
    for (const [node, remark] of subject.remarksAt(step))
      ranks.set(node, Math.max(ranks.get(node) ?? 0, 1 + importanceOf(remark)));
    const interestOf = (/** @type {number} */ id) => 2 * (ranks.get(id) ?? 0) +
        Number(graph.node(id).outputs.some(value => isState(graph.value(value))));
    return {
      title: key.replace(/^source /, ''),
      now: nodes.filter(id => graph.nodes.has(id)).sort((a, b) => interestOf(b) - interestOf(a)),
      removed: removed.sort((a, b) => isFinal(b) - isFinal(a)),
      later: nodes.filter(isLater),
      promoted: history.data.promoted.filter(isOnLine),
      remarks: subject.remarks.filter(isOnLine),
    };
  }

  /**
   * Marks the lines of the selection, and those of what is in it or at the ends of its route.
   * @param {?Route} route
   */
  follow(route) {
    const {graph, history, selectedNode, state: {selection, line: clicked, step}} = this.viewer;
    const node = selectedNode === undefined ? undefined : history.recordOf(selectedNode, step);
    const isValue = selection?.kind === 'value';
    const origins = isValue && route ? [...route.origins] : [];
    const producers = origins.flatMap(value => graph.definitions.get(value)?.node ?? []);
    const selected = producers.length > 0 || !node ? producers : [node];
    const inner = node && !isValue && graph.nodes.has(node.id) ? graph.nodesWithin(node) : [];
    const related = [...inner, ...route?.nodes() ?? []];
    // A value without an instruction, such as a parameter, is found by its name.
    const name = isValue && node?.kind !== 'simple' ?
        graph.values.get(origins.length === 1 ? origins[0] : selection.id)?.name :
        undefined;
    /** @param {Line} line */
    const definesName = ({title, text}) => name !== undefined && title === history.entry.name &&
        (text.startsWith(`  %${name} = `) ||
         (text.startsWith('define ') && text.split(/[ ,)]/).includes(`%${name}`)));
    for (const {listing, keyOfLine, keysOf} of this.panes.values()) {
      const selectedKeys = new Set([clicked, ...selected.flatMap(keysOf)]);
      const relatedKeys = new Set(related.flatMap(keysOf));
      listing.mark(
          line => selectedKeys.has(keyOfLine(line)) || definesName(line),
          line => relatedKeys.has(keyOfLine(line)));
    }
  }

  /** @param {Pane} pane */
  #nodesOf(pane) {
    const known = this.#nodesByLine.get(pane);
    if (known) return known;
    /** @type {Map<string, number[]>} */
    const nodes = new Map();
    this.viewer.history.fates.forEach(
        ({node}) => pane.keysOf(node).forEach(key => addTo(nodes, key, node.id)));
    this.#nodesByLine.set(pane, nodes);
    return nodes;
  }

  /**
   * Prefers the nodes of the present step. Another click goes on to the line's next node.
   * @param {string} line
   */
  #selectAt(line) {
    const {viewer} = this;
    const {now, removed, later} = present(this.contentsOf(line));
    const nodes = now.length > 0 ? now : [...removed, ...later];
    const next = nodes[(nodes.indexOf(viewer.selectedNode ?? -1) + 1) % nodes.length];
    if (next === undefined)
      viewer.select(null, line);
    else
      viewer.goTo(asNode(next), {line});
  }
}
