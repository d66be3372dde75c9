#include "jlm/llvm/interpreter/Shape.hpp"

#include "jlm/llvm/ir/Custom.hpp"
#include "rvsdg/Control.hpp"

namespace jlm::llvm::interpreter {
namespace {

void AddPieces(Shape &shape, const Type &declared, uint64_t firstBit, const DataLayout &layout) {
  const Type &type = Represented(declared);
  const uint32_t width = WidthOf(type);
  for (uint32_t done = 0; done < width; done += 64)
    shape.push_back({firstBit + done, std::min(width - done, 64U), Is<PointerType>(type)});

  const uint64_t count = width > 0 ? 0 : NumElements(type).value_or(0);
  const auto *vector = As<VectorType>(type);
  if (Is<PointerType>(type) && layout.BitSize(type) != width)
    Refuse("a value of the type " + type.debug_string());
  if (vector && vector->IsScalable())
    Refuse("a scalable vector");
  if (std::max<uint64_t>(shape.size(), count) > MaxPieces)
    Refuse("a value of more than " + std::to_string(MaxPieces) + " parts");

  for (uint64_t i = 0; i < count; ++i) {
    const Type &element = ElementType(type, i);
    const uint64_t position = vector ? i * WidthOf(element) : 8 * OffsetOfElement(type, i, layout);
    AddPieces(shape, element, firstBit + position, layout);
  }
}

[[noreturn]] void Mismatch(const Value &value, const Type &type) {
  throw rvsdg::Error("expected a value of the type " + type.debug_string() + ", but got " +
                     (value.type() ? value.type()->debug_string() + " " : "") + value.ToString());
}

APInt BitsAs(const Value &value, const Type &type) {
  if (value.type() && Is<IntegerType>(*value.type()) && Is<IntegerType>(type) &&
      (value.bits().isIntN(WidthOf(type)) || value.bits().isSignedIntN(WidthOf(type))))
    return value.bits().sextOrTrunc(WidthOf(type));
  if (value.type() != &type)
    Mismatch(value, type);
  return value.bits();
}

} // namespace

Shape ShapeOf(const Type &type, const DataLayout &layout) {
  Shape shape;
  AddPieces(shape, type, 0, layout);
  return shape;
}

Shape ShapeInMemory(const Type &type, const DataLayout &layout) {
  Shape shape = ShapeOf(type, layout);
  if (std::ranges::all_of(shape, [](const Piece &piece) { return piece.firstBit % 8 == 0; }))
    return shape;
  return ShapeOf(*IntegerType::Create(*layout.StoreSize(type) * 8), layout);
}

uint64_t OffsetOfElement(const Type &aggregate, uint64_t index, const DataLayout &layout) {
  if (!layout.StoreSize(aggregate))
    Refuse("a value of the type " + aggregate.debug_string());
  const auto *structure = As<StructType>(aggregate);
  return structure ? layout.FieldOffsets(*structure)[index]
                   : index * *layout.Stride(ElementType(aggregate, index));
}

std::optional<uint64_t> NumElements(const Type &type) {
  if (const auto *structure = As<StructType>(type))
    return structure->fields().size();
  if (const auto *array = As<ArrayType>(type))
    return array->length();
  const auto *vector = As<VectorType>(type);
  return vector ? std::optional<uint64_t>(vector->length()) : std::nullopt;
}

uint32_t WidthOf(const Type &type) {
  if (const auto *integer = As<IntegerType>(type))
    return integer->bits();
  if (const auto *floating = As<FloatType>(type))
    return floating->bits();
  return Is<PointerType>(type) || Is<rvsdg::ControlType>(type) ? 64 : 0;
}

APInt TakeScalar(ArrayRef<Cell> &cells, uint32_t width, Tag &marks) {
  APInt bits(width, 0);
  for (uint32_t done = 0; done < width; done += 64) {
    const Cell &cell = cells.consume_front();
    marks |= cell.marks();
    bits.insertBits(cell.bits, done, std::min(width - done, 64U));
  }
  return bits;
}

void AppendScalar(Cells &cells, const APInt &bits, Tag marks) {
  for (const uint64_t word : ArrayRef(bits.getRawData(), bits.getNumWords()))
    cells.push_back({word, marks});
}

Cells Repack(ArrayRef<Cell> cells, const Shape &from, const Shape &to) {
  const auto end = [](const Piece &piece) { return piece.firstBit + piece.width; };
  Cells repacked(to.size());
  for (size_t i = 0, k = 0; i < from.size() && k < to.size();) {
    const uint64_t first = std::max(from[i].firstBit, to[k].firstBit);
    const uint64_t last = std::min(end(from[i]), end(to[k]));
    if (first < last) {
      const uint64_t part = (cells[i].bits >> (first - from[i].firstBit)) &
                            ::llvm::maskTrailingOnes<uint64_t>(last - first);
      repacked[k].bits |= part << (first - to[k].firstBit);
      repacked[k].tag |= cells[i].marks();
    }
    ++(end(from[i]) < end(to[k]) ? i : k);
  }
  return repacked;
}

Value TakeValue(ArrayRef<Cell> &cells, const Type &declared) {
  const Type &type = Represented(declared);
  if (const uint32_t width = WidthOf(type)) {
    Tag marks = 0;
    APInt bits = TakeScalar(cells, width, marks);
    return marks ? Value::Poison() : Value(type, std::move(bits));
  }
  Values elements(NumElements(type).value_or(0));
  for (size_t i = 0; i < elements.size(); ++i)
    elements[i] = TakeValue(cells, ElementType(type, i));
  return Value::Aggregate(std::move(elements));
}

void AppendValue(Cells &cells, const Value &value, const Type &declared) {
  const Type &type = Represented(declared);
  if (const uint32_t width = WidthOf(type)) {
    if (value.IsPoison())
      AppendScalar(cells, APInt(width, 0), mark::Poison);
    else
      AppendScalar(cells, BitsAs(value, type));
    return;
  }
  const uint64_t count = NumElements(type).value_or(0);
  if (!value.IsPoison() && (value.type() || value.elements().size() != count))
    Mismatch(value, type);
  for (uint64_t i = 0; i < count; ++i)
    AppendValue(cells, value.IsPoison() ? value : value.elements()[i], ElementType(type, i));
}

} // namespace jlm::llvm::interpreter
