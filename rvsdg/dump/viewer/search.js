// Finds nodes and arguments by name, operation or id, in this step first and then in the others.
'use strict';

/** @typedef {{target: Selected, text: string, rank: number, isPresent: boolean}} Match */

const MAX_MATCHES_LISTED = 40;

/**
 * 0 for a whole name, mnemonic or id; 1 for a part of the text; else nothing.
 * @type {(query: string, node: ?NodeRecord, values: ValueRecord[]) => number | undefined}
 */
function rankMatch(query, node, values) {
  const words = values.flatMap(v => [`${v.id}`, `%${v.id}`, referenceTo(v)]);
  values.forEach(({name}) => name && words.push(name, `%${name}`, `@${name}`));
  if (node) words.push(`${node.id}`, `#${node.id}`, node.operation, node.operation.split(' ')[0]);
  if (words.some(word => word.toLowerCase() === query)) return 0;
  const texts = [node?.operation ?? '', ...values.flatMap(v => v.name ? [referenceTo(v)] : [])];
  return !/^[#%]?\d+$/.test(query) && texts.some(text => text.toLowerCase().includes(query)) ?
      1 :
      undefined;
}

class Search {
  /** @type {Match[]} */
  matches = [];
  #active = 0;
  #field = inputById('search');
  #list = byId('matches');

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    for (const type of ['input', 'focus'])
      this.#field.addEventListener(type, () => this.#onInput());
    this.#field.addEventListener('keydown', event => this.#onKey(event));
    this.#field.addEventListener('blur', () => this.#list.hidden = true);
    // The list must not vanish between the press and the click.
    this.#list.addEventListener('pointerdown', event => event.preventDefault());
  }

  refresh() {
    const query = this.#field.value.trim().toLowerCase();
    const {history, graph} = this.viewer;
    this.matches = [];
    this.#active = 0;
    if (!query) return;
    /** @type {(target: Selected, node: ?NodeRecord, ids: number[], isPresent: boolean) => void} */
    const consider = (target, node, ids, isPresent) => {
      const values = ids.map(id => graph.values.get(id) ?? present(history.values.get(id)));
      const rank = rankMatch(query, node, values);
      if (rank === undefined) return;
      const shown = values.find(value => rankMatch(query, null, [value]) === rank) ?? values[0];
      const name = shown ? referenceTo(shown) : '';
      this.matches.push(
          {target, rank, isPresent, text: node ? `${name} = ${node.operation}` : name});
    };
    const outputs = new Set();
    for (const [id, fate] of history.fates) {
      const node = graph.nodes.get(id) ?? fate.node;
      node.outputs.forEach(value => outputs.add(value));
      consider({kind: 'node', id}, node, node.outputs, graph.nodes.has(id));
    }
    // The rest are arguments, and outputs that their nodes have only in other steps.
    for (const id of history.values.keys()) {
      if (!outputs.has(id)) consider({kind: 'value', id}, null, [id], graph.definitions.has(id));
    }
    this.matches.sort((a, b) => Number(b.isPresent) - Number(a.isPresent) || a.rank - b.rank);
  }

  /** @param {number} direction */
  goToNext(direction) {
    const count = this.matches.length;
    if (count > 0) this.#choose((this.#active + direction + count) % count);
  }

  #onInput() {
    this.refresh();
    this.viewer.showSelection();
    this.#drawList();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const count = Math.min(this.matches.length, MAX_MATCHES_LISTED);
    if (event.key === 'Enter' && count > 0) {
      this.#choose(this.#active);
    } else if ((event.key === 'ArrowDown' || event.key === 'ArrowUp') && count > 0) {
      event.preventDefault();
      this.#active = (this.#active + (event.key === 'ArrowDown' ? 1 : count - 1)) % count;
      this.#drawList();
    }
  }

  /** @param {number} index */
  #choose(index) {
    const {target} = this.matches[index];
    this.#field.blur();
    // A change of step sorts the matches anew, which would make `n` go in circles.
    const {matches} = this;
    this.viewer.goTo(target);
    this.matches = matches;
    this.#active = index;
  }

  #drawList() {
    const rows =
        this.matches.slice(0, MAX_MATCHES_LISTED).map(({target, text, isPresent}, index) => {
          const note = !isPresent    ? 'in another pass' :
              target.kind === 'node' ? `#${target.id}` :
                                       'argument';
          return html(
              'li', {},
              button(
                  () => this.#choose(index),
                  {'aria-current': String(index === this.#active), tabindex: -1},
                  html('code', {}, text), html('small', {}, note)));
        });
    const total = this.matches.length === 0 ? 'Nothing matches' : `${this.matches.length} found`;
    this.#list.replaceChildren(...rows, html('li', {class: 'hint'}, total));
    this.#list.hidden = this.#field.value.trim() === '';
    rows[this.#active]?.scrollIntoView({block: 'nearest'});
  }
}
