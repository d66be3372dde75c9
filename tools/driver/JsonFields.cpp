#include "tools/driver/JsonFields.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/GlobalValue.h>
#include <nlohmann/json.hpp>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using rvsdg::Json;
using rvsdg::Readable;

std::string_view LinkageOf(const Symbol &symbol) {
  using enum ::llvm::GlobalValue::LinkageTypes;
  if (!symbol.source)
    return symbol.isLocal ? "internal" : "external";
  switch (static_cast<const ::llvm::GlobalValue *>(symbol.source)->getLinkage()) {
  case ExternalLinkage: return "external";
  case AvailableExternallyLinkage: return "available_externally";
  case LinkOnceAnyLinkage: return "linkonce";
  case LinkOnceODRLinkage: return "linkonce_odr";
  case WeakAnyLinkage: return "weak";
  case WeakODRLinkage: return "weak_odr";
  case AppendingLinkage: return "appending";
  case InternalLinkage: return "internal";
  case PrivateLinkage: return "private";
  case ExternalWeakLinkage: return "extern_weak";
  case CommonLinkage: return "common";
  }
  return {};
}

/// JSON has no infinity, no NaN, and no more digits than a double.
Json ToJson(const APFloat &value) {
  APFloat asDouble = value;
  bool losesBits = false;
  asDouble.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesBits);
  if (value.isFinite() && !losesBits)
    return asDouble.convertToDouble();
  ::llvm::SmallString<40> text;
  value.toString(text);
  return std::string(text);
}

Json ElementsOf(const DataOperation &data) {
  const auto *array = As<ArrayType>(*data.result(0));
  const auto *floating =
      As<FloatType>(array ? array->element() : As<VectorType>(*data.result(0))->element());
  Json elements = Json::array();
  for (size_t i = 0; i < data.bytes().size() * 8 / data.ElementBits(); ++i) {
    const APInt bits = data.BitsOfElement(i);
    elements.push_back(floating ? ToJson(APFloat(floating->semantics(), bits))
                                : driver::ToJson(bits, /*isSigned=*/true));
  }
  return elements;
}

std::optional<Json> ConstantOf(const Node &node) {
  if (const auto *integer = As<IntegerConstantOperation>(&node))
    return driver::ToJson(integer->value(), integer->value().getBitWidth() > 1);
  if (const auto *floating = As<FloatConstantOperation>(&node))
    return ToJson(floating->value());
  if (const auto *data = As<DataOperation>(&node))
    return ElementsOf(*data);
  return std::nullopt;
}

void AddCall(Json &row, const Node &node, const CallOperation &call) {
  if (Is<CallOperation>(&node))
    row["opcode"] = call.landing_pad() ? "invoke" : "call";
  constexpr std::array TailFlags{"", "tail", "musttail", "notail"};
  if (call.site().tail != TailCall::None)
    row["flags"].push_back(TailFlags[static_cast<size_t>(call.site().tail)]);
  const Symbol *callee = CallOperation::DirectCallee(node);
  row["callee"] = callee ? Json(Readable(callee->name)) : Json();
  const Effects &effects = call.site().effects;
  row["effects"] = {{"reads", effects.readsMemory},
                    {"writes", effects.writesMemory},
                    {"unwinds", effects.mayUnwind},
                    {"observable", effects.isObservable},
                    {"argumentsOnly", effects.staysWithinArguments}};
}

void AddAccess(Json &row, size_t alignment, bool isVolatile) {
  row["alignment"] = alignment;
  if (isVolatile)
    row["flags"].push_back("volatile");
}

void AddOperation(Json &row, const Node &node) {
  if (std::optional<Json> constant = ConstantOf(node)) {
    row["opcode"] = "constant";
    row["constant"] = std::move(*constant);
  } else if (const auto *address = As<SymbolOperation>(&node)) {
    row["opcode"] = "symbol";
    row["symbol"] = Readable(address->symbol().name);
  } else if (Is<ForeignValueOperation>(&node)) {
    row["opcode"] = "foreign";
  } else if (Is<DynamicAllocaOperation>(&node)) {
    row["opcode"] = "alloca";
    row["flags"].push_back("dynamic");
  } else if (Is<CompareOperation>(&node)) {
    row["predicate"] = ::llvm::StringRef(node.operation().debug_string()).split(' ').second.str();
  } else if (const auto *load = dynamic_cast<const LoadOperation *>(&node.operation())) {
    AddAccess(row, load->GetAlignment(), Is<LoadVolatileOperation>(&node));
  } else if (const auto *store = dynamic_cast<const StoreOperation *>(&node.operation())) {
    AddAccess(row, store->GetAlignment(), Is<StoreVolatileOperation>(&node));
  } else if (const auto *atomic = As<AtomicOperation>(&node)) {
    row["flags"].push_back("atomic");
    if (atomic->details().kind != AtomicOperation::Kind::Fence)
      AddAccess(row, atomic->details().alignment, atomic->details().isVolatile);
  } else if (const CallOperation *call = CallMadeBy(node.operation())) {
    AddCall(row, node, *call);
  }
}

} // namespace

void JsonFields::Extend(const rvsdg::JsonRows &rows, Node &node) {
  AddOperation(rows.Of(node), node);
  if (further_)
    further_->Extend(rows, node);
}

void JsonFields::Extend(const rvsdg::JsonRows &rows, Region &region) {
  if (further_)
    further_->Extend(rows, region);
  if (region.owner())
    return;
  for (const Symbol &symbol : module_.symbols()) {
    if (symbol.definition)
      rows.Of(symbol.definition->output(0))["linkage"] = LinkageOf(symbol);
  }
  for (const Output &import : region.arguments()) {
    if (const Symbol *symbol = module_.FindSymbol(import.name()))
      rows.Of(import)["linkage"] = LinkageOf(*symbol);
  }
}

void JsonFields::ExtendHead(Json &head, const Node &function) {
  if (const Symbol *symbol = module_.SymbolDefinedBy(function))
    head["linkage"] = LinkageOf(*symbol);
}

Json ToJson(const APInt &value, bool isSigned) {
  if (isSigned && value.isSignedIntN(64))
    return value.getSExtValue();
  if (!isSigned && value.isIntN(64))
    return value.getZExtValue();
  return ::llvm::toString(value, 10, isSigned);
}

} // namespace jlm::driver
