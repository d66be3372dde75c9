// The elements of aggregates, and the lanes of vectors.

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// Looks for the element among those that were inserted, or in a constant.
Output *FoldExtractValue(const ExtractValueOperation &operation, SimpleNode &node) {
  constexpr size_t MaxInsertsSkipped = 16;
  const ElementPath &path = operation.path();
  Output *aggregate = &TraceOrigin(ExtractValueOperation::Aggregate(node));
  for (size_t i = 0; i < MaxInsertsSkipped && Is<InsertValueOperation>(aggregate->node()); ++i) {
    const Node &insert = *aggregate->node();
    const ElementPath &written = As<InsertValueOperation>(&insert)->path();
    if (written == path)
      return &RouteTo(node.region(), InsertValueOperation::Element(insert));
    const auto [writtenRest, pathRest] = std::ranges::mismatch(written, path);
    if (writtenRest == written.end() || pathRest == path.end())
      return nullptr;
    aggregate = &TraceOrigin(InsertValueOperation::Aggregate(insert));
  }
  if (Is<ConstantAggregateOperation>(aggregate->node()) && path.size() == 1)
    return &RouteTo(node.region(), aggregate->node()->operand(path[0]));
  if (Is<ZeroOperation>(aggregate->node()))
    return &ZeroOperation::Create(node.region(), node.output(0).type());
  return IsPoison(*aggregate)
             ? &rvsdg::PoisonOperation::Create(node.region(), node.output(0).type())
             : nullptr;
}

Output *FoldInsertValue(const InsertValueOperation & /*operation*/, SimpleNode &node) {
  return IsPoison(TraceOrigin(InsertValueOperation::Element(node)))
             ? &InsertValueOperation::Aggregate(node)
             : nullptr;
}

/// The lane that was inserted at the same constant index.
Output *FoldExtractElement(const ExtractElementOperation & /*operation*/, SimpleNode &node) {
  constexpr size_t MaxInsertsSkipped = 16;
  const APInt *lane = IntegerValueOf(node.operand(1));
  Node *insert = TraceOrigin(node.operand(0)).node();
  for (size_t i = 0; lane && i < MaxInsertsSkipped && Is<InsertElementOperation>(insert); ++i) {
    const APInt *written = IntegerValueOf(insert->operand(2));
    if (!written)
      break;
    if (APInt::isSameValue(*lane, *written))
      return &RouteTo(node.region(), insert->operand(1));
    insert = TraceOrigin(insert->operand(0)).node();
  }
  return nullptr;
}

/// The constant that a vector has in its first lane, if that is easy to see; else null.
Output *FirstConstantOf(Output &vector) {
  const Node *node = TraceOrigin(vector).node();
  const APInt *lane = Is<InsertElementOperation>(node) ? IntegerValueOf(node->operand(2)) : nullptr;
  if (Is<ZeroOperation>(node) || SplatBitsOf(vector))
    return &vector;
  return lane && lane->isZero() && ConstantOperationOf(node->operand(1)) ? &node->operand(1)
                                                                         : nullptr;
}

Output *FoldSplat(Output &first, SimpleNode &node) {
  Output *constant = FirstConstantOf(first);
  const Type &type = node.output(0).type();
  if (constant && rvsdg::TraceOperation<ZeroOperation>(*constant))
    return &ZeroOperation::Create(node.region(), type);
  const auto bits = constant ? SplatBitsOf(*constant) : std::nullopt;
  return bits ? &CreateSplat(node.region(), type, *bits) : nullptr;
}

bool KeepsEachLane(std::span<const int> mask, const Type &source) {
  int next = 0;
  return mask.size() == As<VectorType>(source)->length() &&
         std::ranges::all_of(mask, [&](int lane) { return lane == next++; });
}

/// Only for those that take lanes from their first operand alone.
Output *FoldShuffle(const ShuffleOperation &shuffle, SimpleNode &node) {
  Output &first = node.operand(0);
  const auto &type = *As<VectorType>(first.type());
  std::vector<int> mask = shuffle.mask();
  const int last = std::ranges::max(mask);
  if (type.IsScalable() || std::cmp_greater_equal(last, type.length()))
    return nullptr;
  if (KeepsEachLane(mask, type))
    return &first;
  const auto *inner = As<ShuffleOperation>(first.node());
  if (!inner)
    return last == 0 ? FoldSplat(first, node) : nullptr;
  for (int &lane : mask)
    lane = lane < 0 ? lane : inner->mask()[lane];
  Output &source = first.node()->operand(0);
  if (KeepsEachLane(mask, source.type()))
    return &source;
  return first.OnlyUser()
             ? &CreateValue(node.region(), ShuffleOperation(*As<VectorType>(source.type()), mask),
                            {&source, &first.node()->operand(1)})
             : nullptr;
}

} // namespace

void AddElementRules(RuleSet &rules) {
  rules.Add<ExtractElementOperation>("fold-extractelement", "a lane that is inserted",
                                     FoldExtractElement);
  rules.Add<InsertValueOperation>("fold-insertvalue", "poison need not be inserted",
                                  FoldInsertValue);
  rules.Add<ExtractValueOperation>("fold-extractvalue", "an element that is inserted or constant",
                                   FoldExtractValue);
  rules.Add<ShuffleOperation>("fold-shuffle", "a shuffle of a shuffle or of a constant",
                              FoldShuffle);
}

} // namespace jlm::llvm
