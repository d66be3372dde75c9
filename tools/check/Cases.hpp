#pragma once

// The graphs on which rules are checked.

#include "rvsdg/rewrite/ChangeLog.hpp"
#include "tools/check/Term.hpp"
#include "transforms/check/CheckRules.hpp"

namespace jlm::transforms::check {

/// An expression around an operation that the rule is tried on. The seed decides its shape, and
/// `choices` its constants and flags. Most of its integers have that width. Nothing if there is
/// none for that seed.
std::optional<Term> ExpressionFor(const rvsdg::Rule &rule, uint64_t seed, uint32_t width,
                                  Choices &choices, const RuleCheckOptions &options);

/// A function with loads, stores, calls, branches and loops.
struct RandomProgram {
  /// The bytes of each variable, and at each of the function's pointers.
  static constexpr uint64_t ObjectSize = 16;

  enum class Size : uint8_t {
    /// A few statements that the solver has a model of: no loop, and no call but to `observe`.
    Small,
    Usual
  };

  RandomProgram(Module &module, uint64_t seed, Size size = Size::Usual);

  /// Applies a random part of the rules, so that one does not always take the work of another. The
  /// log gives the limit of the changes.
  void Normalize(const rvsdg::RuleSet &rules, rvsdg::ChangeLog &log) const;

  uint64_t seed;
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
