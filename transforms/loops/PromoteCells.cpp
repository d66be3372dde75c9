#include "transforms/loops/PromoteCells.hpp"

#include "jlm/llvm/ir/Alias.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/ValueTracker.hpp"
#include "transforms/loops/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Each cell is compared with each node that has effects, and takes a register.
constexpr size_t MaxEffects = 400;
constexpr size_t MaxCells = 8;

/// The nodes with a memory state in a loop, but for those in arms from which control does not
/// return.
struct LoopEffects {
  std::vector<Node *> nodes;

  bool Collect(const Region &region) {
    for (Node &node : region.nodes()) {
      if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
        for (const Region &inner : structural->subregions()) {
          if (!DoesNotReturn(inner) && !Collect(inner))
            return false;
        }
      } else if (NumMemoryStateInputs(node) > 0) {
        nodes.push_back(&node);
      }
    }
    return nodes.size() <= MaxEffects;
  }
};

struct Cell {
  /// The load that stands for it.
  Node *first;
  std::vector<Node *> accesses = {};

  const Type &type() const { return LoadOperation::LoadedValueOutput(*first).type(); }

  bool IsAccessedBy(Node &node) const {
    const auto *load = As<LoadNonVolatileOperation>(&node);
    const auto *store = As<StoreNonVolatileOperation>(&node);
    return ((load && &load->GetLoadedType() == &type()) ||
            (store && &store->GetStoredType() == &type())) &&
           IsSameAddress(node.operand(0), first->operand(0));
  }
};

class CellPromoter {
public:
  CellPromoter(ThetaNode &theta, std::vector<Node *> effects)
      : theta_(theta), preheader_(theta), effects_(std::move(effects)) {}

  void Run(Counter &changes) {
    std::vector<std::pair<Cell, Output *>> cells;
    ::llvm::DenseSet<Node *> seen;
    for (Node *node : effects_) {
      if (!Is<LoadNonVolatileOperation>(node) || seen.contains(node) || cells.size() == MaxCells ||
          !preheader_.Outside(Address(node->operand(0)).base()))
        continue;
      Cell cell{node};
      std::ranges::copy_if(effects_, std::back_inserter(cell.accesses),
                           [&](Node *n) { return cell.IsAccessedBy(*n); });
      seen.insert(cell.accesses.begin(), cell.accesses.end());
      if (IsSafeToLoad(cell) && IsOnlyWrittenExactly(cell) && changes.TryChange())
        cells.emplace_back(cell, &LoadBeforeLoop(cell));
    }
    if (cells.empty())
      return;

    ValueTracker tracker(theta_.region());
    for (const auto &[cell, initial] : cells) {
      const auto variable = tracker.builder().Declare(cell.type());
      tracker.builder().Write(variable, *initial);
      for (Node *access : cell.accesses)
        tracker.At(*access,
                   [&tracker, access, variable] { Track(tracker.builder(), variable, *access); });
    }
    tracker.RunIn(theta_);
  }

private:
  static void Track(rvsdg::StructuredBuilder &builder, rvsdg::StructuredBuilder::Variable variable,
                    Node &access) {
    if (Is<StoreNonVolatileOperation>(&access)) {
      builder.Write(variable, StoreOperation::StoredValueInput(access).origin());
      return;
    }
    LoadOperation::LoadedValueOutput(access).ReplaceWith(builder.Read(variable));
    BypassStates(access);
    access.region().Remove(access);
  }

  /// An access that every iteration makes, and whose address with its barrier is from outside.
  Node *CertainAccess(const Cell &cell) const {
    const auto certain = std::ranges::find_if(cell.accesses, [&](const Node *access) {
      return &access->region() == &theta_.body() && preheader_.Outside(access->operand(0));
    });
    return certain == cell.accesses.end() ? nullptr : *certain;
  }

  bool IsSafeToLoad(const Cell &cell) const {
    const Address address(cell.first->operand(0));
    return preheader_.HasMemoryState() && LayoutOf(theta_.region()).BitSize(cell.type()) &&
           (CertainAccess(cell) || address.IsWithinAlloca(cell.type()) ||
            address.IsWithinGlobal(cell.type()));
  }

  bool IsOnlyWrittenExactly(const Cell &cell) const {
    // Loads with the same metadata get the same answers.
    ::llvm::SmallDenseSet<const rvsdg::Metadata *> asked;
    const ::llvm::SmallDenseSet<Node *, 8> exact(cell.accesses.begin(), cell.accesses.end());
    const Location location = LocationOf(*cell.first);
    return std::ranges::all_of(cell.accesses, [&](Node *load) {
      return !Is<LoadNonVolatileOperation>(load) ||
             !asked.insert(load->annotations.metadata).second ||
             std::ranges::none_of(effects_, [&](Node *node) {
               return !exact.contains(node) && MayWrite(*node, *load, location);
             });
    });
  }

  Output &LoadBeforeLoop(const Cell &cell) {
    const Address address(cell.first->operand(0));
    const Node *certain = CertainAccess(cell);
    Output &base = RouteTo(theta_.region(),
                           certain ? *preheader_.Outside(certain->operand(0)) : address.base());
    // The loop's own loads may not run, so what they promise of the value or alignment is not kept.
    SimpleNode &load = preheader_.AddLoad(
        certain ? base : GetElementPtrOperation::CreateOffset(base, address.offset()), cell.type(),
        certain == cell.first ? As<LoadNonVolatileOperation>(certain)->GetAlignment() : 1);
    load.annotations.location = cell.first->annotations.location;
    return LoadOperation::LoadedValueOutput(load);
  }

  ThetaNode &theta_;
  Preheader preheader_;
  std::vector<Node *> effects_;
};

} // namespace

void PromoteCells(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    LoopEffects effects;
    if (ThetaNode *theta = As<ThetaNode>(&node); theta && effects.Collect(theta->body()))
      CellPromoter(*theta, std::move(effects.nodes)).Run(context.changes);
  });
}

} // namespace jlm::transforms
