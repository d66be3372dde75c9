#pragma once

#include <span>

namespace jlm::tests {

/// What one rule does by itself, in the notation of support/Sketch.hpp.
struct RuleExample {
  const char *rule;
  const char *before;
  const char *after;
  /// A graph that is much like `before`, and that the rule must leave alone.
  const char *nearMiss;
};

/// At least one for each rule.
std::span<const RuleExample> RuleExamples();

} // namespace jlm::tests
