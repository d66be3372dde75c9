#include "transforms/memory/MergeFills.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Remake.hpp"
#include "transforms/support/RepeatedByte.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {
namespace {

/// The other accesses that one row of fills may have between them. This keeps the pass linear.
constexpr size_t MaxAccessesBetween = 32;
// The code generator merges fewer and smaller stores as well as it expands a `memset`.
constexpr size_t MinFills = 4;
constexpr uint64_t MinBytes = 16;

/// A store or a `memset` that gives all its bytes one constant.
struct Fill {
  static std::optional<Fill> Of(Node &node) {
    if (const auto block = BlockWrite::Of(&node)) {
      const APInt *byte = IntegerValueOf(block->source.origin());
      if (!byte || block->size > INT32_MAX || NumMemoryStateInputs(node) != 1)
        return std::nullopt;
      return Fill{&node,
                  &block->target.origin(),
                  {Address(block->target.origin()), block->size},
                  ValueAttributes::Of(block->target).Alignment(),
                  static_cast<uint8_t>(byte->getZExtValue())};
    }
    if (!Is<StoreNonVolatileOperation>(&node) || node.noutputs() != 1 ||
        &node.operand(0).type() != PointerType::Create().get())
      return std::nullopt;
    const auto byte = RepeatedByteOf(node);
    if (!byte || !LocationOf(node).size)
      return std::nullopt;
    return Fill{&node, &node.operand(0), LocationOf(node), AlignmentOf(node), *byte};
  }

  int64_t begin() const { return location.address.offset(); }
  int64_t end() const { return begin() + static_cast<int64_t>(location.size.value_or(0)); }

  Node *node;
  Output *address;
  Location location;
  uint64_t alignment;
  uint8_t byte;
  /// Its place in its row.
  size_t position = 0;
};

/// The access that is the only one to take the node's memory state, or null.
Node *NextAccess(const Node &node) {
  const Input *user = node.output(node.noutputs() - 1).OnlyUser();
  Node *next = user ? user->node() : nullptr;
  return (IsPlainLoadOrStore(next) || BlockWrite::Of(next)) && NumMemoryStateInputs(*next) == 1
             ? next
             : nullptr;
}

/// The fills of one object with one byte from `first` on. Each may move down to any later one.
std::vector<Fill> RowFrom(const Fill &first) {
  std::vector<Fill> row{first};
  size_t numBetween = 0;
  for (Node *node = NextAccess(*first.node); node; node = NextAccess(*node)) {
    const auto fill = Fill::Of(*node);
    if (fill && fill->byte == first.byte &&
        fill->location.address.DistanceFrom(first.location.address)) {
      row.push_back(*fill);
      row.back().position = row.size() - 1;
      continue;
    }
    const auto isTouched = [&](const Fill &earlier) {
      return MayTouch(AliasQuery(*earlier.node, earlier.location), *node);
    };
    if (++numBetween > MaxAccessesBetween || std::ranges::any_of(row, isTouched))
      break;
  }
  return row;
}

/// The I/O state that the fills wait for, if it is the same for all that do; or null.
Output *IOStateOf(std::span<const Fill> fills, const rvsdg::LambdaNode &function) {
  Output *common = nullptr;
  for (const Fill &fill : fills) {
    Output *own = AwaitedIOState(fill.node->operand(0));
    if (own && common && !IsSameValue(*own, *common))
      return nullptr;
    common = own ? own : common;
  }
  return common ? common : &EntryIOState(function);
}

/// The fills are sorted by their addresses, and leave no gap.
void Merge(PassContext &context, std::span<const Fill> fills, int64_t end) {
  const Fill &lowest = fills.front();
  const uint64_t size = end - lowest.begin();
  if (fills.size() < (size < MinBytes ? MinFills : 2))
    return;
  Output *io = IOStateOf(fills, *context.function->lambda());
  if (!io || !context.changes.TryChange())
    return;

  Node &last = *std::ranges::max(fills, {}, &Fill::position).node;
  Region &region = last.region();
  const rvsdg::InsertBefore position(last);
  Input &state = MemoryStateInputs(last)[0];
  CurrentStates states{&RouteTo(region, *io), &state.origin()};
  Output &target = RouteTo(region, TraceThroughBarriers(*lowest.address));
  Output &byte = IntegerConstantOperation::Create(region, APInt(8, lowest.byte));
  Output &length = IntegerConstantOperation::Create(region, APInt(64, size));
  SimpleNode &plain = CreateBlockWrite(context.module, target, byte, length, states);
  plain.annotations.location = last.annotations.location;

  const CallOperation &call = *As<CallOperation>(&plain);
  CallSite site = call.site();
  Attributes attributes;
  attributes.ChangeParameter(0).alignment = lowest.alignment;
  site.attributes = Intern(context.module, std::move(attributes));
  state.SetOrigin(
      RemakeAs(plain, CallOperation(site, call.ValueOperandTypes()), plain.Operands()).output(0));
  region.Remove(plain);
  for (const Fill &fill : fills)
    BypassAndRemove(*fill.node);
}

void MergeAdjacent(PassContext &context, std::vector<Fill> row) {
  std::ranges::sort(row, {},
                    [](const Fill &fill) { return std::pair(fill.begin(), fill.position); });
  for (auto first = row.begin(); first != row.end();) {
    int64_t end = first->end();
    auto next = first + 1;
    for (; next != row.end() && next->begin() <= end; ++next)
      end = std::max(end, next->end());
    Merge(context, {std::exchange(first, next), next}, end);
  }
}

} // namespace

void MergeFills(PassContext &context) {
  if (!context.function->traits.mayCallLibrary)
    return;
  std::vector<Node *> writes;
  ForEachNode(context.body(), [&](Node &node) {
    if (Fill::Of(node))
      writes.push_back(&node);
  });
  ::llvm::DenseSet<const Node *> taken;
  for (Node *node : writes) {
    const auto first = node->IsRemoved() || taken.contains(node) ? std::nullopt : Fill::Of(*node);
    if (!first)
      continue;
    std::vector<Fill> row = RowFrom(*first);
    for (const Fill &fill : row)
      taken.insert(fill.node);
    MergeAdjacent(context, std::move(row));
  }
}

} // namespace jlm::transforms
