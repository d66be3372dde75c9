#include "jlm/llvm/analysis/loops/Recurrence.hpp"

#include "jlm/llvm/analysis/loops/ScalarEvolution.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/format.h>

namespace jlm::llvm {
namespace {

using rvsdg::ThetaNode;

class OneLoop final : public LoopScope {
public:
  explicit OneLoop(const ThetaNode &theta) : theta_(theta), path_(theta) {}

  Output &Trace(Output &value) const override {
    Output &origin = TraceOrigin(value);
    if (!Is<IOBarrierOperation>(origin.node()) || !Contains(origin))
      return origin;
    hasSkippedBarrier_ = true;
    return Trace(IOBarrierOperation::ValueInput(*origin.node()).origin());
  }
  bool Contains(const Output &value) const override {
    return Encloses(theta_.body(), value.region());
  }
  bool IsInvariant(Output &value) const override {
    return !Contains(value) || ConstantOperationOf(value);
  }
  std::optional<LoopId> IdOf(const Node *theta) const override {
    return theta == &theta_ ? std::optional<LoopId>(0) : std::nullopt;
  }
  Polynomial RepeatsOf(LoopId /*loop*/) const override { return Polynomial::Invalid(); }
  Output &NextOf(const rvsdg::LoopValue &value) const override { return path_.Trace(value.post); }
  bool MayAssume() const override { return false; }

  bool HasSkippedBarrier() const { return hasSkippedBarrier_; }

private:
  const ThetaNode &theta_;
  RepeatPath path_;
  mutable bool hasSkippedBarrier_ = false;
};

} // namespace

struct Recurrence::Parts {
  OneLoop scope;
  const Type *offsetType = nullptr;
  Output *base = nullptr;
  Polynomial start = 0;
  Polynomial step = 0;

  Output &Make(const Polynomial &invariant, Region &region) const {
    return Evaluate(invariant, region, *offsetType, [&](Indeterminate factor) -> Output & {
      const InvariantSymbol &symbol = *scope.SymbolFor(factor);
      const bool isSigned = symbol.kind == InvariantSymbol::Kind::Signed;
      return CastOperation::Resize(isSigned ? CastKind::SExt : CastKind::ZExt,
                                   RouteTo(region, *symbol.value), *offsetType);
    });
  }

  Output &AddBase(Output &offset) const {
    return base ? GetElementPtrOperation::Create(*IntegerType::Create(8),
                                                 {&RouteTo(offset.region(), *base), &offset})
                : offset;
  }

  std::string TextOf(const Polynomial &invariant, const Output *address) const {
    std::vector<std::string> terms;
    if (address)
      terms.push_back(rvsdg::Reference(*address));
    for (const auto &[monomial, coefficient] : std::views::reverse(invariant.terms())) {
      std::vector<std::string> factors;
      if (coefficient != 1 || monomial.IsOne())
        factors.push_back(std::to_string(coefficient));
      for (const Indeterminate factor : monomial.factors())
        factors.push_back(rvsdg::Reference(*scope.SymbolFor(factor)->value));
      terms.push_back(fmt::to_string(fmt::join(factors, " * ")));
    }
    return terms.empty() ? "0" : fmt::to_string(fmt::join(terms, " + "));
  }
};

std::optional<Recurrence> Recurrence::Of(Output &value, const ThetaNode &loop) {
  Parts parts{OneLoop(loop)};
  const Form form = ScalarEvolution(parts.scope).Of(value);
  if (!form.IsKnown())
    return std::nullopt;
  parts.base = form.base;
  const auto *pointer = As<PointerType>(value.type());
  parts.offsetType =
      pointer
          ? IntegerType::Create(LayoutOf(loop.region()).IndexBits(pointer->address_space())).get()
          : &value.type();
  parts.start = form.value.With(IterationOf(0), 0);
  parts.step = form.value.CoefficientOf(IterationOf(0));
  if (!parts.start.IsValid())
    return std::nullopt;
  return Recurrence(std::make_shared<const Parts>(std::move(parts)));
}

std::optional<int64_t> Recurrence::Difference(Output &first, Output &second,
                                              const ThetaNode &loop) {
  OneLoop scope(loop);
  ScalarEvolution evolution(scope);
  const Form a = evolution.Of(first);
  const Form b = evolution.Of(second);
  return a.base == b.base ? (a.value - b.value).AsConstant() : std::nullopt;
}

uint32_t Recurrence::bits() const {
  return As<IntegerType>(*parts_->offsetType)->bits();
}

Output *Recurrence::base() const {
  return parts_->base;
}

bool Recurrence::WaitsForIO() const {
  return parts_->scope.HasSkippedBarrier();
}

std::optional<APInt> Recurrence::ConstantStep() const {
  const auto step = parts_->step.AsConstant();
  if (!step)
    return std::nullopt;
  return APInt(bits(), *step, /*isSigned=*/true, /*implicitTrunc=*/true);
}

Output &Recurrence::MakeStart(Region &region) const {
  return parts_->AddBase(parts_->Make(parts_->start, region));
}

Output &Recurrence::MakeAt(Output &iteration) const {
  Region &region = iteration.region();
  Output &start = parts_->Make(parts_->start, region);
  // The first iteration's value is not poison because the step is.
  Output &step = Frozen(parts_->Make(parts_->step, region));
  Output &count = CastOperation::Resize(CastKind::ZExt, iteration, start.type());
  Output &gain = BinaryOperation::Create(BinaryKind::Mul, count, step);
  return parts_->AddBase(BinaryOperation::Create(BinaryKind::Add, start, gain));
}

std::string Recurrence::ToString() const {
  return fmt::format("{{{}, +, {}}}", parts_->TextOf(parts_->start, parts_->base),
                     parts_->TextOf(parts_->step, nullptr));
}

} // namespace jlm::llvm
