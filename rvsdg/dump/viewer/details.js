// Says in words what is selected: where it comes from, who uses it, and what made and removed it.
'use strict';

const MAX_LINKS = 12;

class Details {
  /** @param {Viewer} viewer */
  constructor(viewer) { this.viewer = viewer; }

  /**
   * @param {?Selected} selection
   * @param {?Route} route
   */
  show(selection, route) {
    const rows = !selection       ? [] :
        selection.kind === 'node' ? this.#ofNode(selection.id) :
                                    this.#ofValue(selection.id);
    if (route && route.edges.size + route.origins.size > 0) {
      const users = new Map(route.users.map(use => [use.node ?? use.region, use]));
      rows.push(
          ...this.#links('From', [...route.origins], value => this.#valueLink(value)),
          ...this.#links('Used by', [...users.values()], use => this.#useLink(use)));
    }
    const hint = html(
        'p', {class: 'hint'}, 'Click a node, a port, an edge or a line of code. ',
        '← and → step through the passes; ? lists the keys.');
    byId('details').replaceChildren(rows.length > 0 ? html('dl', {}, ...rows) : hint);
  }

  /** @type {(term: string, ...description: (Node | string)[]) => HTMLElement} */
  #row(term, ...description) {
    return html('div', {}, html('dt', {}, term), html('dd', {}, ...description));
  }

  /**
   * @template T
   * @param {string} term
   * @param {T[]} items
   * @param {(item: T) => HTMLElement} toLink
   */
  #links(term, items, toLink) {
    const more = items.length > MAX_LINKS ? `and ${items.length - MAX_LINKS} more` : '';
    return items.length > 0 ? [this.#row(term, ...items.slice(0, MAX_LINKS).map(toLink), more)] :
                              [];
  }

  /** @param {number} id */
  #ofNode(id) {
    const {history, graph} = this.viewer;
    const node = graph.nodes.get(id) ?? history.fateOf(id).node;
    const outputs =
        node.outputs.slice(0, MAX_LINKS).map(value => present(history.values.get(value)));
    const text = `${outputs.map(v => `${referenceTo(v)}: ${v.type}`).join(', ')}${
        node.outputs.length > MAX_LINKS ? ', …' : ''}`;
    const head = this.#row(
        `Node #${id}`, html('code', {}, text ? `${text} = ` : '', html('b', {}, node.operation)),
        html('span', {class: 'hint'}, printable(node.place ?? '')));
    return [head, this.#fate(id)];
  }

  /** @param {number} id */
  #ofValue(id) {
    const {history, graph} = this.viewer;
    const value = present(history.values.get(id));
    const producer = history.producers.get(id);
    const absence = graph.definitions.has(id) ? '' : 'is not in the graph at this step';
    const head = this.#row(
        'Value', html('code', {}, html('b', {}, referenceTo(value)), `: ${value.type}`),
        html('span', {class: 'hint'}, absence));
    return producer === undefined ? [head] : [head, this.#fate(producer)];
  }

  /** @param {number} node */
  #fate(node) {
    const {history, state} = this.viewer;
    const {made, removed, replacement} = history.fateOf(node);
    const copy = removed && history.successorOf(node);
    /** @type {(Node | string)[]} */
    const parts = [made.step > state.step ? 'Will be made by' : 'Made by', this.#momentLink(made)];
    if (removed)
      parts.push(
          removed.step > state.step ? '· will be removed by' : '· removed by',
          this.#momentLink(removed));
    else if (history.lastStep > 0 && !history.entry.removedBy)
      parts.push('· stays to the end');
    if (removed && replacement !== undefined)
      parts.push('· replaced by', this.#valueLink(replacement, removed.step));
    else if (copy)
      parts.push('· copied to', this.#nodeLink(copy.node));
    const row = this.#row('History', ...parts.flatMap(part => [part, ' ']));
    row.id = 'fate';
    return row;
  }

  /** @param {Moment} moment */
  #momentLink({step, cause}) {
    const {history, index} = this.viewer;
    const {pass} = history.steps[step];
    return button(
        () => this.viewer.showStep(step), {class: 'link', title: index.summaries[cause] ?? ''},
        cause === pass ? pass : `${cause} in ${pass}`);
  }

  /** @param {number} id */
  #valueLink(id, step = this.viewer.state.step) {
    const {history} = this.viewer;
    const producer = history.producers.get(id);
    const node = producer === undefined ? undefined : history.fateOf(producer).node;
    if (node?.kind === 'simple') return this.#nodeLink(node);
    const value = present(history.values.get(id));
    const select = () => {
      this.viewer.showStep(step);
      this.viewer.goTo({kind: 'value', id});
    };
    return button(select, {class: 'link'}, referenceTo(value));
  }

  /** @param {NodeRecord} node */
  #nodeLink(node) {
    return button(
        () => this.viewer.goTo({kind: 'node', id: node.id}), {class: 'link'},
        `${shortened(node.operation, MAX_TITLE_LENGTH)} #${node.id}`);
  }

  /** @param {Use} use */
  #useLink({node, region}) {
    const user = node ?? this.viewer.graph.ownerOf(region);
    return user ? this.#nodeLink(user) : html('span', {}, 'the result');
  }
}
