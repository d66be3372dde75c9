#include "transforms/control/SwitchTables.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Fewer arms are quicker as comparisons. A table may have so many entries for each case.
constexpr size_t MinArms = 4;
constexpr size_t MaxEntriesPerCase = 3;
constexpr size_t MaxTables = 3;

/// Whether an initializer can hold the value, and the loader need not run code for it.
bool IsTableEntry(Output &value) {
  if (IsPoison(value))
    return true;
  if (!Is<PointerType>(value.type()))
    return IntegerValueOf(value) || FloatValueOf(value);
  const Symbol *symbol = SymbolOf(Address(value).base());
  return rvsdg::TraceOperation<ZeroOperation>(value) ||
         (symbol && !symbol->isThreadLocal && !symbol->isFromDll);
}

bool IsTabular(const GammaNode &gamma, const Output &exit) {
  const Type &type = exit.type();
  const bool fitsRegister =
      &type == PointerType::Create().get() ||
      ((Is<IntegerType>(type) || Is<FloatType>(type)) && BitsOfNumber(type) <= 64);
  return fitsRegister && std::ranges::all_of(gamma.arms(), [&](const Region &arm) {
           return IsTableEntry(arm.result(exit.index()).origin());
         });
}

Output &MakeEntry(Region &table, const Type &type, Output &value) {
  if (const APInt *integer = IntegerValueOf(value))
    return IntegerConstantOperation::Create(table, type, integer->getSExtValue());
  if (const auto number = FloatValueOf(value))
    return FloatConstantOperation::Create(table, type, *number);
  if (const Address address(value); Symbol *symbol = SymbolOf(address.base()))
    return GetElementPtrOperation::CreateOffset(CreateValue(table, SymbolOperation(*symbol)),
                                                address.offset());
  return ZeroOperation::Create(table, type);
}

/// The cases lie from `first` on. The entry after theirs is for all other values.
struct Span {
  APInt first;
  uint64_t length;
};

std::optional<Span> DenseSpan(const GammaNode &gamma) {
  const auto &cases = gamma.selector().cases();
  if (gamma.arms().size() < MinArms || !Is<IntegerType>(gamma.predicate().type()) ||
      gamma.noutputs() > MaxTables ||
      !std::ranges::all_of(gamma.outputs(),
                           [&](const Output &exit) { return IsTabular(gamma, exit); }))
    return std::nullopt;
  // Read as signed, the cases may lie closer together.
  const uint32_t width = As<IntegerType>(gamma.predicate().type())->bits();
  for (const uint64_t bias : {uint64_t{0}, uint64_t{1} << (width - 1)}) {
    const auto [least, greatest] =
        std::ranges::minmax(cases, {}, [&](const auto &each) { return each.first ^ bias; });
    const uint64_t distance = (greatest.first ^ bias) - (least.first ^ bias);
    if (distance < cases.size() * MaxEntriesPerCase)
      return Span{APInt(width, least.first), distance + 1};
  }
  return std::nullopt;
}

Symbol &MakeTable(Module &module, const GammaNode &gamma, const Output &exit, const Span &span,
                  const Type &entryType) {
  const TypePtr type = ArrayType::Create(entryType.shared(), span.length + 1);
  Symbol &table = module.AddSymbol({.kind = Symbol::Kind::Variable,
                                    .name = "switch.table",
                                    .valueType = type,
                                    .isDiscardable = true,
                                    .isLocal = true,
                                    .isExact = true,
                                    .isConstant = true});
  rvsdg::DeltaNode &delta = module.DefineVariable(table);
  const rvsdg::Selector &selector = gamma.selector();
  Outputs entries;
  for (uint64_t i = 0; i <= span.length; ++i) {
    const auto arm =
        i < span.length ? selector.ArmFor((span.first + i).getZExtValue()) : std::nullopt;
    const Region &chosen = gamma.arm(arm.value_or(selector.FallbackArm()));
    entries.push_back(&MakeEntry(delta.body(), entryType, chosen.result(exit.index()).origin()));
  }
  delta.SetResults(
      SimpleNode::Create(delta.body(), ConstantAggregateOperation(*type), entries).Results());
  return table;
}

/// A rule may drop the clamp from an index where a guard makes it needless. So the load waits for
/// the I/O state, as the gamma did.
Output &HeldBack(Output &address, const GammaNode &gamma) {
  for (const Input &input : gamma.inputs()) {
    if (input.type().HoldsBackBranches())
      return IOBarrierOperation::Create(address, input.origin());
  }
  return address;
}

/// The index is in bounds whatever the predicate is.
Output &IndexOf(const GammaNode &gamma, const Span &span) {
  Region &region = gamma.region();
  Output &value = Frozen(gamma.predicate().origin());
  Output &offset = BinaryOperation::Create(BinaryKind::Sub, value,
                                           IntegerConstantOperation::Create(region, span.first));
  Output &index = CastOperation::Create(CastKind::ZExt, offset, *IntegerType::Create(64));
  Output &length = IntegerConstantOperation::Create(region, APInt(64, span.length));
  return SelectOperation::Create(CompareOperation::Create(Relation::Ult, index, length), index,
                                 length);
}

void Convert(Module &module, GammaNode &gamma, const Span &span) {
  const rvsdg::InsertBefore position(gamma);
  Output &index = IndexOf(gamma, span);
  Outputs values;
  for (const Output &exit : gamma.outputs()) {
    const auto *integer = As<IntegerType>(exit.type());
    const TypePtr entryType =
        integer ? IntegerType::Create(std::max(8U, std::bit_ceil(integer->bits())))
                : exit.type().shared();
    Output &table = CreateValue(gamma.region(),
                                SymbolOperation(MakeTable(module, gamma, exit, span, *entryType)));
    SimpleNode &load = LoadNonVolatileOperation::CreateNode(
        HeldBack(GetElementPtrOperation::Create(*entryType, {&table, &index}), gamma), {},
        entryType, module.layout().AlignmentOf(*entryType));
    load.annotations.location = gamma.annotations.location;
    values.push_back(&CastOperation::Create(CastKind::Trunc, LoadOperation::LoadedValueOutput(load),
                                            exit.type()));
  }
  ReplaceNode(gamma, values);
}

} // namespace

void ConvertSwitchesToTables(PassContext &context) {
  if (!context.function->traits.mayUseTables)
    return;
  ForEachNode(context.body(), [&](Node &node) {
    GammaNode *gamma = As<GammaNode>(&node);
    if (const auto span = gamma ? DenseSpan(*gamma) : std::nullopt;
        span && context.changes.TryChange()) {
      context.Remark(node, "turned a switch into a table");
      Convert(context.module, *gamma, *span);
    }
  });
}

} // namespace jlm::transforms
