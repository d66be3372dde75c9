#include "transforms/vectorize/Hints.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "transforms/support/History.hpp"
#include "transforms/vectorize/Vectorize.hpp"

#include <bit>

namespace jlm::transforms::vectors {
namespace {

/// As in LLVM, which ignores a larger hint too.
constexpr uint32_t MaxRequestedInterleave = 16;

} // namespace

Hints Hints::Of(const PassContext &context, const rvsdg::ThetaNode &theta) {
  const auto count = [&](LoopHint name, uint32_t limit) -> std::optional<uint32_t> {
    const auto value = LoopHints::Of(theta).ValueOf(name);
    return value && std::has_single_bit(*value) && *value <= limit ? value : std::nullopt;
  };
  const auto enable = LoopHints::Of(theta).ValueOf(LoopHint::VectorizeEnable);
  Hints hints{.width = count(LoopHint::VectorizeWidth, MaxVectorWidth),
              .interleave = count(LoopHint::InterleaveCount, MaxRequestedInterleave)};
  hints.isRequested =
      enable == 1 || hints.width > 1 || (theta.annotations.flags & history::InLanes);
  hints.isForbidden = enable == 0 || hints.width == 1 ||
                      (!hints.isRequested && LoopHints::Of(theta).Has(LoopHint::DisableNonForced));
  if (!hints.width)
    hints.width = context.vectorOptions.forcedWidth;
  if (!hints.interleave && LoopHints::Of(theta).Has(LoopHint::UnrollDisable))
    hints.interleave = 1;
  return hints;
}

} // namespace jlm::transforms::vectors
