#include "tools/driver/text/Format.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::driver::text {
namespace {

using rvsdg::Selector;
using rvsdg::ThetaNode;

/// But for whether it is observable, which a call shows by its states.
Switches SwitchesOf(Effects &effects) {
  return {{"reads", &effects.readsMemory}, {"writes", &effects.writesMemory},
          {"unwind", &effects.mayUnwind},  {"argmemonly", &effects.staysWithinArguments},
          {"pinned", &effects.isPinned},   {"only-may-not-end", &effects.onlyMayNotEnd}};
}

Selector UsualSelectorOf(const ThetaNode &theta) {
  const Selector &own = theta.selector();
  const std::vector<Selector::Value> repeating = own.ValuesOf(ThetaNode::Repeat);
  const bool repeatsByDefault = own.default_arm() == ThetaNode::Repeat;
  if (!repeatsByDefault && &theta.predicate().type() == &BoolType() && repeating.size() == 1)
    return repeating[0] == 1
               ? Selector::IfElse()
               : Selector::IfElse().Redirected({ThetaNode::Exit, ThetaNode::Repeat}, 2);
  std::vector<Selector::Case> cases;
  for (const uint32_t arm : {ThetaNode::Repeat, ThetaNode::Exit}) {
    for (const Selector::Value value : own.ValuesOf(arm)) {
      if (arm == ThetaNode::Repeat || repeatsByDefault)
        cases.emplace_back(value, arm);
    }
  }
  return {2, std::move(cases), own.default_arm().value_or(ThetaNode::Exit)};
}

} // namespace

Switches SwitchesOf(CallSite &site) {
  Switches switches = SwitchesOf(site.effects);
  switches.append({{"builtin", &site.mayBeBuiltin},
                   {"new-object", &site.givesNewObject},
                   {"noundef", &site.forbidsPoison}});
  return switches;
}

Switches SwitchesOfFindings(Effects &effects) {
  Switches switches = SwitchesOf(effects);
  switches.push_back({"observable", &effects.isObservable});
  return switches;
}

Switches SwitchesOf(Symbol &symbol) {
  FunctionTraits &traits = symbol.traits;
  return {{"local", &symbol.isLocal},
          {"discardable", &symbol.isDiscardable},
          {"interposable", &symbol.isInterposable},
          {"exact", &symbol.isExact},
          {"constant", &symbol.isConstant},
          {"source-definition", &symbol.isDefinedInSource},
          {"thread-local", &symbol.isThreadLocal},
          {"section", &symbol.hasSection},
          {"null-address", &symbol.mayBeNull},
          {"dllimport", &symbol.isFromDll},
          {"optnone", &traits.mustNotBeOptimized},
          {"cold", &traits.isCold},
          {"hot", &traits.isHot},
          {"optsize", &traits.favoursSize},
          {"minsize", &traits.minimizesSize},
          {"builtins", &traits.mayCallLibrary},
          {"tail-calls", &traits.mayMakeTailCalls},
          {"jump-tables", &traits.mayUseTables},
          {"valid-null", &traits.isNullValid},
          {"quiet-nans", &traits.quietsNaNs},
          {"single-copy", &traits.mustNotBeCopied},
          {"own-frame", &traits.needsOwnFrame}};
}

std::shared_ptr<const FunctionType> TypeAsCalled(const CallOperation &call) {
  const CallSite &site = call.site();
  if (!site.type->IsVariadic())
    return site.type;
  Types arguments = call.ValueOperandTypes();
  for (const auto &[tag, count] : site.bundles)
    arguments.resize(arguments.size() - count);
  return FunctionType::Create(site.type->result(), {arguments.begin() + 1, arguments.end()});
}

CallSite UsualSite(States states, const Attributes *attributes) {
  const bool hasMemory = states.numMemoryStates > 0;
  CallSite site{.type = nullptr,
                .effects = {hasMemory, hasMemory, states.hasIO, states.hasIO},
                .attributes = attributes,
                .mayBeBuiltin = true};
  const Attributes &stated = Attributes::Of(site);
  const auto forbidsPoison = [](const AttributeSet &set) { return set.Has(Attribute::NoUndef); };
  site.givesNewObject = stated.result.Has(Attribute::NoAlias);
  site.forbidsPoison =
      forbidsPoison(stated.result) || std::ranges::any_of(stated.parameters, forbidsPoison);
  return site;
}

Symbol UsualSymbol(bool isDefined) {
  return {.kind = Symbol::Kind::Variable,
          .name = {},
          .valueType = IntegerType::Create(8),
          .isExact = isDefined};
}

Selector UsualSelector(const Node &branch) {
  if (const auto *theta = As<ThetaNode>(&branch))
    return UsualSelectorOf(*theta);
  const Selector &own = As<rvsdg::GammaNode>(&branch)->selector();
  std::vector<Selector::Case> cases = own.cases();
  std::ranges::sort(cases, {}, [](const auto &each) { return std::pair(each.second, each.first); });
  return {own.NumArms(), std::move(cases), own.default_arm()};
}

} // namespace jlm::driver::text
