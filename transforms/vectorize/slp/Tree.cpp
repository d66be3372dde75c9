// Grows a tree, and weighs it.

#include "transforms/vectorize/slp/Tree.hpp"

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms::vectors {
namespace {

using Kind = Bundle::Kind;

constexpr size_t MaxDepth = 12;
constexpr size_t MaxBundles = 128;
/// How far below two values their likeness is judged.
constexpr size_t LookAhead = 2;

/// How well the second value would do in the lane after the first.
int Likeness(Output &a, Output &b, size_t depth = LookAhead) {
  if (IsSameValue(a, b))
    return 3;
  if (ConstantOperationOf(a) && ConstantOperationOf(b))
    return 2;
  if (Is<LoadNonVolatileOperation>(a.node()) && Is<LoadNonVolatileOperation>(b.node())) {
    const auto distance = Address(b.node()->operand(0)).DistanceFrom(Address(a.node()->operand(0)));
    if (!distance)
      return 1;
    return *distance == LayoutOf(a.region()).Stride(a.type()) ? 4 : 2;
  }
  const auto operation = LaneOperation::Of(a.node());
  if (!operation || operation != LaneOperation::Of(b.node()) || operation->IsAddress())
    return 0;
  if (depth == 0)
    return 2;
  const Outputs left = operation->OperandsOf(*a.node());
  const Outputs right = operation->OperandsOf(*b.node());
  const auto pair = [&](size_t i, size_t j) {
    return j < right.size() && i < left.size() ? Likeness(*left[i], *right[j], depth - 1) : 0;
  };
  return 2 + std::max(pair(0, 0) + pair(1, 1),
                      operation->IsCommutative() ? pair(0, 1) + pair(1, 0) : 0);
}

bool Alternate(const LaneOperation &a, const LaneOperation &b) {
  using enum BinaryKind;
  return std::ranges::is_permutation(std::array{a, b}, std::array<LaneOperation, 2>{Add, Sub}) ||
         std::ranges::is_permutation(std::array{a, b}, std::array<LaneOperation, 2>{FAdd, FSub});
}

/// The I/O state that a load must not come before, or null.
const Output *AwaitedBy(const Node &load) {
  Output *io = AwaitedIOState(load.operand(0));
  return io ? &TraceOrigin(*io) : nullptr;
}

bool TryShuffle(Bundle &bundle) {
  const Node *first = bundle.lanes[0]->node();
  LaneMap sources;
  for (const Output *lane : bundle.lanes) {
    const Node *node = lane->node();
    const APInt *index =
        As<ExtractElementOperation>(node) ? IntegerValueOf(node->operand(1)) : nullptr;
    if (!index || &node->operand(0) != &first->operand(0))
      return false;
    const VectorType &type = *As<VectorType>(node->operand(0).type());
    if (type.IsScalable() || index->uge(type.length()))
      return false;
    sources.push_back(static_cast<int>(index->getZExtValue()));
  }
  bundle.sources = std::move(sources);
  return true;
}

OperandKind KindOf(const Bundle &bundle) {
  const auto isFirst = [&](Output *lane) { return IsSameValue(*lane, *bundle.lanes[0]); };
  return std::ranges::all_of(bundle.lanes, isFirst)
             ? std::max(KindOfScalar(*bundle.lanes[0]), OperandKind::Uniform)
             : OperandKind::Any;
}

} // namespace

std::vector<Node *> Bundle::Nodes() const {
  std::vector<Node *> nodes(lanes.size());
  std::ranges::transform(lanes, nodes.begin(), &Output::node);
  return nodes;
}

bool Bundle::IsInOrder(size_t length) const {
  return sources == Progression(0, 1, length);
}

bool Bundle::IsInvariant() const {
  return kind == Kind::Pack && Is<rvsdg::ThetaNode>(lanes[0]->region().owner()) &&
         std::ranges::all_of(
             lanes, [](Output *lane) { return ConstantOperationOf(*lane) || OuterValueOf(*lane); });
}

Bundle &Tree::Add(const Outputs &lanes, size_t depth) {
  if (const auto known = std::ranges::find(bundles_, lanes, &Bundle::lanes);
      known != bundles_.end())
    return *known;
  Bundle &bundle = bundles_.emplace_back(lanes);
  Classify(bundle, depth);
  return bundle;
}

void Tree::Classify(Bundle &bundle, size_t depth) {
  const auto isOwnNode = [&](const Output *lane) {
    return Is<SimpleNode>(lane->node()) && std::ranges::count(bundle.lanes, lane) == 1;
  };
  const bool mayGrow = depth <= MaxDepth && bundles_.size() <= MaxBundles &&
                       std::ranges::all_of(bundle.lanes, isOwnNode);
  if (TryShuffle(bundle))
    bundle.kind = Kind::Shuffle;
  else if (mayGrow && TryLoad(bundle))
    bundle.kind = Kind::Load;
  else if (mayGrow && TryOperation(bundle, depth))
    bundle.kind = Kind::Operation;
  else
    return;
  for (const Output *lane : bundle.lanes)
    owners_.try_emplace(lane->node(), &bundle);
}

bool Tree::TryLoad(Bundle &bundle) const {
  const std::vector<Node *> loads = bundle.Nodes();
  const DataLayout &layout = LayoutOf(region_);
  if (!std::ranges::all_of(loads, [](Node *node) { return Is<LoadNonVolatileOperation>(node); }) ||
      !IsPackedInMemory(bundle.lanes[0]->type(), layout))
    return false;
  const auto size = static_cast<int64_t>(layout.Stride(bundle.lanes[0]->type()).value());
  const Address first(loads[0]->operand(0));
  LaneMap sources;
  for (const Node *load : loads) {
    const auto distance = Address(load->operand(0)).DistanceFrom(first);
    if (!distance || AwaitedBy(*load) != AwaitedBy(*loads[0]) || *distance % size != 0 ||
        std::abs(*distance / size) >= std::ssize(loads))
      return false;
    sources.push_back(static_cast<int>(*distance / size));
  }
  const int lowest = std::ranges::min(sources);
  for (int &source : sources)
    source -= lowest;
  if (!std::ranges::is_permutation(sources, Progression(0, 1, loads.size())) ||
      !order_.MayBeJoined(loads))
    return false;
  bundle.sources = std::move(sources);
  return true;
}

bool Tree::TryOperation(Bundle &bundle, size_t depth) {
  std::vector<LaneOperation> operations;
  std::vector<Outputs> rows;
  LaneMap sources;
  for (const Node *node : bundle.Nodes()) {
    const auto operation = LaneOperation::Of(node);
    // A second freeze might choose another value.
    if (!operation || operation->IsAddress() || operation == LaneOperation::Freeze())
      return false;
    if (!::llvm::is_contained(operations, *operation)) {
      if (!operations.empty() && !Alternate(operations[0], *operation))
        return false;
      operations.push_back(*operation);
    }
    sources.push_back(
        static_cast<int>(rows.size() + (operation == operations[0] ? 0 : bundle.lanes.size())));
    Outputs row = operation->OperandsOf(*node);
    if (!rows.empty() && &row[0]->type() != &rows[0][0]->type())
      return false;
    if (!rows.empty() && operation->IsCommutative()) {
      const Outputs &above = rows.back();
      if (Likeness(*above[0], *row[1]) + Likeness(*above[1], *row[0]) >
          Likeness(*above[0], *row[0]) + Likeness(*above[1], *row[1]))
        std::swap(row[0], row[1]);
    }
    rows.push_back(std::move(row));
  }
  bundle.operations = std::move(operations);
  bundle.sources = std::move(sources);
  for (size_t i = 0; i < rows[0].size(); ++i) {
    Outputs column;
    for (const Outputs &row : rows)
      column.push_back(row[i]);
    bundle.operands.push_back(&Add(column, depth + 1));
  }
  return true;
}

void Tree::FindSurvivors() {
  std::vector<const Node *> needed;
  for (const Bundle &bundle : bundles_) {
    for (const Output *lane : bundle.lanes) {
      if (!bundle.ReplacesNodes()) {
        needed.push_back(lane->node());
        continue;
      }
      const Bundle &owner = *owners_.lookup(lane->node());
      const Node &last = order_.Last(owner.Nodes());
      for (const Input &user : lane->users()) {
        const Bundle *consumer = owners_.lookup(user.node());
        if ((consumer && consumer->kind == Kind::Operation) || seeds_.contains(&user))
          continue;
        // An earlier user may feed the vector. A load or an extraction costs no more than a new
        // one.
        if (owner.kind == Kind::Operation && !consumer && order_.IsAfter(user, last))
          extracted_.insert(lane->node());
        else
          needed.push_back(lane->node());
      }
    }
  }
  while (!needed.empty()) {
    const Node *node = needed.back();
    needed.pop_back();
    if (!owners_.contains(node) || !kept_.insert(node).second)
      continue;
    extracted_.erase(node);
    for (const Input &operand : node->inputs()) {
      if (!operand.type().IsState())
        needed.push_back(operand.origin().node());
    }
  }
}

Cost Tree::GainOn(const Target &target) {
  FindSurvivors();
  Cost gain = 0;
  for (const Bundle &bundle : bundles_) {
    gain -= CostOf(bundle, target);
    for (Node *node : bundle.Nodes()) {
      if (owners_.lookup(node) == &bundle && !kept_.contains(node))
        gain += WorkOnTarget(*node, target) -
                (extracted_.contains(node) ? ExtractCost(target, bundle.type()) : 0);
    }
  }
  return gain;
}

Cost Tree::CostOf(const Bundle &bundle, const Target &target) const {
  const VectorType &type = bundle.type();
  if (bundle.kind == Kind::Pack) {
    const auto isConstant = [](Output *lane) { return KindOfScalar(*lane) != OperandKind::Any; };
    const auto numVariable =
        std::ssize(bundle.lanes) - std::ranges::count_if(bundle.lanes, isConstant);
    if (numVariable == 0 || bundle.IsInvariant())
      return 0;
    return KindOf(bundle) == OperandKind::Uniform
               ? 2
               : static_cast<Cost>(numVariable) * InsertCost(target, type);
  }
  const VectorType &source = bundle.kind == Kind::Shuffle
                                 ? *As<VectorType>(bundle.lanes[0]->node()->operand(0).type())
                                 : type;
  Cost cost = bundle.IsInOrder(source.length()) ? 0 : ShuffleCost(target, source, bundle.sources);
  if (bundle.kind == Kind::Load)
    cost += target.CostOf(LoadNonVolatileOperation(type.shared(), 1, 1), OperandKind::Any);
  Types operands;
  for (const Bundle *operand : bundle.operands)
    operands.push_back(operand->type().shared());
  for (const LaneOperation &operation : bundle.operations)
    cost += operation.CostOn(target, type, operands, KindOf(*bundle.operands.back()));
  return cost;
}

bool Tree::AllowsDelay(std::span<Node *const> stores) const {
  const size_t last = order_.PositionOf(order_.Last(stores));
  const auto passes = [&](Node *load) {
    return std::ranges::any_of(stores, [&](Node *store) {
      return order_.PositionOf(*store) < order_.PositionOf(*load) && Conflict(*store, *load);
    });
  };
  return std::ranges::none_of(bundles_, [&](const Bundle &bundle) {
    const std::vector<Node *> loads = bundle.Nodes();
    return bundle.kind == Kind::Load && order_.PositionOf(order_.First(loads)) < last &&
           std::ranges::any_of(loads, passes);
  });
}

} // namespace jlm::transforms::vectors
