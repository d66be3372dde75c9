#include "transforms/loops/CarryStores.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/nests/Nest.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Each takes a register.
constexpr size_t MaxCarried = 4;

/// Whether it is worth describing the loop.
bool LoadsNearAStore(const ThetaNode &theta) {
  ::llvm::SmallVector<Address> stored;
  ::llvm::SmallVector<Address> loaded;
  for (Node &node : theta.body().nodes()) {
    if (IsPlainLoadOrStore(&node))
      (Is<LoadNonVolatileOperation>(&node) ? loaded : stored).emplace_back(node.operand(0));
  }
  return std::ranges::any_of(stored, [&](const Address &store) {
    return std::ranges::any_of(loaded, [&](const Address &load) {
      return &load.object() == &store.object() && load.DistanceFrom(store) != 0;
    });
  });
}

/// Whether the address is affine with no test before the loop.
bool IsPlainlyAffine(const NestAccess &access) {
  return access.IsAffine() && !access.assumptions.IsRefuted() &&
         access.assumptions.NumChecks() == 0;
}

/// Whether the store misses what the load reads so many iterations later.
bool Misses(const NestAccess &store, const NestAccess &load, int64_t iterations) {
  const auto distance =
      (store.offset - load.offset - (load.StrideIn(0).value() * iterations)).AsConstant();
  return distance && (std::cmp_greater_equal(*distance, load.size) ||
                      *distance <= -static_cast<int64_t>(store.size));
}

/// The store whose value the load gets in the next iteration, or null.
const NestAccess *SourceOf(const NestAccess &load, const Nest &nest) {
  const std::span<const NestAccess> accesses = nest.accesses();
  const auto isBeside = [&](const NestAccess &store) {
    return IsPlainlyAffine(store) && store.base == load.base;
  };
  const auto source = std::ranges::find_if(accesses, [&](const NestAccess &store) {
    return store.isStore && !store.isConditional && isBeside(store) &&
           &AccessedType(*store.node) == &AccessedType(*load.node) &&
           store.offset - load.offset == load.StrideIn(0).value();
  });
  if (source == accesses.end())
    return nullptr;
  const auto leavesItAlone = [&](const NestAccess &store) {
    return !store.isStore || (!isBeside(store) && !nest.MayAlias(store, load)) ||
           (isBeside(store) && (&store <= &*source || Misses(store, load, 1)) &&
            (&store > &load || Misses(store, load, 0)));
  };
  return std::ranges::all_of(accesses, leavesItAlone) ? &*source : nullptr;
}

void CarryIn(ThetaNode &theta, PassContext &context) {
  std::string_view whyNot;
  const auto nest = Nest::Of(theta, whyNot);
  if (!nest)
    return;
  Preheader preheader(theta);
  std::vector<std::pair<Node *, Node *>> pairs;
  for (const NestAccess &load : nest->accesses()) {
    if (load.isStore || load.isConditional || !IsPlainlyAffine(load) ||
        nest->IsInvariant(load.node->output(0)) || !preheader.KnowsAtStart(load.node->operand(0)))
      continue;
    if (const NestAccess *store = SourceOf(load, *nest); store && pairs.size() < MaxCarried)
      pairs.emplace_back(load.node, store->node);
  }

  for (const auto &[load, store] : pairs) {
    if (!preheader.HasMemoryState() || !context.changes.TryChange())
      return;
    context.Remark(*load, "kept a stored value for the next iteration");
    const rvsdg::LoopValue carried = theta.AddLoopValue(preheader.AddFirstLoad(*load));
    carried.post.SetOrigin(StoreOperation::StoredValueInput(*store).origin());
    load->output(0).ReplaceWith(carried.pre);
    BypassAndRemove(*load);
  }
}

} // namespace

void CarryStores(PassContext &context) {
  const auto isLoop = [](Node &node) { return Is<ThetaNode>(&node); };
  ForEachNode(context.body(), [&](Node &node) {
    auto *theta = As<ThetaNode>(&node);
    if (theta && LoadsNearAStore(*theta) && !AnyNode(theta->body(), isLoop))
      CarryIn(*theta, context);
  });
}

} // namespace jlm::transforms
