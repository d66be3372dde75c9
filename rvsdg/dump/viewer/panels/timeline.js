// The list of passes, and the caption that explains the present one.

import {button, byId, html, markCurrent, setChildren} from 'base/dom.js';
import {counted} from 'base/text.js';

/**
 * @typedef {import('model/data.js').Step} Step
 * @typedef {import('viewer.js').Viewer} Viewer
 */

/** @param {Step} step */
const changesOf = ({made, removed}) =>
    [html('ins', {}, made.length ? `+${made.length}` : ''),
     html('del', {}, removed.length ? `−${removed.length}` : '')];

export class Timeline {
  /** @param {Viewer} viewer */
  constructor(viewer) { this.viewer = viewer; }

  show() {
    const rows = this.viewer.history.steps.map((step, index) => {
      const choice = button(
          () => this.viewer.showStep(index), {title: this.#summaryOf(index)},
          html('span', {}, step.rule || step.pass), html('small', {}, ...changesOf(step)));
      return html('li', {class: step.rule ? 'rule' : ''}, choice);
    });
    setChildren(byId('timeline'), rows);
  }

  showStep() {
    const {history, graph, state: {step: index}} = this.viewer;
    markCurrent(byId('timeline'), byId('timeline').children[index]);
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
    if (pass === 'created') return 'the graph as a pass made it';
    if (pass === 'import') return 'the graph as it came from LLVM IR';
    return pass === 'result' ? 'the graph after all passes' : summaries[rule || pass] ?? '';
  }
}
