#include "transforms/profile/FrequentValues.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/specialize/SplitOnOperand.hpp"
#include "transforms/support/EachFunction.hpp"

namespace jlm::transforms {
namespace {

using Operand = ValueProfile::Operand;

constexpr size_t MaxVersions = 3;
/// Of the runs that get as far as its test, a value must have so many.
constexpr double MinShareOfCallee = 0.3;
constexpr double MinShareOfSize = 0.4;
/// A misprediction costs more than a division.
constexpr double MinShareOfDivisor = 0.8;
/// A size is the third argument, after the callee.
constexpr size_t SizeOperand = 3;
/// The profile tells sizes apart up to the first of these. Above it, any number but a power of two
/// stands for a range. Past the second, the library is as fast.
constexpr uint64_t MaxExactSize = 8;
constexpr uint64_t MaxSize = 64;

class Versioner {
public:
  Versioner(PassContext &context, SimpleNode &node, double count)
      : context_(context), node_(&node), count_(count),
        profile_(*MetadataOf<ValueProfile>(node.annotations)) {}

  /// Says whether it has made a version.
  bool Run() {
    const auto counts = std::exchange(profile_.counts, {});
    size_t numVersions = 0;
    for (const auto &[value, count] : counts) {
      if (numVersions < MaxVersions && IsFrequent(count) && AddVersion(value, count))
        ++numVersions;
      else
        profile_.counts.emplace_back(value, count);
    }
    if (numVersions > 0)
      SetMetadata(node_->annotations, context_.module, profile_);
    return numVersions > 0;
  }

private:
  double ShareOf(uint64_t count) const {
    return count > 0 && count <= profile_.total
               ? static_cast<double>(count) / static_cast<double>(profile_.total)
               : 0;
  }

  bool IsDivision() const {
    const auto *binary = As<BinaryOperation>(node_);
    return binary && binary->MayTrap();
  }

  bool IsFrequent(uint64_t count) const {
    const double least = IsDivision()                          ? MinShareOfDivisor
                         : profile_.operand == Operand::Callee ? MinShareOfCallee
                                                               : MinShareOfSize;
    return ShareOf(count) >= least &&
           count_ * ShareOf(count) >= static_cast<double>(context_.module.countThresholds.hot);
  }

  bool AddVersion(uint64_t value, uint64_t count) {
    if (!Split(value, count))
      return false;
    const double share = ShareOf(count);
    StateOdds(*node_->region().owner(), {share, 1 - share});
    count_ *= 1 - share;
    profile_.total -= count;
    return true;
  }

  bool Split(uint64_t value, uint64_t count) {
    if (!Is<CallOperation>(node_))
      return IsDivision() && SplitOnDivisor(value);
    return profile_.operand == Operand::Callee ? SplitOnCallee(value, count) : SplitOnSize(value);
  }

  bool SplitOnDivisor(uint64_t number) {
    Output &divisor = BinaryOperation::Right(*node_);
    const auto *type = As<IntegerType>(divisor.type());
    if (!type || IntegerValueOf(TraceThroughBarriers(divisor)))
      return false;
    // Neither 0 nor -1 may stand without a barrier.
    const APInt constant = APInt(64, number).zextOrTrunc(type->bits());
    if (constant.isZero() || constant.isAllOnes() || !context_.changes.TryChange())
      return false;
    context_.Remark(*node_, "tests whether the divisor is ", std::to_string(number));
    node_ = &specialize::SplitOnOperand(*node_, 1, IntegerConstantOperation(*type, constant));
    return true;
  }

  bool SplitOnCallee(uint64_t hash, uint64_t count) {
    Symbol *target = context_.module.FindSymbol(context_.module.source().NameInProfile(hash));
    const CallSite &site = As<CallOperation>(node_)->site();
    Output &callee = CallOperation::Callee(*node_);
    // Without its body a direct call gains little, and the linker may yet bring that.
    if (!target || !target->lambda() || target->valueType != site.type ||
        target->callingConvention != site.callingConvention || !site.effects.isObservable ||
        site.effects.isPinned || !site.bundles.empty() ||
        callee.type() != *PointerTypeIn(target->addressSpace) ||
        ConstantOperationOf(TraceThroughBarriers(callee)) || !context_.changes.TryChange())
      return false;
    context_.Remark(*node_, "tests whether the callee is ", target->name);
    // These entries are direct from now on, and still the same ones.
    if (target->numDirectEntries)
      *target->numDirectEntries += static_cast<uint64_t>(count_ * ShareOf(count));
    node_ = &specialize::SplitOnOperand(*node_, 0, SymbolOperation(*target));
    return true;
  }

  bool SplitOnSize(uint64_t size) {
    if ((!IsBlockIntrinsic(node_) && !Calls(node_, Builtin::MemCmp)) || size > MaxSize ||
        (size > MaxExactSize && !std::has_single_bit(size)) ||
        IntegerValueOf(node_->operand(SizeOperand)) || !context_.changes.TryChange())
      return false;
    context_.Remark(*node_, "tests whether the size is ", std::to_string(size));
    const Type &type = node_->operand(SizeOperand).type();
    const IntegerConstantOperation constant(type, APInt(As<IntegerType>(type)->bits(), size));
    node_ = &specialize::SplitOnOperand(*node_, SizeOperand, constant);
    return true;
  }

  PassContext &context_;
  /// The general version, how often it runs, and the values that it is left with.
  SimpleNode *node_;
  double count_;
  ValueProfile profile_;
};

} // namespace

void SpecializeOnFrequentValues(PassContext &context) {
  bool hasChanged = false;
  ForEachOptimizedFunction(context, [&](PassContext &inner) {
    if (!inner.function->entryCount || inner.function->traits.minimizesSize)
      return;
    std::vector<Versioner> profiled;
    ForEachNode(inner.body(), [&](Node &node) {
      if (Is<SimpleNode>(&node) && MetadataOf<ValueProfile>(node.annotations))
        profiled.emplace_back(inner, *As<SimpleNode>(&node),
                              inner.hotness->CountOf(node.region()).value());
    });
    for (Versioner &each : profiled)
      hasChanged |= each.Run();
  });
  if (hasChanged)
    context.module.Link();
}

} // namespace jlm::transforms
