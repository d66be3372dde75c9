#pragma once

// The graphs on which rules are checked.

#include "jlm/llvm/rules/pattern/Identity.hpp"
#include "tools/driver/check/Term.hpp"
#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// A term that matches the identity's pattern. Nothing if the chosen widths do not fit together.
std::optional<Term> InstanceOf(const pattern::IdentityRewrite &identity, Choices &choices,
                               uint32_t maxWidth);

/// An expression around an operation that the rule is tried on. The seed decides its shape, and
/// `choices` its constants and flags. Nothing if there is none for that seed.
std::optional<Term> ExpressionFor(const rvsdg::Rule &rule, uint64_t seed, Choices &choices,
                                  const RuleCheckOptions &options);

/// A function with loads, stores, calls, branches and loops.
struct RandomProgram {
  /// The bytes of each variable, and at each of the function's pointers.
  static constexpr uint64_t ObjectSize = 16;

  RandomProgram(Module &module, uint64_t seed);

  /// Takes two i32 and two pointers, and gives an i32.
  Symbol *function;
  std::vector<Symbol *> variables;
  /// Takes an i32, and may not return.
  Symbol *observe;
  /// Reads and writes the i32 at an address.
  Symbol *touch;
  /// Only reads it.
  Symbol *peek;
  Symbol *squareRoot;
  /// It writes to the first variable.
  Symbol *blasErrorHandler = nullptr;
};

} // namespace jlm::transforms::check
