#pragma once

#include "jlm/llvm/ir/operators/Constants.hpp"

namespace jlm::transforms {

using namespace jlm::llvm;

/// A signed integer that is kept between two constants, and then perhaps truncated.
struct Clamp {
  /// Looks through `smin`, `smax`, and the selects that do their work. Any other integer is a clamp
  /// of itself that changes nothing.
  static Clamp Of(Output &result);

  /// What becomes of a number of the value's width.
  APInt operator()(const APInt &number) const {
    return ::llvm::APIntOps::smin(::llvm::APIntOps::smax(number, lowest), highest);
  }

  Output *value;
  APInt lowest;
  /// Never less than `lowest`.
  APInt highest;
};

} // namespace jlm::transforms
