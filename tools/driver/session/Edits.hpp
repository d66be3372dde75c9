#pragma once

// Changes that cannot break a graph. Each throws an `rvsdg::Error` in place of a cycle, an edge of
// the wrong type, or an operand that LLVM needs to be constant. Whether the program still means the
// same is up to the caller. All their arguments are in one function.

#include "jlm/llvm/ir/Module.hpp"
#include "transforms/Steps.hpp"

namespace jlm::driver {

/// Throws unless gammas and thetas may be added in a region of that `NestingDepth`.
void CheckMayNest(size_t depth);

/// Throws unless the node could take the value, once that is routed to its region.
void CheckIsUsableBy(rvsdg::Output &value, const rvsdg::Node &user);
/// Throws unless the operands that must be constants, or allocas, are.
void CheckConstantOperands(rvsdg::Node &node);

/// The value is routed from the regions around the input.
void Redirect(rvsdg::Input &input, rvsdg::Output &value);
/// Redirects all users.
void ReplaceValue(rvsdg::Output &old, rvsdg::Output &replacement);
/// Its values must have no users. Those of its states get the states before it.
void RemoveNode(rvsdg::Node &node);

/// The flags with those words, such as "nsw".
rvsdg::Flags FlagsNamed(std::span<const std::string> words);
std::vector<std::string> WordsFor(rvsdg::Flags flags);

/// Throws unless `InsertCalls` can make the call.
void CheckNewCall(llvm::Module &module, const transforms::NewCall &call);

} // namespace jlm::driver
