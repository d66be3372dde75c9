#pragma once

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::llvm::points_to {

/// Whether a call to the function is sure to run its body, and that shows all that it does.
bool IsFollowed(const Symbol &function);
/// The same for the callee of a call, which must then be of its type. Null if not.
const Symbol *FollowedCallee(const Node &call);

/// The functions that give nothing but null or a new object to which there is no other pointer, as
/// `xmalloc` does.
class Wrappers {
public:
  explicit Wrappers(const Module &module);

  /// The calls that make the objects which it gives. Empty if it is no wrapper.
  std::span<const Node *const> AllocationsOf(const Symbol &function) const;
  /// Whether it is a call that gives a new object, or null.
  bool Allocates(const Node *node) const;

private:
  std::vector<const Node *> FindAllocations(Output &result) const;

  ::llvm::DenseMap<const Symbol *, std::vector<const Node *>> allocations_;
};

} // namespace jlm::llvm::points_to
