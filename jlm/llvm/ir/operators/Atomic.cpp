#include "jlm/llvm/ir/operators/Atomic.hpp"

#include <array>

namespace jlm::llvm {

std::string AtomicOperation::debug_string() const {
  constexpr std::array names{"load atomic", "store atomic", "atomicrmw", "cmpxchg", "fence"};
  std::string text = names[static_cast<size_t>(details_.kind)];
  const auto addIf = [&](bool applies, std::string_view word) {
    if (applies)
      text.append(" ").append(word);
  };
  addIf(details_.isWeak, "weak");
  addIf(details_.isVolatile, "volatile");
  addIf(details_.kind == Kind::ReadModifyWrite, details_.modification);
  addIf(true, toIRString(details_.ordering));
  addIf(details_.kind == Kind::CompareExchange, toIRString(details_.failureOrdering));
  return text;
}

} // namespace jlm::llvm
