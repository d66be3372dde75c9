#pragma once

/// \file
/// Calls, with or without a landing pad.

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/Symbol.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Selector.hpp"

namespace jlm::llvm {

/// Whether a call may reuse its caller's frame, with LLVM's numbers.
enum class TailCall : uint8_t { None, Allowed, Required, Forbidden };

/// How a call is made.
struct CallSite {
  // A new member needs a word in the text: see `tools/driver/text/Format.cpp`.

  /// An operand bundle's tag and number of operands.
  using Bundle = std::pair<std::string, size_t>;

  std::shared_ptr<const FunctionType> type;
  Effects effects = {};
  /// See `Attributes.hpp`. Null if it has none.
  const Attributes *attributes = nullptr;
  uint32_t callingConvention = 0;
  TailCall tail = TailCall::None;
  InlineHint inlineHint = InlineHint::None;
  std::vector<Bundle> bundles = {};
  /// \cond internal
  /// A callee with the name of a C library function may be taken to be that function.
  bool mayBeBuiltin = false;
  /// The attributes say that the result points into an object that nothing else points into yet.
  bool givesNewObject = false;
  /// They make poison in an argument or in the result undefined behaviour.
  bool forbidsPoison = false;
  /// \endcond
};

/// Which exceptions stop at a call, and what they are then.
struct LandingPad {
  TypePtr exceptionType;
  bool isCleanup = false;
  std::vector<Handle> clauses = {};
  /// The symbols that the clauses name.
  std::vector<Symbol *> symbols = {};

  /// \cond internal
  /// Also stops what `outer`, the pad of an enclosing call, would stop.
  void AlsoCatch(const LandingPad &outer);
  /// \endcond
};

/// A call. With a landing pad it is LLVM's `invoke`.
///
/// Operands: the callee, the arguments, the bundles' operands, and the states that its effects
/// need. Results: the function's result if it has one; with a landing pad, a helper predicate that
/// is `Returned` or `Unwound`, and the exception; then the states.
class CallOperation final : public Declared<CallOperation, FlaggedOperation> {
public:
  static constexpr uint32_t Returned = 0;
  static constexpr uint32_t Unwound = 1;
  /// For a gamma on the outcome, whose arms have those numbers.
  static const rvsdg::Selector &OutcomeSelector();

  /// `values` are the types of the operands before the states.
  CallOperation(CallSite site, Types values, std::optional<LandingPad> pad = std::nullopt);

  static Output &Callee(const Node &node) { return node.operand(0); }
  static Node::InputIteratorRange Arguments(const Node &node);
  /// The function that the node is known to call, or null.
  static Symbol *DirectCallee(const Node &node);
  /// Null for a function without a result.
  static Output *Value(const Node &node);
  static Output &Outcome(const Node &node) { return node.output(Value(node) ? 1 : 0); }
  static Output &Exception(const Node &node) { return node.output(Outcome(node).index() + 1); }

  const CallSite &site() const { return site_; }
  const std::optional<LandingPad> &landing_pad() const { return pad_; }
  /// The types of the operands before the states.
  Types ValueOperandTypes() const;

  std::string debug_string() const override;
  auto Key() const {
    return std::tuple_cat(
        std::tie(site_.type, site_.attributes, site_.callingConvention, site_.tail,
                 site_.inlineHint, site_.bundles, site_.mayBeBuiltin, site_.givesNewObject,
                 site_.forbidsPoison),
        site_.effects.Key(),
        std::tuple(pad_ && pad_->isCleanup, pad_ ? pad_->clauses : std::vector<Handle>()));
  }

private:
  size_t NumValueOperands() const;

  CallSite site_;
  std::optional<LandingPad> pad_;
};

/// Takes the next argument from a `va_list`. Operands: the list's address, and all states.
class VariadicArgumentOperation final : public Declared<VariadicArgumentOperation> {
public:
  VariadicArgumentOperation(const Type &list, const Type &type)
      : Declared(States::All().After({list.shared()}), States::All().After({type.shared()})) {}

  std::string debug_string() const override { return "va_arg"; }
};

} // namespace jlm::llvm
