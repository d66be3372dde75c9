// The rows for the operations of the dialect, and the way from a node to its row.

#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "jlm/llvm/ir/table/Rows.hpp"

namespace jlm::llvm {
namespace {

using namespace table;
using namespace trait;
using enum CostClass;
using enum NeutralElement;

/// A divisor of zero is undefined behaviour.
constexpr Row Trapping(std::string_view name) {
  return Row(name, LaneWise, Division).TouchesOnly();
}
/// It orders or describes other nodes.
constexpr Row Marker(std::string_view name) {
  return Row(name, 0, Free).TouchesOnly();
}

// clang-format off
/// By `BinaryKind`.
constexpr auto BinaryRows = std::to_array<OperationInfo>({
    OnLanes("add", Simple).Reduces("llvm.vector.reduce.add", Zero),
    OnLanes("fadd", Slow).Reduces("llvm.vector.reduce.fadd", NegativeZero),
    OnLanes("sub", Simple),
    OnLanes("fsub", Slow),
    OnLanes("mul", Slow).Reduces("llvm.vector.reduce.mul", One),
    OnLanes("fmul", Slow).Reduces("llvm.vector.reduce.fmul", One),
    Trapping("udiv"),
    Trapping("sdiv"),
    OnLanes("fdiv", Division),
    Trapping("urem"),
    Trapping("srem"),
    OnLanes("frem", Division),
    OnLanes("shl", Simple),
    OnLanes("lshr", Simple),
    OnLanes("ashr", Simple),
    OnLanes("and", Simple).Reduces("llvm.vector.reduce.and", AllOnes).Has(Idempotent),
    OnLanes("or", Simple).Reduces("llvm.vector.reduce.or", Zero).Has(Idempotent),
    OnLanes("xor", Simple).Reduces("llvm.vector.reduce.xor", Zero),
});

/// By `CastKind`.
constexpr auto CastRows = std::to_array<OperationInfo>({
    OnLanes("trunc", Free), OnLanes("zext", Simple), OnLanes("sext", Simple),
    OnLanes("fptoui", Slow), OnLanes("fptosi", Slow), OnLanes("uitofp", Slow), OnLanes("sitofp", Slow),
    OnLanes("fptrunc", Slow), OnLanes("fpext", Slow),
    OnLanes("ptrtoint", Free), OnLanes("ptrtoaddr", Free), OnLanes("inttoptr", Free),
    OnLanes("bitcast", Free), OnLanes("addrspacecast", Free),
});
// clang-format on

constexpr OperationInfo Unknown{"unknown"};
constexpr OperationInfo AnyCall = Row("call", 0, Call);
constexpr OperationInfo AnyConstant = Harmless("constant", Free);

template <class Operation>
std::pair<rvsdg::ClassId, OperationInfo> For(const OperationInfo &row) {
  return {rvsdg::ClassIdOf<Operation>(), row};
}

/// The rows of the classes that have one for all their members, by `ClassId`. Gaps have no name.
std::vector<OperationInfo> MakeClassRows() {
  const std::array all{
      For<NegateOperation>(OnLanes("fneg", Simple)),
      For<CompareOperation>(OnLanes("compare", Simple).TouchesOnly(Ignores(0), Ignores(1))),
      For<SelectOperation>(OnLanes("select", Simple)),
      For<FreezeOperation>(OnLanes("freeze", Simple)),
      For<GetElementPtrOperation>(OnLanes("getelementptr", Simple)),
      For<ExtractValueOperation>(Harmless("extractvalue", Free)),
      For<InsertValueOperation>(Harmless("insertvalue", Free)),
      For<ConstantAggregateOperation>(Harmless("aggregate", Free)),
      For<ExtractElementOperation>(Harmless("extractelement", Simple)),
      For<InsertElementOperation>(Harmless("insertelement", Simple)),
      For<ShuffleOperation>(Harmless("shufflevector", Simple)),
      For<ViewOperation>(Harmless("view", Free)),
      For<PhiFlagsOperation>(Harmless("phi-flags", Simple)),
      For<LoadNonVolatileOperation>(Row("load", 0, Simple).TouchesOnly(Reads(0))),
      For<StoreNonVolatileOperation>(Row("store", 0, Simple).TouchesOnly(Writes(0))),
      For<LoadVolatileOperation>(
          Row("load volatile", Observable, Simple).Touches(OtherMemory::Any, Updates(0))),
      For<StoreVolatileOperation>(
          Row("store volatile", Observable, Simple).Touches(OtherMemory::Any, Updates(0))),
      For<AtomicOperation>(Row("atomic", Observable, Slow)),
      For<VariadicArgumentOperation>(Row("va_arg", Observable, Sequence)),
      For<AllocaOperation>(Marker("alloca")),
      For<DynamicAllocaOperation>(Row("dynamic alloca", Observable, Sequence)),
      For<LifetimeOperation>(Row("lifetime", 0, Free).TouchesOnly(Writes(0))),
      For<IOBarrierOperation>(Marker("barrier")),
      For<MemoryStateMergeOperation>(Marker("merge")),
      For<MemoryStateJoinOperation>(Marker("join")),
      For<MemoryStateSplitOperation>(Marker("split")),
      For<MayNotEndOperation>(Marker("may-not-end").Has(Observable)),
      For<UnreachableOperation>(Row("unreachable", Observable, Free)),
      For<ResumeOperation>(Row("resume", Observable, Simple)),
      For<blas::BlasOperation>(Row("blas", 0, Call)),
  };
  std::vector<OperationInfo> rows;
  for (const auto &[id, row] : all) {
    rows.resize(std::max<size_t>(rows.size(), id + 1));
    rows[id] = row;
  }
  return rows;
}

/// Null unless the node calls a function that the table has, and may take it for that.
const OperationInfo *BuiltinCalledBy(const Node *node) {
  const auto *call = As<CallOperation>(node);
  const Symbol *callee = call ? CallOperation::DirectCallee(*node) : nullptr;
  const OperationInfo *info = callee ? callee->info : nullptr;
  return info && callee->valueType == call->site().type &&
                 (info->Has(Intrinsic) || call->site().mayBeBuiltin)
             ? info
             : nullptr;
}

} // namespace

const OperationInfo &InfoOf(BinaryKind kind) {
  return BinaryRows[static_cast<size_t>(kind)];
}

const OperationInfo &InfoOf(CastKind kind) {
  return CastRows[static_cast<size_t>(kind)];
}

const OperationInfo &InfoOf(const Node *node) {
  const SimpleNode *simple = As<SimpleNode>(node);
  if (!simple)
    return Unknown;
  const rvsdg::SimpleOperation &operation = simple->operation();
  static const std::vector<OperationInfo> byClass = MakeClassRows();
  if (const size_t id = operation.class_id(); id < byClass.size() && !byClass[id].name.empty())
    return byClass[id];
  if (const auto *binary = As<BinaryOperation>(operation))
    return InfoOf(binary->kind());
  if (const auto *cast = As<CastOperation>(operation))
    return InfoOf(cast->kind());
  if (Is<CallOperation>(operation)) {
    const OperationInfo *builtin = BuiltinCalledBy(node);
    return builtin ? *builtin : AnyCall;
  }
  if (operation.IsConstant())
    return AnyConstant;
  const auto *custom = As<CustomOperation>(operation);
  return custom ? custom->info() : Unknown;
}

bool Calls(const Node *node, Builtin builtin) {
  const OperationInfo *info = BuiltinCalledBy(node);
  return info && info->builtin == builtin;
}

bool CallsFunction(const Node *node) {
  return Is<CallOperation>(node) && !CallsIntrinsic(node);
}

bool CallsIntrinsic(const Node *node) {
  const OperationInfo *info = BuiltinCalledBy(node);
  return info && info->Has(Intrinsic);
}

} // namespace jlm::llvm
