// Truncations move towards the extensions that they cancel, so that what C promotes to `int` is
// computed in its own type.

#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;

/// Counts the casts that are made and saved if a value is computed in a narrower type.
class CastCounter {
public:
  explicit CastCounter(uint32_t width) : width_(width) {}

  /// If its own node is done narrow. Nothing if none of the rules here would do that.
  std::optional<int> ThroughNode(const Node &node, size_t depth) const {
    using enum BinaryKind;
    if (Is<SelectOperation>(&node))
      return Of(SelectOperation::IfTrue(node), depth) + Of(SelectOperation::IfFalse(node), depth);
    const auto *binary = As<BinaryOperation>(&node);
    if (!binary)
      return std::nullopt;
    Output &left = BinaryOperation::Left(node);
    Output &right = BinaryOperation::Right(node);
    if (binary->IsCommutative() || binary->kind() == Sub)
      return Of(left, depth) + Of(right, depth);
    const APInt *count = IntegerValueOf(right);
    const auto *cast = rvsdg::TraceOperation<CastOperation>(left);
    const bool shiftsExtension = count && cast && cast->kind() != CastKind::Trunc &&
                                 ResizesInteger(cast->kind()) &&
                                 count->ult(std::max(BitsOfNumber(*cast->argument(0)), width_)) &&
                                 binary->kind() == (cast->kind() == CastKind::ZExt ? LShr : AShr);
    return shiftsExtension || (count && count->ult(width_) && binary->kind() == Shl)
               ? std::optional(Of(left, depth))
               : std::nullopt;
  }

private:
  /// At most 1, since a truncation of the value always does.
  int Of(Output &routed, size_t depth) const {
    Output &value = TraceOrigin(routed);
    const bool dies = &value == &routed && value.OnlyUser();
    if (ConstantOperationOf(value))
      return 0;
    if (const auto *cast = As<CastOperation>(value.node()); cast && ResizesInteger(cast->kind()))
      return (BitsOfNumber(*cast->argument(0)) == width_ ? 0 : 1) - (dies ? 1 : 0);
    const auto through =
        dies && depth > 0 && value.node() ? ThroughNode(*value.node(), depth - 1) : std::nullopt;
    return std::min(through.value_or(1), 1);
  }

  uint32_t width_;
};

/// Whether fewer casts are left once the truncation has gone as far as it pays.
bool SavesCasts(const Match &m) {
  constexpr size_t MaxDepth = 6;
  return CastCounter(m.RootWidth())
             .ThroughNode(*m.root().node()->operand(0).node(), MaxDepth)
             .value_or(1) < 1;
}

} // namespace

void AddNarrowingRules(RuleSet &rules) {
  const Pattern lowBits = ZExt(Pattern(-1).Like(z)).Like(x);
  Identity(rules, "trunc-of-mask", Trunc(And(x, c)).Named(z), Trunc(x), IsSubset(lowBits, c));
  Identities(rules, "low-part", "an operand whose low bits are zeros is not needed for them",
             ForEach(std::array{Or, Xor, Add}, [&](auto join) {
               return Equations{
                   {Trunc(join(x, y)).Named(z), Trunc(y), IsSubset(lowBits, KnownZeros(x))}};
             }));
  Identities(rules, "trunc-of-arithmetic",
             "what is extended only to be truncated is computed narrow",
             ForEach(std::array{Add, Sub, Mul, And, Or, Xor}, [](auto compute) {
               return Equations{{Trunc(compute(x, y).Once()), compute(Trunc(x), Trunc(y)),
                                 std::nullopt, SavesCasts}};
             }));
  Identities(
      rules, "trunc-of-select", "a choice between extensions is made narrow",
      {{Trunc(Select(w, x, y).Once()), Select(w, Trunc(x), Trunc(y)), std::nullopt, SavesCasts}});
  const Pattern countFits = Ult(c, Width(z));
  Identities(rules, "trunc-of-shift", "a shift of an extension is done narrow",
             {{Trunc(Shl(x, c).Once()).Named(z), Shl(Trunc(x), Trunc(c)), countFits, SavesCasts},
              {Trunc(LShr(ZExt(x), c).Once()).Named(z), LShr(ZExt(x), Trunc(c)), countFits},
              {Trunc(AShr(SExt(x), c).Once()).Named(z), AShr(SExt(x), Trunc(c)), countFits},
              {Trunc(LShr(SExt(x), c).Once()).Named(z), AShr(SExt(x), Trunc(c)),
               countFits && Ule(Add(c, Width(z)), Width(c))},
              {Trunc(LShr(ZExt(x), c).Once()), Trunc(LShr(x, Trunc(c))), Ult(c, Width(x))},
              {Trunc(AShr(SExt(x), c).Once()), Trunc(AShr(x, Trunc(c))), Ult(c, Width(x))}});
  Identities(rules, "trunc-of-division", "a division of an extension is done narrow",
             ForEach(std::array{UDiv, URem}, [](auto divide) {
               return Equations{{Trunc(divide(ZExt(x), c).Once()), divide(x, Trunc(c)),
                                 FitsUnsigned(c, x) && Ne(c, 0)}};
             }));
}

} // namespace jlm::llvm
