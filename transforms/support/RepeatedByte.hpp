#pragma once

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The byte with which a `memset` would do what a plain store of a constant does.
inline std::optional<uint8_t> RepeatedByteOf(const Node &store) {
  // LLVM's fixed number for `!nontemporal`, which asks to write past the cache.
  constexpr uint32_t NonTemporal = 9;
  if (store.annotations.Find(NonTemporal))
    return std::nullopt;
  Output &value = StoreOperation::StoredValueInput(store).origin();
  if (&value.type() == PointerType::Create().get())
    return rvsdg::TraceOperation<ZeroOperation>(value) ? std::optional<uint8_t>(0) : std::nullopt;
  const auto bits = SplatBitsOf(value);
  if (!bits || bits->getBitWidth() % 8 != 0 || !bits->isSplat(8))
    return std::nullopt;
  return bits->extractBitsAsZExtValue(8, 0);
}

} // namespace jlm::transforms
