#pragma once

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The byte with which a `memset` would write what a store of this constant does.
inline std::optional<uint8_t> RepeatedByteOf(Output &value) {
  if (&value.type() == PointerType::Create().get())
    return rvsdg::TraceOperation<ZeroOperation>(value) ? std::optional<uint8_t>(0) : std::nullopt;
  const auto bits = SplatBitsOf(value);
  if (!bits || bits->getBitWidth() % 8 != 0 || !bits->isSplat(8))
    return std::nullopt;
  return bits->extractBitsAsZExtValue(8, 0);
}

} // namespace jlm::transforms
