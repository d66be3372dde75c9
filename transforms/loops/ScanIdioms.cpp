#include "transforms/loops/ScanIdioms.hpp"

#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rule.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

/// Computes, before the loop, one less than its trip count.
using RepeatCounter = std::function<Output &()>;

Output &Constant(Output &like, int64_t value) {
  return IntegerConstantOperation::Create(like.region(), like.type(), value);
}

Output &CountZeros(Builtin side, Output &value) {
  return CreateIntrinsic(
      side, {&value, &IntegerConstantOperation::Create(value.region(), BoolType(), 0)});
}

bool IsOneLess(Output &sum, const Output &term) {
  const Node *node = AsBinary(TraceOrigin(sum), Add);
  const APInt *addend = node ? IntegerValueOf(BinaryOperation::Right(*node)) : nullptr;
  return addend && addend->isAllOnes() && &TraceOrigin(BinaryOperation::Left(*node)) == &term;
}

class Scan {
public:
  Scan(PassContext &context, ThetaNode &theta, const RepeatPath &path, const Comparison &test)
      : context_(context), theta_(theta), path_(path), test_(test), preheader_(theta) {}

  void TryToReplace() {
    const Node *load =
        Is<LoadNonVolatileOperation>(test_.left->node()) ? test_.left->node() : nullptr;
    const RepeatCounter count = load ? CounterOfString(*load) : CounterOfBits();
    if (!count || HasOtherEffects(load))
      return;
    std::vector<std::optional<Recurrence>> exits;
    for (const Output &output : theta_.outputs()) {
      const bool isNeeded = output.HasUsers() && !output.type().IsState();
      exits.push_back(
          isNeeded ? Recurrence::Of(path_.TraceExit(theta_.loop_value(output.index()).post), theta_)
                   : std::nullopt);
      if (isNeeded && (!exits.back() || exits.back()->WaitsForIO()))
        return;
    }
    if (!context_.changes.TryChange() || (load && !DeclareStringLength(context_.module)))
      return;

    context_.Remark(theta_,
                    load ? "turned a loop into strlen" : "turned a loop into a count of bits");
    Output &repeats = count();
    Outputs results = theta_.Operands();
    for (const auto &[result, exit] : ::llvm::zip(results, exits))
      result = exit ? &exit->MakeAt(repeats) : result;
    ReplaceNode(theta_, results);
  }

private:
  bool HasOtherEffects(const Node *load) const {
    return AnyNode(theta_.body(), [&](Node &node) {
      const SimpleNode *simple = As<SimpleNode>(&node);
      return simple
                 ? !simple->operation().IsPure() && &node != load && !Is<MayNotEndOperation>(&node)
                 : !Is<rvsdg::GammaNode>(&node);
    });
  }

  /// `while (*p) ++p`
  RepeatCounter CounterOfString(const Node &load) const {
    const APInt *end = IntegerValueOf(*test_.right);
    Output &address = LoadOperation::AddressInput(load).origin();
    const auto memory = preheader_.OnlyMemoryState();
    const auto text = Recurrence::Of(address, theta_);
    if (!context_.function->traits.mayCallLibrary || test_.relation != Relation::Ne || !end ||
        end->getBitWidth() != 8 || !end->isZero() ||
        &address.type() != PointerType::Create().get() || !text || text->ConstantStep() != 1 ||
        !memory || !preheader_.io_state())
      return nullptr;
    return [=, this]() -> Output & {
      CurrentStates states{preheader_.io_state(), &memory->input.origin()};
      SimpleNode &call = CreateStringLength(*DeclareStringLength(context_.module),
                                            text->MakeStart(theta_.region()), states);
      call.annotations.location = theta_.annotations.location;
      memory->input.SetOrigin(*states.memory);
      return call.output(0);
    };
  }

  /// The test is of a loop value, before or after its step.
  RepeatCounter CounterOfBits() const {
    const APInt *bound = IntegerValueOf(*test_.right);
    for (size_t i = 0; bound && i < theta_.NumLoopValues(); ++i) {
      const rvsdg::LoopValue value = theta_.loop_value(i);
      Output &next = path_.Trace(value.post);
      if ((test_.left != &next && test_.left != &value.pre) || !Is<BinaryOperation>(next.node()))
        continue;
      return AsBinary(next, And) ? CounterOfOnes(value, *next.node(), *bound)
                                 : CounterOfShifts(value, *next.node(), *bound);
    }
    return nullptr;
  }

  /// `while (x) x &= x - 1`
  RepeatCounter CounterOfOnes(const rvsdg::LoopValue &value, const Node &step,
                              const APInt &bound) const {
    const auto clearsLowest = [&](size_t side) {
      return &TraceOrigin(step.operand(side)) == &value.pre &&
             IsOneLess(step.operand(1 - side), value.pre);
    };
    if (test_.relation != Relation::Ne || !bound.isZero() || (!clearsLowest(0) && !clearsLowest(1)))
      return nullptr;
    return [start = &value.input.origin(), testsNext = test_.left != &value.pre]() -> Output & {
      Output &ones = CreateIntrinsic(Builtin::CountOnes, {start});
      return testsNext ? CreateIntrinsic(Builtin::USubSat, {&ones, &Constant(ones, 1)}) : ones;
    };
  }

  /// `while (x > 127) x >>= 7`, or `while (x) x <<= 1`
  RepeatCounter CounterOfShifts(const rvsdg::LoopValue &value, const Node &step,
                                const APInt &bound) const {
    const BinaryKind kind = As<BinaryOperation>(&step)->kind();
    const APInt *distance = IntegerValueOf(BinaryOperation::Right(step));
    const bool isNonZero = test_.relation == Relation::Ne && bound.isZero();
    const bool isAboveMask = bound.isNonNegative() && (bound + 1).isPowerOf2() &&
                             test_.relation == (kind == AShr ? Relation::Sgt : Relation::Ugt);
    const bool ends = (kind == Shl && isNonZero) || (kind == LShr && (isNonZero || isAboveMask)) ||
                      (kind == AShr && isAboveMask);
    // The count of bits and the distance must not overflow when they are added.
    if (!ends || bound.getBitWidth() < 8 || !distance || distance->isZero() ||
        distance->uge(bound.getBitWidth()) ||
        &TraceOrigin(BinaryOperation::Left(step)) != &value.pre)
      return nullptr;
    return [=, start = &value.input.origin(), testsNext = test_.left != &value.pre]() -> Output & {
      Output &shift = Constant(*start, distance->getSExtValue());
      Output *first = testsNext ? &BinaryOperation::Create(kind, *start, shift) : start;
      if (kind == AShr)
        first = &CreateIntrinsic(Builtin::SMax, {first, &Constant(*first, 0)});
      Output &excess =
          BinaryOperation::Create(LShr, *first, Constant(*first, bound.getActiveBits()));
      Output &zeros = CountZeros(
          kind == Shl ? Builtin::CountTrailingZeros : Builtin::CountLeadingZeros, excess);
      Output &roundedUp = BinaryOperation::Create(
          Sub, Constant(zeros, bound.getBitWidth() + distance->getSExtValue() - 1), zeros);
      return BinaryOperation::Create(UDiv, roundedUp, shift);
    };
  }

  PassContext &context_;
  ThetaNode &theta_;
  const RepeatPath &path_;
  Comparison test_;
  Preheader preheader_;
};

} // namespace

void RecognizeScanIdioms(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta)
      return;
    const RepeatPath path(*theta);
    if (const auto test = path.OnlyCondition())
      Scan(context, *theta, path, *test).TryToReplace();
  });
}

} // namespace jlm::transforms
