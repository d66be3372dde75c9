#pragma once

#include "jlm/llvm/ir/Attributes.hpp"

namespace jlm::llvm::interpreter {

/// How a call hands over an argument.
struct Passing {
  static Passing Of(const AttributeSet &argument, const DataLayout &layout) {
    if (!argument.byValue)
      return {.isSignExtended = argument.Has(Attribute::SignExtended)};
    return {layout.Stride(*argument.byValue).value_or(0),
            argument.alignment > 0 ? argument.alignment : layout.AlignmentOf(*argument.byValue)};
  }

  /// The size and alignment of the object that it copies, if the argument is `byval`.
  std::optional<uint64_t> copiedBytes = std::nullopt;
  uint64_t alignment = 1;
  bool isSignExtended = false;
};

} // namespace jlm::llvm::interpreter
