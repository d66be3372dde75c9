#pragma once

#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

constexpr Option<uint32_t> InlineThreshold{
    "threshold", 38, "the instructions by which a call may grow, before any bonus"};

/// Decides which of one function's calls repay inlining.
///
/// A call's cost is the size of what would be left of the callee once its constant arguments have
/// folded and its accesses to the caller's allocas have become values, less the call itself.
class Profitability {
public:
  /// `OnlySmall` takes no callee for its frequency, or because it has no other use.
  enum class Scope : uint8_t { All, OnlySmall };

  Profitability(const PassContext &context, Scope scope);

  /// The call must have a direct callee with a body. An approval counts against the caller's
  /// budget.
  std::optional<std::string_view> WhyNot(Node &call);

private:
  bool FitsFrame(const Node &call, const Symbol &callee);
  size_t ThresholdFor(Node &call, const Symbol &callee);
  size_t ThresholdByCount(const Node &call, double count) const;
  double FrequencyOf(const Node &call);
  bool IsSlowPathOfWrapper(Node &call) const;
  bool IsLastUse(const Symbol &callee) const;

  const Symbol &caller_;
  const Hotness &hotness_;
  Scope scope_;
  size_t threshold_;
  size_t callerSize_;
  /// The caller's, from when the first callee with a frame came up.
  std::optional<FrameSize> frame_;
  std::optional<Frequencies> frequencies_;
  /// How often the caller's body uses each symbol's address.
  std::unordered_map<const Symbol *, size_t> numUses_;
};

} // namespace jlm::transforms
