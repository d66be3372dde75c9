#include "tools/driver/text/ByHand.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/rewrite/Rule.hpp"
#include "tools/driver/text/Format.hpp"

#include <fmt/core.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Error;

/// The call's type, if only its first arguments were parameters.
std::shared_ptr<const FunctionType> AsVariadic(const CallOperation &call, size_t numFixed) {
  Types parameters = TypeAsCalled(call)->parameters();
  parameters.resize(std::min(numFixed, parameters.size()));
  return FunctionType::Create(call.site().type->result(), parameters, /*isVariadic=*/true);
}

} // namespace

void CheckStates(Node &node) {
  const auto isLost = [](const Output &state) {
    return state.type().IsState() && !state.HasUsers();
  };
  if (!ArrangesStates(&node) && !Is<LoadNonVolatileOperation>(&node) &&
      std::ranges::any_of(node.outputs(), isLost))
    throw Error("nothing takes a state that this gives, so its effect is lost; hand that state to "
                "the next access, or yield it");
  const Node *object = IsPlainAccess(&node) ? Address(node.operand(0)).object().node() : nullptr;
  const auto isOwn = [&](const Input &state) { return MayStandFor(state.origin(), *object); };
  if (Is<AllocaOperation>(object) && std::ranges::none_of(MemoryStateInputs(node), isOwn))
    throw Error("an access to an alloca must take a state that descends from the alloca's own");
}

TypePtr TypeOfCallee(const Node &call, const Symbol &callee) {
  const CallOperation &operation = *As<CallOperation>(&call);
  const OperationInfo *known = FindBuiltin(callee.name);
  // The letters are those of the result, of the parameters, and a dot.
  return known && known->Has(trait::Library) && known->types.ends_with('.')
             ? AsVariadic(operation, known->types.size() - 2)
             : operation.site().type;
}

void FitToCallee(Node &call, const Symbol &callee) {
  const CallOperation &old = *As<CallOperation>(&call);
  const auto *type = As<FunctionType>(*callee.valueType);
  if (!type)
    return;
  CallSite site = old.site();
  if (type->IsVariadic())
    site.type = AsVariadic(old, type->parameters().size());
  if (site.type.get() != type)
    throw Error(fmt::format("@{} has the type {}, but this calls it as {}",
                            rvsdg::QuoteName(callee.name), type->debug_string(),
                            old.site().type->debug_string()));
  if (site.callingConvention == 0)
    site.callingConvention = callee.callingConvention;
  const CallOperation fitting(site, old.ValueOperandTypes(), old.landing_pad());
  if (fitting == old)
    return;
  const rvsdg::InsertBefore position(call);
  Node &made = SimpleNode::Create(call.region(), fitting, call.Operands());
  made.annotations = call.annotations;
  ReplaceNode(call, made.Results());
}

} // namespace jlm::driver::text
