#include "transforms/inlining/Profitability.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/ImaginedCopy.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/DenseMap.h>

#include <cmath>

namespace jlm::transforms {
namespace {

// By how many instructions a call may grow, where `InlineThreshold` is not all.
constexpr size_t HintedThreshold = 55;
constexpr size_t InLoopBonus = 35;
/// Without calls of its own, a callee leaves the caller's values in their registers.
constexpr size_t LeafBonus = 30;
/// For an inline function with one use here. Other modules may have copies of their own.
constexpr size_t OnlyUseThreshold = 250;
constexpr size_t SizeThreshold = 4;
/// Around a call, the caller spends bytes on saving registers.
constexpr size_t SizeThresholdOfLeaf = 12;
constexpr size_t MinSizeThreshold = 1;
/// At its only use, an inline function's copy goes away, unless another module keeps one too.
constexpr size_t MinSizeOnlyUseThreshold = 10;
constexpr size_t RareThreshold = 9;
constexpr size_t ColdThreshold = 0;
/// For a call that a profile shows to be hot; more for each doubling of its count past that.
constexpr size_t HotThreshold = 150;
constexpr double BonusPerDoubling = 50;
constexpr size_t MaxHotThreshold = 600;
/// Before a profile is taken: each call that goes away saves a counter.
constexpr size_t SmallThreshold = 12;
constexpr size_t SmallHintedThreshold = 30;
// How often a call runs for one entry of its function, if it is common, rare or cold.
constexpr double CommonFrequency = 0.25;
constexpr double RareFrequency = 0.02;
constexpr double ColdFrequency = 1e-4;
/// At its last use, the callee's own copy goes away. The limit keeps functions within what register
/// allocation handles well, and ties the copying to the caller's size: a long chain of such calls
/// would otherwise be copied again at each link.
constexpr size_t LastUseThreshold = 100;
constexpr size_t LastUsePerCallerInstruction = 8;
constexpr size_t MaxLastUseThreshold = 3000;
/// A caller of this size takes only callees that are no larger than their call.
constexpr size_t MaxCallerSize = 20000;

/// What seems to fold away may not, so the whole callee may be only so many times the limit.
constexpr size_t MaxFoldingFactor = 10;

// An inlined callee's objects take room during all other calls too, and in a recursion at each
// level. So inlining may bring a frame up to these sizes, and add little to a larger one.
constexpr uint64_t FreeFrameBytes = 1024;
constexpr uint64_t FreeFrameBytesInRecursion = 128;
constexpr uint64_t FrameGrowthDivisor = 8;
/// About what the call's own return address and saved registers take.
constexpr uint64_t CallOverheadBytes = 64;

/// The callee as it would be at the call.
ImaginedCopy CopyAt(const Node &call, const Symbol &callee) {
  ImaginedCopy copy;
  for (size_t i = 0; i + 2 < callee.lambda()->NumParameters(); ++i) {
    if (auto known = ImaginedCopy::Known::From(CallOperation::Arguments(call)[i].origin()))
      copy.Assume(callee.definition->body().argument(i), std::move(*known));
  }
  return copy;
}

/// A call on the way to a crash, as in `assert`, costs the other paths nothing.
bool IsLeaf(const Symbol &function) {
  return std::ranges::none_of(
      ModuleOf(function.definition->body()).ReferencesOf(function), [](const Symbol *named) {
        return named->kind != Symbol::Kind::Variable && !named->traits.isCold &&
               !(named->info && named->info->Has(trait::Intrinsic));
      });
}

/// The one definition that names the function, by the edges of the root region; or null.
const Node *OnlyReferrerOf(const Symbol &function) {
  const Input *user = function.definition->output(0).OnlyUser();
  if (const Node *phi = function.definition->region().owner()) {
    // A member of a phi has a user inside it.
    if (!user || phi->output(user->index()).HasUsers())
      return nullptr;
    user = function.definition->region().argument(user->index()).OnlyUser();
  } else if (user && Is<rvsdg::PhiNode>(user->node())) {
    user = static_cast<const rvsdg::Entry *>(user)->argument()->OnlyUser();
  }
  return user ? user->node() : nullptr;
}

} // namespace

Profitability::Profitability(const PassContext &context, Scope scope)
    : caller_(*context.function), hotness_(*context.hotness), scope_(scope),
      threshold_(context.ValueOf(InlineThreshold)), callerSize_(0) {
  ForEachNode(context.body(), [&](Node &node) {
    callerSize_ += OwnSize(node);
    const auto *address = As<SymbolOperation>(&node);
    if (address && address->symbol().isDiscardable && address->symbol().lambda())
      AllUsers(node.output(0), [&](Input &) { return ++numUses_[&address->symbol()] > 0; });
  });
}

std::optional<std::string_view> Profitability::WhyNot(Node &call) {
  const Symbol &callee = *CallOperation::DirectCallee(call);
  const size_t limit = OwnSize(call) + ThresholdFor(call, callee);
  const Region &body = callee.definition->body();
  ImaginedCopy copy = CopyAt(call, callee);
  const bool mayFold = copy.AssumesAnything();
  const size_t left = mayFold ? copy.SizeOf(body, limit) : CodeSize(body, limit);
  if (left > limit)
    return "it is too large";
  const size_t size = mayFold ? CodeSize(body, limit * MaxFoldingFactor) : left;
  if (size > limit * MaxFoldingFactor)
    return "it is too large";
  if (!FitsFrame(call, callee))
    return "its frame is too large";
  callerSize_ += size;
  return std::nullopt;
}

bool Profitability::FitsFrame(const Node &call, const Symbol &callee) {
  if (HasDynamicAlloca(callee.definition->body()))
    return false;
  const uint64_t bytes = FrameSize(callee).peak();
  if (bytes <= CallOverheadBytes)
    return true;
  if (!frame_)
    frame_.emplace(caller_);
  const uint64_t limit =
      std::max(IsInCycle(caller_) ? FreeFrameBytesInRecursion : FreeFrameBytes,
               frame_->peak() + (frame_->peak() / FrameGrowthDivisor) + CallOverheadBytes);
  return ::llvm::SaturatingAdd(frame_->At(call), bytes) <= limit;
}

size_t Profitability::ThresholdFor(Node &call, const Symbol &callee) {
  if (callerSize_ > MaxCallerSize)
    return 0;
  if (scope_ == Scope::OnlySmall) {
    if (caller_.traits.favoursSize)
      return ColdThreshold;
    return callee.traits.inlineHint == InlineHint::Wanted ? SmallHintedThreshold : SmallThreshold;
  }
  const auto count = hotness_.CountOf(call.region());
  const bool staysOutOfLine = count ? hotness_.IsCold(call.region()) && !caller_.traits.isCold
                                    : callee.traits.isCold || IsSlowPathOfWrapper(call);
  const bool isOnlyUse = IsLastUse(callee) && !staysOutOfLine;
  if (isOnlyUse && callee.isLocal)
    return std::min(LastUseThreshold + (LastUsePerCallerInstruction * callerSize_),
                    MaxLastUseThreshold);
  if (count && !caller_.traits.minimizesSize)
    return ThresholdByCount(call, *count);
  if (callee.traits.isCold || caller_.traits.isCold || FrequencyOf(call) < ColdFrequency)
    return ColdThreshold;
  if (caller_.traits.minimizesSize)
    return isOnlyUse ? MinSizeOnlyUseThreshold : MinSizeThreshold;
  if (caller_.traits.favoursSize)
    return IsLeaf(callee) && FrequencyOf(call) >= RareFrequency ? SizeThresholdOfLeaf
                                                                : SizeThreshold;
  const double frequency = FrequencyOf(call);
  if (frequency < RareFrequency)
    return RareThreshold;
  if (isOnlyUse)
    return std::max(OnlyUseThreshold, threshold_);
  const size_t room =
      std::max(callee.traits.inlineHint == InlineHint::Wanted ? HintedThreshold : 0, threshold_) +
      ((frequency > 1 && IsInLoop(call)) || caller_.traits.isHot ? InLoopBonus : 0) +
      (IsLeaf(callee) ? LeafBonus : 0);
  if (frequency >= CommonFrequency || room <= RareThreshold)
    return room;
  // A guessed frequency is often too low, so the room shrinks only with its root.
  const double share = std::sqrt(frequency / CommonFrequency);
  return RareThreshold + static_cast<size_t>(share * static_cast<double>(room - RareThreshold));
}

size_t Profitability::ThresholdByCount(const Node &call, double count) const {
  if (hotness_.IsCold(call.region()))
    return ColdThreshold;
  if (!hotness_.IsHot(call.region()))
    return caller_.traits.favoursSize ? SizeThreshold : threshold_;
  if (caller_.traits.favoursSize)
    return threshold_;
  const auto hot =
      static_cast<double>(std::max<uint64_t>(ModuleOf(call.region()).countThresholds.hot, 1));
  const auto bonus = static_cast<size_t>(BonusPerDoubling * std::log2(std::max(count / hot, 1.0)));
  return std::max(threshold_, std::min(HotThreshold + bonus, MaxHotThreshold));
}

double Profitability::FrequencyOf(const Node &call) {
  if (&call.region() == &caller_.definition->body())
    return DoesNotReturn(call.region()) ? 0 : 1;
  if (!frequencies_)
    frequencies_.emplace(*caller_.lambda());
  return frequencies_->Of(call.region());
}

/// As `push_back` calls `grow`. Taking that in would keep the wrapper itself from being inlined.
bool Profitability::IsSlowPathOfWrapper(Node &call) const {
  return callerSize_ <= HintedThreshold && Is<rvsdg::GammaNode>(call.region().owner()) &&
         !IsInLoop(call) && caller_.isDiscardable && (!caller_.isLocal || !OnlyReferrerOf(caller_));
}

bool Profitability::IsLastUse(const Symbol &callee) const {
  const auto uses = numUses_.find(&callee);
  return uses != numUses_.end() && uses->second == 1 &&
         OnlyReferrerOf(callee) == caller_.definition;
}

} // namespace jlm::transforms
