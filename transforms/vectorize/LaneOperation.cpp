#include "transforms/vectorize/LaneOperation.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::transforms::vectors {
namespace {

enum Trait : uint8_t {
  Commutes = 1,
  /// A last argument asks for poison in some case. False is always correct.
  HasPoisonFlag = 2,
  /// Its name has the operand's type after the result's.
  Converts = 4,
  /// It gives a truth value, and its last argument is a constant set of classes.
  Classifies = 8,
};

struct IntrinsicRow {
  std::string_view name;
  uint8_t traits = 0;
};

/// All of these may run on any operands. Those that end up as calls to the C library are left out,
/// since they gain nothing.
constexpr std::array Intrinsics = std::to_array<IntrinsicRow>({
    // clang-format off
    {"smin", Commutes}, {"smax", Commutes}, {"umin", Commutes}, {"umax", Commutes},
    {"abs", HasPoisonFlag}, {"ctlz", HasPoisonFlag}, {"cttz", HasPoisonFlag}, {"ctpop"},
    {"bswap"}, {"bitreverse"}, {"fshl"}, {"fshr"}, {"scmp", Converts}, {"ucmp", Converts},
    {"sadd.sat", Commutes}, {"uadd.sat", Commutes}, {"ssub.sat"}, {"usub.sat"},
    {"fmuladd", Commutes}, {"fma", Commutes}, {"fabs"}, {"sqrt"}, {"copysign"},
    {"minnum"}, {"maxnum"}, {"minimum"}, {"maximum"}, {"minimumnum"}, {"maximumnum"},
    {"floor"}, {"ceil"}, {"trunc"}, {"rint"}, {"nearbyint"}, {"round"}, {"roundeven"},
    {"lrint", Converts}, {"llrint", Converts}, {"fptosi.sat", Converts}, {"fptoui.sat", Converts},
    {"is.fpclass", Classifies},
    // clang-format on
});

} // namespace

std::optional<LaneOperation> LaneOperation::Of(const Node *node) {
  const auto operation = OfAnyType(node);
  const auto fitsLane = [](const Output *value) { return IsLaneType(value->type()); };
  return operation && fitsLane(&node->output(0)) &&
                 std::ranges::all_of(operation->OperandsOf(*node), fitsLane)
             ? operation
             : std::nullopt;
}

std::optional<LaneOperation> LaneOperation::OfAnyType(const Node *node) {
  if (const auto *binary = As<BinaryOperation>(node))
    return binary->kind();
  if (const auto *cast = As<CastOperation>(node))
    return cast->kind();
  if (const auto *compare = As<CompareOperation>(node))
    return compare->relation();
  if (const auto *address = As<GetElementPtrOperation>(node))
    return LaneOperation(Family::Address, 0, &address->element_type());
  if (As<SelectOperation>(node))
    return Select();
  if (As<NegateOperation>(node))
    return LaneOperation(Family::Negate, 0);
  if (As<FreezeOperation>(node))
    return Freeze();
  if (!CallsIntrinsic(node) || !As<CallOperation>(node)->IsPure())
    return std::nullopt;
  const auto row = std::ranges::find_if(Intrinsics, [&](const IntrinsicRow &candidate) {
    return CallsIntrinsic(node, std::string(candidate.name) + ".");
  });
  if (row == Intrinsics.end())
    return std::nullopt;
  LaneOperation operation = Intrinsic(row->name);
  if (row->traits & Classifies)
    operation.classes_ = IntegerValueOf(*node->Operands().back())->getZExtValue();
  return operation;
}

LaneOperation LaneOperation::Offset() {
  return {Family::Address, 0, &IntegerOf(8)};
}

LaneOperation LaneOperation::Intrinsic(std::string_view name) {
  const auto row = std::ranges::find(Intrinsics, name, &IntrinsicRow::name);
  if (row == Intrinsics.end())
    throw rvsdg::Error("expected an intrinsic that works on lanes, but got " + std::string(name));
  return {Family::Intrinsic, static_cast<uint32_t>(row - Intrinsics.begin())};
}

LaneOperation LaneOperation::Keeping(Relation order) {
  const std::string extremum = OutcomesOf(order) & outcome::Less ? "min" : "max";
  if (order < Relation::Eq)
    return Intrinsic(extremum + "num");
  return Intrinsic((order >= Relation::Sgt ? "s" : "u") + extremum);
}

Outputs LaneOperation::OperandsOf(const Node &node) const {
  Outputs operands = node.Operands();
  if (family_ != Family::Intrinsic)
    return operands;
  if (Intrinsics[variant_].traits & (HasPoisonFlag | Classifies))
    operands.pop_back();
  operands.erase(operands.begin());
  return operands;
}

bool LaneOperation::MayTrap() const {
  using enum BinaryKind;
  return *this == UDiv || *this == SDiv || *this == URem || *this == SRem;
}

bool LaneOperation::IsFunnelShift() const {
  return *this == Intrinsic("fshl") || *this == Intrinsic("fshr");
}

bool LaneOperation::IsCommutative() const {
  if (family_ == Family::Binary)
    return BinaryOperation(static_cast<BinaryKind>(variant_), BoolType()).IsCommutative();
  return family_ == Family::Intrinsic && (Intrinsics[variant_].traits & Commutes);
}

std::unique_ptr<rvsdg::SimpleOperation> LaneOperation::Instantiate(const Type &result,
                                                                   const Types &operands) const {
  switch (family_) {
  case Family::Binary:
    return std::make_unique<BinaryOperation>(static_cast<BinaryKind>(variant_), result);
  case Family::Cast:
    return std::make_unique<CastOperation>(static_cast<CastKind>(variant_), *operands[0], result);
  case Family::Compare:
    return std::make_unique<CompareOperation>(static_cast<Relation>(variant_), *operands[0]);
  case Family::Select: return std::make_unique<SelectOperation>(*operands[0], result);
  case Family::Negate: return std::make_unique<NegateOperation>(result);
  case Family::Address: return std::make_unique<GetElementPtrOperation>(*element_, operands);
  default: return std::make_unique<FreezeOperation>(result);
  }
}

Output &LaneOperation::Create(const Type &result, Outputs operands,
                              const rvsdg::Annotations &annotations) const {
  Region &region = operands.at(0)->region();
  Output *value = nullptr;
  if (family_ == Family::Intrinsic) {
    const uint8_t traits = Intrinsics[variant_].traits;
    const std::string types =
        (traits & Classifies ? "" : IntrinsicSuffix(result)) +
        (traits & (Converts | Classifies) ? IntrinsicSuffix(operands[0]->type()) : "");
    if (traits & Classifies)
      operands.push_back(&IntegerConstantOperation::Create(region, APInt(32, classes_)));
    if (traits & HasPoisonFlag)
      operands.push_back(&ZeroOperation::Create(region, BoolType()));
    value = &CreatePureIntrinsic(ModuleOf(region), "llvm." + name() + types, std::move(operands),
                                 &result);
  } else {
    value =
        &SimpleNode::Create(region, *Instantiate(result, TypesOf(operands)), operands).output(0);
  }
  value->node()->annotations = annotations;
  return *value;
}

Cost LaneOperation::CostOn(const Target &target, const Type &result, const Types &operands,
                           OperandKind right) const {
  // A scalar address is part of its access. A vector of them takes a shift and an addition.
  if (const auto *vector = As<VectorType>(result); IsAddress())
    return vector ? 2 * target.CostOf(BinaryOperation(BinaryKind::Add,
                                                      VectorOf(IntegerOf(64), vector->length())),
                                      OperandKind::Any)
                  : 0;
  if (family_ != Family::Intrinsic) {
    const auto operation = Instantiate(result, operands);
    const auto *binary = As<BinaryOperation>(*operation);
    const auto *vector = As<VectorType>(result);
    const Cost cost = target.CostOf(*operation, right);
    if (!vector || !binary || binary->kind() != BinaryKind::FDiv)
      return cost;
    // The tables for plain x86-64 have the Pentium 4's divider, which takes one lane at a time.
    const Cost scalar = target.CostOf(BinaryOperation(BinaryKind::FDiv, vector->element()), right);
    return std::min(cost, 0.75 * vector->length() * scalar);
  }
  // The tables take a rotation for one by a variable amount.
  if (Is<VectorType>(result) && right >= OperandKind::Constant && IsFunnelShift())
    return 1 + (2 * LaneOperation(BinaryKind::Shl).CostOn(target, result, operands, right));
  // Nor do they know that a test of classes is a mask and a comparison.
  if (Intrinsics[variant_].traits & Classifies)
    return 1 + LaneOperation(Relation::FOlt).CostOn(target, result, {operands[0], operands[0]});
  Types arguments = operands;
  if (Intrinsics[variant_].traits & HasPoisonFlag)
    arguments.push_back(BoolType().shared());
  return target.IntrinsicCost(Intrinsics[variant_].name, result, arguments);
}

std::string LaneOperation::name() const {
  if (family_ == Family::Intrinsic)
    return std::string(Intrinsics[variant_].name);
  return Instantiate(BoolType(), {BoolType().shared()})->debug_string();
}

OperandKind KindOfScalar(Output &operand) {
  if (const APInt *constant = IntegerValueOf(operand))
    return constant->isPowerOf2() ? OperandKind::PowerOfTwo : OperandKind::Constant;
  return FloatValueOf(operand) ? OperandKind::Constant : OperandKind::Any;
}

Cost ScalarCost(const Target &target, Node &node) {
  if (const auto operation = LaneOperation::Of(&node)) {
    const Outputs operands = operation->OperandsOf(node);
    return operation->CostOn(target, node.output(0).type(), TypesOf(operands),
                             KindOfScalar(*operands.back()));
  }
  return Is<LoadOperation>(&node) || Is<StoreOperation>(&node) || Is<ExtractElementOperation>(&node)
             ? 1
             : 0;
}

} // namespace jlm::transforms::vectors
