#include "transforms/evaluation/Constant.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Control.hpp"

namespace jlm::transforms {
namespace {

using namespace interpreter;

bool AreZero(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

/// Whether a `DataOperation` can hold an array or a vector of that.
bool IsPlainNumber(const Type &type) {
  const uint32_t width = Is<PointerType>(type) ? 0 : WidthOf(type);
  return width >= 8 && width <= 64 && std::has_single_bit(width);
}

} // namespace

std::optional<Constant> Constant::OfAddress(const Machine &machine, const Cell &address,
                                            const Type &type) {
  if (address == Cell())
    return Constant(ZeroOperation(type));
  const Object *object = machine.memory().ObjectOf(address);
  if (!object || !object->symbol || &type != PointerTypeIn(object->symbol->addressSpace).get())
    return std::nullopt;
  Constant constant(SymbolOperation(const_cast<Symbol &>(*object->symbol)));
  constant.offset_ = static_cast<int64_t>(address.bits - object->base);
  return constant;
}

std::optional<Constant> Constant::Take(const Machine &machine, ArrayRef<Cell> &cells,
                                       const Type &type) {
  if (const auto count = NumElements(type)) {
    Constant aggregate{ConstantAggregateOperation(type)};
    for (uint64_t i = 0; i < *count; ++i) {
      std::optional<Constant> element = Take(machine, cells, ElementType(type, i));
      if (!element)
        return std::nullopt;
      aggregate.elements_.push_back(std::move(*element));
    }
    return aggregate;
  }
  if (WidthOf(type) == 0)
    return std::nullopt;

  const Cell first = cells.front();
  Tag marks = 0;
  const APInt bits = TakeScalar(cells, WidthOf(type), marks);
  // Poison fills values that nothing reads. That which arose in the run shows a mistake in the
  // program, which is left for a tool to find.
  if (marks)
    return marks == mark::Poison && !machine.HasMadePoison()
               ? std::optional(Constant(rvsdg::PoisonOperation(type)))
               : std::nullopt;
  if (Is<PointerType>(type))
    return OfAddress(machine, first, type);
  if (Is<rvsdg::ControlType>(type))
    return Constant(rvsdg::LabelOperation(bits.getZExtValue()));
  return Is<FloatType>(type) ? Constant(FloatConstantOperation(type, bits))
                             : Constant(IntegerConstantOperation(type, bits));
}

std::optional<Constant> Constant::At(Machine &machine, const Cell &address, const Type &type) {
  const DataLayout &layout = machine.module().layout();
  Memory &memory = machine.memory();
  // A node takes memory, and the time of many steps.
  constexpr uint64_t StepsPerNode = 100;
  machine.Spend(StepsPerNode);
  const auto isZero = [&](uint64_t first, uint64_t end) {
    return memory.IsPlain(address.Plus(first), end - first) &&
           AreZero(memory.Read(address.Plus(first), end - first));
  };
  const uint64_t size = *layout.Stride(type);
  const auto count = NumElements(type);
  if (count && isZero(0, size))
    return Constant(ZeroOperation(type));

  // What lies between and after the values is zero in any initializer.
  if (!count) {
    Cells cells;
    for (const Piece &piece : ShapeOf(type, layout)) {
      const Cell part = address.Plus(piece.offset());
      cells.push_back(piece.isPointer ? memory.LoadPointer(part) : memory.Load(part, piece.size()));
      if (!::llvm::isUIntN(piece.width, cells.back().bits))
        return std::nullopt;
    }
    ArrayRef<Cell> rest = cells;
    return isZero(*layout.StoreSize(type), size) ? Take(machine, rest, type) : std::nullopt;
  }
  if (!Is<StructType>(type) && IsPlainNumber(ElementType(type, 0))) {
    const uint64_t used = *layout.StoreSize(type);
    if (!memory.IsPlain(address, used) || !isZero(used, size))
      return std::nullopt;
    return Constant(DataOperation(type, std::string(memory.Read(address, used))));
  }
  if (Is<VectorType>(type))
    return std::nullopt;

  Constant aggregate{ConstantAggregateOperation(type)};
  uint64_t end = 0;
  for (uint64_t i = 0; i < *count; ++i) {
    const uint64_t offset = OffsetOfElement(type, i, layout);
    std::optional<Constant> element = At(machine, address.Plus(offset), ElementType(type, i));
    if (!element || !isZero(end, offset))
      return std::nullopt;
    aggregate.elements_.push_back(std::move(*element));
    end = offset + *layout.Stride(ElementType(type, i));
  }
  return isZero(end, size) ? std::optional(std::move(aggregate)) : std::nullopt;
}

bool Constant::FitsStaticData() const {
  const auto *address = As<SymbolOperation>(*operation_);
  return (!address || !address->symbol().isFromDll) &&
         std::ranges::all_of(elements_, &Constant::FitsStaticData);
}

Output &Constant::Make(Region &region) const {
  Outputs operands;
  for (const Constant &element : elements_)
    operands.push_back(&element.Make(region));
  const auto &operation = static_cast<const rvsdg::SimpleOperation &>(*operation_);
  return GetElementPtrOperation::CreateOffset(
      SimpleNode::Create(region, operation, operands).output(0), offset_);
}

} // namespace jlm::transforms
