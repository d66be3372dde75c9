#include "jlm/llvm/interpreter/Globals.hpp"

#include "jlm/llvm/interpreter/Machine.hpp"
#include "jlm/llvm/interpreter/Shape.hpp"
#include "jlm/llvm/ir/Labels.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace jlm::llvm::interpreter {

Globals::Globals(Machine &machine) : machine_(machine) {
  machine.memory().onFirstAccess = [this](const Symbol &variable) { Open(variable); };
}

Cell Globals::AddressOf(const Symbol &symbol) {
  if (const auto known = addresses_.find(&symbol); known != addresses_.end())
    return known->second;
  const Cell address = Place(symbol);
  addresses_[&symbol] = address;

  if (!isOpening_) {
    const ::llvm::SaveAndRestore opening(isOpening_, true);
    while (!waiting_.empty()) {
      const Symbol &variable = *waiting_.back();
      waiting_.pop_back();
      Open(variable);
    }
  }
  return address;
}

Cell Globals::Place(const Symbol &symbol) {
  // Neither may be taken for the object that it seems to be.
  if (machine_.IsSealed() && (symbol.mayBeNull || symbol.isThreadLocal ||
                              (symbol.kind == Symbol::Kind::Alias && symbol.isInterposable)))
    return {0, mark::Unknown};
  if (symbol.kind == Symbol::Kind::Alias)
    return ValueOf(symbol.source, symbol.references);
  if (!symbol.definition && !machine_.IsSealed())
    return PlaceImport(symbol);
  if (symbol.kind == Symbol::Kind::Function)
    return machine_.PlaceFunction(symbol);

  const DataLayout &layout = machine_.module().layout();
  const uint64_t size = symbol.definition ? layout.Stride(*symbol.valueType).value_or(0) : 1;
  // Native code reads variables without asking, so they cannot wait for their first access.
  if (!machine_.IsSealed())
    waiting_.push_back(&symbol);
  return machine_.memory().AddGlobal(
      symbol, size, std::max(symbol.alignment, layout.AlignmentOf(*symbol.valueType)));
}

Cell Globals::PlaceImport(const Symbol &symbol) {
  if (const auto label = NumberOfLabel(symbol.name))
    return {*label};
  const std::optional<uint64_t> address = machine_.outside().FindImport(symbol);
  if (!address && symbol.mayBeNull)
    return {};
  if (symbol.kind == Symbol::Kind::Function)
    return machine_.PlaceFunction(symbol);
  // One that is missing stays closed, so only an access to it is refused.
  return address ? machine_.memory().WithObject({*address})
                 : machine_.memory().AddGlobal(symbol, 1, 1);
}

void Globals::Open(const Symbol &variable) {
  if (!variable.definition)
    Refuse("an access to " + NameOf(variable) + ", which is not defined here");
  if (machine_.IsSealed() && variable.isInterposable)
    Refuse("an access to " + NameOf(variable) + ", which may be replaced at link time");
  const Rights rights = machine_.IsSealed() && !variable.isConstant
                            ? rightsTo(variable)
                            : Rights{.mayReadInitializer = true, .mayWrite = !variable.isConstant};
  if (!rights.mayReadInitializer && !rights.mayWrite)
    Refuse("an access to " + NameOf(variable) + ", which may change at run time");

  const Cell address = addresses_.lookup(&variable);
  machine_.memory().Open(address, /*isWritable=*/true);
  Write(address, variable.definition->body().result(0).origin());
  machine_.memory().Open(address, rights.mayWrite);
  if (!rights.mayReadInitializer)
    machine_.memory().SetWriteOnly(address, true);
  opened_.push_back(&variable);
}

void Globals::Write(const Cell &address, Output &constant) {
  const DataLayout &layout = machine_.module().layout();
  const Type &type = constant.type();
  Node *node = TraceOrigin(constant).node();
  if (Is<ZeroOperation>(node) || Is<UndefOperation>(node) || Is<rvsdg::PoisonOperation>(node))
    return;

  if (const auto *data = As<DataOperation>(node)) {
    machine_.Spend(data->bytes().size() / Machine::BytesPerStep);
    machine_.memory().Write(address, data->bytes());
  } else if (Is<ConstantAggregateOperation>(node) && !Is<VectorType>(type)) {
    machine_.Spend(node->ninputs());
    for (const Input &element : node->inputs())
      Write(address.Plus(OffsetOfElement(type, element.index(), layout)), element.origin());
  } else {
    const Shape shape = ShapeOf(type, layout);
    const Shape stored = ShapeInMemory(type, layout);
    const Cells value = ValueOf(constant);
    machine_.memory().StoreAll(address, stored,
                               shape == stored ? value : Repack(value, shape, stored));
  }
}

Cells Globals::ValueOf(Output &constant) {
  Node *node = TraceOrigin(constant).node();
  Cells cells;
  if (const auto *integer = As<IntegerConstantOperation>(node)) {
    AppendScalar(cells, integer->value());
  } else if (const auto *number = As<FloatConstantOperation>(node)) {
    AppendScalar(cells, number->bits());
  } else if (const auto *label = As<rvsdg::LabelOperation>(node)) {
    cells.push_back({label->label()});
  } else if (const auto *address = As<SymbolOperation>(node)) {
    cells.push_back(AddressOf(address->symbol()));
  } else if (Is<ConstantAggregateOperation>(node)) {
    for (const Input &element : node->inputs())
      cells.append(ValueOf(element.origin()));
  } else if (const auto offset = Is<GetElementPtrOperation>(node)
                                     ? GetElementPtrOperation::ConstantOffset(*node)
                                     : std::nullopt) {
    cells.push_back(ValueOf(GetElementPtrOperation::Base(*node))[0].Plus(*offset));
  } else {
    const Shape shape = ShapeOf(constant.type(), machine_.module().layout());
    for (const Piece &piece : shape)
      cells.push_back(PieceOf(*node, piece));
  }
  return cells;
}

Cell Globals::PieceOf(Node &constant, const Piece &piece) {
  Cell cell;
  if (const auto *data = As<DataOperation>(&constant)) {
    std::memcpy(&cell.bits, data->bytes().data() + piece.offset(), piece.size());
  } else if (const auto *foreign = As<ForeignValueOperation>(&constant)) {
    cell = ValueOf(foreign->value(), foreign->symbols());
    if (!piece.isPointer)
      cell = {cell.bits, machine_.memory().AsInteger(cell).marks()};
  } else if (Is<UndefOperation>(&constant)) {
    cell = machine_.ArbitraryCell(piece.width);
  } else if (Is<rvsdg::PoisonOperation>(&constant)) {
    cell.tag = mark::Poison;
  } else if (!Is<ZeroOperation>(&constant)) {
    Refuse("the constant " + constant.operation().debug_string());
  }
  cell.bits &= ::llvm::maskTrailingOnes<uint64_t>(piece.width);
  return cell;
}

Cell Globals::ValueOf(Handle constant, std::span<Symbol *const> symbols) {
  const auto sum = machine_.module().source().SumOf(constant);
  if (!sum)
    Refuse("a constant that only the linker or the loader can compute");

  Cell value{static_cast<uint64_t>(sum->offset)};
  for (const auto &[global, factor] : sum->terms) {
    const auto named = std::ranges::find(symbols, global, &Symbol::source);
    if (named == symbols.end())
      Refuse("a constant that only the linker or the loader can compute");
    const Cell address = AddressOf(**named);
    value.bits += address.bits * factor;
    value.tag =
        sum->terms.size() == 1 && factor == 1 ? address.tag : machine_.memory().address_mark();
  }
  return value;
}

} // namespace jlm::llvm::interpreter
