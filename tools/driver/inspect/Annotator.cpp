#include "tools/driver/inspect/Annotator.hpp"

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/KnownValues.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Gamma.hpp"
#include "tools/driver/inspect/FactChecks.hpp"

#include <fmt/format.h>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using Comments = rvsdg::Commentator::Comments;
using rvsdg::Reference;
using rvsdg::ThetaNode;

/// A bound on the trips of a loop with several exits is found by counting.
constexpr size_t MaxTripsCounted = 4096;

void AddValue(Comments &comments, Output &value) {
  if (const auto facts =
          value.HasUsers() && !ConstantOperationOf(value) ? FactsAbout(value) : std::nullopt)
    comments.push_back(fmt::format("{} is {}", Reference(value), facts->text));
}

std::string TripsOf(const ThetaNode &theta) {
  const auto counted = CountedLoop::Of(theta);
  if (const auto trips = counted ? counted->ConstantTripCount() : std::nullopt)
    return fmt::format("the trip count is {}", *trips);
  if (const auto trips = CountedLoop::MostTrips(theta, MaxTripsCounted))
    return fmt::format("the trip count is at most {}", *trips);
  if (counted && counted->HasKnownCount())
    return "the trip count is known on entry";
  return CountedLoop::Ends(theta) ? "the trip count has a bound that is known on entry"
                                  : "the trip count is unknown";
}

void AddRecurrence(Comments &comments, Output &value, const ThetaNode &loop) {
  const auto recurrence = value.HasUsers() ? Recurrence::Of(value, loop) : std::nullopt;
  const auto step = recurrence ? recurrence->ConstantStep() : std::nullopt;
  if (recurrence && !(step && step->isZero()))
    comments.push_back(fmt::format("{} = {}", Reference(value), recurrence->ToString()));
}

/// Null outside any loop.
const ThetaNode *LoopAround(const Node &node) {
  Node *owner = node.region().owner();
  return Is<rvsdg::GammaNode>(owner) ? LoopAround(*owner) : As<ThetaNode>(owner);
}

/// Such as "writes 8 bytes at %p.1, reads %q.2". Empty if it may do anything.
std::string TextOf(const Footprint &footprint) {
  if (footprint.writesOther == OtherMemory::Any)
    return {};
  std::vector<std::string> parts;
  for (const Footprint::Part &part : footprint.parts) {
    const auto size = part.bytes.bounds.size;
    const char *verb = part.uses & use::Writes  ? "writes"
                       : part.uses & use::Frees ? "frees"
                                                : "reads";
    parts.push_back(fmt::format("{} {}{}", verb, size ? fmt::format("{} bytes at ", *size) : "",
                                Reference(part.pointer->origin())));
  }
  if (footprint.readsOther)
    parts.emplace_back("reads what has escaped");
  if (footprint.writesOther == OtherMemory::Errno)
    parts.emplace_back("may set errno");
  return fmt::to_string(fmt::join(parts, ", "));
}

void AddMemory(Comments &comments, Node &node) {
  if (Is<AllocaOperation>(&node)) {
    const AddressFlow flow = AddressFlow::Of(AllocaOperation::Address(node));
    comments.emplace_back(flow.captures.empty() && !flow.isReturned ? "does not escape"
                                                                    : "may escape");
  } else if (Is<LoadNonVolatileOperation>(&node)) {
    if (const Node *access = FindLastAccess(node))
      comments.push_back("the last access is " + Reference(access->output(0)));
    const auto *loop = As<ThetaNode>(node.region().owner());
    if (loop && IsUnchangedInLoop(node, *loop))
      comments.emplace_back("the loop does not write what it reads");
  } else if (Is<SimpleNode>(&node) && NumMemoryStateInputs(node) > 0) {
    if (const std::string text = CallMadeBy(node.operation()) ? TextOf(Footprint::Of(node)) : "";
        !text.empty())
      comments.push_back(text);
    if (IsNeverRead(node))
      comments.emplace_back("never read");
  }
}

} // namespace

Annotator::Annotator(const ShownFacts &shown, Module &module) : shown_(shown) {
  if (shown.frequencies)
    entries_.emplace(CallGraph(module));
}

Comments Annotator::On(Node &node) {
  Comments comments;
  if (shown_.values) {
    for (Output &output : node.outputs())
      AddValue(comments, output);
    const bool comparesScalars =
        Is<CompareOperation>(&node) && &node.output(0).type() == &BoolType();
    if (const auto result = comparesScalars ? KnownResult(node) : std::nullopt)
      comments.push_back(fmt::format("always {}", *result));
  }
  if (const ThetaNode *loop = shown_.loops ? LoopAround(node) : nullptr) {
    for (Output &output : node.outputs())
      AddRecurrence(comments, output, *loop);
  }
  if (shown_.memory)
    AddMemory(comments, node);
  return comments;
}

Comments Annotator::On(Region &region) {
  Comments comments;
  Node *owner = region.owner();
  if (const auto *function = As<rvsdg::LambdaNode>(owner); function && shown_.frequencies)
    frequencies_.emplace(*function);
  if (const Symbol *function =
          entries_ && Is<rvsdg::LambdaNode>(owner) ? FunctionAround(region) : nullptr)
    comments.push_back(fmt::format("it is entered {:.3g} times", entries_->Of(*function)));
  const auto *theta = As<ThetaNode>(owner);
  if (!theta && !Is<rvsdg::GammaNode>(owner))
    return comments;
  if (frequencies_)
    comments.push_back(fmt::format("the frequency is {:.3g}", frequencies_->Of(region)));
  if (theta && shown_.loops) {
    comments.push_back(TripsOf(*theta));
    for (Output &argument : region.arguments()) {
      AddRecurrence(comments, argument, *theta);
      if (const auto reduction = Reduction::Of(*theta, argument.index()))
        comments.push_back(fmt::format("{} is a reduction by {}", Reference(argument),
                                       reduction->combiner.info().name));
    }
  }
  if (shown_.values) {
    for (Output &argument : region.arguments())
      AddValue(comments, argument);
  }
  return comments;
}

} // namespace jlm::driver
