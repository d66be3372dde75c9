// Holds the state, and keeps all parts of the page in step with it.
'use strict';

/** Browsers limit how often a page may rewrite its URL. */
const FRAGMENT_DELAY_MILLISECONDS = 150;

class Viewer {
  index = readIndex();
  state = fromFragment('');
  /** Of the present function in the index. */
  position = 0;
  /** @type {?FunctionHistory} */
  #history = null;
  /** @type {?Continuity} */
  #continuity = null;
  #numLoads = 0;
  #fragmentTimer = 0;

  constructor() {
    this.stage = new Stage(() => this.#saveFragment());
    this.sidebar = new Sidebar(this);
    this.code = new CodePanes(this);
    this.details = new Details(this);
    this.search = new Search(this);
    byId('title').textContent = printable(this.index.title);
    matchMedia('(prefers-color-scheme: dark)')
        .addEventListener('change', () => this.#showSwitches());
    addEventListener('hashchange', () => this.restore(fromFragment(location.hash)));
  }

  get history() { return present(this.#history); }
  get graph() { return this.history.graphAt(this.state.step); }
  get drawing() { return present(this.stage.drawing); }

  /** @param {State} state */
  async restore(state) {
    const {functions} = this.index;
    const named = functions.findIndex(({name}) => name === state.functionName);
    const position =
        named >= 0 ? named : Math.max(0, functions.findIndex(entry => !entry.removedBy));
    const load = ++this.#numLoads;
    clearTimeout(this.#fragmentTimer);
    document.body.setAttribute('aria-busy', 'true');
    const history = new FunctionHistory(functions[position], await readFunction(position));
    if (load !== this.#numLoads) return;

    const {selection} = state;
    const isKnown =
        (selection?.kind === 'node' ? history.fates : history.values).has(selection?.id ?? -1);
    this.#history = history;
    this.#continuity = new Continuity(history);
    this.position = position;
    this.state = {
      ...state,
      functionName: history.entry.name,
      step: Math.min(state.step, history.lastStep),
      selection: isKnown ? selection : null
    };
    document.title = `${printable(history.entry.demangled)} · jlm`;
    this.sidebar.showFunction(position);
    this.code.show(history.data);
    this.#showSwitches();
    this.#showStepInWords();
    this.stage.showFirst(this.#draw(), state.view);
    this.showSelection();
    document.body.setAttribute('aria-busy', 'false');
  }

  /** @param {number} position */
  openFunction(position) {
    const entry = this.index.functions[position];
    if (!entry || position === this.position) return;
    // Each function is a place that the browser's Back button returns to.
    this.#writeFragment();
    const {hidden, theme} = this.state;
    const state = {...fromFragment(''), functionName: entry.name, hidden, theme};
    window.history.pushState(null, '', toFragment(state));
    this.restore(state);
  }

  /** @param {number} wanted */
  showStep(wanted) {
    const step = Math.max(0, Math.min(wanted, this.history.lastStep));
    if (step === this.state.step) return;
    const wasShown = this.#isSelectionShown();
    this.state.step = step;
    this.#showStepInWords();
    this.#redraw();
    if (wasShown) this.#unfoldSelection();
  }

  /** @param {?Selected} selection */
  select(selection) {
    this.state.selection = selection;
    this.showSelection();
  }

  /**
   * Selects something that may be in another step, folded away, or out of sight.
   * @param {Selected} selection
   */
  goTo(selection) {
    this.select(selection);
    if (selection.kind === 'node')
      this.showStep(this.history.nearestStepWith(selection.id, this.state.step));
    else if (!this.graph.definitions.has(selection.id))
      this.showStep(present(this.history.firstSteps.get(selection.id)));
    this.#unfoldSelection();
    const place = this.#placeOf(selection);
    if (place) this.stage.camera.bringIntoView(place);
  }

  /** @param {'up' | 'down'} direction */
  followEdge(direction) {
    const route = this.#route();
    if (!route) return this.selectNeighbour(1);
    const [origin] = route.origins;
    const node = direction === 'up' ? this.graph.definitions.get(origin)?.node :
                                      route.users.find(use => use.node)?.node;
    if (node)
      this.goTo({kind: 'node', id: node.id});
    else if (direction === 'up' && origin !== undefined)
      this.goTo({kind: 'value', id: origin});
  }

  /** @param {number} offset in the order of the drawing */
  selectNeighbour(offset) {
    const ids = [...this.drawing.nodes.keys()];
    const current = ids.indexOf(this.#selectedNode() ?? -1);
    const id = ids.at(current < 0 ? Math.min(offset, 0) : (current + offset) % ids.length);
    if (id === undefined) return;
    this.select({kind: 'node', id});
    this.stage.camera.bringIntoView(present(this.drawing.nodes.get(id)));
  }

  /**
   * @param {string} key of a node or an arm
   * @param {boolean} opensAll whether it opens, with all in it
   */
  fold(key, opensAll) {
    const node = this.graph.node(parseInt(key));
    const isOpen = (this.drawing.regions.get(key) ?? this.drawing.nodes.get(node.id))?.isOpen;
    this.state.folds.set(key, opensAll || !isOpen);
    if (opensAll) {
      const arm = this.graph.regionsOf(node).find(r => regionKey(r.owner, r.index) === key);
      const inside = arm ? this.graph.nodesIn(arm) : [node];
      inside.flatMap(each => foldsWithin(this.graph, each))
          .forEach(inner => this.state.folds.set(inner, true));
    }
    // In a picture that does not fit, framing it anew would lose the box that was clicked.
    const {camera} = this.stage;
    camera.isAutomatic &&= camera.scaleToFit(this.drawing) >= MIN_LEGIBLE_SCALE;
    this.#redraw(node.id);
  }

  /**
   * For a simple node, it is the box around it that folds.
   * @param {boolean} opensAll
   */
  foldSelection(opensAll) {
    const node = this.graph.nodes.get(this.#selectedNode() ?? -1);
    const id = node && this.graph.regionsOf(node).length === 0 ?
        this.graph.homes.get(node.id)?.owner :
        node?.id;
    if (id === undefined || id === null) return;
    this.state.selection = {kind: 'node', id};
    this.fold(String(id), opensAll);
  }

  /**
   * Opens or folds a box; a lambda of the module leads to its function.
   * @param {number} id
   */
  enter(id) {
    const node = this.graph.nodes.get(id);
    if (node?.kind === 'lambda') {
      const {name} = this.graph.value(node.outputs[0]);
      this.openFunction(this.index.functions.findIndex(entry => entry.name === name));
    } else if (node && node.kind !== 'simple') {
      this.fold(String(id), false);
    }
  }

  /** @param {string} part see `State.hidden` */
  toggle(part) {
    if (!this.state.hidden.delete(part)) this.state.hidden.add(part);
    this.#showSwitches();
    if (part === 'changes') this.#redraw();
  }

  toggleTheme() {
    this.state.theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
    this.#showSwitches();
  }

  showSelection() {
    const {drawing, graph, history, state: {selection, step}} = this;
    const route = this.#route();
    const id = this.#selectedNode();
    drawing.glow.replaceChildren();
    const found = this.search.matches.map(({target}) => this.#placeOf(target));
    new Set(found).forEach(place => drawing.addHalo(place, 'match'));
    if (route) drawing.light(route);
    if (selection) drawing.addHalo(this.#placeOf(selection), 'selected');
    if (id !== undefined && !graph.nodes.has(id))
      drawing.addHalo(drawing.placeOfNode(history.heirOf(id, step) ?? -1), 'heir');
    this.details.show(selection, route);
    this.#showSelectionInCode(route);
    this.#saveFragment();
  }

  /** @param {?Route} route */
  #showSelectionInCode(route) {
    const {graph, history, state: {selection}} = this;
    const id = this.#selectedNode();
    const node = id === undefined ? undefined : graph.nodes.get(id) ?? history.fateOf(id).node;
    const isValue = selection?.kind === 'value';
    const origins = isValue && route ? [...route.origins] : [];
    const producers = origins.flatMap(value => graph.definitions.get(value)?.node ?? []);
    const inner = node && !isValue && graph.nodes.has(node.id) ? graph.nodesWithin(node) : [];
    const named = isValue && node?.kind !== 'simple' ?
        graph.values.get(origins.length === 1 ? origins[0] : selection.id) :
        undefined;
    this.code.follow(
        producers.length > 0 || !node ? producers : [node], [...inner, ...route?.nodes() ?? []],
        named?.name);
  }

  /** The selected node, or that of the selected value. */
  #selectedNode() {
    const {selection} = this.state;
    return selection?.kind === 'value' ? this.history.producers.get(selection.id) : selection?.id;
  }

  #route() {
    const {graph, state: {selection}} = this;
    if (selection?.kind === 'value')
      return graph.definitions.has(selection.id) ? Route.ofValue(graph, selection.id) : null;
    return selection && graph.nodes.has(selection.id) ?
        Route.ofNode(graph, graph.node(selection.id)) :
        null;
  }

  /** @param {Selected} selection */
  #placeOf({kind, id}) {
    return kind === 'node' ? this.drawing.placeOfNode(id) : this.drawing.placeOfValue(id);
  }

  #isSelectionShown() {
    const {selection} = this.state;
    return (selection?.kind === 'node' ? this.drawing.nodes : this.drawing.values)
        .has(selection?.id ?? -1);
  }

  #unfoldSelection() {
    const {graph, state: {selection, folds}} = this;
    const region = selection?.kind === 'value' ? graph.definitions.get(selection.id)?.region :
                                                 graph.homes.get(selection?.id ?? -1);
    if (!region || this.#isSelectionShown()) return;
    foldsAround(graph, region).forEach(key => folds.set(key, true));
    this.#redraw();
  }

  #draw() {
    const {graph, history, state} = this;
    const changes = state.hidden.has('changes') ? null : new Changes(history, state.step);
    const before = present(this.#continuity).before(state.step);
    const layout = new Layout(graph, new Folding(graph, state.folds), changes, before);
    return new Drawing(graph, layout.ofFunction(history.entry));
  }

  #redraw(pinned = this.#selectedNode()) {
    this.stage.showNext(this.#draw(), pinned);
    this.showSelection();
  }

  #showStepInWords() {
    this.sidebar.showStep(this.state.step);
    this.search.refresh();
  }

  #showSwitches() {
    const {hidden, theme} = this.state;
    const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    document.documentElement.dataset.theme = theme || systemTheme;
    const kinds = EDGE_KINDS.map(([kind]) => kind);
    for (const part of [...kinds, 'changes', 'code'])
      byId(`toggle-${part}`).setAttribute('aria-pressed', String(!hidden.has(part)));
    kinds.forEach(kind => byId('canvas').classList.toggle(`without-${kind}`, hidden.has(kind)));
    byId('code').hidden =
        hidden.has('code') || !byId('code').querySelector('section:not([hidden])');
    this.#saveFragment();
  }

  #saveFragment() {
    clearTimeout(this.#fragmentTimer);
    this.#fragmentTimer = setTimeout(() => this.#writeFragment(), FRAGMENT_DELAY_MILLISECONDS);
  }

  #writeFragment() {
    const {isAutomatic, view} = this.stage.camera;
    window.history.replaceState(
        null, '', toFragment({...this.state, view: isAutomatic ? null : view}));
  }
}

const viewer = new Viewer();
[bindKeys, bindButtons, bindPicture].forEach(bind => bind(viewer));
viewer.restore(fromFragment(location.hash));
