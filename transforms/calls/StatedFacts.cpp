#include "transforms/calls/StatedFacts.hpp"

#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {
namespace {

/// The facts that hold of all the values. It stops once `saysNothing` holds.
template <class Facts>
Facts FactsOfAll(const Outputs &values, bool (*saysNothing)(const Facts &)) {
  Facts all = Facts::Of(*values[0]);
  for (size_t i = 1; i < values.size() && !saysNothing(all); ++i)
    all = all.Or(Facts::Of(*values[i]));
  return all;
}

void AddRange(AttributeSet &set, const Outputs &values) {
  ::llvm::ConstantRange range = FactsOfAll<IntegerFacts>(values, [](const IntegerFacts &facts) {
                                  return facts.range().isFullSet();
                                }).range();
  if (set.range)
    range = range.intersectWith(*set.range);
  if (!range.isFullSet() && !range.isEmptySet() && (!set.range || set.range->contains(range)))
    set.range = range;
}

/// For a place that has one of the values.
AttributeSet WithFactsOf(AttributeSet set, const Outputs &values) {
  const Type &type = values[0]->type();
  if (const auto *integer = As<IntegerType>(type); integer && integer->bits() <= 64) {
    AddRange(set, values);
  } else if (Is<PointerType>(type) && !set.Has(Attribute::NonNull)) {
    set.Set(Attribute::NonNull, FactsOfAll<PointerFacts>(values, [](const PointerFacts &facts) {
                                  return !facts.isNonNull;
                                }).isNonNull);
  } else if (Is<FloatType>(type)) {
    const FloatFacts all = FactsOfAll<FloatFacts>(
        values, [](const FloatFacts &facts) { return facts.MayBeNaN() && facts.MayBeBelowZero(); });
    // A mode of the processor may take a denormal number for a zero, so these two say most.
    if (!all.MayBeNaN())
      set.excludedClasses |= ::llvm::fcNan;
    if (!all.MayBeBelowZero())
      set.excludedClasses |= FloatFacts::BelowZero;
  }
  return set;
}

void State(PassContext &context, Symbol &function, Attributes attributes) {
  const Attributes *stated = Intern(context.module, std::move(attributes));
  if (stated != function.attributes && context.changes.TryChange())
    function.attributes = stated;
}

} // namespace

void StateResultFacts(PassContext &context) {
  Symbol &function = *context.function;
  if (function.traits.needsOwnFrame || !As<FunctionType>(*function.valueType)->result())
    return;
  const AttributeSet &old = Attributes::Of(function).result;
  if (AttributeSet found = WithFactsOf(old, {&context.body().result(0).origin()}); found != old) {
    Attributes attributes = Attributes::Of(function);
    attributes.result = std::move(found);
    State(context, function, std::move(attributes));
  }
}

void StateParameterFacts(PassContext &context, Symbol &function,
                         std::span<const CallGraph::Call> calls) {
  Attributes attributes = Attributes::Of(function);
  for (size_t i = 0; i < As<FunctionType>(*function.valueType)->parameters().size(); ++i) {
    const Output &parameter = function.definition->body().argument(i);
    Outputs arguments;
    for (const CallGraph::Call &call : parameter.HasUsers() ? calls : calls.first(0)) {
      // A recursive call that passes the parameter itself adds no value.
      if (Output &argument = CallOperation::Arguments(*call.node)[i].origin();
          &TraceOrigin(argument) != &parameter)
        arguments.push_back(&argument);
    }
    if (!arguments.empty())
      attributes.ChangeParameter(i) = WithFactsOf(attributes.Parameter(i), arguments);
  }
  State(context, function, std::move(attributes));
}

} // namespace jlm::transforms
