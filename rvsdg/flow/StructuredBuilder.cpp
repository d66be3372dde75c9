#include "rvsdg/flow/StructuredBuilder.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Graph.hpp"

namespace jlm::rvsdg {

StructuredBuilder::StructuredBuilder(Region &region)
    : current_(&scopes_.emplace_back(region, nullptr, &memory_)) {}

StructuredBuilder::Variable StructuredBuilder::Declare(const Type &type, Lifetime lifetime) {
  variables_.push_back({&type, lifetime});
  return variables_.size() - 1;
}

Output &StructuredBuilder::Read(Variable variable) {
  if (variables_[variable].isRetired)
    throw Error("builder: expected a variable in use, but got one that was retired");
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
    Define(*current_, variable, &value);
}

void StructuredBuilder::Write(Variable variable, const SimpleOperation &constant) {
  Define(*current_, variable, &region().graph().Intern(constant));
}

void StructuredBuilder::Forget(Variable variable) {
  Define(*current_, variable, Poison());
}

Output &StructuredBuilder::Constant(const SimpleOperation &constant) {
  return ConstantIn(*current_, region().graph().Intern(constant));
}

GammaNode &StructuredBuilder::Branch(Output &predicate, const Selector &selector,
                                     const std::function<void(size_t)> &fillArm) {
  GammaNode &gamma = GammaNode::Create(predicate, selector);
  Enter(gamma, [&](Region &arm) { fillArm(arm.index()); });
  return gamma;
}

void StructuredBuilder::Enter(StructuralNode &node, const std::function<void(Region &)> &visit) {
  Construct &construct = constructs_.emplace_back(node, *current_, &memory_);
  for (Region &region : node.subregions())
    Fill(construct, region, [&] { visit(region); });
  Close(construct);
}

ThetaNode &StructuredBuilder::Loop(const std::function<void(ThetaNode &)> &fillBody,
                                   bool carriesAll) {
  ThetaNode &theta = ThetaNode::Create(region());
  Construct &construct = constructs_.emplace_back(theta, *current_, &memory_);
  construct.carriesAll = carriesAll;
  numOpenLoopsCarryingAll_ += carriesAll ? 1 : 0;
  Fill(construct, theta.body(), [&] { fillBody(theta); });
  Close(construct);
  numOpenLoopsCarryingAll_ -= carriesAll ? 1 : 0;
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
  current_ = &scopes_.emplace_back(region, &construct, &memory_);
  construct.scopes.push_back(current_);
  fill();
  current_ = &construct.outer;
}

void StructuredBuilder::Close(Construct &construct) {
  for (const Scope *scope : construct.scopes) {
    for (const Variable variable : scope->written) {
      // A read that is already made may still want this write, if a loop carries it there.
      const Declaration &declaration = variables_[variable];
      if (declaration.isRetired && declaration.lifetime != Lifetime::Carried &&
          numOpenLoopsCarryingAll_ == 0)
        continue;
      Crossing &crossing = construct.crossings[variable];
      if (std::exchange(crossing.isWritten, true))
        continue;
      crossing.before = construct.outer.bindings[variable].latest;
      Define(construct.outer, variable, &construct);
    }
  }
}

void StructuredBuilder::Define(Scope &scope, Variable variable, const Definition &definition) {
  if (std::holds_alternative<std::monostate>(
          std::exchange(scope.bindings[variable].latest, definition)))
    scope.written.push_back(variable);
}

StructuredBuilder::Definition StructuredBuilder::Latest(Scope &scope, Variable variable) {
  const Binding *binding = scope.bindings.Find(variable);
  const bool isWritten = binding && !std::holds_alternative<std::monostate>(binding->latest);
  return isWritten ? binding->latest : AtStart(scope, variable);
}

StructuredBuilder::Definition StructuredBuilder::AtStart(Scope &scope, Variable variable) {
  if (!scope.construct)
    return Poison();
  if (const Binding *binding = scope.bindings.Find(variable); binding && binding->atStart)
    return binding->atStart;

  Construct &construct = *scope.construct;
  GammaNode *gamma = As<GammaNode>(&construct.node);
  if (gamma || (variables_[variable].lifetime != Lifetime::Carried && !construct.carriesAll)) {
    const Definition outer = Before(construct, variable);
    if (std::holds_alternative<Poison>(outer) ||
        std::holds_alternative<const SimpleOperation *>(outer))
      return outer;
    if (gamma)
      return scope.bindings[variable].atStart =
                 &gamma->AddEntry(scope.region, Materialize(construct.outer, variable, outer));
  }
  return scope.bindings[variable].atStart =
             &scope.region.argument(ExitOf(construct, variable).index());
}

StructuredBuilder::Definition StructuredBuilder::Before(Construct &construct, Variable variable) {
  const Crossing *crossing = construct.crossings.Find(variable);
  if (!crossing)
    return Latest(construct.outer, variable);
  return std::holds_alternative<std::monostate>(crossing->before)
             ? AtStart(construct.outer, variable)
             : crossing->before;
}

Output &StructuredBuilder::Materialize(Scope &scope, Variable variable,
                                       const Definition &definition) {
  if (Output *const *value = std::get_if<Output *>(&definition))
    return **value;
  if (Construct *const *construct = std::get_if<Construct *>(&definition))
    return ExitOf(**construct, variable);
  if (const auto *constant = std::get_if<const SimpleOperation *>(&definition))
    return ConstantIn(scope, **constant);
  return ConstantIn(scope, region().graph().Intern(PoisonOperation(*variables_[variable].type)));
}

Output &StructuredBuilder::ConstantIn(Scope &scope, const SimpleOperation &constant) {
  Output *&value = scope.constants[&constant];
  if (!value)
    value = &CreateValue(scope.region, constant);
  return *value;
}

Output &StructuredBuilder::ExitOf(Construct &construct, Variable variable) {
  Crossing &crossing = construct.crossings[variable];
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
  const Crossing &crossing = construct.crossings[variable];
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
      Output &value = Materialize(*arm, variable, isMoot ? Poison() : Latest(*arm, variable));
      arm->region.result(join->index()).SetOrigin(value);
    }
  }
  if (onJoin && crossing.isWritten)
    onJoin(variable, *join);
}

} // namespace jlm::rvsdg
