#include "transforms/vectorize/Vectors.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

#include <bit>

namespace jlm::transforms::vectors {
namespace {

constexpr uint32_t MaxLaneBits = 64;

Output &Index(Region &region, size_t lane) {
  return IntegerConstantOperation::Create(region, APInt(32, lane));
}

/// Null unless all the scalars are constant numbers.
Output *ConstantVector(rvsdg::OutputSpan scalars) {
  std::vector<APInt> lanes;
  for (Output *scalar : scalars) {
    auto bits = SplatBitsOf(*scalar);
    if (!bits)
      return nullptr;
    lanes.push_back(std::move(*bits));
  }
  return &CreateConstantVector(scalars[0]->region(), VectorOf(scalars[0]->type(), lanes.size()),
                               lanes);
}

Output &Insert(Output &vector, Output &scalar, size_t lane) {
  Output &index = Index(scalar.region(), lane);
  return CreateValue(scalar.region(), InsertElementOperation(vector.type(), index.type()),
                     {&vector, &scalar, &index});
}

Output &PoisonVector(const Output &scalar, size_t width) {
  return rvsdg::PoisonOperation::Create(scalar.region(), VectorOf(scalar.type(), width));
}

} // namespace

bool IsLaneType(const Type &type) {
  if (const auto *integer = As<IntegerType>(type))
    return integer->bits() <= MaxLaneBits;
  if (const auto *floating = As<FloatType>(type))
    return floating->bits() <= MaxLaneBits;
  return &type == PointerTypeIn(0).get();
}

bool IsPackedInMemory(const Type &type, const DataLayout &layout) {
  return IsLaneType(type) && layout.BitSize(type) == layout.Stride(type).value() * 8;
}

const VectorType &VectorOf(const Type &element, size_t width) {
  return *VectorType::Create(element.shared(), width);
}

const Type &IntegerOf(uint32_t bits) {
  return *IntegerType::Create(bits);
}

LaneMap Progression(int first, int step, size_t count) {
  LaneMap lanes(count);
  for (int &lane : lanes)
    lane = std::exchange(first, first + step);
  return lanes;
}

Output &Shuffle(Output &first, Output &second, const LaneMap &lanes) {
  return CreateValue(first.region(), ShuffleOperation(*As<VectorType>(first.type()), lanes),
                     {&first, &second});
}

Output &Shuffle(Output &vector, const LaneMap &lanes) {
  return Shuffle(vector, rvsdg::PoisonOperation::Create(vector.region(), vector.type()), lanes);
}

Output &Extract(Output &vector, size_t lane) {
  return Extract(vector, Index(vector.region(), lane));
}

Output &Extract(Output &vector, Output &lane) {
  return CreateValue(vector.region(), ExtractElementOperation(vector.type(), lane.type()),
                     {&vector, &lane});
}

Output &Broadcast(Output &scalar, size_t width) {
  if (Output *constant = ConstantVector(Outputs(width, &scalar)))
    return *constant;
  return Shuffle(Insert(PoisonVector(scalar, width), scalar, 0), LaneMap(width, 0));
}

Output &Pack(rvsdg::OutputSpan scalars) {
  if (Output *constant = ConstantVector(scalars))
    return *constant;
  Output *vector = &PoisonVector(*scalars[0], scalars.size());
  for (size_t lane = 0; lane < scalars.size(); ++lane)
    vector = &Insert(*vector, *scalars[lane], lane);
  return *vector;
}

Output &Concatenate(Outputs parts) {
  const size_t total = parts.size() * As<VectorType>(parts[0]->type())->length();
  while (parts.size() > 1) {
    const Type &type = parts[0]->type();
    const size_t length = parts.size() == 2 ? total : 2 * As<VectorType>(type)->length();
    if (parts.size() % 2 == 1)
      parts.push_back(&rvsdg::PoisonOperation::Create(parts[0]->region(), type));
    for (size_t i = 0; i < parts.size(); i += 2)
      parts[i / 2] = &Shuffle(*parts[i], *parts[i + 1], Progression(0, 1, length));
    parts.resize(parts.size() / 2);
  }
  return *parts[0];
}

Cost ShuffleCost(const Target &target, const VectorType &operand, const LaneMap &lanes) {
  return target.CostOf(ShuffleOperation(operand, lanes), OperandKind::Any);
}

Cost ExtractCost(const Target &target, const VectorType &type) {
  return target.CostOf(ExtractElementOperation(type, IntegerOf(32)), OperandKind::Any);
}

Cost InsertCost(const Target &target, const VectorType &type) {
  return target.CostOf(InsertElementOperation(type, IntegerOf(32)), OperandKind::Any);
}

} // namespace jlm::transforms::vectors
