#pragma once

// Expressions without effects, from which the functions for a check are made.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "tools/check/Choices.hpp"

namespace jlm::transforms::check {

using namespace jlm::llvm;

struct Term {
  enum class Kind : uint8_t {
    Parameter,
    Operation,
    Intrinsic,
    /// Its operands are the predicate and the two arms.
    Gamma,
    /// An operation of a pattern.
    Pattern,
    /// A constant, which a vector has in each lane.
    Number,
  };

  /// With the flags that `choices` picks among those that the operation may have.
  static Term Of(const rvsdg::SimpleOperation &operation, std::vector<Term> operands,
                 Choices &choices);
  static Term Constant(const rvsdg::SimpleOperation &operation);
  static Term Number(const Type &type, const APInt &bits) {
    return {.kind = Kind::Number, .type = &type, .bits = bits};
  }
  /// Any value of a narrow integer type, or an awkward one of another type of numbers.
  static Term AnyConstant(const Type &type, Choices &choices);

  Kind kind;
  const Type *type;
  std::vector<Term> operands = {};
  std::shared_ptr<const rvsdg::Operation> operation = nullptr;
  Flags flags = 0;
  /// A parameter is known by its type and this.
  size_t number = 0;
  /// An intrinsic's, such as "smin".
  std::string name = {};
  const pattern::Pattern *pattern = nullptr;
  APInt bits = APInt();
};

/// Whether the test holds for the term or any part of it.
bool AnyPart(const Term &term, const std::function<bool(const Term &)> &test);

/// The flags that an operation may have, without those that allow another rounding.
Flags FlagsAllowedOn(const Term &term);
/// Some of those.
Flags SomeOf(Flags allowed, Choices &choices);

/// An integer of at most this many bits takes all its values.
constexpr uint32_t MaxExhaustedWidth = 6;

/// The values of a number that are tried.
const std::vector<APInt> &ValuesToTry(const Type &type);

/// The values of the parameters of an instance of a pattern, and of its named operations.
using NamedValues = std::map<size_t, Output *>;

/// Defines a function that gives the term's value.
Symbol &Instantiate(const Term &term, Module &module, NamedValues *names = nullptr);

} // namespace jlm::transforms::check
