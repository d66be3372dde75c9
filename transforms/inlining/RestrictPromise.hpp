#pragma once

#include "jlm/llvm/ir/Restrict.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// What the `restrict` parameters of a function promise, for one inlined copy of its body.
class RestrictPromise {
public:
  RestrictPromise(const Symbol &callee, const Region &target);

  /// For a simple node of the callee.
  void State(const Node &original, Node &copy) const;
  /// For the region that holds the whole copy, and nothing else.
  void StateOfLoops(const Region &copy) const;

private:
  static void Add(Node &copy, Activations::Entry entry);

  Outputs parameters_;
  uint32_t activation_ = 0;
};

} // namespace jlm::transforms
