#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms::vectors {

/// What `#pragma clang loop` and the command line ask for a loop.
struct Hints {
  static Hints Of(const PassContext &context, const rvsdg::ThetaNode &theta);

  bool isForbidden = false;
  /// A pragma asks for vectors, whatever they cost.
  bool isRequested = false;
  std::optional<uint32_t> width = std::nullopt;
  std::optional<uint32_t> interleave = std::nullopt;

  bool IgnoresCost() const { return isRequested || width; }
};

} // namespace jlm::transforms::vectors
