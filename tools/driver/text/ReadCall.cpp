#include "rvsdg/Error.hpp"
#include "tools/driver/text/OperationLine.hpp"

#include <fmt/core.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Error;

/// What the details of a call or a BLAS node say.
class CallDetails {
public:
  CallDetails(OperationLine &line, TailCall tail, bool hasPad) : line_(line) {
    if (const auto [hasIO, count] = line.states(); count > 1 || (hasIO && count == 0))
      throw Error(
          "a call takes the I/O state and one memory state, only one memory state, or none");
    site_ = UsualSite(line.states(), nullptr);
    site_.tail = tail;
    if (hasPad)
      pad_.emplace();
  }

  bool Take() {
    Scanner &details = line_.details;
    if (details.Take("attributes"))
      SetAttributes(line_.part.ReadAttributes(details));
    else if (details.Take("variadic"))
      numFixed_ = details.Number();
    else if (details.Take("cc"))
      site_.callingConvention = ReadCallingConvention(details);
    else if (details.Take("bundle"))
      site_.bundles.push_back({details.Bytes(), ReadSmallNumber(details)});
    else if (!pad_ && details.Take("invoke"))
      pad_.emplace();
    else if (pad_ && details.Take("cleanup"))
      pad_->isCleanup = true;
    else if (pad_ && details.Take("clause"))
      AddClause(*pad_, line_.part.ReadConstant(details));
    else
      return TakeSwitch(details, SwitchesOf(site_)) ||
             TakeOneOf(details, InlineHintNames, site_.inlineHint) ||
             TakeOneOf(details, TailCallNames, site_.tail);
    return true;
  }

  /// How many of the line's outputs come before the pad's and the states.
  size_t NumValueResults() const {
    const size_t numOthers = line_.states().After({}).size() + (pad_ ? 2 : 0);
    return line_.results.size() - std::min(numOthers, line_.results.size());
  }

  /// `values` are the types of the callee, the arguments, and the operands of the bundles.
  CallOperation Make(const TypePtr &result, const Types &values) {
    size_t numBundled = 0;
    for (const auto &[tag, count] : site_.bundles)
      numBundled += count;
    if (values.size() <= numBundled || numFixed_ > values.size() - numBundled - 1)
      throw Error("this call has too few operands");
    const size_t numParameters = numFixed_.value_or(values.size() - numBundled - 1);
    const auto parameters = std::span(values).subspan(1, numParameters);
    site_.type =
        FunctionType::Create(result, {parameters.begin(), parameters.end()}, numFixed_.has_value());
    if (!site_.effects.isObservable && (pad_ || site_.effects.mayUnwind))
      throw Error("a call that may unwind takes the I/O state");
    if (pad_)
      pad_->exceptionType = ExceptionType();
    return {site_, values, pad_};
  }

private:
  void SetAttributes(const Attributes *attributes) {
    const CallSite usual = UsualSite(line_.states(), attributes);
    site_.attributes = attributes;
    site_.givesNewObject = usual.givesNewObject;
    site_.forbidsPoison = usual.forbidsPoison;
  }

  void AddClause(LandingPad &pad, const ir::Value &clause) const {
    pad.clauses.push_back(&clause);
    line_.part.context().CollectSymbols(clause, pad.symbols);
  }

  TypePtr ExceptionType() const {
    const size_t index = NumValueResults() + 1;
    const TypePtr given = index < line_.results.size() ? line_.results[index] : nullptr;
    return given && !given->IsState()
               ? given
               : StructType::Create({PointerTypeIn(0), IntegerType::Create(32)});
  }

  OperationLine &line_;
  CallSite site_;
  std::optional<LandingPad> pad_;
  std::optional<size_t> numFixed_;
};

/// Takes "row-major NT" or the like, if it comes.
std::optional<blas::Modes> ReadModes(Scanner &tokens, const blas::Routine &routine) {
  blas::Modes modes{.isRowMajor = tokens.Take("row-major")};
  if (!modes.isRowMajor && !tokens.Take("column-major"))
    return std::nullopt;
  const std::string_view codes = tokens.Peek();
  const bool hasTwo = routine.kind == blas::Routine::Kind::Gemm;
  if (codes.size() != (hasTwo ? 2 : 1) || !modes.Set(blas::Parameter::TransA, codes[0], true) ||
      (hasTwo && !modes.Set(blas::Parameter::TransB, codes[1], true)))
    tokens.FailExpecting("N, T or C for each matrix");
  tokens.Next();
  return modes;
}

void CheckOperands(const blas::BlasOperation &routine, const Types &values) {
  const auto fits = [&](blas::Parameter parameter, const TypePtr &type) {
    switch (RoleOf(parameter)) {
    case blas::Role::Array: return type == PointerTypeIn(0);
    case blas::Role::Scalar: return type == routine.function().Element();
    default:
      return Is<IntegerType>(*type) ||
             (routine.function().isFortran && IsInteger(parameter) && type == PointerTypeIn(0));
    }
  };
  if (!std::ranges::equal(routine.parameters(), ir::drop_begin(values), fits))
    throw Error(routine.debug_string() + ": the operands are not those of this routine");
}

OwnedOperation ReadBlas(OperationLine &line, std::string_view stem) {
  std::optional<blas::Variant> named = blas::Variant::Named(std::string(stem) + "_");
  if (!named)
    return nullptr;
  blas::Variant &variant = *named;
  variant.isFortran = false;
  line.tokens.Next();
  std::optional<blas::Modes> modes =
      variant.routine->IsProduct() ? ReadModes(line.tokens, *variant.routine) : std::nullopt;
  if (line.tokens.Take("may-fail") != line.states().hasIO || line.states().numMemoryStates != 1)
    throw Error("a BLAS node takes one memory state, and the I/O state if it says may-fail");

  CallDetails call(line, TailCall::None, /*hasPad=*/false);
  std::shared_ptr<const FunctionType> type;
  ReadDetails(line.details, [&] {
    if (line.details.Take("type"))
      type = line.types.ReadSignature(line.details);
    else if (!variant.routine->IsProduct() && line.details.Take("resolved"))
      modes.emplace();
    else
      return TakeSwitch(line.details, {{"fortran", &variant.isFortran}}) || call.Take();
    return true;
  });
  type = type ? type : variant.Signature();
  if (!variant.Fits(type->result(), type->parameters()))
    throw Error(fmt::format("{} does not have the type {}", variant.Name(), type->debug_string()));
  Types arguments = type->parameters();
  arguments.insert(arguments.begin(), line.Operand(0).shared());
  auto routine = std::make_unique<blas::BlasOperation>(
      variant, modes, call.Make(type->result(), arguments), line.Values());
  CheckOperands(*routine, line.Values());
  return routine;
}

} // namespace

OwnedOperation ReadCall(OperationLine &line) {
  if (ir::StringRef word = line.tokens.Peek(); word.consume_front("blas."))
    return ReadBlas(line, word);
  TailCall tail = TailCall::None;
  const bool hasPad = line.tokens.Take("invoke");
  if (!hasPad && TakeOneOf(line.tokens, TailCallNames, tail))
    line.tokens.Expect("call");
  else if (!hasPad && !line.tokens.Take("call"))
    return nullptr;
  CallDetails call(line, tail, hasPad);
  ReadDetails(line.details, [&] { return call.Take(); });
  return std::make_unique<CallOperation>(
      call.Make(call.NumValueResults() > 0 ? line.Result().shared() : nullptr, line.Values()));
}

} // namespace jlm::driver::text
