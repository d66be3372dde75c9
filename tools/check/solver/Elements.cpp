#include "tools/check/solver/Elements.hpp"

#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"

namespace jlm::solver {
namespace {

Scalar AsPoison(Scalar scalar) {
  scalar.isPoison = Truth(scalar.bits.context(), true);
  return scalar;
}

std::optional<Scalars> ConstantOf(const rvsdg::SimpleOperation &operation, Behaviour &behaviour) {
  World &world = behaviour.world;
  if (const auto *address = As<SymbolOperation>(operation))
    return Scalars{world.AddressOf(address->symbol())};
  if (Is<ForeignValueOperation>(operation))
    return std::nullopt;
  Scalars scalars;
  for (const Type *type : ScalarTypesOf(*operation.result(0))) {
    APInt bits(world.WidthOf(*type), 0);
    if (const auto *integer = As<IntegerConstantOperation>(operation))
      bits = integer->value();
    else if (const auto *number = As<FloatConstantOperation>(operation))
      bits = number->bits();
    else if (const auto *data = As<DataOperation>(operation))
      bits = data->BitsOfElement(scalars.size());
    else if (const auto *label = As<rvsdg::LabelOperation>(operation))
      bits = label->label();
    else if (!Is<ZeroOperation>(operation) && !Is<UndefOperation>(operation) &&
             !Is<rvsdg::PoisonOperation>(operation))
      return std::nullopt;
    const Bits value(world.context(), bits);
    const Scalar scalar =
        world.Plain(*type, Is<UndefOperation>(operation) ? behaviour.Choose(value) : value);
    scalars.push_back(Is<rvsdg::PoisonOperation>(operation) ? AsPoison(scalar) : scalar);
  }
  return scalars;
}

/// The position of the first scalar of a part.
ptrdiff_t PositionOf(const Type &aggregate, const ElementPath &path) {
  size_t position = 0;
  const Type *type = &aggregate;
  for (const uint32_t index : path) {
    for (uint32_t i = 0; i < index; ++i)
      position += ScalarTypesOf(ElementType(*type, i)).size();
    type = &ElementType(*type, index);
  }
  return static_cast<ptrdiff_t>(position);
}

Truth IsLane(const Scalar &index, size_t lane) {
  return ::llvm::isUIntN(index.bits.getBitWidth(), lane) && !index.isPoison &&
         index.bits == index.bits.Constant(lane);
}

Scalar ExtractLane(const Scalars &vector, const Scalar &index) {
  Scalar element = AsPoison(vector[0]);
  for (size_t i = 0; i < vector.size(); ++i)
    element = Pick(IsLane(index, i), vector[i], element);
  return element;
}

Scalars InsertLane(Scalars vector, const Scalar &element, const Scalar &index) {
  Truth isValid(index.bits.context(), false);
  for (size_t i = 0; i < vector.size(); ++i)
    isValid = isValid || IsLane(index, i);
  for (size_t i = 0; i < vector.size(); ++i)
    vector[i] = Pick(IsLane(index, i), element, Pick(isValid, vector[i], AsPoison(vector[i])));
  return vector;
}

Scalars Joined(std::span<const Scalars> values) {
  Scalars all;
  for (const Scalars &value : values)
    all.insert(all.end(), value.begin(), value.end());
  return all;
}

} // namespace

Scalars Repack(const Scalars &scalars, std::span<const Type *const> types, const World &world) {
  // On a big-endian target, the first scalar holds the highest bits.
  const bool isBigEndian = world.layout().IsBigEndian();
  Scalars results;
  size_t next = 0;
  uint32_t used = 0;
  for (const Type *type : types) {
    std::optional<Scalar> result;
    for (uint32_t missing = world.WidthOf(*type); missing > 0;) {
      const Scalar &source = scalars.at(next);
      const uint32_t width = source.bits.getBitWidth();
      const uint32_t count = std::min(missing, width - used);
      const Bits piece = source.bits.extractBits(count, isBigEndian ? width - used - count : used);
      if (result) {
        result->bits = isBigEndian ? result->bits.concat(piece) : piece.concat(result->bits);
        result->isPoison = result->isPoison || source.isPoison;
      } else {
        result = {type, piece, source.isPoison, source.object};
      }
      missing -= count;
      used = (used + count) % width;
      next += used == 0 ? 1 : 0;
    }
    results.push_back(result.value());
  }
  return results;
}

std::optional<Scalars> Arrange(const rvsdg::SimpleOperation &operation,
                               std::span<const Scalars> operands, Behaviour &behaviour) {
  if (operation.IsConstant())
    return ConstantOf(operation, behaviour);
  if (Is<IOBarrierOperation>(operation) || Is<ConstantAggregateOperation>(operation))
    return Joined(operands);
  if (Is<CastOperation>(operation))
    return Repack(operands[0], ScalarTypesOf(*operation.result(0)), behaviour.world);
  if (const auto *extract = As<ExtractValueOperation>(operation)) {
    const auto first = operands[0].begin() + PositionOf(*operation.argument(0), extract->path());
    return Scalars(first, first + std::ssize(ScalarTypesOf(*operation.result(0))));
  }
  if (const auto *insert = As<InsertValueOperation>(operation)) {
    Scalars whole = operands[0];
    std::ranges::copy(operands[1],
                      whole.begin() + PositionOf(*operation.argument(0), insert->path()));
    return whole;
  }
  if (Is<ExtractElementOperation>(operation))
    return Scalars{ExtractLane(operands[0], operands[1][0])};
  if (Is<InsertElementOperation>(operation))
    return InsertLane(operands[0], operands[1][0], operands[2][0]);
  const auto *shuffle = As<ShuffleOperation>(operation);
  if (!shuffle)
    return std::nullopt;
  const Scalars both = Joined(operands);
  Scalars picked;
  for (const int lane : shuffle->mask())
    picked.push_back(lane < 0 ? AsPoison(both[0]) : both[lane]);
  return picked;
}

} // namespace jlm::solver
