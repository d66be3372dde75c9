#include "rvsdg/flow/StructuredBuilder.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Graph.hpp"

namespace jlm::rvsdg {

StructuredBuilder::StructuredBuilder(Region &region)
    : current_(&scopes_.emplace_back(Scope{region, nullptr})) {}

StructuredBuilder::Variable StructuredBuilder::Declare(const Type &type, Lifetime lifetime) {
  variables_.push_back({&type, lifetime});
  return variables_.size() - 1;
}

Output &StructuredBuilder::Read(Variable variable) {
  return Materialize(*current_, variable, Latest(*current_, variable));
}

void StructuredBuilder::Write(Variable variable, Output &value) {
  if (&value.type() != variables_[variable].type || &value.region() != &region())
    throw Error("builder: expected a value of type " + variables_[variable].type->debug_string() +
                " from the current region, but got one of type " + value.type().debug_string() +
                (&value.region() == &region() ? "" : " from another"));
  if (const SimpleOperation *constant = ConstantOperationOf(value))
    Write(variable, *constant);
  else
    Define(*current_, variable, {.value = &value});
}

void StructuredBuilder::Write(Variable variable, const SimpleOperation &constant) {
  Define(*current_, variable, {.constant = &region().graph().Intern(constant)});
}

void StructuredBuilder::Forget(Variable variable) {
  Define(*current_, variable, {});
}

Output &StructuredBuilder::Constant(const SimpleOperation &constant) {
  return ConstantIn(*current_, region().graph().Intern(constant));
}

GammaNode &StructuredBuilder::Branch(Output &predicate, const Selector &selector,
                                     const std::function<void(size_t)> &fillArm) {
  GammaNode &gamma = GammaNode::Create(predicate, selector);
  Construct &construct = constructs_.emplace_back(Construct{gamma, *current_});
  for (Region &arm : gamma.arms())
    Fill(construct, arm, [&] { fillArm(arm.index()); });
  Close(construct);
  return gamma;
}

ThetaNode &StructuredBuilder::Loop(const std::function<void(ThetaNode &)> &fillBody,
                                   bool carriesAll) {
  ThetaNode &theta = ThetaNode::Create(region());
  Construct &construct = constructs_.emplace_back(Construct{theta, *current_, carriesAll});
  Fill(construct, theta.body(), [&] { fillBody(theta); });
  Close(construct);
  return theta;
}

void StructuredBuilder::Finish() {
  // A worklist, since a variable may pass thousands of gammas in a row.
  while (!unconnected_.empty()) {
    const auto [construct, variable] = unconnected_.back();
    unconnected_.pop_back();
    Connect(*construct, variable);
  }
}

void StructuredBuilder::Fill(Construct &construct, Region &region,
                             const std::function<void()> &fill) {
  current_ = &scopes_.emplace_back(Scope{region, &construct});
  construct.scopes.push_back(current_);
  fill();
  current_ = &construct.outer;
}

void StructuredBuilder::Close(Construct &construct) {
  for (const Scope *scope : construct.scopes) {
    for (const Variable variable : scope->written) {
      Crossing &crossing = crossings_[{&construct, variable}];
      if (std::exchange(crossing.isWritten, true))
        continue;
      crossing.before = bindings_[{&construct.outer, variable}].latest;
      Define(construct.outer, variable, {.exitOf = &construct});
    }
  }
}

void StructuredBuilder::Define(Scope &scope, Variable variable, const Definition &definition) {
  if (!std::exchange(bindings_[{&scope, variable}].latest, definition))
    scope.written.push_back(variable);
}

StructuredBuilder::Definition StructuredBuilder::Latest(Scope &scope, Variable variable) {
  const Binding &binding = bindings_[{&scope, variable}];
  if (binding.latest)
    return *binding.latest;
  return binding.atStart ? *binding.atStart : AtStart(scope, variable);
}

StructuredBuilder::Definition StructuredBuilder::AtStart(Scope &scope, Variable variable) {
  if (!scope.construct)
    return {};
  std::optional<Definition> &known = bindings_[{&scope, variable}].atStart;
  if (known)
    return *known;

  Construct &construct = *scope.construct;
  GammaNode *gamma = As<GammaNode>(&construct.node);
  if (gamma || (variables_[variable].lifetime != Lifetime::Carried && !construct.carriesAll)) {
    const Definition outer = Before(construct, variable);
    if (!outer.value && !outer.exitOf)
      return known.emplace(outer);
    if (gamma) {
      Output &origin = Materialize(construct.outer, variable, outer);
      return known.emplace(Definition{.value = &gamma->AddEntry(scope.region, origin)});
    }
  }
  const size_t index = ExitOf(construct, variable).index();
  return known.emplace(Definition{.value = &scope.region.argument(index)});
}

StructuredBuilder::Definition StructuredBuilder::Before(Construct &construct, Variable variable) {
  const auto found = crossings_.find({&construct, variable});
  if (found == crossings_.end())
    return Latest(construct.outer, variable);
  const std::optional<Definition> &before = found->second.before;
  return before ? *before : AtStart(construct.outer, variable);
}

Output &StructuredBuilder::Materialize(Scope &scope, Variable variable,
                                       const Definition &definition) {
  if (definition.value)
    return *definition.value;
  if (definition.exitOf)
    return ExitOf(*definition.exitOf, variable);
  if (definition.constant)
    return ConstantIn(scope, *definition.constant);
  return ConstantIn(scope, region().graph().Intern(PoisonOperation(*variables_[variable].type)));
}

Output &StructuredBuilder::ConstantIn(Scope &scope, const SimpleOperation &constant) {
  Output *&value = constants_[{&scope, &constant}];
  if (!value)
    value = &CreateValue(scope.region, constant);
  return *value;
}

Output &StructuredBuilder::ExitOf(Construct &construct, Variable variable) {
  Crossing &crossing = crossings_[{&construct, variable}];
  if (crossing.exit)
    return *crossing.exit;
  // The loop is still open, so what the outer scope has now is what it had before.
  if (!crossing.isWritten)
    crossing.before = Latest(construct.outer, variable);

  const Type &type = *variables_[variable].type;
  GammaNode *gamma = As<GammaNode>(&construct.node);
  crossing.exit =
      gamma ? &gamma->AddExit(type) : &As<ThetaNode>(&construct.node)->AddLoopValue(type).output;
  unconnected_.emplace_back(&construct, variable);
  return *crossing.exit;
}

void StructuredBuilder::Connect(Construct &construct, Variable variable) {
  const Crossing &crossing = crossings_[{&construct, variable}];
  Output *join = crossing.exit;
  if (const ThetaNode *theta = As<ThetaNode>(&construct.node)) {
    const LoopValue value = theta->loop_value(join->index());
    Scope &body = *construct.scopes[0];
    value.input.SetOrigin(Materialize(construct.outer, variable, Before(construct, variable)));
    value.post.SetOrigin(Materialize(body, variable, Latest(body, variable)));
    join = &value.pre;
  } else {
    for (Scope *arm : construct.scopes) {
      const bool isMoot = arm->isUnreachable && !join->type().IsState();
      Output &value = Materialize(*arm, variable, isMoot ? Definition{} : Latest(*arm, variable));
      arm->region.result(join->index()).SetOrigin(value);
    }
  }
  if (onJoin && crossing.isWritten)
    onJoin(variable, *join);
}

} // namespace jlm::rvsdg
