#include "jlm/llvm/ir/operators/Call.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Control.hpp"

#include <array>

namespace jlm::llvm {
namespace {

Types ResultTypes(const CallSite &site, const std::optional<LandingPad> &pad) {
  Types values;
  if (site.type->result())
    values.push_back(site.type->result());
  if (pad)
    values.insert(values.end(), {rvsdg::ControlType::Create(), pad->exceptionType});
  return site.effects.states().After(std::move(values));
}

} // namespace

void LandingPad::AlsoCatch(const LandingPad &outer) {
  isCleanup = isCleanup || outer.isCleanup;
  for (const Handle clause : outer.clauses) {
    if (std::ranges::find(clauses, clause) == clauses.end())
      clauses.push_back(clause);
  }
  for (Symbol *symbol : outer.symbols) {
    if (std::ranges::find(symbols, symbol) == symbols.end())
      symbols.push_back(symbol);
  }
}

CallOperation::CallOperation(CallSite site, Types values, std::optional<LandingPad> pad)
    : Declared(site.effects.states().After(std::move(values)), ResultTypes(site, pad)),
      site_(std::move(site)), pad_(std::move(pad)) {}

const rvsdg::Selector &CallOperation::OutcomeSelector() {
  static const rvsdg::Selector selector(2, {{Returned, Returned}, {Unwound, Unwound}},
                                        std::nullopt);
  return selector;
}

size_t CallOperation::NumValueOperands() const {
  const States states = site_.effects.states();
  return narguments() - states.numMemoryStates - (states.hasIO ? 1 : 0);
}

Types CallOperation::ValueOperandTypes() const {
  Types types(NumValueOperands());
  for (size_t i = 0; i < types.size(); ++i)
    types[i] = argument(i);
  return types;
}

Node::InputIteratorRange CallOperation::Arguments(const Node &node) {
  const CallOperation &call = *As<CallOperation>(&node);
  size_t end = call.NumValueOperands();
  for (const auto &[tag, numOperands] : call.site_.bundles)
    end -= numOperands;
  return {node, 1, end};
}

Symbol *CallOperation::DirectCallee(const Node &node) {
  Symbol *callee = SymbolOf(TraceThroughBarriers(Callee(node)));
  return !callee || callee->kind == Symbol::Kind::Function ? callee : callee->aliasee;
}

Output *CallOperation::Value(const Node &node) {
  // `Outcome` and `Exception` also serve a BLAS node with a landing pad, which has no value.
  const auto *call = As<CallOperation>(&node);
  return call && call->site_.type->result() ? &node.output(0) : nullptr;
}

std::string CallOperation::debug_string() const {
  constexpr std::array names{"call", "tail call", "musttail call", "notail call"};
  return pad_ ? "invoke" : names[static_cast<size_t>(site_.tail)];
}

} // namespace jlm::llvm
