#include "jlm/llvm/ir/Attributes.hpp"

#include "jlm/llvm/ir/InternPool.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"

namespace jlm::llvm {
namespace {

using enum Attribute;

const Attributes Empty;

/// Those of the function that the call runs, as far as they may be read now.
const Attributes &OfCallee(const Node &call) {
  const Symbol *callee = CallOperation::DirectCallee(call);
  if (!callee || callee->valueType != As<CallOperation>(&call)->site().type)
    return Empty;
  return !callee->definition || ModuleOf(call.region()).MayLookInto(*callee)
             ? Attributes::Of(*callee)
             : Empty;
}

} // namespace

std::span<const std::string_view> AttributeNames() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"noalias",    "nonnull",    "noundef",      "readnone",     "readonly",   "writeonly",
       "writable",   "signext",    "returned",     "nest",         "swifterror", "swiftself",
       "swiftasync", "allocalign", "allocptr",     "nofree",       "nosync",     "norecurse",
       "nocallback", "willreturn", "speculatable", "returns_twice"});
  static_assert(names.size() == static_cast<size_t>(ReturnsTwice) + 1);
  return names;
}

const Attributes &Attributes::Of(const Symbol &function) {
  return function.attributes ? *function.attributes : Empty;
}

const Attributes &Attributes::Of(const CallSite &site) {
  return site.attributes ? *site.attributes : Empty;
}

const AttributeSet &Attributes::Parameter(size_t index) const {
  return index < parameters.size() ? parameters[index] : Empty.result;
}

AttributeSet &Attributes::ChangeParameter(size_t index) {
  parameters.resize(std::max(parameters.size(), index + 1));
  return parameters[index];
}

Attributes Attributes::WithoutEffects() const {
  Attributes kept = *this;
  kept.function.memory = ::llvm::MemoryEffects::unknown();
  for (const Attribute claim : {NoFree, NoSync, NoRecurse, NoCallback, WillReturn, Speculatable})
    kept.function.Set(claim, false);
  for (AttributeSet &parameter : kept.parameters) {
    for (const Attribute claim : {NoFree, ReadNone, ReadOnly, WriteOnly, Writable})
      parameter.Set(claim, false);
    parameter.captures = ::llvm::CaptureInfo::all();
    parameter.fragileOthers = nullptr;
  }
  return kept;
}

Attributes Attributes::WithFoldedParameters() const {
  Attributes kept = *this;
  kept.function.memory = ::llvm::MemoryEffects::unknown();
  return kept;
}

Attributes Attributes::WithoutParameters(const std::vector<bool> &isDropped) const {
  Attributes kept = Attributes{function, result}.WithFoldedParameters();
  for (size_t i = 0; i < isDropped.size(); ++i) {
    if (!isDropped[i])
      kept.parameters.push_back(Parameter(i));
  }
  kept.function.fragileOthers = nullptr;
  return kept;
}

const Attributes *Intern(Module &module, Attributes attributes) {
  while (!attributes.parameters.empty() && attributes.parameters.back() == Empty.result)
    attributes.parameters.pop_back();
  return attributes.Key() == Empty.Key() ? nullptr : &module.pool().Intern(std::move(attributes));
}

ValueAttributes ValueAttributes::Of(const Input &argument) {
  const Node &call = *argument.node();
  const size_t index = argument.index() - 1;
  if (index >= CallOperation::Arguments(call).size())
    return {Empty.result, Empty.result};
  return {Attributes::Of(As<CallOperation>(&call)->site()).Parameter(index),
          OfCallee(call).Parameter(index)};
}

ValueAttributes ValueAttributes::Of(const Output &value) {
  if (const auto *call = As<CallOperation>(value.node());
      call && &value == CallOperation::Value(*value.node()))
    return {Attributes::Of(call->site()).result, OfCallee(*value.node()).result};
  const Symbol *function = IsParameter(value) ? FunctionAround(value.region()) : nullptr;
  return {function ? Attributes::Of(*function).Parameter(value.index()) : Empty.result,
          Empty.result};
}

std::vector<ByValueParameter> ByValueParametersOf(const Module &module, const Symbol &function) {
  std::vector<ByValueParameter> found;
  const Types &types = As<FunctionType>(*function.valueType)->parameters();
  for (const auto &[index, set] : ::llvm::enumerate(Attributes::Of(function).parameters)) {
    if (set.byValue)
      found.push_back({index, set.byValue,
                       std::max(set.alignment, module.layout().AlignmentOf(*set.byValue)),
                       As<PointerType>(*types[index])->address_space()});
  }
  return found;
}

bool HasByValueParameter(const Symbol &function) {
  return std::ranges::any_of(Attributes::Of(function).parameters,
                             [](const AttributeSet &set) { return set.byValue != nullptr; });
}

bool IsEnteredOnce(const Symbol &function) {
  return function.name == "main" && !function.isLocal &&
         Attributes::Of(function).function.Has(Attribute::NoRecurse);
}

bool HasSpecialParameter(const Symbol &function) {
  return std::ranges::any_of(Attributes::Of(function).parameters, [](const AttributeSet &set) {
    return std::ranges::any_of(
        std::array{SwiftError, SwiftSelf, SwiftAsync, Nest, Returned, AllocAlign, AllocatedPointer},
        [&](Attribute special) { return set.Has(special); });
  });
}

CallSite SiteForwardingTo(Module &module, const Symbol &function) {
  Attributes attributes = Attributes::Of(function);
  attributes.function = {};
  return {.type = std::static_pointer_cast<const FunctionType>(function.valueType),
          .attributes = Intern(module, std::move(attributes)),
          .callingConvention = function.callingConvention};
}

} // namespace jlm::llvm
