// The intrinsics that compute numbers from numbers.

#include "jlm/llvm/interpreter/library/Rounding.hpp"
#include "jlm/llvm/interpreter/translate/Operations.hpp"
#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"
#include "jlm/llvm/ir/operators/IntrinsicMeaning.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

#include <cmath>

namespace jlm::llvm::interpreter {
namespace {

using enum BinaryKind;
using meaning::IntrinsicCall;
using Result = std::optional<APInt>;

template <class Number>
Result OnHostAs(const IntrinsicCall &call, const auto &function) {
  std::array<Number, 2> numbers{};
  const uint32_t width = WidthOf(call.type);
  for (size_t i = 0; i < call.arguments.size(); ++i)
    std::memcpy(&numbers.at(i), call[i].getRawData(), width / 8);
  const Number result = function(numbers[0], numbers[1]);
  std::array<uint64_t, 2> words{};
  std::memcpy(words.data(), &result, width / 8);
  return APInt(width, words);
}

/// Has the host's maths library compute a function of one or two numbers.
template <class Function>
meaning::IntrinsicFunction OnHost(Function /*function*/) {
  return [](const IntrinsicCall &call) {
    const uint32_t width = WidthOf(call.type);
    if (width == 32)
      return OnHostAs<float>(call, Function());
    if (width == 64)
      return OnHostAs<double>(call, Function());
    if (width != 80 || std::numeric_limits<long double>::digits != 64)
      Refuse("the maths library on " + call.type.debug_string());
    return OnHostAs<long double>(call, Function());
  };
}

meaning::IntrinsicFunction FindOnHost(std::string_view stem, bool isSealed) {
  static const ::llvm::StringMap<meaning::IntrinsicFunction> table{
      {"sqrt", OnHost([](auto x, auto) { return std::sqrt(x); })},
      {"sin", OnHost([](auto x, auto) { return std::sin(x); })},
      {"cos", OnHost([](auto x, auto) { return std::cos(x); })},
      {"tan", OnHost([](auto x, auto) { return std::tan(x); })},
      {"asin", OnHost([](auto x, auto) { return std::asin(x); })},
      {"acos", OnHost([](auto x, auto) { return std::acos(x); })},
      {"atan", OnHost([](auto x, auto) { return std::atan(x); })},
      {"sinh", OnHost([](auto x, auto) { return std::sinh(x); })},
      {"cosh", OnHost([](auto x, auto) { return std::cosh(x); })},
      {"tanh", OnHost([](auto x, auto) { return std::tanh(x); })},
      {"exp", OnHost([](auto x, auto) { return std::exp(x); })},
      {"exp2", OnHost([](auto x, auto) { return std::exp2(x); })},
      {"exp10", OnHost([](auto x, auto) { return std::pow(decltype(x){10}, x); })},
      {"log", OnHost([](auto x, auto) { return std::log(x); })},
      {"log2", OnHost([](auto x, auto) { return std::log2(x); })},
      {"log10", OnHost([](auto x, auto) { return std::log10(x); })},
      {"pow", OnHost([](auto x, auto y) { return std::pow(x, y); })},
      {"atan2", OnHost([](auto x, auto y) { return std::atan2(x, y); })},
  };
  // Only the square root is rounded alike by all libraries.
  return isSealed && stem != "sqrt" ? nullptr : table.lookup(stem);
}

/// A target may fuse the two or not. At compile time, the result counts only if that is all one.
Slots EmitMultiplyAdd(Emitter &emitter, const Type &type, ArrayRef<Operand> v, Flags flags) {
  const Operand product{&type, EmitBinary(emitter, FMul, v[0], v[1], flags)};
  const Operand sum{&type, EmitBinary(emitter, FAdd, product, v[2], flags)};
  if (emitter.machine().IsSealed())
    emitter.Emit({sum, {&type, *EmitNumericIntrinsic(emitter, "fma", type, v, flags)}},
                 [](Machine &, ArrayRef<Cell> both) {
                   const size_t size = both.size() / 2;
                   if (!std::ranges::equal(both.take_front(size), both.take_back(size)))
                     Refuse("a multiplication and addition that rounds otherwise when fused");
                 });
  return sum.slots;
}

Slots EmitChecked(Emitter &emitter, meaning::CheckedArithmetic checked, ArrayRef<Operand> v) {
  const auto [kind, wrap] = checked;
  Slots slots = Emitter::ForEachLane(*v[0].type, v, [&](const Type &, ArrayRef<Operand> lane) {
    return EmitBinary(emitter, kind, lane[0], lane[1]);
  });
  slots.append(Emitter::ForEachLane(*v[0].type, v, [&](const Type &, ArrayRef<Operand> lane) {
    return emitter.EmitComputation(BoolType(), lane, 0, [=](ArrayRef<APInt> n) {
      const APInt result = meaning::Compute(kind, n[0], n[1]);
      return APInt(1, (meaning::BrokenFlags(kind, n[0], n[1], result) & wrap) != 0);
    });
  }));
  return slots;
}

/// From the first lane to the last, after the start value if there is one.
std::optional<Slots> EmitReduction(Emitter &emitter, ::llvm::StringRef name, const Type &type,
                                   ArrayRef<Operand> v, Flags flags) {
  const auto combine = [&](const Operand &a, const Operand &b) -> std::optional<Slots> {
    for (const BinaryKind kind : {Add, Mul, And, Or, Xor, FAdd, FMul}) {
      if (BinaryOperation(kind, type).debug_string() == name)
        return EmitBinary(emitter, kind, a, b, flags);
    }
    const ::llvm::StringRef stem = ::llvm::StringSwitch<::llvm::StringRef>(name)
                                       .Case("fmin", "minnum")
                                       .Case("fmax", "maxnum")
                                       .Default(name.starts_with('f') ? name.drop_front() : name);
    return EmitNumericIntrinsic(emitter, stem, type, {a, b}, flags);
  };
  const Operand &vector = v.back();
  std::optional<Slots> total = v[0].Lane(0).slots;
  for (size_t lane = v.size() == 1 ? 1 : 0; total && lane < vector.NumLanes(); ++lane)
    total = combine({&type, *total}, vector.Lane(lane));
  return total;
}

/// The fraction and the exponent.
Slots EmitFrexp(Emitter &emitter, const StructType &type, const Operand &number) {
  const auto part = [&](size_t index) {
    return Emitter::ForEachLane(
        *type.fields()[index], number, [&](const Type &scalar, ArrayRef<Operand> v) {
          const auto &format = As<FloatType>(*v[0].type)->semantics();
          return emitter.EmitComputation(scalar, v, 0, [&, index](ArrayRef<APInt> bits) {
            int exponent = 0;
            const APFloat fraction =
                frexp(APFloat(format, bits[0]), exponent, APFloat::rmNearestTiesToEven);
            return index == 0
                       ? fraction.bitcastToAPInt()
                       : APInt(WidthOf(scalar), fraction.isFinite() ? exponent : 0, true, true);
          });
        });
  };
  Slots slots = part(0);
  slots.append(part(1));
  return slots;
}

/// The fraction and the whole part.
Slots EmitModf(Emitter &emitter, const Operand &number) {
  const Slots whole = *EmitNumericIntrinsic(emitter, "trunc", *number.type, number, 0);
  Slots slots = Emitter::ForEachLane(
      *number.type, {number, {number.type, whole}}, [&](const Type &scalar, ArrayRef<Operand> v) {
        const auto &format = As<FloatType>(scalar)->semantics();
        return emitter.EmitComputation(scalar, v, 0, [&](ArrayRef<APInt> bits) {
          const APFloat all(format, bits[0]);
          const APFloat rest =
              all.isInfinity() ? APFloat::getZero(format) : all - APFloat(format, bits[1]);
          return APFloat::copySign(rest, all).bitcastToAPInt();
        });
      });
  slots.append(whole);
  return slots;
}

} // namespace

std::optional<Slots> EmitNumericIntrinsic(Emitter &emitter, std::string_view stem, const Type &type,
                                          ArrayRef<Operand> arguments, Flags flags) {
  ::llvm::StringRef name = stem;
  const OperationInfo &info = *FindBuiltin("llvm." + std::string(stem));
  if (const auto checked = meaning::CheckedArithmetic::Of(info.builtin))
    return EmitChecked(emitter, *checked, arguments);
  if (name.consume_front("vector.reduce."))
    return EmitReduction(emitter, name, type, arguments, flags);
  if (stem == "frexp")
    return EmitFrexp(emitter, *As<StructType>(type), arguments[0]);
  if (stem == "modf")
    return EmitModf(emitter, arguments[0]);
  if (stem == "fmuladd")
    return Emitter::ForEachLane(type, arguments, [&](const Type &scalar, ArrayRef<Operand> lane) {
      return EmitMultiplyAdd(emitter, scalar, lane, flags);
    });

  meaning::IntrinsicFunction function = meaning::FindIntrinsic(info);
  if (!function)
    function = FindOnHost(stem, emitter.machine().IsSealed());
  if (!function)
    return std::nullopt;
  return Emitter::ForEachLane(type, arguments, [&](const Type &scalar, ArrayRef<Operand> lane) {
    return emitter.EmitComputation(
        scalar, lane, flags,
        [function, &scalar, &first = *lane[0].type, stem = std::string(stem),
         isSealed = emitter.machine().IsSealed()](ArrayRef<APInt> v) {
          const IntrinsicCall call{v, first, scalar};
          const Result rounded = isSealed ? Result() : RoundedAsAsked(stem, call);
          return rounded ? rounded : function(call);
        });
  });
}

} // namespace jlm::llvm::interpreter
