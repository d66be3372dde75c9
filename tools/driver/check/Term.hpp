#pragma once

// Expressions without effects, from which the functions for a check are made.

#include "jlm/llvm/ir/Module.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "tools/driver/check/Choices.hpp"

namespace jlm::transforms::check {

using namespace jlm::llvm;

struct Term {
  enum class Kind : uint8_t {
    Parameter,
    Operation,
    Intrinsic,
    /// Its operands are the predicate and the two arms.
    Gamma,
  };

  /// With the flags that `choices` picks among those that the operation may have.
  static Term Of(const rvsdg::SimpleOperation &operation, std::vector<Term> operands,
                 Choices &choices, Flags required = 0);
  static Term Constant(const rvsdg::SimpleOperation &operation);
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
};

/// An integer of at most this many bits takes all its values.
constexpr uint32_t MaxExhaustedWidth = 6;

/// The values of a number that are tried.
const std::vector<APInt> &ValuesToTry(const Type &type);

/// Defines a function that gives the term's value.
Symbol &Instantiate(const Term &term, Module &module);

} // namespace jlm::transforms::check
