// The list of functions, the timeline of passes, and the caption that explains the present step.
'use strict';

/** @type {(list: HTMLElement, position: number) => void} */
function markCurrent(list, position) {
  list.querySelector('[aria-current=true]')?.removeAttribute('aria-current');
  const current = present(list.children[position].firstElementChild);
  current.setAttribute('aria-current', 'true');
  current.scrollIntoView({block: 'nearest'});
}

/** @param {Step} step */
const changesOf = ({made, removed}) =>
    [html('ins', {}, made.length ? `+${made.length}` : ''),
     html('del', {}, removed.length ? `−${removed.length}` : '')];

class Sidebar {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    const {functions} = viewer.index;
    const rows = functions.map((entry, position) => {
      const note = entry.removedBy ? 'removed' :
          entry.isModule           ? '' :
                                     entry.size.toLocaleString('en');
      return html(
          'li', {},
          button(
              () => viewer.openFunction(position), {title: printable(entry.demangled)},
              html('code', {}, printable(entry.demangled)), html('small', {}, note)));
    });
    rows.forEach(row => byId('functions').append(row));

    const filter = inputById('function-filter');
    filter.addEventListener('input', () => functions.forEach(({name, demangled}, position) => {
      rows[position].hidden =
          !`${name}\n${demangled}`.toLowerCase().includes(filter.value.toLowerCase());
    }));
    filter.addEventListener('keydown', event => {
      const first = rows.findIndex(row => !row.hidden);
      if (event.key === 'Enter' && first >= 0) {
        filter.blur();
        viewer.openFunction(first);
      }
    });
  }

  /** @param {number} position */
  showFunction(position) {
    markCurrent(byId('functions'), position);
    byId('timeline').replaceChildren();
    this.viewer.history.steps.forEach(
        (step, index) =>
            byId('timeline')
                .append(html(
                    'li', {class: step.rule ? 'rule' : ''},
                    button(
                        () => this.viewer.showStep(index), {title: this.#summaryOf(index)},
                        html('span', {}, step.rule || step.pass),
                        html('small', {}, ...changesOf(step))))));
  }

  /** @param {number} index */
  showStep(index) {
    markCurrent(byId('timeline'), index);
    const {history, graph} = this.viewer;
    const {pass, rule, rules} = history.steps[index];
    const applied = Object.entries(rule ? {} : rules).sort((a, b) => b[1] - a[1]);
    byId('caption').replaceChildren(
        html(
            'div', {}, html('b', {}, rule || pass), html('span', {}, this.#summaryOf(index)),
            html('small', {}, counted(graph.nodes.size, 'node'))),
        html(
            'div', {class: 'rules'},
            ...applied.map(
                ([name, count]) => html(
                    'span', {title: this.viewer.index.summaries[name] ?? ''}, name,
                    html('small', {}, ` ×${count}`)))));
  }

  /** @param {number} index */
  #summaryOf(index) {
    const {history, index: {summaries}} = this.viewer;
    const {pass, rule} = history.steps[index];
    if (index === history.lastStep && history.entry.removedBy)
      return 'removed this function; this is how it last looked';
    if (pass === 'import') return 'the graph as it came from LLVM IR';
    return pass === 'result' ? 'the graph after all passes' : summaries[rule || pass] ?? '';
  }
}
