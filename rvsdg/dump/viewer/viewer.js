// Holds the state, and keeps all parts of the page in step with it.

import {Address} from 'address.js';
import {clamped, present} from 'base/collections.js';
import {byId} from 'base/dom.js';
import {printable} from 'base/text.js';
import {showDetails} from 'details/details.js';
import {Folding} from 'layout/folding.js';
import {findFunction, Names} from 'model/names.js';
import {asNode, homeOf, nodeOf, routeOf} from 'model/selection.js';
import {Subject} from 'model/subject.js';
import {CodePanes} from 'panels/code.js';
import {FunctionList} from 'panels/functions.js';
import {notify} from 'panels/notice.js';
import {ReasonList} from 'panels/reasons.js';
import {Search} from 'panels/search.js';
import {showSwitches, showTintKey} from 'panels/switches.js';
import {Timeline} from 'panels/timeline.js';
import {MIN_LEGIBLE_SCALE} from 'picture/camera.js';
import {Illustrator} from 'picture/illustrator.js';
import {Stage} from 'picture/stage.js';
import {fittedTo, freshState, fromFragment} from 'state.js';

/**
 * @typedef {import('model/data.js').PageIndex} PageIndex
 * @typedef {import('model/remarks.js').Remark} Remark
 * @typedef {import('model/routing.js').Route} Route
 * @typedef {import('model/selection.js').Selected} Selected
 * @typedef {import('picture/overlay.js').Overlay} Overlay
 * @typedef {import('state.js').State} State
 */

export class Viewer {
  state = fromFragment('');
  /** @type {?Subject} */
  #subject = null;
  #numLoads = 0;
  #address = new Address(() => this.#stateWithView());

  /**
   * @param {PageIndex} index
   * @param {Remark[]} remarks of all functions, the hottest first
   */
  constructor(index, remarks) {
    this.index = index;
    this.remarks = remarks;
    this.names = new Names(index);
    this.stage = new Stage(() => this.#address.updateSoon());
    this.illustrator = new Illustrator(this.stage, this.names);
    this.functions = new FunctionList(this);
    this.timeline = new Timeline(this);
    this.reasons = new ReasonList(this);
    this.code = new CodePanes(this);
    this.search = new Search(this);
    byId('title').textContent = printable(index.title);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => showSwitches(this));
  }

  get subject() { return present(this.#subject); }
  get history() { return this.subject.history; }
  get graph() { return this.history.graphAt(this.state.step); }
  get drawing() { return present(this.stage.drawing); }
  get selectedNode() { return nodeOf(this.state.selection, this.history); }

  /**
   * Shows what a link asks for, and says what of that the page lacks.
   * @param {State} wanted
   */
  async restore(wanted) {
    const {functions} = this.index;
    const named = findFunction(this.index, this.names, wanted.functionName);
    const position =
        named >= 0 ? named : Math.max(0, functions.findIndex(entry => !entry.removedBy));
    const isMissing = named < 0 && wanted.functionName !== '';
    const {selection} = wanted;
    if (!await this.#load(position, isMissing ? freshState(wanted, '') : wanted)) return;
    if (isMissing)
      notify(
          `This page has no function “${this.names.short(wanted.functionName)}”. `,
          `It shows ${this.names.short(this.state.functionName)} instead.`);
    else if (selection && !this.state.selection)
      notify(`This function has no ${selection.kind} ${selection.id}.`);
  }

  /**
   * Each function is a place that the browser's Back button returns to.
   * @param {number} position
   * @returns {Promise<boolean>} whether it is shown now
   */
  async openFunction(position) {
    const entry = this.index.functions[position];
    if (!entry || position === this.subject.position) return Boolean(entry);
    const state = freshState(this.state, entry.name);
    this.#address.leaveFor(state);
    return this.#load(position, state);
  }

  /** @param {number} wanted */
  showStep(wanted) {
    const step = clamped(wanted, 0, this.history.lastStep);
    if (step === this.state.step) return;
    const wasShown = this.#isSelectionShown();
    this.#enterStep(step);
    if (wasShown) this.#unfoldSelection();
    this.#redraw();
  }

  /**
   * @param {?Selected} selection
   * @param {string} line see `State.line`
   */
  select(selection, line = '') {
    Object.assign(this.state, {selection, line, partner: null});
    this.showSelection();
  }

  /**
   * Selects a second node beside the first.
   * @param {number} id
   */
  compareWith(id) {
    if (this.selectedNode === undefined) return this.select(asNode(id));
    this.state.partner = id === this.selectedNode ? null : id;
    this.showSelection();
  }

  /**
   * Selects something that may be in another step, folded away, or out of sight.
   * @param {Selected} selection
   * @param {{step?: number, line?: string}} options it is shown in the step nearest to `step`
   */
  goTo(selection, {step = this.state.step, line = ''} = {}) {
    const {history, state} = this;
    Object.assign(state, {selection, line, partner: null});
    const nearest = selection.kind === 'node' ? history.nearestStepWith(selection.id, step) :
        history.graphAt(step).definitions.has(selection.id) ?
                                                step :
                                                present(history.firstSteps.get(selection.id));
    if (nearest === state.step && this.#isSelectionShown()) {
      this.showSelection();
    } else {
      this.#enterStep(nearest);
      this.#unfoldSelection();
      this.#redraw();
    }
    const place = this.drawing.placeOf(selection);
    if (place) this.stage.camera.bringIntoView(place);
  }

  /**
   * @param {string} key of a node or an arm
   * @param {boolean} opensAll whether it opens, with all in it
   */
  fold(key, opensAll) {
    const {graph, drawing, state: {folds}, stage: {camera}} = this;
    const node = parseInt(key);
    if (opensAll)
      new Folding(graph, folds).openAll(key);
    else
      folds.set(
          key, (drawing.regions.get(key) ?? drawing.nodes.get(node))?.isOpen ? 'folded' : 'open');
    // In a picture that does not fit, framing it anew would lose the box that was clicked.
    camera.framing &&= camera.scaleToFit(drawing) >= MIN_LEGIBLE_SCALE ? 'legible' : null;
    this.#redraw(node);
  }

  /** @param {string} part see `State.hidden` */
  toggle(part) {
    if (!this.state.hidden.delete(part)) this.state.hidden.add(part);
    this.choose({});
    if (part === 'changes') this.#redraw();
  }

  /** @param {Partial<Pick<State, 'theme' | 'isTinted' | 'order'>>} choices */
  choose(choices) {
    Object.assign(this.state, choices);
    showSwitches(this);
    this.functions.show();
    this.showSelection();
  }

  showSelection() {
    const overlay = this.#overlay();
    this.stage.showOverlay(overlay);
    this.#showSelectionInWords(overlay.route);
  }

  /**
   * @param {number} position
   * @param {State} wanted
   * @returns {Promise<boolean>} false if the reader has asked for another function meanwhile
   */
  async #load(position, wanted) {
    const load = ++this.#numLoads;
    document.body.setAttribute('aria-busy', 'true');
    this.#address.cancelUpdate();
    const subject = await Subject.load(this.index, position, this.remarks);
    const state = fittedTo(subject.history, wanted);
    const drawing = await this.illustrator.drawFirst(subject.history, state);
    if (load !== this.#numLoads) return false;

    this.#subject = subject;
    this.state = state;
    document.title = `${this.names.short(state.functionName)} · jlm`;
    [this.functions, this.timeline, this.reasons, this.code].forEach(panel => panel.show());
    showSwitches(this);
    this.#enterStep(state.step);
    const overlay = this.#overlay();
    this.stage.showFirst(drawing, state.view, overlay);
    this.#showSelectionInWords(overlay.route);
    document.body.setAttribute('aria-busy', 'false');
    return true;
  }

  /** @param {number} step */
  #enterStep(step) {
    this.state.step = step;
    this.timeline.showStep();
    this.search.refresh();
  }

  #redraw(pinned = this.selectedNode) {
    const overlay = this.#overlay();
    this.illustrator.showNext(this.history, this.state, pinned, overlay);
    this.#showSelectionInWords(overlay.route);
  }

  /** @param {?Route} route */
  #showSelectionInWords(route) {
    showDetails(this, route);
    showTintKey(this);
    this.code.follow(route);
    this.#address.updateSoon();
  }

  /** @returns {Overlay} */
  #overlay() {
    const {subject, graph, history, selectedNode, state} = this;
    const {selection, partner, step} = state;
    /** @type {Overlay['halos']} */
    const halos = this.search.matches.map(({target}) => [target, 'match']);
    /** @type {(node: number | undefined, look: string) => void} */
    const addAtHeir = (node, look) => {
      halos.push([asNode(history.heirOf(node ?? -1, step) ?? -1), look]);
    };
    subject.remarksOn(selectedNode, step).forEach(({obstacle}) => addAtHeir(obstacle, 'obstacle'));
    if (!graph.nodes.has(selectedNode ?? -1)) addAtHeir(selectedNode, 'heir');
    if (partner !== null) halos.push([asNode(partner), 'selected']);
    if (selection) halos.push([selection, 'selected']);
    return {
      route: routeOf(selection, graph),
      halos,
      remarks: state.hidden.has('reasons') ? [] : subject.remarksAt(step),
      frequencies: state.isTinted ? subject.insights.frequencies(step) : new Map(),
    };
  }

  #isSelectionShown() {
    const {drawing, state: {selection}} = this;
    return (selection?.kind === 'node' ? drawing.nodes : drawing.values).has(selection?.id ?? -1);
  }

  #unfoldSelection() {
    const {graph, state: {selection, folds}} = this;
    const home = homeOf(selection, graph);
    if (home) new Folding(graph, folds).openAround(home);
  }

  /** @returns {State} */
  #stateWithView() {
    const {framing, view} = this.stage.camera;
    return {...this.state, view: framing === 'legible' ? null : view};
  }
}
