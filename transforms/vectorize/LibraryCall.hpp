#pragma once

#include "transforms/vectorize/Recipe.hpp"

namespace jlm::transforms::vectors {

/// A mathematical function, through the target's vector library. Where that has only narrower
/// vectors, it takes several calls.
class LibraryCall final : public Recipe {
public:
  /// Whether the node is a call without effects, for which the library has vectors of at most
  /// that width.
  static bool Exists(const Node *node, uint32_t width, const Target &target);
  static Outputs ArgumentsOf(const Node &call);

  /// The library must have the function for `width` lanes or fewer.
  LibraryCall(const Node &call, Recipes arguments, uint32_t width, const Target &target);

  Cost CostOn(const Target &target) const override;
  std::string Describe() const override { return "call " + name_; }
  Outputs Execute(Execution &execution) const override;

private:
  uint32_t lanesOfCall_;
  std::string name_;
  Cost costOfScalar_;
};

} // namespace jlm::transforms::vectors
