// The parts of vectors and aggregates. With a constant index, they are only other names for slots.

#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"

namespace jlm::llvm::interpreter {
namespace {

constexpr Cell PoisonCell{0, mark::Poison};

/// The number of pieces before the part that the path leads to.
size_t FirstPieceOf(const Type &aggregate, const ElementPath &path, const DataLayout &layout) {
  size_t first = 0;
  const Type *type = &aggregate;
  for (const uint32_t index : path) {
    for (uint32_t i = 0; i < index; ++i)
      first += ShapeOf(ElementType(*type, i), layout).size();
    type = &ElementType(*type, index);
  }
  return first;
}

/// Calls `access` with the cells of the vector, those after them, and the first cell of the lane
/// that the last operand names. A lane that does not exist gives poison.
Slots EmitLaneAccess(Emitter &emitter, const Type &type, ArrayRef<Operand> operands,
                     Cells (*access)(ArrayRef<Cell> vector, ArrayRef<Cell> rest, size_t first,
                                     size_t size)) {
  const size_t numLanes = operands[0].NumLanes();
  const size_t numCells = operands[0].slots.size();
  const size_t numIndexCells = operands.back().slots.size();
  const uint32_t width = operands.back().width();
  return emitter.Emit(type, operands, [=](Machine &machine, ArrayRef<Cell> cells) {
    ArrayRef<Cell> index = cells.take_back(numIndexCells);
    Tag marks = 0;
    const uint64_t lane = TakeScalar(index, width, marks).getLimitedValue();
    if (!marks && lane >= numLanes)
      machine.NotePoison();
    if (marks || lane >= numLanes)
      return Cells(numCells, marks ? Cell{0, marks} : PoisonCell);
    const size_t size = numCells / numLanes;
    return access(cells.take_front(numCells), cells.drop_front(numCells), lane * size, size);
  });
}

Cells ReadLane(ArrayRef<Cell> vector, ArrayRef<Cell> /*rest*/, size_t first, size_t size) {
  return Cells(vector.slice(first, size));
}

Cells WriteLane(ArrayRef<Cell> vector, ArrayRef<Cell> rest, size_t first, size_t size) {
  Cells cells(vector);
  std::ranges::copy(rest.take_front(size), cells.begin() + first);
  return cells;
}

Slots Overwritten(Slots whole, size_t first, const Slots &part) {
  std::ranges::copy(part, whole.begin() + first);
  return whole;
}

std::optional<size_t> ConstantLane(Emitter &emitter, ArrayRef<Operand> operands) {
  const Operand &index = operands.back();
  const Cell *lane = index.width() <= 64 ? emitter.routine().ConstantIn(index.slot()) : nullptr;
  return lane && !lane->marks() && lane->bits < operands[0].NumLanes() ? std::optional(lane->bits)
                                                                       : std::nullopt;
}

Slots Shuffle(Emitter &emitter, const std::vector<int> &mask, ArrayRef<Operand> vectors) {
  const size_t numLanes = vectors[0].NumLanes();
  Slots slots;
  for (const int lane : mask) {
    if (lane < 0)
      slots.append(vectors[0].slots.size() / numLanes, emitter.Constant(PoisonCell));
    else
      slots.append(vectors[lane / numLanes].Lane(lane % numLanes).slots);
  }
  return slots;
}

} // namespace

std::optional<Slots> EmitElementNode(Emitter &emitter, const Node &node,
                                     ArrayRef<Operand> operands) {
  const Type &type = node.output(0).type();
  const DataLayout &layout = emitter.layout();
  if (As<ConstantAggregateOperation>(&node))
    return Flatten(operands);
  if (const auto *shuffle = As<ShuffleOperation>(&node))
    return Shuffle(emitter, shuffle->mask(), operands);
  if (const auto *extract = As<ExtractValueOperation>(&node))
    return Slots(ArrayRef(operands[0].slots)
                     .slice(FirstPieceOf(*operands[0].type, extract->path(), layout),
                            ShapeOf(type, layout).size()));
  if (const auto *insert = As<InsertValueOperation>(&node))
    return Overwritten(operands[0].slots, FirstPieceOf(type, insert->path(), layout),
                       operands[1].slots);

  if (As<ExtractElementOperation>(&node)) {
    const auto lane = ConstantLane(emitter, operands);
    return lane ? operands[0].Lane(*lane).slots : EmitLaneAccess(emitter, type, operands, ReadLane);
  }
  if (As<InsertElementOperation>(&node)) {
    const auto lane = ConstantLane(emitter, operands);
    return lane
               ? Overwritten(operands[0].slots, *lane * operands[1].slots.size(), operands[1].slots)
               : EmitLaneAccess(emitter, type, operands, WriteLane);
  }
  return std::nullopt;
}

} // namespace jlm::llvm::interpreter
