#include "transforms/nests/Prologue.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"
#include "transforms/support/History.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/Speculation.hpp"

#include <llvm/Support/SaveAndRestore.h>

#include <bit>

namespace jlm::transforms {
namespace {

using enum BinaryKind;

const Type &WideType() {
  return *IntegerType::Create(64);
}

Output &Both(Output &a, Output &b) {
  const APInt *known = IntegerValueOf(a);
  return known && known->isOne() ? b : BinaryOperation::Create(And, a, b);
}

rvsdg::GammaNode &GuardBy(Output &condition) {
  auto &gamma = rvsdg::GammaNode::Create(condition, rvsdg::Selector::IfElse());
  if (HasProfile(condition.region()))
    ExpectFirstArm(gamma);
  return gamma;
}

} // namespace

Prologue::Prologue(const Nest &nest)
    : nest_(nest), preheader_(*nest.roots()[0]), place_(&nest.region()),
      guardsHold_(&IntegerConstantOperation::Create(nest.region(), APInt(1, 1))) {
  for (const Region *arm : nest.guards()) {
    // The nest's assumptions cover the others.
    if (Output &predicate = arm->owner()->operand(0);
        nest.IsInvariant(predicate) && Is<IntegerType>(predicate.type()))
      guardsHold_ = &Both(*guardsHold_, Frozen(TestOfGuard(*arm)));
  }
}

Output &Prologue::Check(const Assumptions &assumptions) {
  Output *holds = &CheckWithoutRows(assumptions);
  for (const Assumptions::Gap &gap : assumptions.gaps()) {
    if (gap.HasRows())
      holds = &TestOfRows(gap, *holds);
  }
  return *holds;
}

Output &Prologue::CheckWithoutRows(const Assumptions &assumptions) {
  if (assumptions.first().empty())
    return TestOfAll(assumptions);
  Output *mayHold = guardsHold_;
  for (const Polynomial &value : assumptions.first())
    mayHold = &Both(*mayHold, TestOfSign(value));
  auto &gamma = GuardBy(*mayHold);
  const ::llvm::SaveAndRestore inArm(place_, &gamma.arm(0));
  Output &holds = TestOfAll(assumptions);
  // The symbols that it needs were added meanwhile.
  nest_.region().Move(gamma, nest_.roots()[0]);
  return gamma.AddExit(Outputs{&holds, &ZeroOperation::Create(gamma.arm(1), holds.type())});
}

Output &Prologue::TestOfSign(const Polynomial &value) {
  Output &computed = Evaluate(value);
  return CompareOperation::Create(Relation::Sge, computed, Constant(0));
}

Output &Prologue::TestOfAll(const Assumptions &assumptions) {
  std::vector<Polynomial> exact(assumptions.small().begin(), assumptions.small().end());
  Output *holds = &Here(*guardsHold_);
  for (const Polynomial &value : assumptions.non_negative()) {
    holds = &Both(*holds, TestOfSign(value));
    exact.push_back(value);
  }
  for (const Assumptions::Gap &gap : assumptions.gaps()) {
    if (!gap.HasRows())
      holds = &Both(*holds, gap.first == gap.second
                                ? TestOfGap(gap, nullptr, nullptr)
                                : TestOfGap(gap, &ValueOf(*gap.first), &ValueOf(*gap.second)));
    exact.push_back(gap.high - gap.low);
  }
  return TestOfMagnitudes(exact, *holds);
}

Output &Prologue::ValueOf(Output &invariant) {
  Output &origin = nest_.TraceInvariant(invariant);
  if (!nest_.Contains(origin) || ConstantOperationOf(origin))
    return RouteTo(nest_.region(), origin);
  if (Output *known = copies_.lookup(&origin))
    return *known;
  SimpleNode &node = *As<SimpleNode>(origin.node());
  Outputs operands = node.Operands();
  for (Output *&operand : operands)
    operand = operand->type().IsState() ? nullptr : &ValueOf(*operand);
  if (!MayRunSpeculatively(node))
    return *(copies_[&origin] = &CopyGuarded(node, operands));
  SimpleNode &copy = SimpleNode::Create(nest_.region(), node.operation(), operands);
  copy.annotations.flags = node.annotations.flags;
  return *(copies_[&origin] = &copy.output(origin.index()));
}

Output &Prologue::Evaluate(const Polynomial &invariant) {
  return llvm::Evaluate(invariant, *place_, WideType(), [&](Indeterminate factor) -> Output & {
    return Here(ValueOfSymbol(factor));
  });
}

Output &Prologue::Constant(int64_t value) const {
  return IntegerConstantOperation::Create(*place_, WideType(), value);
}

Output &Prologue::Here(Output &value) const {
  return RouteTo(*place_, value);
}

Output &Prologue::ValueOfSymbol(Indeterminate variable) {
  if (const auto known = symbols_.find(variable); known != symbols_.end())
    return *known->second;
  const ::llvm::SaveAndRestore outside(place_, &nest_.region());
  Output &value = Compute(*nest_.SymbolFor(variable));
  return *(symbols_[variable] = &value);
}

Output &Prologue::Compute(const InvariantSymbol &symbol) {
  using enum InvariantSymbol::Kind;
  if (symbol.kind == Quotient) {
    Output &dividend = Evaluate(symbol.dividend);
    Output &divisor = Evaluate(symbol.divisor);
    Output &isZero = CompareOperation::Create(Relation::Eq, divisor, Constant(0));
    return BinaryOperation::Create(UDiv, dividend,
                                   SelectOperation::Create(isZero, Constant(1), divisor));
  }
  Output *source = symbol.value;
  if (symbol.kind == Repeats) {
    auto &theta = *As<rvsdg::ThetaNode>(symbol.value->region().owner());
    const rvsdg::InsertBefore beforeLoop(theta);
    source = &CountedLoop::Of(theta).value().MakeRepeatCount();
  }
  if (symbol.kind == Pointer)
    return Frozen(CastOperation::Create(CastKind::PtrToInt, ValueOf(*source), WideType()));
  // The nest may not have used it in a way that poison would make undefined.
  return CastOperation::Create(symbol.kind == Signed ? CastKind::SExt : CastKind::ZExt,
                               Frozen(ValueOf(*source)), WideType());
}

Output &Prologue::CopyGuarded(const SimpleNode &node, Outputs operands) {
  auto &gamma = GuardBy(*guardsHold_);
  Region &arm = gamma.arm(0);
  Output &io = RouteTo(arm, *preheader_.io_state());
  Input *memory = operands.back() ? nullptr : &preheader_.OnlyMemoryState().value().input;
  for (Output *&operand : operands)
    operand = operand ? &IOBarrierOperation::Create(RouteTo(arm, *operand), io)
                      : &RouteTo(arm, memory->origin());
  SimpleNode &copy = Remake(node, arm, operands);
  if (memory)
    memory->SetOrigin(
        gamma.AddExit(Outputs{&copy.output(1), &RouteTo(gamma.arm(1), memory->origin())}));
  Output &value = copy.output(0);
  return gamma.AddExit(
      Outputs{&value, &rvsdg::PoisonOperation::Create(gamma.arm(1), value.type())});
}

Output &Prologue::TestOfGuard(const Region &arm) {
  const auto &gamma = *As<rvsdg::GammaNode>(arm.owner());
  Output &predicate = ValueOf(gamma.predicate().origin());
  const uint32_t bits = As<IntegerType>(predicate.type())->bits();
  const bool isDefault = gamma.selector().default_arm() == arm.index();
  Output *isTaken = &IntegerConstantOperation::Create(nest_.region(), APInt(1, isDefault ? 1 : 0));
  for (const auto &[value, target] : gamma.selector().cases()) {
    if ((target == arm.index()) == isDefault)
      continue;
    Output &constant = IntegerConstantOperation::Create(nest_.region(), APInt(bits, value));
    isTaken = &BinaryOperation::Create(Xor, *isTaken,
                                       CompareOperation::Create(Relation::Eq, predicate, constant));
  }
  return *isTaken;
}

Output &Prologue::TestOfMagnitudes(std::span<const Polynomial> values, Output &soFar) {
  std::map<Indeterminate, int> allowedBits;
  for (const Polynomial &value : values) {
    for (const auto &[monomial, coefficient] : value.terms()) {
      const Monomial::Factors factors = monomial.factors();
      const int room =
          static_cast<int>(Assumptions::SmallBits - std::bit_width(value.terms().size()) -
                           std::bit_width<uint64_t>(std::abs(coefficient)));
      for (const Indeterminate factor : factors) {
        int &bits = allowedBits.try_emplace(factor, room).first->second;
        bits = std::min(bits, room / static_cast<int>(factors.size()));
      }
    }
  }
  Output *holds = &soFar;
  for (const auto &[variable, bits] : allowedBits) {
    const Output *value = nest_.SymbolFor(variable)->value;
    const auto *type = value ? As<IntegerType>(value->type()) : nullptr;
    if (type && std::cmp_less_equal(type->bits(), bits))
      continue;
    const int64_t limit = int64_t{1} << bits;
    Output &shifted = BinaryOperation::Create(Add, Here(ValueOfSymbol(variable)), Constant(limit));
    holds = &Both(*holds, CompareOperation::Create(Relation::Ult, shifted, Constant(2 * limit)));
  }
  return *holds;
}

Output &Prologue::TestOfGap(const Assumptions::Gap &gap, Output *first, Output *second) {
  // This is `second - first - low > high - low` with the bits of both sides flipped, which needs no
  // sum if `low` is 1.
  Output *flipped = &Evaluate(gap.low - Polynomial(1));
  if (first) {
    Output &minuend = CastOperation::Create(CastKind::PtrToInt, Here(*first), WideType());
    Output &subtrahend = CastOperation::Create(CastKind::PtrToInt, Here(*second), WideType());
    flipped = &BinaryOperation::Create(
        Add, Frozen(BinaryOperation::Create(Sub, minuend, subtrahend)), *flipped);
  }
  if (nest_.address_bits() < 64)
    flipped =
        &BinaryOperation::Create(Or, *flipped, Constant(-(int64_t{1} << nest_.address_bits())));
  return CompareOperation::Create(Relation::Ult, *flipped,
                                  Evaluate(gap.low - gap.high - Polynomial(1)));
}

Output &Prologue::TestOfRows(const Assumptions::Gap &gap, Output &soFar) {
  const std::array tables{&ValueOf(*gap.first), &ValueOf(*gap.second)};
  auto &gamma = GuardBy(soFar);
  Input &memoryInput = preheader_.OnlyMemoryState().value().input;
  rvsdg::StructuredBuilder builder(gamma.arm(0));
  const auto holds = builder.Declare(soFar.type());
  const auto memory = builder.Declare(memoryInput.type());
  builder.Write(holds, RouteTo(gamma.arm(0), soFar));
  rvsdg::Argument &entry = gamma.AddEntry(gamma.arm(0), memoryInput.origin());
  builder.Write(memory, entry);

  // `visit` gets a pointer, and the offset of its entry if it is from a table.
  const auto forEachRow = [&](Output &table, const std::optional<Assumptions::Rows> &rows,
                              const std::function<void(Output &, Output *)> &visit) {
    if (!rows)
      return visit(table, nullptr);
    const ::llvm::SaveAndRestore outside(place_, &builder.region());
    const auto offset = builder.Declare(WideType());
    builder.Write(offset, Evaluate(rows->first));
    Output &last = Evaluate(rows->last);
    builder.Loop([&](rvsdg::ThetaNode &theta) {
      place_ = &theta.body();
      Output &current = builder.Read(offset);
      Output &address = IOBarrierOperation::Create(
          GetElementPtrOperation::Create(*IntegerType::Create(8), {&Here(table), &current}),
          Here(*preheader_.io_state()));
      SimpleNode &load = LoadNonVolatileOperation::CreateNode(address, {&builder.Read(memory)},
                                                              table.type().shared(), 1);
      builder.Write(memory, load.output(1));
      visit(load.output(0), &current);
      Output &next =
          BinaryOperation::Create(Add, current, Constant(rows->stride), flag::NoSignedWrap);
      builder.Write(offset, next);
      theta.SetPredicate(CompareOperation::Create(Relation::Sle, next, Here(last)),
                         rvsdg::Selector::IfElse());
      // The test is a small part of the time, and is not to grow.
      theta.annotations.flags =
          history::Inverted | history::Scheduled | history::Vectorized | history::Unrolled;
    });
  };
  forEachRow(*tables[0], gap.firstRows, [&](Output &first, Output *firstEntry) {
    forEachRow(*tables[1], gap.secondRows, [&](Output &second, Output *secondEntry) {
      Output *isFine = &TestOfGap(gap, &first, &second);
      if (gap.first == gap.second && firstEntry && secondEntry)
        isFine = &BinaryOperation::Create(
            Or, *isFine, CompareOperation::Create(Relation::Eq, Here(*firstEntry), *secondEntry));
      builder.Write(holds, Both(builder.Read(holds), *isFine));
    });
  });
  const std::array results{&builder.Read(holds), &builder.Read(memory)};
  builder.Finish();

  // The symbols that it needs were added meanwhile.
  nest_.region().Move(gamma, nest_.roots()[0]);
  entry.entry()->SetOrigin(memoryInput.origin());
  memoryInput.SetOrigin(
      gamma.AddExit(Outputs{results[1], &RouteTo(gamma.arm(1), memoryInput.origin())}));
  return gamma.AddExit(Outputs{results[0], &ZeroOperation::Create(gamma.arm(1), soFar.type())});
}

} // namespace jlm::transforms
