#include "tools/driver/session/Edits.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "jlm/llvm/builder/Parts.hpp"
#include "llvm-frontend/LlvmSource.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/driver/text/Invariants.hpp"

#include <fmt/format.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

#include <bit>

namespace jlm::driver {
namespace {

using namespace jlm::llvm;
using rvsdg::Error;

/// Passes recurse into arms and loops, and a few times this many fit any thread's stack.
constexpr size_t MaxDepth = 128;
constexpr unsigned NumFlags = std::bit_width(flag::Approximate);

/// The nodes of the value's region that run before it.
::llvm::SmallSetVector<const Node *, 16> DependencesOf(const Output &value) {
  ::llvm::SmallSetVector<const Node *, 16> nodes;
  if (value.node())
    nodes.insert(value.node());
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const Input &input : nodes[i]->inputs()) {
      if (const Node *producer = input.origin().node())
        nodes.insert(producer);
    }
  }
  return nodes;
}

/// The users are in the region. Null stands for its results.
void CheckIsUsableIn(Output &value, const Region &region, std::vector<const Node *> users) {
  // Tokens and metadata cannot pass through a port.
  if (Is<ForeignType>(value.type()))
    throw Error("a value of type " + value.type().debug_string() + " must stay as it is");
  if (const Symbol *symbol = SymbolOf(value); symbol && symbol->name.starts_with("llvm."))
    throw Error(symbol->name + " is an intrinsic, which has no address");
  if (ConstantOperationOf(value))
    return;
  if (!Encloses(value.region(), region) || (value.type().IsState() && &value.region() != &region))
    throw Error(Reference(value) + " cannot be seen from there: a value must come from that region "
                                   "or one around it, and a state from that region itself");
  for (const Region *inner = &region; inner != &value.region(); inner = &inner->owner()->region())
    users = {inner->owner()};
  const auto earlier = DependencesOf(value);
  if (std::ranges::any_of(users, [&](const Node *user) { return earlier.contains(user); }))
    throw Error(Reference(value) + " depends on the node that would use it, which makes a cycle");
}

void CheckImmediate(const Symbol &callee, size_t position, Output &argument) {
  const ::llvm::Function *function = frontend::FunctionOf(callee);
  const bool isImmediate =
      function && position < function->arg_size() &&
      function->hasParamAttribute(static_cast<unsigned>(position), ::llvm::Attribute::ImmArg);
  // Of the intrinsics that passes declare, only the flags are immediate.
  const bool isFlag =
      !function && callee.name.starts_with("llvm.") && &argument.type() == &BoolType();
  if ((isImmediate || isFlag) && !IntegerValueOf(argument) && !FloatValueOf(argument))
    throw Error(fmt::format("argument {} of {} must be a constant", position, callee.name));
}

/// Goes on through all that passes a constant or the address of an alloca along.
void CheckUsers(std::span<Input *const> changed) {
  ::llvm::SmallSetVector<Input *, 16> inputs(changed.begin(), changed.end());
  for (size_t i = 0; i < inputs.size(); ++i) {
    Input &input = *inputs[i];
    Node *node = input.node();
    const Output *next = nullptr;
    if (Is<SimpleNode>(node)) {
      CheckConstantOperands(*node);
      if (Is<IOBarrierOperation>(node) || Is<GetElementPtrOperation>(node))
        next = &node->output(0);
    } else if (node) {
      next = static_cast<rvsdg::Entry &>(input).argument();
    } else if (const auto *loop = As<rvsdg::ThetaNode>(input.region().owner());
               loop && input.index() > 0) {
      next = &loop->loop_value(input.index() - 1).pre;
    }
    if (!next)
      continue;
    for (Input &user : next->users())
      inputs.insert(&user);
  }
}

/// Gives the value as it is in the region of `old`, which is the origin of all the inputs.
Output &RedirectAll(std::span<Input *const> inputs, Output &old, Output &value) {
  if (&value.type() != &old.type())
    throw Error(fmt::format("expected a value of type {}, but got one of type {}",
                            old.type().debug_string(), value.type().debug_string()));
  std::vector<const Node *> users;
  std::ranges::transform(inputs, std::back_inserter(users), &Input::node);
  CheckIsUsableIn(value, old.region(), std::move(users));

  Output &routed = RouteTo(old.region(), value);
  const auto connect = [&](Output &origin) {
    for (Input *input : inputs)
      input->SetOrigin(origin);
  };
  connect(routed);
  ::llvm::scope_exit undo([&] { connect(old); });
  CheckUsers(inputs);
  undo.release();
  return routed;
}

bool ContinuesItsStates(const Node &node) {
  const auto isState = [](const auto &port) { return port.type().IsState(); };
  return Is<SimpleNode>(&node) && std::ranges::count_if(node.inputs(), isState) ==
                                      std::ranges::count_if(node.outputs(), isState);
}

} // namespace

void CheckMayNest(size_t depth) {
  if (depth >= MaxDepth)
    throw Error(fmt::format("arms and loops may be nested only {} deep", MaxDepth));
}

void CheckIsUsableBy(Output &value, const Node &user) {
  CheckIsUsableIn(value, user.region(), {&user});
}

void CheckConstantOperands(Node &node) {
  text::CheckInContext(node);
  const Symbol *callee = Is<CallOperation>(&node) ? CallOperation::DirectCallee(node) : nullptr;
  if (!callee)
    return;
  for (size_t position = 0; const Input &argument : CallOperation::Arguments(node))
    CheckImmediate(*callee, position++, argument.origin());
}

void Redirect(Input &input, Output &value) {
  RedirectAll(std::array{&input}, input.origin(), value);
}

void ReplaceValue(Output &old, Output &replacement) {
  std::vector<Input *> users;
  for (Input &user : old.users())
    users.push_back(&user);
  // The users have moved by now, but debug records have not.
  old.ReplaceWith(RedirectAll(users, old, replacement));
}

void RemoveNode(Node &node) {
  const bool continuesStates = ContinuesItsStates(node);
  for (const Output &output : node.outputs()) {
    if (output.HasUsers() && !(continuesStates && output.type().IsState()))
      throw Error("cannot remove the node, since " + Reference(output) +
                  " still has users; replace that first");
  }
  if (continuesStates)
    BypassStates(node);
  node.region().Remove(node);
}

std::vector<std::string> WordsFor(Flags flags) {
  static const NegateOperation speller(BoolType());
  std::vector<std::string> words;
  for (unsigned bit = 0; bit < NumFlags; ++bit) {
    if (flags & (1U << bit))
      words.push_back(speller.DescribeFlags(1U << bit).substr(1));
  }
  return words;
}

Flags FlagsNamed(std::span<const std::string> words) {
  static const std::vector<std::string> byBit = WordsFor(~Flags{0});
  Flags flags = 0;
  for (const std::string &word : words) {
    const auto found = std::ranges::find(byBit, word);
    if (found == byBit.end())
      throw Error(fmt::format("there is no flag '{}'; there are {}", word, fmt::join(byBit, ", ")));
    flags |= 1U << (found - byBit.begin());
  }
  return flags & flag::InBounds ? flags | flag::NoSignedWrap : flags;
}

void CheckNewCall(Module &module, const transforms::NewCall &call) {
  Types operands{PointerTypeIn(call.callee->addressSpace)};
  for (Output *argument : call.arguments) {
    if (argument->type().IsState() || Is<rvsdg::ControlType>(argument->type()))
      throw Error("a function cannot take a " + argument->type().debug_string());
    CheckIsUsableBy(*argument, *call.place);
    CheckImmediate(*call.callee, operands.size() - 1, *argument);
    operands.push_back(argument->type().shared());
  }
  CheckOperation(module, CallOperation(SiteFor(module, *call.callee), operands));
}

} // namespace jlm::driver
