#include "jlm/llvm/ir/operators/Termination.hpp"

namespace jlm::llvm {

bool DoesNotReturn(const Region &region) {
  return std::ranges::any_of(region.results(), [](const Input &result) {
    return Is<IOStateType>(result.type()) && EndsTheRun(result.origin().node());
  });
}

} // namespace jlm::llvm
