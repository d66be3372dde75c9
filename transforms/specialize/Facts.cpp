#include "transforms/specialize/Facts.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/Labels.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/provenance/Closure.hpp"

namespace jlm::transforms::specialize {
namespace {

using namespace provenance;
using Place = Fact::Place;

/// The address of a thread's variable is no constant, and that of a label belongs to its function.
bool MayBeNamedAnywhere(const Provenance &constant) {
  return !constant.global ||
         (!constant.global->isThreadLocal && !NumberOfLabel(constant.global->name));
}

/// Whether one of the plain accesses that come right before the call puts a constant into the
/// object.
bool FollowsStoreOfConstant(const Node &call, const Output &object) {
  constexpr size_t MaxAccesses = 24;
  Output *state = &MemoryStateInputs(call)[0].origin();
  for (size_t i = 0; i < MaxAccesses; ++i) {
    state = &TraceOrigin(*state);
    Node *access = state->node();
    if (!IsPlainAccess(access))
      return false;
    if (Is<StoreNonVolatileOperation>(access) &&
        ConstantOperationOf(TraceOrigin(StoreOperation::StoredValueInput(*access).origin())) &&
        &Address(StoreOperation::AddressInput(*access).origin()).base() == &object)
      return true;
    state = &StateInputOf(*state).origin();
  }
  return false;
}

bool CanMake(const Provenance &constant, const Type &type) {
  if (const auto *pointer = As<PointerType>(type))
    return constant.global ? constant.global->addressSpace == pointer->address_space()
                           : pointer->address_space() == 0;
  return !constant.global && (Is<IntegerType>(type) || Is<FloatType>(type));
}

} // namespace

Output &MakeConstant(const Provenance &constant, const Type &type, Region &region) {
  if (constant.global)
    return GetElementPtrOperation::CreateOffset(
        CreateValue(region, SymbolOperation(const_cast<Symbol &>(*constant.global))),
        constant.addend);
  const APInt bits = constant.bits.zextOrTrunc(*LayoutOf(region).BitSize(type));
  if (Is<FloatType>(type))
    return CreateValue(region, FloatConstantOperation(type, bits));
  if (bits.isZero())
    return ZeroOperation::Create(region, type);
  return CastOperation::Create(CastKind::IntToPtr, IntegerConstantOperation::Create(region, bits),
                               type);
}

std::string Fact::ToString() const {
  Provenance subject{.kind = Kind::Argument, .width = bytes.width, .argument = argument};
  if (place == Place::Argument)
    subject.offset = bytes.first;
  else
    subject.path = {bytes.first};
  return subject.ToString() + ": " + value.ToString();
}

Knowledge::Knowledge(const Symbol &function, Facts facts)
    : facts_(std::move(facts)),
      tracer_(
          function.definition->body(),
          [this](size_t argument, const Bytes &bytes) { return IsFrozen(argument, bytes); },
          [this](const Provenance &provenance) {
            const auto known = Resolve(provenance);
            return known ? known->constant : provenance;
          }) {}

bool Knowledge::IsFrozen(size_t argument, const Bytes &bytes) const {
  for (int64_t next = bytes.first; next < bytes.end();) {
    const auto fact = std::ranges::find_if(facts_, [&](const Fact &each) {
      return each.argument == argument && each.place == Place::FrozenMemory &&
             each.bytes.Covers({next, 1});
    });
    if (fact == facts_.end())
      return false;
    next = fact->bytes.end();
  }
  return true;
}

Provenance Knowledge::Look(size_t argument, bool isInMemory, const Bytes &bytes,
                           uint64_t &sources) const {
  const Fact *best = nullptr;
  for (const Fact &fact : facts_) {
    if (fact.argument == argument && (fact.place != Place::Argument) == isInMemory &&
        fact.bytes.Covers({bytes.first, 1}) && (!best || fact.bytes.end() > best->bytes.end()))
      best = &fact;
  }
  if (!best)
    return Unknown("nothing is known of it");
  sources |= uint64_t{1} << (best - facts_.data());
  return Piecewise(
      bytes, best->bytes,
      [&](const Bytes &part) {
        return Slice(best->value, part.From(best->bytes.first), tracer_.module().layout());
      },
      [&](const Bytes &part) { return Look(argument, isInMemory, part, sources); },
      tracer_.module().layout());
}

std::optional<KnownValue> Knowledge::Resolve(const Provenance &provenance) {
  uint64_t sources = 0;
  const auto value = [&](size_t argument, const Bytes &bytes) {
    return Look(argument, false, bytes, sources);
  };
  const auto contents = [&](size_t argument, const Bytes &bytes) {
    uint64_t forAddress = 0;
    const Provenance address =
        Look(argument, false, {0, tracer_.module().layout().PointerBits(0) / 8}, forAddress);
    if (!address.global)
      return Look(argument, true, bytes, sources);
    sources |= forAddress;
    return tracer_.InGlobal(address, bytes);
  };
  Provenance constant = tracer_.Substitute(provenance, {value, contents});
  if (!constant.IsConstant() || !MayBeNamedAnywhere(constant))
    return std::nullopt;
  return KnownValue{std::move(constant), sources};
}

std::optional<KnownValue> Knowledge::Of(Output &value) {
  return Resolve(tracer_.Of(value));
}

const Symbol *Knowledge::CalleeOf(const Node &call) {
  const Symbol *callee = CallOperation::DirectCallee(call);
  if (const auto known = callee ? std::nullopt : Of(CallOperation::Callee(call)))
    callee = FunctionAt(known->constant);
  return IsKnownCallee(callee, call) ? callee : nullptr;
}

void Knowledge::AddArgumentFacts(Facts &facts, size_t index, Output &argument) {
  // Two fields of a struct may travel in one integer.
  constexpr uint64_t FieldWidth = 4;
  const uint64_t size = tracer_.module().layout().StoreSize(argument.type()).value_or(0);
  const auto add = [&](const Bytes &bytes) {
    const auto known = Resolve(tracer_.Of(argument, bytes));
    if (known)
      facts.push_back({index, Place::Argument, bytes, known->constant, known->sources});
    return known.has_value();
  };
  if (add({0, size}) || !Is<IntegerType>(argument.type()) || size != 2 * FieldWidth)
    return;
  // The zeros above an extended number tell little.
  const auto *extension = rvsdg::TraceOperation<CastOperation>(argument);
  if (!extension || extension->kind() != CastKind::ZExt) {
    add({0, FieldWidth});
    add({FieldWidth, FieldWidth});
  }
}

Facts Knowledge::FactsAt(const Node &call) {
  const Symbol *callee = CalleeOf(call);
  if (!callee)
    return {};
  Facts facts;
  const size_t numParameters = As<FunctionType>(*callee->valueType)->parameters().size();
  for (size_t i = 0; i < numParameters; ++i) {
    if (!IsPassedByValue(*callee, i))
      AddArgumentFacts(facts, i, CallOperation::Arguments(call)[i].origin());
  }

  const auto mayHoldConstants = [&](const Output &parameter) {
    return std::ranges::count(facts_, parameter.index(), &Fact::argument) > 0 ||
           FollowsStoreOfConstant(call, parameter);
  };
  for (const Closure &closure : ClosuresPassedBy(call, *callee, tracer_, mayHoldConstants)) {
    const bool isOutOfReach =
        IsPassedByValue(*callee, closure.argument) || tracer_.PrivateObjectOf(*closure.object);
    for (const Closure::Field &field : closure.fields) {
      const auto known = closure.argument < numParameters ? Resolve(field.contents) : std::nullopt;
      if (!known)
        continue;
      const Bytes inObject = field.bytes.From(-closure.offset);
      const bool isFrozen =
          (isOutOfReach && !closure.usage.MayWrite(inObject)) ||
          (!IsPassedByValue(*callee, closure.argument) && IsParameter(*closure.object) &&
           IsFrozen(closure.object->index(), inObject));
      facts.push_back({closure.argument, isFrozen ? Place::FrozenMemory : Place::MemoryAtEntry,
                       field.bytes, known->constant, known->sources});
    }
  }
  if (facts.size() > MaxFacts)
    facts.erase(facts.begin() + MaxFacts, facts.end());
  return facts;
}

bool Knowledge::MayBeKnown(const Node &node) const {
  if (As<CastOperation>(&node) || As<ExtractValueOperation>(&node) ||
      AsBinary(node.output(0), BinaryKind::LShr) || AsBinary(node.output(0), BinaryKind::And))
    return !facts_.empty();
  if (!As<LoadNonVolatileOperation>(&node))
    return false;
  const Output &object = Address(LoadOperation::AddressInput(node).origin()).object();
  return IsParameter(object)
             ? std::ranges::count(facts_, object.index(), &Fact::argument) > 0
             : Is<AllocaOperation>(object.node()) || Is<LoadNonVolatileOperation>(object.node());
}

size_t Fold(const Symbol &function, const Facts &facts) {
  Region &body = function.definition->body();
  std::vector<std::pair<Output *, Provenance>> constants;
  Knowledge knowledge(function, facts);
  const auto consider = [&](Output &value) {
    const auto known = value.HasUsers() ? knowledge.Of(value) : std::nullopt;
    if (known && known->sources != 0 && CanMake(known->constant, value.type()))
      constants.emplace_back(&value, known->constant);
  };
  for (size_t i = 0; i < As<FunctionType>(*function.valueType)->parameters().size(); ++i)
    consider(body.argument(i));
  ForEachNode(body, [&](Node &node) {
    if (node.noutputs() > 0 && knowledge.MayBeKnown(node))
      consider(node.output(0));
  });

  for (const auto &[value, constant] : constants) {
    Node *position = value->node() ? value->node() : body.first_node();
    std::optional<rvsdg::InsertBefore> before;
    if (position)
      before.emplace(*position);
    value->ReplaceWith(MakeConstant(constant, value->type(), value->region()));
  }
  return constants.size();
}

} // namespace jlm::transforms::specialize
