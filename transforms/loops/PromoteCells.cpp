#include "transforms/loops/PromoteCells.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/loops/LoopEffects.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/ValueTracker.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Each cell takes a register.
constexpr size_t MaxCells = 8;

struct MemoryCell {
  /// The access that stands for it: a load, if it has any.
  Node *first;
  Address address = Address(first->operand(0));
  std::vector<Node *> accesses = {};
  /// If memory is written only after the loop: a store that stands for the others.
  Node *sunkStore = nullptr;
  Output *initial = nullptr;
  rvsdg::StructuredBuilder::Variable variable = 0;

  const Type &type() const { return AccessedType(*first); }

  bool IsAccessedBy(Node &node) const { return IsAccessTo(node, address, type()); }
};

class CellPromoter {
public:
  CellPromoter(PassContext &context, ThetaNode &theta, LoopEffects effects)
      : context_(context), theta_(theta), preheader_(theta), effects_(std::move(effects)) {}

  void Run() {
    std::vector<MemoryCell> cells = ChooseCells();
    if (cells.empty())
      return;
    ValueTracker tracker(theta_.region());
    rvsdg::StructuredBuilder &builder = tracker.builder();
    for (MemoryCell &cell : cells) {
      cell.variable = builder.Declare(cell.type());
      builder.Write(cell.variable, *cell.initial);
      for (Node *access : cell.accesses)
        tracker.At(*access, [&builder, &cell, access] { Track(builder, cell, *access); });
    }
    tracker.RunIn(theta_, [&] {
      for (const MemoryCell &cell : cells) {
        if (cell.sunkStore)
          StoreAfterLoop(cell, builder.Read(cell.variable));
      }
    });
  }

private:
  AliasQuery QueryFor(const Node &access) const {
    return AliasQuery(access).Within(theta_.region());
  }

  std::vector<MemoryCell> ChooseCells() {
    std::vector<MemoryCell> cells;
    ::llvm::DenseSet<Node *> seen;
    // A cell that is only written takes a register too, and gains less.
    for (const bool isRead : {true, false}) {
      for (Node *node : effects_.nodes) {
        if (!IsPlainLoadOrStore(node) || Is<LoadNonVolatileOperation>(node) != isRead ||
            seen.contains(node) || cells.size() == MaxCells ||
            !preheader_.Outside(Address(node->operand(0)).base()))
          continue;
        MemoryCell cell{node};
        std::ranges::copy_if(effects_.nodes, std::back_inserter(cell.accesses),
                             [&](Node *n) { return cell.IsAccessedBy(*n); });
        seen.insert(cell.accesses.begin(), cell.accesses.end());
        const bool mayBeKept = isRead ? IsSafeToLoad(cell) && IsOnlyWrittenExactly(cell)
                                      : StoreToSink(cell) != nullptr;
        if (!mayBeKept || !context_.changes.TryChange())
          continue;
        context_.Remark(*node, "kept a memory cell in a loop value");
        cell.sunkStore = StoreToSink(cell);
        // Each iteration stores, so without a load nothing sees the first value.
        cell.initial = isRead ? &LoadBeforeLoop(cell)
                              : &rvsdg::PoisonOperation::Create(theta_.region(), cell.type());
        cells.push_back(std::move(cell));
      }
    }
    return cells;
  }

  static void Track(rvsdg::StructuredBuilder &builder, const MemoryCell &cell, Node &access) {
    const bool isStore = Is<StoreNonVolatileOperation>(&access);
    if (isStore)
      builder.Write(cell.variable, StoreOperation::StoredValueInput(access).origin());
    else
      LoadOperation::LoadedValueOutput(access).ReplaceWith(builder.Read(cell.variable));
    if (isStore && !cell.sunkStore)
      return;
    // Any of the stores may be the last, so only what holds of all holds of the one that is left.
    if (isStore)
      cell.sunkStore->annotations.IntersectWith(access.annotations, access.region().graph());
    BypassStates(access);
    if (&access != cell.sunkStore)
      access.region().Remove(access);
  }

  /// A store that every iteration makes, if nothing else in the loop could see it missing.
  Node *StoreToSink(const MemoryCell &cell) const {
    const auto isStore = [](Node *node) { return Is<StoreNonVolatileOperation>(node); };
    const auto certain = std::ranges::find_if(
        cell.accesses, [&](Node *access) { return isStore(access) && IsCertain(*access); });
    const auto isBlind = [&](Node *other) {
      if (cell.IsAccessedBy(*other))
        return true;
      // What may unwind, or not return, shows all memory.
      if (!IsPlainLoadOrStore(other) && Footprint::Of(*other).isObservable)
        return false;
      return std::ranges::none_of(cell.accesses, [&](Node *own) {
        return isStore(own) && (IsPlainLoadOrStore(other) ? QueryFor(*other).MayBeWrittenBy(*own)
                                                          : MayTouch(QueryFor(*own), *other));
      });
    };
    const bool maySink = certain != cell.accesses.end() && !effects_.mayEndTheRun &&
                         preheader_.OnlyMemoryStateAfter() &&
                         std::ranges::all_of(effects_.nodes, isBlind) &&
                         !IsOverwrittenAfter(**certain, cell);
    return maySink ? *certain : nullptr;
  }

  /// In the last iteration, a store of another type may take the cell's place.
  bool IsOverwrittenAfter(const Node &store, const MemoryCell &cell) const {
    const auto overwrites = [&](Node &node) {
      return Is<StoreNonVolatileOperation>(&node) && !cell.IsAccessedBy(node) &&
             QueryFor(store).MayBeReplacedBy(node);
    };
    const auto holdsOne = [&](const Region &inner) { return AnyNode(inner, overwrites); };
    const std::vector<Node *> order = TopDown(theta_.body());
    return std::any_of(std::ranges::find(order, &store), order.end(), [&](Node *node) {
      const auto *structural = As<rvsdg::StructuralNode>(node);
      return structural ? std::ranges::any_of(structural->subregions(), holdsOne)
                        : overwrites(*node);
    });
  }

  void StoreAfterLoop(const MemoryCell &cell, Output &value) const {
    Node &old = *cell.sunkStore;
    Output &state = *preheader_.OnlyMemoryStateAfter();
    Output &address = RouteTo(theta_.region(), *preheader_.Outside(old.operand(0)));
    SimpleNode &store =
        StoreNonVolatileOperation::CreateNode(address, value, {&state}, AlignmentOf(old));
    theta_.region().Move(store, theta_.next());
    store.annotations = old.annotations;
    SpliceIn(state, store.output(0));
    old.region().Remove(old);
  }

  bool IsCertain(const Node &access) const {
    return &access.region() == &theta_.body() && preheader_.Outside(access.operand(0));
  }

  /// An access that every iteration makes, and whose address with its barrier is from outside.
  Node *CertainAccess(const MemoryCell &cell) const {
    const auto certain =
        std::ranges::find_if(cell.accesses, [&](const Node *access) { return IsCertain(*access); });
    return certain == cell.accesses.end() ? nullptr : *certain;
  }

  bool IsSafeToLoad(const MemoryCell &cell) const {
    return preheader_.HasMemoryState() && LayoutOf(theta_.region()).BitSize(cell.type()) &&
           (CertainAccess(cell) ||
            (preheader_.io_state() && IsReadableAt(theta_, cell.address, cell.type())));
  }

  bool IsOnlyWrittenExactly(const MemoryCell &cell) const {
    // Loads with the same metadata get the same answers.
    ::llvm::SmallDenseSet<const rvsdg::Metadata *> asked;
    const ::llvm::SmallDenseSet<Node *, 8> exact(cell.accesses.begin(), cell.accesses.end());
    const Location location = LocationOf(*cell.first);
    return std::ranges::all_of(cell.accesses, [&](Node *load) {
      const AliasQuery query = AliasQuery(*load, location).Within(theta_.region());
      return !Is<LoadNonVolatileOperation>(load) ||
             !asked.insert(load->annotations.metadata).second ||
             std::ranges::none_of(effects_.nodes, [&](Node *node) {
               return !exact.contains(node) && query.MayBeWrittenBy(*node);
             });
    });
  }

  Output &LoadBeforeLoop(const MemoryCell &cell) {
    const Address &address = cell.address;
    const Node *certain = CertainAccess(cell);
    Output *source = &RouteTo(theta_.region(),
                              certain ? *preheader_.Outside(certain->operand(0)) : address.base());
    if (!certain)
      source = &IOBarrierOperation::Create(
          GetElementPtrOperation::CreateOffset(*source, address.offset()), *preheader_.io_state());
    // The loop's own loads may not run, so what they promise of the value or alignment is not kept.
    SimpleNode &load =
        preheader_.AddLoad(*source, cell.type(), certain == cell.first ? AlignmentOf(*certain) : 1);

    load.annotations.location = cell.first->annotations.location;
    return LoadOperation::LoadedValueOutput(load);
  }

  PassContext &context_;
  ThetaNode &theta_;
  Preheader preheader_;
  LoopEffects effects_;
};

} // namespace

void PromoteCells(PassContext &context) {
  // The load before the loop, and the register that it takes, cost bytes.
  if (context.function->traits.minimizesSize)
    return;
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (auto effects = theta ? LoopEffects::Of(*theta) : std::nullopt)
      CellPromoter(context, *theta, std::move(*effects)).Run();
  });
}

} // namespace jlm::transforms
