// From the library's operations to the data classes of `jlm.ops`.

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Atomic.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {
namespace {

using namespace jlm::llvm;
using AnyOperation = Record<"ops.Operation">;

/// The two words of "icmp slt".
std::pair<std::string, std::string> WordsOf(const CompareOperation &comparison) {
  const std::string text = comparison.debug_string();
  const auto [name, relation] = ::llvm::StringRef(text).split(' ');
  return {name.str(), relation.str()};
}

AnyOperation RecordOf(const Node &node) {
  const auto make = [&](const char *className, auto... fields) {
    return AnyOperation::OfClass(className, Text(NameOfOperation(node)), std::move(fields)...);
  };
  const auto resultType = [&] { return ObjectFor(node.output(0).type()); };
  if (Is<BinaryOperation>(&node))
    return make("ops.Binary", resultType());
  if (const auto *comparison = As<CompareOperation>(&node))
    return make("ops.Compare", WordsOf(*comparison).second, ObjectFor(node.input(0).type()));
  if (Is<CastOperation>(&node))
    return make("ops.Cast", ObjectFor(node.input(0).type()), resultType());
  if (const auto *integer = As<IntegerConstantOperation>(&node))
    return make("ops.Constant", AsPythonNumber(integer->value()), resultType());
  if (const auto *number = As<FloatConstantOperation>(&node))
    return make("ops.Constant", AsPythonNumber(number->value()), resultType());
  if (const auto *address = As<SymbolOperation>(&node))
    return make("ops.Address", Text(address->symbol().name));
  if (const auto *load = As<LoadOperation>(&node))
    return make("ops.Load", resultType(), load->GetAlignment(), Is<LoadVolatileOperation>(&node));
  if (const auto *store = As<StoreOperation>(&node))
    return make("ops.Store", ObjectFor(store->GetStoredType()), store->GetAlignment(),
                Is<StoreVolatileOperation>(&node));
  if (const auto *address = As<GetElementPtrOperation>(&node))
    return make("ops.GetElementPtr", ObjectFor(address->element_type()));
  if (const auto *alloca = As<AllocaOperation>(&node))
    return make("ops.Alloca", ObjectFor(*alloca->object().type), alloca->object().alignment);
  if (const auto *call = As<CallOperation>(&node)) {
    const Effects &effects = call->site().effects;
    return make("ops.Call", ObjectFor(*call->site().type), effects.readsMemory,
                effects.writesMemory, effects.mayUnwind, effects.isObservable,
                call->landing_pad().has_value());
  }
  if (const auto *branch = As<rvsdg::BranchOperation>(&node)) {
    const rvsdg::Selector &selector = branch->selector();
    return make("ops.Branch", selector.cases(), selector.default_arm());
  }
  if (const auto *extraction = As<ExtractValueOperation>(&node))
    return make("ops.Element", extraction->path());
  if (const auto *insertion = As<InsertValueOperation>(&node))
    return make("ops.Element", insertion->path());
  if (const auto *shuffle = As<ShuffleOperation>(&node))
    return make("ops.Shuffle", shuffle->mask());
  if (const auto *atomic = As<AtomicOperation>(&node)) {
    constexpr std::array Kinds{"load", "store", "atomicrmw", "cmpxchg", "fence"};
    const AtomicOperation::Details &details = atomic->details();
    return make("ops.Atomic", Kinds.at(static_cast<size_t>(details.kind)),
                toIRString(details.ordering), details.modification);
  }
  return make("ops.Operation");
}

} // namespace

std::string NameOfOperation(const Node &node) {
  if (const auto *comparison = As<CompareOperation>(&node))
    return WordsOf(*comparison).first;
  if (Is<CallOperation>(&node))
    return "call";
  if (Is<SymbolOperation>(&node))
    return "address";
  const std::string_view name = InfoOf(&node).name;
  const bool saysMore = name == InfoOf(nullptr).name || Is<LifetimeOperation>(&node) ||
                        Is<ZeroOperation>(&node) || Is<UndefOperation>(&node) ||
                        Is<rvsdg::PoisonOperation>(&node);
  return saysMore ? node.operation().debug_string() : std::string(name);
}

Hinted<"jlm.ops.Operation"> OperationOf(const NodeObject &node) {
  const rvsdg::Operation *operation = &node.Get().operation();
  auto &known = static_cast<Workspace &>(*node.session()).operations;
  if (const auto found = known.find(operation); found != known.end())
    return {found->second};
  py::object made = py::cast(RecordOf(node.Get()));
  known.try_emplace(operation, made);
  return {std::move(made)};
}

} // namespace jlm::python
