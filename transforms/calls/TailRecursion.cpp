#include "transforms/calls/TailRecursion.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Branches.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "transforms/calls/TailCalls.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::LabelOperation;
using rvsdg::PoisonOperation;
using rvsdg::ThetaNode;

/// What a function gives, as seen at the end of some region.
struct Ending {
  /// Null if there is no result, or if it is the same on all ways.
  Output *value;
  Output *io;
  Output *memory;

  GammaNode *CommonGamma() const {
    Node *node = memory->node();
    return io->node() == node && (!value || value->node() == node) ? As<GammaNode>(node) : nullptr;
  }

  Ending In(const Region &arm) const {
    const auto inside = [&](const Output *exit) {
      return exit ? &arm.result(exit->index()).origin() : nullptr;
    };
    return {inside(value), inside(io), inside(memory)};
  }
};

Ending EndingOf(const Region &body) {
  Output *value = body.nresults() > 2 ? &body.result(0).origin() : nullptr;
  return {value && !ConstantOperationOf(*value) ? value : nullptr,
          &body.result(body.nresults() - 2).origin(), &body.result(body.nresults() - 1).origin()};
}

/// The calls to turn into jumps.
class Sites {
public:
  explicit Sites(const Symbol &function) : function_(function) {
    Search(EndingOf(function.definition->body()));
  }

  bool empty() const { return involved_.empty(); }
  /// Whether the node is one of the calls, or a gamma around one.
  bool Involve(Node *node) const { return involved_.contains(node); }
  const BinaryOperation *accumulation() const { return accumulation_; }

private:
  bool Search(const Ending &ending) {
    bool found = false;
    if (const GammaNode *gamma = ending.CommonGamma()) {
      for (const Region &arm : gamma->arms())
        found |= Search(ending.In(arm));
    } else {
      found = EndsWithOwnCall(ending) && (!ending.value || PassesResultOn(ending));
    }
    if (found)
      involved_.insert(ending.memory->node());
    return found;
  }

  bool EndsWithOwnCall(const Ending &ending) const {
    const Node *node = ending.memory->node();
    const auto *call = As<CallOperation>(node);
    return call && ending.io->node() == node && CallOperation::DirectCallee(*node) == &function_ &&
           call->site().type == function_.valueType && call->site().tail != TailCall::Forbidden &&
           !call->site().effects.isPinned && !call->landing_pad() && ending.io->OnlyUser() &&
           ending.memory->OnlyUser();
  }

  bool PassesResultOn(const Ending &ending) {
    const Output &result = *CallOperation::Value(*ending.memory->node());
    if (&result == ending.value)
      return true;
    const auto *binary = As<BinaryOperation>(ending.value->node());
    if (!binary || !result.OnlyUser() || result.OnlyUser()->node() != ending.value->node() ||
        !binary->IsCommutative() || !Is<IntegerType>(result.type()) ||
        (accumulation_ && accumulation_ != binary))
      return false;
    accumulation_ = binary;
    return true;
  }

  const Symbol &function_;
  ::llvm::DenseSet<Node *> involved_;
  const BinaryOperation *accumulation_ = nullptr;
};

/// The theta's loop values are the function's arguments, then the accumulator if there is one.
class Looper {
public:
  Looper(Region &body, const Sites &sites, size_t numParameters)
      : body_(body), sites_(sites), numValues_(numParameters - 2), theta_(ThetaNode::Create(body)) {
  }

  void Run() {
    const Ending inside = EndingOf(body_);
    MoveBodyIntoLoop();
    if (const BinaryOperation *operation = sites_.accumulation()) {
      const rvsdg::InsertBefore position(theta_);
      accumulator_ = &theta_.AddLoopValue(NeutralValueOf(*operation)).pre;
    }
    Output *value = inside.value ? &CarryOut(theta_, *inside.value) : nullptr;
    const SimpleNode &mark =
        SimpleNode::Create(theta_.body(), MayNotEndOperation(), {inside.io, inside.memory});
    const Outputs next = NextIteration(inside);

    theta_.SetPredicate(*next[0], {2, {{ThetaNode::Repeat, ThetaNode::Repeat}}, ThetaNode::Exit});
    for (size_t i = 0; i < numValues_; ++i)
      theta_.loop_value(i).post.SetOrigin(*next[i + 1]);
    for (size_t i = 0; i < 2; ++i) {
      theta_.loop_value(numValues_ + i).post.SetOrigin(mark.output(i));
      body_.result(body_.nresults() - 2 + i).SetOrigin(theta_.output(numValues_ + i));
    }
    if (accumulator_) {
      const rvsdg::LoopValue sum = theta_.loop_value(accumulator_->index());
      sum.post.SetOrigin(*next.back());
      value = &BinaryOperation::Create(sites_.accumulation()->kind(), sum.output, *value);
    }
    if (body_.nresults() > 2)
      body_.result(0).SetOrigin(value ? *value : RouteTo(body_, body_.result(0).origin()));
  }

private:
  void MoveBodyIntoLoop() {
    Region &loop = theta_.body();
    loop.notes.Take(body_.notes);
    while (body_.first_node() != &theta_)
      loop.Move(*body_.first_node(), nullptr);
    for (size_t i = 0; i < numValues_ + 2; ++i) {
      Output &parameter = body_.argument(i);
      Output &pre = theta_.AddLoopValue(parameter).pre;
      pre.SetName(parameter.name());
      body_.arena().RecordReplacement(parameter, pre);
      for (Input &user : parameter.users()) {
        if (&user.region() == &loop)
          user.SetOrigin(pre);
      }
    }
  }

  Output &NeutralValueOf(const BinaryOperation &operation) const {
    const int forMost = operation.kind() == BinaryKind::Mul ? 1 : 0;
    return IntegerConstantOperation::Create(body_, *operation.result(0),
                                            operation.kind() == BinaryKind::And ? -1 : forMost);
  }

  /// Whether the loop repeats from there, with which arguments, and the accumulator.
  Outputs NextIteration(const Ending &ending) {
    Region &region = ending.memory->region();
    Node *last = ending.memory->node();
    if (GammaNode *gamma = sites_.Involve(last) ? As<GammaNode>(last) : nullptr)
      return JoinArms(*gamma, ending);

    const bool repeats = sites_.Involve(last);
    Outputs next{&LabelOperation::Create(region, repeats ? ThetaNode::Repeat : ThetaNode::Exit)};
    for (size_t i = 0; i < numValues_; ++i)
      next.push_back(repeats ? &CallOperation::Arguments(*last)[i].origin()
                             : &PoisonOperation::Create(region, body_.argument(i).type()));
    if (accumulator_)
      next.push_back(&RouteTo(region, *accumulator_));
    if (repeats)
      RemoveCall(*last, ending, next.back());
    return next;
  }

  Outputs JoinArms(GammaNode &gamma, const Ending &ending) {
    std::vector<Outputs> byArm;
    for (const Region &arm : gamma.arms())
      byArm.push_back(NextIteration(ending.In(arm)));
    Outputs joined;
    for (size_t i = 0; i < byArm[0].size(); ++i) {
      Outputs results;
      for (const Outputs &next : byArm)
        results.push_back(next[i]);
      joined.push_back(&gamma.AddExit(results));
    }
    return joined;
  }

  void RemoveCall(Node &call, const Ending &ending, Output *&accumulator) const {
    Output *result = CallOperation::Value(call);
    if (ending.value && ending.value != result) {
      Output &term = ending.value->node()->operand(1 - result->OnlyUser()->index());
      accumulator = &BinaryOperation::Create(sites_.accumulation()->kind(), *accumulator, term);
    }
    if (result)
      result->ReplaceWith(PoisonOperation::Create(call.region(), result->type()));
    BypassAndRemove(call);
  }

  Region &body_;
  const Sites &sites_;
  size_t numValues_;
  ThetaNode &theta_;
  Output *accumulator_ = nullptr;
};

} // namespace

void EliminateTailRecursion(PassContext &context) {
  const Symbol &function = *context.function;
  // A function that refers to itself stands in a phi.
  if (!function.definition->region().owner() || function.isInterposable ||
      function.traits.hasSpecialParameters || As<FunctionType>(*function.valueType)->IsVariadic())
    return;
  const Sites sites(function);
  // Without a gamma around it, the recursion has no end.
  if (sites.empty() || !EndingOf(context.body()).CommonGamma() || !MayReuseFrame(function) ||
      !context.changes.TryChange())
    return;
  context.Remark(*function.definition, "turned tail recursion into a loop");
  Looper(context.body(), sites, function.lambda()->NumParameters()).Run();
}

} // namespace jlm::transforms
