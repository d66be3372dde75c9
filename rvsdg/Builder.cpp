#include "rvsdg/Builder.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"

#include <fmt/core.h>

namespace jlm::rvsdg {
namespace {

Wires StateParametersOf(const LambdaNode &lambda) {
  Wires states;
  for (Argument &argument : lambda.body().arguments()) {
    if (!argument.entry() && argument.type().IsState())
      states.emplace_back(argument);
  }
  return states;
}

void NameIfUnnamed(Output &value, std::string_view name) {
  if (!name.empty() && value.name().empty() && !ConstantOperationOf(value))
    value.SetName(name);
}

void CheckIsGiven(const auto &callback, std::string_view job) {
  if (!callback)
    throw Error(fmt::format("builder: expected a function that {}, but got an empty one", job));
}

} // namespace

Local::operator Wire() const {
  return builder_->Read(*this);
}

Builder::Builder(LambdaNode &lambda) : Builder(lambda.body(), StateParametersOf(lambda)) {}

Builder::Builder(Region &region, const Wires &states)
    : top_(region), structure_(std::make_unique<StructuredBuilder>(region)) {
  structure_->onJoin = [this](uint32_t variable, Output &join) {
    if (const auto found = declarations_.find(variable); found != declarations_.end())
      NameIfUnnamed(join, found->second.name);
  };
  for (const Wire state : states) {
    if (!state.type().IsState() || State(state.type()))
      throw Error(fmt::format("builder: expected one state of each type, but got a surplus {}",
                              state.type().debug_string()));
    states_.push_back(Declare(state));
  }
}

Builder::~Builder() = default;

Region &Builder::region() const {
  return structure_->region();
}

Output &Builder::Use(Wire value) {
  CheckOpen();
  if (&value.output().region().graph() != &top_.graph())
    throw Error("builder: the value belongs to another graph; make it again in this one");
  if (!ConstantOperationOf(value) && !Encloses(value.output().region(), region()))
    throw Error("builder: the value was made in an arm, a loop body or a function that does not "
                "hold this place; Declare a variable before the branch or loop, and Assign the "
                "value to it there");
  return RouteTo(region(), value);
}

Local Builder::Declare(const TypePtr &type, std::string_view name) {
  if (!type)
    throw Error("builder: expected the type of a variable, but got a null pointer");
  const Type &interned = *Intern(type);
  const uint32_t index = structure_->Declare(interned);
  declarations_.emplace(index, Declaration{&interned, std::string(name)});
  return {*this, index};
}

Local Builder::Declare(Wire initial, std::string_view name) {
  const Local variable = Declare(initial.type().shared(), name);
  Assign(variable, initial);
  return variable;
}

void Builder::Assign(Local variable, Wire value) {
  if (variable.builder_ != this)
    throw Error("builder: the variable belongs to another builder; Declare one in this");
  const auto &[type, name] = declarations_.at(variable.index_);
  if (&value.type() != type)
    throw Error(fmt::format("builder: the variable '{}' has type {}, but the value has type {}; "
                            "convert it first",
                            name, type->debug_string(), value.type().debug_string()));
  Output &output = Use(value);
  NameIfUnnamed(output, name);
  structure_->Write(variable.index_, output);
}

Wire Builder::Read(Local variable) {
  CheckOpen();
  return structure_->Read(variable.index_);
}

std::optional<Local> Builder::State(const Type &type) {
  const auto found = std::ranges::find(
      states_, &type, [&](Local state) { return declarations_.at(state.index_).type; });
  return found == states_.end() ? std::nullopt : std::optional(*found);
}

SimpleNode &Builder::Add(const SimpleOperation &operation, const Wires &operands) {
  CheckOpen();
  Outputs outputs;
  outputs.reserve(operation.narguments());
  for (const Wire operand : operands)
    outputs.push_back(&Use(operand));
  Prepare(operation, outputs);

  std::vector<Local> continued;
  for (size_t i = outputs.size(); i < operation.narguments() && operation.argument(i)->IsState();
       ++i) {
    const std::optional<Local> state = State(*operation.argument(i));
    if (!state)
      throw Error(
          fmt::format("{}: there is no current state of type {} here; give it as an operand",
                      operation.debug_string(), operation.argument(i)->debug_string()));
    continued.push_back(*state);
    outputs.push_back(&Read(*state).output());
  }
  SimpleNode &node = SimpleNode::Create(region(), operation, outputs);
  for (const Local state : continued) {
    const Type *type = declarations_.at(state.index_).type;
    const auto continues = [&](const Output &result) { return &result.type() == type; };
    if (std::ranges::count_if(node.outputs(), continues) > 1)
      throw Error(
          fmt::format("{}: it gives several states of type {}; pass its states as operands, "
                      "and Assign the one that goes on",
                      operation.debug_string(), type->debug_string()));
    for (Output &result : node.outputs()) {
      if (continues(result))
        Assign(state, result);
    }
  }
  return node;
}

Wire Builder::Compute(const SimpleOperation &operation, const Wires &operands) {
  if (operation.nresults() == 0)
    throw Error(operation.debug_string() + ": it has no result; use Add");
  return Add(operation, operands).output(0);
}

GammaNode &Builder::If(Wire condition, const Fill &ifTrue, const Fill &ifFalse) {
  CheckCondition(condition.type());
  return Switch(condition, Selector::IfElse(), [&](size_t arm) {
    if (const Fill &fill = arm == 0 ? ifTrue : ifFalse)
      fill();
  });
}

GammaNode &Builder::Switch(Wire predicate, const Selector &selector,
                           const std::function<void(size_t)> &fillArm) {
  CheckIsGiven(fillArm, "fills an arm");
  return structure_->Branch(Use(predicate), FittedTo(predicate.type(), selector), [&](size_t arm) {
    if (arm == 0)
      HoldBack();
    fillArm(arm);
  });
}

ThetaNode &Builder::DoWhile(const Test &body) {
  CheckOpen();
  CheckIsGiven(body, "fills the loop");
  return structure_->Loop([&](ThetaNode &theta) {
    const Wire condition = body();
    CheckCondition(condition.type());
    HoldBack();
    EndIteration();
    theta.SetPredicate(Use(condition), Selector::IfElse());
  });
}

ThetaNode &Builder::While(const Test &condition, const Fill &body) {
  CheckIsGiven(condition, "gives the loop's condition");
  return DoWhile([&] {
    const Wire holds = condition();
    If(holds, body);
    return holds;
  });
}

Outputs Builder::Finish(const Wires &results) {
  CheckOpen();
  if (&region() != &top_)
    throw Error("builder: cannot finish inside an arm or a loop; Assign the result to a variable, "
                "and return that at the end");
  Outputs outputs;
  outputs.reserve(results.size() + states_.size());
  for (const Wire result : results)
    outputs.push_back(&Use(result));
  for (const Local state : states_)
    outputs.push_back(&Read(state).output());
  structure_->Finish();
  isFinished_ = true;
  return outputs;
}

LambdaNode &Builder::Return(const Wires &results) {
  auto *lambda = As<LambdaNode>(top_.owner());
  if (!lambda)
    throw Error("builder: only a lambda can Return; use Finish");
  lambda->SetResults(Finish(results));
  return *lambda;
}

void Builder::HoldBack() {
  for (const Local state : states_) {
    if (declarations_.at(state.index_).type->HoldsBackBranches())
      Read(state);
  }
}

void Builder::CheckOpen() const {
  if (isFinished_)
    throw Error("builder: it is already finished; add all code before Return or Finish");
}

} // namespace jlm::rvsdg
