#include "transforms/inlining/Unwinding.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::LabelOperation;
using rvsdg::PoisonOperation;
using rvsdg::ThetaNode;

/// Up to so many throwers in a row nest one in another, as the source would. More are halved.
constexpr size_t MaxNestedGuards = 8;

/// A node from which an exception may come. Its state outputs hold also when one does.
struct Exit {
  Node *node;
  Outcome outcome;
};

/// Moves the nodes after `first.node`, up to and with `last`, under a test that it has returned.
class Guard {
public:
  Guard(const Exit &first, Node &last) : first_(first) {
    Node *const end = last.next();
    {
      const rvsdg::InsertBefore position(*first.node->next());
      gamma_ = &GammaNode::Create(*first.outcome.predicate, CallOperation::OutcomeSelector());
    }
    while (gamma_->next() != end)
      normal().Move(*gamma_->next(), nullptr);
    // Constants that are made again outside stay ahead of their users.
    const rvsdg::InsertBefore position(*gamma_);
    for (Node *node : Snapshot(normal())) {
      for (Input &input : node->inputs())
        RouteIn(input);
      for (Output &output : node->outputs())
        RouteOut(output);
    }
  }

  /// The exit for both: `first`, and then `second` from among the guarded nodes, if there is one.
  Exit Join(const Exit *second) {
    Outcome later{&LabelOperation::Create(normal(), CallOperation::Returned),
                  &PoisonOperation::Create(normal(), first_.outcome.exception->type())};
    if (second)
      later = second->outcome;
    return {gamma_,
            {&AddExit(*later.predicate, LabelOperation::Create(unwound(), CallOperation::Unwound)),
             &AddExit(*later.exception, RouteTo(unwound(), *first_.outcome.exception))}};
  }

private:
  Region &normal() const { return gamma_->arm(CallOperation::Returned); }
  Region &unwound() const { return gamma_->arm(CallOperation::Unwound); }

  static std::vector<Node *> Snapshot(const Region &region) {
    std::vector<Node *> nodes;
    for (Node &node : region.nodes())
      nodes.push_back(&node);
    return nodes;
  }

  Output &AddExit(Output &ifReturned, Output &ifUnwound) {
    return gamma_->AddExit(Outputs{&ifReturned, &ifUnwound});
  }

  void RouteIn(Input &input) {
    if (&input.origin().region() == &normal())
      return;
    Output *&inner = entries_[&input.origin()];
    if (!inner)
      inner = &RouteTo(normal(), input.origin());
    input.SetOrigin(*inner);
  }

  void RouteOut(Output &output) {
    Output *outer = nullptr;
    for (Input &user : output.users()) {
      if (&user.region() == &normal())
        continue;
      if (!outer && ConstantOperationOf(output))
        outer = &RouteTo(gamma_->region(), output);
      else if (!outer)
        outer = &AddExit(output, AfterUnwinding(output.type()));
      user.SetOrigin(*outer);
    }
  }

  Output &AfterUnwinding(const Type &type) {
    Outputs states;
    for (Output &output : first_.node->outputs()) {
      if (type.IsState() && &output.type() == &type)
        states.push_back(&RouteTo(unwound(), output));
    }
    if (states.empty())
      return PoisonOperation::Create(unwound(), type);
    return states.size() > 1 && Is<MemoryStateType>(type)
               ? *MemoryStateJoinOperation::Create(states)
               : *states[0];
  }

  Exit first_;
  GammaNode *gamma_;
  ::llvm::DenseMap<Output *, Output *> entries_;
};

class Unwinder {
public:
  Unwinder(const ::llvm::DenseSet<Node *> &throwers, const Type &exceptionType)
      : exceptionType_(exceptionType) {
    for (Node *thrower : throwers) {
      for (Node *node = thrower; node && mayThrow_.insert(node).second;)
        node = node->region().owner();
    }
  }

  Outcome Convert(Region &region) {
    std::vector<Node *> throwing;
    for (Node *node : TopDown(region)) {
      region.Move(*node, nullptr);
      if (mayThrow_.contains(node))
        throwing.push_back(node);
    }
    if (throwing.empty())
      return {&LabelOperation::Create(region, CallOperation::Returned),
              &PoisonOperation::Create(region, exceptionType_)};
    std::vector<Exit> exits;
    for (Node *node : throwing) {
      const rvsdg::InsertBefore position(*node);
      exits.push_back(ConvertNode(*node));
    }
    return Combine(exits, true).outcome;
  }

private:
  Exit ConvertNode(Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node))
      return ConvertGamma(*gamma);
    if (ThetaNode *theta = As<ThetaNode>(&node))
      return ConvertTheta(*theta);
    if (!Is<ResumeOperation>(&node))
      return {&node, {&CallOperation::Outcome(node), &CallOperation::Exception(node)}};
    return ConvertResume(node);
  }

  /// A gamma with one arm stands in for it, to be the node that has its states and its exception.
  static Exit ConvertResume(Node &resume) {
    Region &region = resume.region();
    GammaNode &passage =
        GammaNode::Create(LabelOperation::Create(region, 0), rvsdg::Selector::Always());
    const auto pass = [&](Output &value) {
      return &passage.AddExit(Outputs{&RouteTo(passage.arm(0), value)});
    };
    for (Output &state : resume.outputs())
      state.ReplaceWith(*pass(StateInputOf(state).origin()));
    const Outcome outcome{pass(LabelOperation::Create(region, CallOperation::Unwound)),
                          pass(ResumeOperation::Exception(resume))};
    region.Remove(resume);
    return {&passage, outcome};
  }

  Exit ConvertGamma(GammaNode &gamma) {
    Outputs predicates;
    Outputs exceptions;
    for (Region &arm : gamma.arms()) {
      const Outcome outcome = Convert(arm);
      predicates.push_back(outcome.predicate);
      exceptions.push_back(outcome.exception);
    }
    return {&gamma, {&gamma.AddExit(predicates), &gamma.AddExit(exceptions)}};
  }

  Exit ConvertTheta(ThetaNode &theta) {
    const rvsdg::Selector &byLabel = CallOperation::OutcomeSelector();
    static_assert(ThetaNode::Repeat == CallOperation::Returned);
    GammaNode &test = GammaNode::Create(theta.predicate().origin(), theta.selector());
    test.annotations.location = theta.annotations.location;
    StateOdds(test, StatedOdds(theta));
    StateOdds(theta, {});
    theta.SetPredicate(test.AddExit(Outputs{
                           &LabelOperation::Create(test.arm(ThetaNode::Repeat), ThetaNode::Repeat),
                           &LabelOperation::Create(test.arm(ThetaNode::Exit), ThetaNode::Exit)}),
                       byLabel);

    const Outcome outcome = Convert(theta.body());
    GammaNode &check = GammaNode::Create(*outcome.predicate, byLabel);
    Output &repeats = check.AddExit(
        Outputs{&RouteTo(check.arm(CallOperation::Returned), theta.predicate().origin()),
                &LabelOperation::Create(check.arm(CallOperation::Unwound), ThetaNode::Exit)});
    theta.SetPredicate(repeats, byLabel);

    return {&theta, {&CarryOut(theta, *outcome.predicate), &CarryOut(theta, *outcome.exception)}};
  }

  /// Guards what lies between the exits, and with `toTheEnd` also what follows the last.
  static Exit Combine(std::span<const Exit> exits, bool toTheEnd) {
    if (exits.size() == 1) {
      Node &last = *exits[0].node->region().last_node();
      return toTheEnd && &last != exits[0].node ? Guard(exits[0], last).Join(nullptr) : exits[0];
    }
    const size_t half = exits.size() <= MaxNestedGuards ? 1 : exits.size() / 2;
    const Exit first = Combine(exits.first(half), false);
    const Exit second = Combine(exits.subspan(half), toTheEnd);
    return Guard(first, *second.node).Join(&second);
  }

  const Type &exceptionType_;
  /// The throwers, and the structural nodes around them.
  ::llvm::DenseSet<Node *> mayThrow_;
};

} // namespace

Outcome MakeUnwindingExplicit(Region &region, const ::llvm::DenseSet<Node *> &throwers,
                              const Type &exceptionType) {
  return Unwinder(throwers, exceptionType).Convert(region);
}

} // namespace jlm::transforms
