#include "transforms/vectorize/Hints.hpp"

#include "transforms/vectorize/Vectorize.hpp"

#include <bit>

namespace jlm::transforms::vectors {
namespace {

/// As in LLVM, which ignores a larger hint too.
constexpr uint32_t MaxRequestedInterleave = 16;

} // namespace

Hints Hints::Of(const PassContext &context, const rvsdg::ThetaNode &theta) {
  const Source &source = context.module.source();
  const auto count = [&](std::string_view name, uint32_t limit) -> std::optional<uint32_t> {
    const auto value = source.HintValue(theta.annotations, name);
    return value && std::has_single_bit(*value) && *value <= limit ? value : std::nullopt;
  };
  const auto enable = source.HintValue(theta.annotations, "vectorize.enable");
  Hints hints{.width = count("vectorize.width", MaxVectorWidth),
              .interleave = count("interleave.count", MaxRequestedInterleave)};
  hints.isRequested = enable == 1 || hints.width > 1;
  hints.isForbidden =
      enable == 0 || hints.width == 1 ||
      (!hints.isRequested && source.HasHint(theta.annotations, "disable_nonforced"));
  if (!hints.width)
    hints.width = context.vectorOptions.forcedWidth;
  if (!hints.interleave && source.HasHint(theta.annotations, "unroll.disable"))
    hints.interleave = 1;
  return hints;
}

} // namespace jlm::transforms::vectors
