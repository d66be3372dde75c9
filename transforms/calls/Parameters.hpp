#pragma once

// Changing a function's parameters, and all its calls with them.

#include "jlm/llvm/analysis/calls/CallGraph.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

using CallList = std::span<const CallGraph::Call>;

/// Whether the function has calls, all are known, and nothing ties them to its signature.
bool MayChangeParameters(const CallGraph &graph, const Symbol &function);

/// A parameter that comes after the others.
struct NewParameter {
  TypePtr type;
  /// Puts the parameter to use in the body.
  std::function<void(Output &)> use;
  /// Makes the argument, before a call that still has the old ones.
  std::function<Output &(Node &)> makeArgument;
};

/// The parameters that are dropped must be dead once the new ones are in use.
void ChangeParameters(Module &module, Symbol &function, CallList calls,
                      const std::vector<bool> &isDropped, std::span<const NewParameter> added = {});

} // namespace jlm::transforms
