#pragma once

/// \file
/// Changes that many passes need. They ask only what is correct, and not what pays. A pass asks
/// `TryChange` before it takes one, and leaves the cleaning up to `simplify`.

#include "jlm/llvm/ir/Effects.hpp"
#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Why the call in `caller` cannot be replaced by its callee's body, if it cannot.
std::optional<std::string_view> WhyNotInlinable(const Module &module, const Symbol &caller,
                                                const Node &call);
/// Replaces a call that can be by a copy of its callee's body, and gives the calls in that copy.
std::vector<SimpleNode *> InlineCall(Module &module, Symbol &caller, SimpleNode &call);

/// False if the region has a call that may be `convergent` or `noduplicate`, or return twice, or
/// has a label whose address is taken. The steps on loops throw unless it holds of the body.
bool MayBeDuplicated(const Region &region);

/// Copies a loop, with the same operands, into its own region or one below. Nothing uses the copy.
rvsdg::ThetaNode &CloneLoop(rvsdg::ThetaNode &loop, Region &region);

/// The two copies of a loop that `VersionLoop` leaves.
struct LoopVersions {
  rvsdg::ThetaNode &ifTrue;
  rvsdg::ThetaNode &ifFalse;
};
/// Replaces a loop by a choice between two copies, on an `i1` in the loop's region. Poison chooses
/// either. Where the loop takes the condition itself, each copy gets the constant.
LoopVersions VersionLoop(rvsdg::ThetaNode &loop, Output &condition);

/// Has a loop run `factor` iterations at a time. It may be replaced, or be left to run the rest.
/// Throws unless it is a `CountedLoop` with a known count, and `factor` is at least 2 and fits its
/// counter.
void UnrollLoop(rvsdg::ThetaNode &loop, size_t factor);

/// Gives the address of a new object in the function's frame, in the function's own region.
Output &AddStackObject(const Symbol &function, const TypePtr &type, size_t alignment);

/// A call for `InsertCalls` to make.
struct NewCall {
  /// A node of the function, before which the call is to run.
  Node *place;
  /// A function of the module, such as an intrinsic that `Module::DeclareFunction` gave.
  Symbol *callee;
  /// From the region of `place`, or from around it. None may depend on `place`.
  Outputs arguments = {};
  /// By default, those that the table of operations has for the callee, or else any. An exception
  /// leaves the function without any clean-up.
  std::optional<Effects> effects = std::nullopt;
};
/// Adds the calls, and gives them. It then threads the states through the whole function anew, so
/// hand it all of a function's calls at once.
std::vector<SimpleNode *> InsertCalls(const Symbol &function, std::span<const NewCall> calls);

} // namespace jlm::transforms
