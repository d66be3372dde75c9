#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms::specialize {

/// Why there can be no second function with this one's body, if there cannot.
std::optional<std::string_view> WhyNotClonable(const Symbol &function);

/// Adds a local function with the same signature and body. `nodes` are some of the original's, each
/// with a result; they are replaced by their copies.
Symbol &CloneFunction(Module &module, const Symbol &original, std::string name,
                      std::span<const Node *> nodes = {});

/// A copy of a clonable function that serves only to be inlined in place of calls to the original.
/// Nothing refers to it afterwards, so `dead-symbols` removes it.
class Template {
public:
  Template(const PassContext &context, Symbol &original) : context_(context), original_(original) {}

  /// It is made when it is first asked for.
  Symbol &copy();
  /// Gives the calls that came in. A call that cannot be inlined stays as it is.
  std::vector<SimpleNode *> InlineAt(Symbol &caller, SimpleNode &call, const std::string &remark);

private:
  const PassContext &context_;
  Symbol &original_;
  Symbol *copy_ = nullptr;
};

} // namespace jlm::transforms::specialize
