#include "jlm/llvm/ir/Source.hpp"

#include "jlm/llvm/ir/Target.hpp"

namespace jlm::llvm {

const Target &Source::TargetOf(const Symbol & /*function*/) {
  static const Target plain;
  return plain;
}

} // namespace jlm::llvm
