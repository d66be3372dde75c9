#include "transforms/vectorize/slp/Slp.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/History.hpp"
#include "transforms/vectorize/LaneOperation.hpp"
#include "transforms/vectorize/slp/Tree.hpp"

#include <llvm/ADT/MapVector.h>

#include <bit>

namespace jlm::transforms {
namespace {

using namespace vectors;

/// A smaller gain is within the error of the costs.
constexpr Cost MinGain = 2;
/// The code generator joins narrower stores by itself.
constexpr uint64_t MinStoredBits = 64;
/// With fewer terms, combining the lanes takes as long as the scalars did.
constexpr size_t MinTerms = 4;
constexpr size_t MaxTerms = 128;
constexpr size_t MaxLanesOfTerms = 32;
/// After so many starts in a row without a vector, only every whole vector's start is tried.
constexpr size_t MaxFailedStarts = 8;

Output &StoredValue(const Node &store) {
  return StoreOperation::StoredValueInput(store).origin();
}

/// Stores of one type at constant offsets from one base, in the order in which they run.
using StoreFamily = std::vector<std::pair<int64_t, Node *>>;

/// Rows of stores to consecutive addresses. An address that is stored to again begins new rows.
std::vector<std::vector<Node *>> RowsOf(const StoreFamily &family, int64_t size) {
  std::vector<std::map<int64_t, Node *>> rounds;
  std::map<int64_t, size_t> counts;
  for (const auto &[offset, store] : family) {
    const size_t round = counts[offset]++;
    rounds.resize(std::max(rounds.size(), round + 1));
    rounds[round][offset] = store;
  }
  std::vector<std::vector<Node *>> rows;
  for (const auto &round : rounds) {
    for (const auto &[offset, store] : round) {
      if (!round.contains(offset - size))
        rows.emplace_back();
      rows.back().push_back(store);
    }
  }
  return rows;
}

/// A tree of one operation that may be regrouped.
struct Sum {
  /// Nothing unless the node is the root of one.
  static std::optional<Sum> At(Node &root) {
    const auto combiner = Is<SimpleNode>(&root) ? CombinerOf(&root) : std::nullopt;
    if (!combiner)
      return std::nullopt;
    const auto isInner = [&](const Output &value) {
      return value.OnlyUser() && CombinerOf(value.node()) == combiner;
    };
    if (const Input *user = root.output(0).OnlyUser(); user && CombinerOf(user->node()) == combiner)
      return std::nullopt;
    Sum sum{*combiner, {&root}};
    for (size_t i = 0; i < sum.nodes.size(); ++i) {
      for (Output *operand : LaneOperation(*combiner).OperandsOf(*sum.nodes[i])) {
        if (sum.nodes.size() < MaxTerms && isInner(*operand))
          sum.nodes.push_back(operand->node());
        else
          sum.terms.push_back(operand);
      }
    }
    return sum;
  }

  static std::optional<Combiner> CombinerOf(const Node *node) {
    const auto combiner = Combiner::AppliedBy(node, 1);
    return combiner && &node->output(0).type() != &BoolType() && LaneOperation::Of(node)
               ? combiner
               : std::nullopt;
  }

  Combiner combiner;
  /// Each before its operands.
  std::vector<Node *> nodes;
  Outputs terms = {};
};

class Packer {
public:
  explicit Packer(PassContext &context) : context_(context) {}

  void Visit(Region &region) {
    size_t numStores = 0;
    size_t numNodes = 0;
    for (Node &node : region.nodes()) {
      ++numNodes;
      numStores += Is<StoreNonVolatileOperation>(&node) ? 1 : 0;
      if (const auto *structural = As<rvsdg::StructuralNode>(&node); structural && IsOpen(node))
        std::ranges::for_each(structural->subregions(), [&](Region &inner) { Visit(inner); });
    }
    if (numStores < 2 && numNodes < 2 * MinTerms)
      return;
    const std::vector<Node *> nodes = TopDown(region);
    order_.Reset(nodes);
    if (numStores > 1)
      PackStores(nodes);
    for (Node *node : nodes) {
      if (auto sum = node->IsRemoved() ? std::nullopt : Sum::At(*node);
          sum && sum->terms.size() >= MinTerms)
        PackSum(*sum);
    }
  }

private:
  /// A remainder runs too few iterations to repay more code.
  static bool IsOpen(Node &node) {
    return !Is<rvsdg::ThetaNode>(&node) || !(node.annotations.flags & history::Vectorized);
  }

  const Target &target() {
    if (!target_)
      target_ = &context_.module.source().TargetOf(*context_.function);
    return *target_;
  }

  void PackStores(std::span<Node *const> nodes) {
    const DataLayout &layout = context_.module.layout();
    // Each use of a global's address has a constant of its own.
    ::llvm::MapVector<std::pair<const void *, const Type *>, StoreFamily> families;
    for (Node *node : nodes) {
      if (!Is<StoreNonVolatileOperation>(node) ||
          !IsPackedInMemory(StoredValue(*node).type(), layout))
        continue;
      const Address address(node->operand(0));
      const void *constant = ConstantOperationOf(address.base());
      families[{constant ? constant : &address.base(), &StoredValue(*node).type()}].emplace_back(
          address.offset(), node);
    }
    for (const auto &[key, family] : families) {
      const uint64_t size = layout.Stride(*key.second).value();
      if (family.size() < 2 || family.size() * size * 8 < MinStoredBits)
        continue;
      for (const std::vector<Node *> &row : RowsOf(family, static_cast<int64_t>(size)))
        PackRow(row, size * 8);
    }
  }

  void PackRow(std::span<Node *const> row, uint64_t bits) {
    const size_t least = std::max<size_t>(2, MinStoredBits / bits);
    for (size_t numFailed = 0; row.size() >= least;) {
      const size_t widest =
          std::bit_floor(std::min<size_t>(row.size(), target().VectorBits() / bits));
      size_t width = widest;
      while (width >= least && !TryStores(row.first(width)))
        width /= 2;
      numFailed = width >= least ? 0 : numFailed + 1;
      const size_t skipped = numFailed < MaxFailedStarts ? 1 : std::max<size_t>(widest, 1);
      row = row.subspan(width >= least ? width : skipped);
    }
  }

  bool TryStores(std::span<Node *const> stores) {
    if (!order_.MayBeJoined(stores))
      return false;
    Tree tree(stores[0]->region(), order_);
    Outputs values;
    for (Node *store : stores) {
      values.push_back(&StoredValue(*store));
      tree.Consume(StoreOperation::StoredValueInput(*store));
    }
    Bundle &root = tree.Add(values);
    const size_t alignment = As<StoreOperation>(stores[0])->GetAlignment();
    // A constant vector must be loaded, where constant scalars are part of their stores.
    const Cost storing =
        target().CostOf(StoreNonVolatileOperation(root.type().shared(), 1, alignment),
                        OperandKind::Any) +
        (root.ReplacesNodes() ? 0 : 1);
    if (!(tree.GainOn(target()) + static_cast<Cost>(stores.size()) - storing >= MinGain) ||
        !tree.AllowsDelay(stores) || !context_.changes.TryChange())
      return false;
    context_.Remark(*stores[0], "joined ", std::to_string(stores.size()), " stores in a vector");

    Node &last = order_.Last(stores);
    order_.Insert(last, [&] {
      Output &vector = tree.VectorFor(root);
      SimpleNode &joined = StoreNonVolatileOperation::CreateNode(stores[0]->operand(0), vector,
                                                                 MemoryStatesOf(last), alignment);
      joined.annotations = CommonAnnotations(stores);
      for (Input &state : MemoryStateInputs(last))
        state.SetOrigin(joined.output(StateOutputOf(state).index()));
    });
    for (Node *store : stores)
      BypassAndRemove(*store);
    tree.RemoveScalars();
    return true;
  }

  /// The terms with the most common operation become lanes, in the order in which they are
  /// computed.
  void PackSum(Sum &sum) {
    const auto kindOf = [](const Output *term) {
      return Is<SimpleNode>(term->node()) && !ConstantOperationOf(*term)
                 ? &term->node()->operation()
                 : nullptr;
    };
    const auto frequency = [&](const Output *term) {
      return kindOf(term) ? std::ranges::count(sum.terms, kindOf(term), kindOf) : 0;
    };
    const Output *common = std::ranges::max(sum.terms, {}, frequency);
    const auto count = static_cast<size_t>(frequency(common));
    if (count < MinTerms || target().VectorBits() == 0)
      return;
    std::ranges::sort(sum.terms, {}, [&](const Output *term) {
      return std::pair(kindOf(term) == kindOf(common) ? order_.PositionOf(*term->node()) : SIZE_MAX,
                       term->id());
    });
    size_t width = std::bit_floor(std::min(count, MaxLanesOfTerms));
    while (width >= MinTerms && !TrySum(sum, width, count / width))
      width /= 2;
  }

  bool TrySum(const Sum &sum, size_t width, size_t numVectors) {
    Node &root = *sum.nodes[0];
    Tree tree(root.region(), order_);
    const std::span<Output *const> packed = std::span(sum.terms).first(width * numVectors);
    const std::span<Output *const> rest = std::span(sum.terms).subspan(packed.size());
    for (const Node *node : sum.nodes) {
      for (const Input &operand : node->inputs()) {
        if (!::llvm::is_contained(rest, &operand.origin()))
          tree.Consume(operand);
      }
    }
    std::vector<Bundle *> bundles;
    for (auto next = packed.begin(); next != packed.end(); next += static_cast<ptrdiff_t>(width))
      bundles.push_back(&tree.Add({next, next + static_cast<ptrdiff_t>(width)}));
    const LaneOperation operation(sum.combiner);
    const VectorType &type = bundles[0]->type();
    const Cost combining = (static_cast<Cost>(numVectors - 1) *
                            operation.CostOn(target(), type, {type.shared(), type.shared()})) +
                           sum.combiner.ReductionCost(target(), type);
    const Cost saved = static_cast<Cost>(packed.size() - 1) * WorkOnTarget(root, target());
    if (!(tree.GainOn(target()) + saved - combining >= MinGain) || !context_.changes.TryChange())
      return false;
    context_.Remark(root, "combined ", std::to_string(packed.size()), " terms in vectors");

    rvsdg::Annotations annotations = CommonAnnotations(sum.nodes);
    annotations.flags = sum.combiner.KeptFlags(annotations.flags);
    order_.Insert(root, [&] {
      Output *total = &tree.VectorFor(*bundles[0]);
      for (Bundle *bundle : std::span(bundles).subspan(1))
        total = &operation.Create(type, {total, &tree.VectorFor(*bundle)}, annotations);
      total = &sum.combiner.Reduce(*total, annotations.location);
      for (Output *term : rest)
        total = &operation.Create(type.element(), {total, term}, annotations);
      root.output(0).ReplaceWith(*total);
    });
    for (Node *node : sum.nodes)
      node->region().Remove(*node);
    tree.RemoveScalars();
    return true;
  }

  PassContext &context_;
  const Target *target_ = nullptr;
  Order order_;
};

} // namespace

void VectorizeStraightLines(PassContext &context) {
  if (context.vectorOptions.forcedWidth != 1)
    Packer(context).Visit(context.body());
}

} // namespace jlm::transforms
