// Lays a step out and puts it on the stage: a draft at once, and the full layout when it is ready.

import {present} from 'base/collections.js';
import {byId} from 'base/dom.js';
import {runAtOnce, runInSlices} from 'base/work.js';
import {Boxes} from 'layout/boxes.js';
import {Continuity} from 'layout/continuity.js';
import {Draft} from 'layout/drafting.js';
import {Folding} from 'layout/folding.js';
import {Layout} from 'layout/layout.js';
import {Changes} from 'model/changes.js';
import {regionKey} from 'model/graph.js';
import {homeOf, nodeOf} from 'model/selection.js';
import {Drawing} from 'picture/drawing.js';

/**
 * @typedef {import('layout/layout.js').Sketcher} Sketcher
 * @typedef {import('model/history.js').FunctionHistory} FunctionHistory
 * @typedef {import('model/names.js').Names} Names
 * @typedef {import('picture/overlay.js').Overlay} Overlay
 * @typedef {import('picture/stage.js').Stage} Stage
 * @typedef {import('state.js').State} State
 */

export class Illustrator {
  #completing = new AbortController();
  /** @type {?Continuity} */
  #continuity = null;

  /**
   * @param {Stage} stage
   * @param {Names} names
   */
  constructor(stage, names) {
    this.stage = stage;
    this.names = names;
  }

  /**
   * The full drawing, since a link's view refers to that.
   * @type {(history: FunctionHistory, state: State) => Promise<Drawing>}
   */
  async drawFirst(history, state) {
    this.#cancel();
    const layout = this.#planOf(history, state)();
    return new Drawing(layout.boxes, present(await runInSlices(layout.ofFunction(history.entry))));
  }

  /**
   * @param {FunctionHistory} history
   * @param {State} state
   * @param {number | undefined} pinned a node that should keep its place on the screen
   * @param {Overlay} overlay
   */
  async showNext(history, state, pinned, overlay) {
    const {stage} = this;
    const signal = this.#cancel();
    const graph = history.graphAt(state.step);
    const home = homeOf(state.selection, graph);
    const around =
        home ? graph.outwardsFrom(home).map(({owner, index}) => regionKey(owner, index)) : [];
    const draft = new Draft(
        graph, new Set([...stage.regionsInSight(), ...around]), present(stage.drawing).regions);
    const plan = this.#planOf(history, state);
    const quick = plan(draft.sketcher);
    stage.showNext(
        new Drawing(quick.boxes, runAtOnce(quick.ofFunction(history.entry))), pinned, overlay);
    if (draft.isComplete) return;

    // The full layout must not move what the reader has begun to look at.
    if (stage.camera.framing === 'legible') stage.camera.framing = null;
    byId('stage').setAttribute('aria-busy', 'true');
    await new Promise(resume => requestAnimationFrame(() => setTimeout(resume)));
    const outermost = await runInSlices(plan().ofFunction(history.entry), signal);
    if (!outermost || signal.aborted) return;
    stage.showNext(
        new Drawing(quick.boxes, outermost), nodeOf(state.selection, history), stage.overlay);
    byId('stage').removeAttribute('aria-busy');
  }

  /** Stops a full layout that is under way, and gives the signal for the next. */
  #cancel() {
    this.#completing.abort();
    this.#completing = new AbortController();
    byId('stage').removeAttribute('aria-busy');
    return this.#completing.signal;
  }

  /** @type {(history: FunctionHistory, state: State) => (sketcher?: Sketcher) => Layout} */
  #planOf(history, {step, hidden, folds}) {
    if (this.#continuity?.history !== history)
      this.#continuity = new Continuity(history, this.names);
    const before = this.#continuity.before(step);
    const graph = history.graphAt(step);
    const boxes =
        new Boxes(graph, hidden.has('changes') ? null : new Changes(history, step), this.names);
    const folding = new Folding(graph, folds);
    return sketcher => new Layout(boxes, folding, before, sketcher);
  }
}
