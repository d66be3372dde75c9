// The constraints of globals, and those between a function and whoever may call it.

#include "jlm/llvm/analysis/points-to/Constraints.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm::points_to {
namespace {

/// The elements of a longer array in an initializer are not told apart. A vtable is seldom longer.
constexpr size_t MaxDistinctElements = 48;

Storage StorageOf(const Symbol &symbol) {
  if (symbol.kind == Symbol::Kind::Function)
    return Storage::Function;
  return symbol.isConstant && symbol.definition && !symbol.isInterposable ? Storage::Constant
                                                                          : Storage::Writable;
}

} // namespace

Constraints::Constraints(Module &module, Solver &solver, Bodies bodies)
    : module_(module), solver_(solver), wrappers_(module), effects_(module.symbols().size()) {
  for (const Symbol &symbol : module.symbols())
    Declare(symbol);
  for (const Symbol &symbol : module.symbols()) {
    if (symbol.isRemoved)
      continue;
    AddLinkage(symbol);
    if (bodies == Bodies::All || !symbol.lambda() || IsFollowed(symbol)) {
      Define(symbol);
      continue;
    }
    for (const Symbol *reference : module.ReferencesOf(symbol))
      solver_.Escape(reference->index);
  }
}

Object Constraints::AddObject(Origin origin) {
  const Object object = solver_.AddObject(Storage::Writable);
  origins_.resize(object);
  origins_.push_back(origin);
  return object;
}

void Constraints::Declare(const Symbol &symbol) {
  Signature &signature = signatures_.emplace_back();
  const bool isFollowed = !symbol.isRemoved && IsFollowed(symbol);
  if (const auto *type = symbol.lambda() ? As<FunctionType>(*symbol.valueType) : nullptr) {
    const auto variableFor = [&](const TypePtr &value) {
      return isFollowed && value && HoldsPointer(*value) ? solver_.AddVariable() : Outside;
    };
    std::ranges::transform(type->parameters(), std::back_inserter(signature.parameters),
                           variableFor);
    signature.result = variableFor(type->result());
    signature.isVariadic = type->IsVariadic();
  }
  const Object object =
      solver_.AddObject(StorageOf(symbol), isFollowed ? std::optional(signature) : std::nullopt);
  origins_.push_back({&symbol});
  addresses_.push_back(symbol.kind == Symbol::Kind::Alias ? Outside : solver_.AddVariable());
  solver_.AddAddress(addresses_.back(), object);
}

void Constraints::AddLinkage(const Symbol &symbol) {
  for (const Symbol *reference : symbol.references)
    solver_.Escape(reference->index);
  if (!symbol.isLocal || !symbol.definition || symbol.isInterposable || symbol.hasSection ||
      (symbol.lambda() && !IsFollowed(symbol)))
    solver_.Escape(symbol.index);
}

void Constraints::Define(const Symbol &symbol) {
  symbol_ = &symbol;
  pointers_ = {};
  if (symbol.lambda()) {
    AddFunction(symbol);
  } else if (symbol.definition) {
    AddRegion(symbol.definition->body(), /*isDoomed=*/false);
    AddInitializer(symbol.index, symbol.definition->body().result(0).origin(), {});
  }
}

void Constraints::AddFunction(const Symbol &function) {
  const Region &body = function.definition->body();
  const Signature &signature = signatures_[function.index];
  for (size_t i = 0; i < signature.parameters.size(); ++i)
    pointers_[body.argument(i)] = Pointer{signature.parameters[i]};
  for (const ByValueParameter &parameter : ByValueParametersOf(module_, function)) {
    const Output &address = body.argument(parameter.index);
    const Pointer copy{solver_.AddVariable()};
    const Pointer original = std::exchange(pointers_[address], copy).value();
    const uint64_t size = module_.layout().Stride(*parameter.type).value_or(ByteRange::ToEnd);
    solver_.AddAddress(copy.variable, AddObject({&function, &address, /*isOnStack=*/true}));
    solver_.AddBlockCopy(copy, original, size);
    AddEffects(nullptr).accesses = {{original, size, /*writes=*/false}};
  }
  AddRegion(body, /*isDoomed=*/false);
  if (!wrappers_.AllocationsOf(function).empty()) {
    // This one is for the calls that are not direct.
    const Object heir = AddObject({&function, &body.result(0).origin()});
    Inherit(function, heir);
    solver_.AddAddress(signature.result, heir);
  } else if (Output &result = body.result(0).origin(); HoldsPointer(result.type())) {
    solver_.AddCopy(signature.result, PointerOf(result));
  }
}

void Constraints::AddInitializer(Object variable, Output &value, Offsets offsets) {
  const DataLayout &layout = module_.layout();
  const Type &type = value.type();
  const Node *node = value.node();
  if (!Is<ConstantAggregateOperation>(node) || Is<VectorType>(type)) {
    const uint64_t size = layout.StoreSize(type).value_or(ByteRange::ToEnd);
    solver_.AddContents(variable, ByteRange::Of(offsets, size), PointerOf(value));
    return;
  }
  const auto *structure = As<StructType>(type);
  const uint64_t stride = structure ? 0 : layout.Stride(ElementType(type, 0)).value_or(1);
  for (const Input &element : node->inputs()) {
    const size_t index = element.index();
    const uint64_t start = structure ? layout.FieldOffsets(*structure)[index] : index * stride;
    AddInitializer(variable, element.origin(),
                   offsets + Offsets(static_cast<int64_t>(start),
                                     node->ninputs() > MaxDistinctElements ? stride : 0));
  }
}

} // namespace jlm::llvm::points_to
