#pragma once

// The instructions that all builders have.
//
// A `Site` is where one call of a method adds its code. It is made from the builder's `Object`,
// and throws unless that may be used. It has `code()`, the library's builder; `Take`, from an
// `Operand` to that builder's value; `TypeOf` for an operand that is no number; and `Give` and
// `GiveIfAny`.

#include "jlm/llvm/builder/Instructions.hpp"
#include "tools/driver/session/Edits.hpp"
#include "tools/python/bindings/Objects.hpp"
#include "tools/python/bindings/Words.hpp"

namespace jlm::python {

template <class Site>
auto Constant(Site &site, const rvsdg::TypePtr &type, const Number &number) {
  if (Is<llvm::FloatType>(*type))
    return site.code().Float(type, number.real);
  if (!Is<llvm::IntegerType>(*type))
    throw Error("a number cannot stand for a value of type " + type->debug_string());
  return site.code().Integer(type, static_cast<int64_t>(number.Bits(llvm::BitsOfNumber(*type))));
}

/// A number becomes a constant of the type, which is null if nothing tells it.
template <class Site>
auto Take(Site &site, const typename Site::Operand &operand, const rvsdg::TypePtr &type = nullptr) {
  const auto *number = std::get_if<Number>(&operand);
  if (number && !type)
    throw Error("nothing tells the type of that number; make it with the builder's constant");
  return number ? Constant(site, type, *number) : site.Take(operand);
}

/// Two operands of one type.
template <class Site>
auto TakeBoth(Site &site, const typename Site::Operand &left, const typename Site::Operand &right) {
  const auto &typed = std::holds_alternative<Number>(left) ? right : left;
  const rvsdg::TypePtr type = std::holds_alternative<Number>(typed) ? nullptr : site.TypeOf(typed);
  const auto first = Take(site, left, type);
  return std::pair(first, Take(site, right, type));
}

/// `typeAt` gives the type for a number at a position.
template <class Site>
auto TakeAll(Site &site, const std::vector<typename Site::Operand> &operands,
             ::llvm::function_ref<rvsdg::TypePtr(size_t)> typeAt) {
  std::vector<decltype(site.Take(operands[0]))> values;
  values.reserve(operands.size());
  for (const auto &[position, operand] : ::llvm::enumerate(operands))
    values.push_back(Take(site, operand, typeAt(position)));
  return values;
}

/// Those that take no state.
template <class Site, class Self = Site::Object>
void BindPureInstructions() {
  using Operand = Site::Operand;
  using Operands = std::vector<Operand>;
  Class<Self> builder;
  for (const auto &[word, kind] : BinaryKinds())
    builder.Method(
        AsIdentifier(word).c_str(),
        [kind](const Self &self, const Operand &left, const Operand &right,
               const std::vector<std::string> &flags) {
          Site site(self);
          const auto [first, second] = TakeBoth(site, left, right);
          return site.Give(site.code().Binary(kind, first, second, driver::FlagsNamed(flags)));
        },
        "left"_a, "right"_a, "flags"_a = py::tuple(), ("LLVM's `" + word + "`.").c_str());
  for (const auto &[word, relation] : Relations())
    builder.Method(
        word.c_str(),
        [relation](const Self &self, const Operand &left, const Operand &right) {
          Site site(self);
          const auto [first, second] = TakeBoth(site, left, right);
          return site.Give(site.code().Compare(relation, first, second));
        },
        "left"_a, "right"_a, DescriptionOf(relation).c_str());
  for (const auto &[word, kind] : CastKinds())
    builder.Method(
        word.c_str(),
        [kind](const Self &self, const Operand &value, const TypeObject &type) {
          Site site(self);
          return site.Give(site.code().Cast(kind, Take(site, value), ValueType(type)));
        },
        "value"_a, "type"_a, ("LLVM's `" + word + "`, unless the value has the type.").c_str());

  builder
      .Method(
          "constant",
          [](const Self &self, const TypeObject &type, const Number &value) {
            Site site(self);
            return site.Give(Constant(site, type, value));
          },
          "type"_a, "value"_a, "An integer or a float. Beside a typed operand, a number will do.")
      .Method(
          "select",
          [](const Self &self, const Operand &condition, const Operand &ifTrue,
             const Operand &ifFalse) {
            Site site(self);
            const auto [first, second] = TakeBoth(site, ifTrue, ifFalse);
            return site.Give(site.code().Select(Take(site, condition), first, second));
          },
          "condition"_a, "if_true"_a, "if_false"_a,
          "Chooses between two values that are both computed.")
      .Method(
          "address_of",
          [](const Self &self, const SymbolObject &symbol) {
            Site site(self);
            return site.Give(site.code().AddressOf(symbol.GetIn(site.session())));
          },
          "symbol"_a, "The address of a function or a global.")
      .Method(
          "string",
          [](const Self &self, const Text &text) {
            Site site(self);
            return site.Give(site.code().String(text));
          },
          "text"_a, "The address of a constant copy of the text, with a zero after it.")
      .Method(
          "aggregate",
          [](const Self &self, const TypeObject &type, const Operands &elements) {
            Site site(self);
            const auto values = TakeAll(
                site, elements, [&](size_t i) { return llvm::ElementType(*type, i).shared(); });
            return site.Give(site.code().Aggregate(ValueType(type), values));
          },
          "type"_a, "elements"_a, "A struct or an array with these elements.")
      .Method(
          "element",
          [](const Self &self, const Operand &aggregate, uint32_t index) {
            Site site(self);
            return site.Give(site.code().Element(Take(site, aggregate), index));
          },
          "aggregate"_a, "index"_a, "An element of a struct or an array.")
      .Method(
          "gep",
          [](const Self &self, const TypeObject &type, const Operand &base,
             const Operands &indices) {
            Site site(self);
            const auto address = Take(site, base);
            // The field of a struct is chosen by an `i32`.
            const auto values =
                TakeAll(site, indices, [](size_t) { return llvm::IntegerType::Create(32); });
            return site.Give(site.code().ElementAddress(ValueType(type), address, values));
          },
          "type"_a, "base"_a, "indices"_a,
          "LLVM's `getelementptr`: `base[indices...]` in objects of that type.");
}

/// Those that take the builder's states.
template <class Site, class Self>
void BindEffects() {
  using Operand = Site::Operand;
  Class<Self>()
      .Method(
          "load",
          [](const Self &self, const TypeObject &type, const Operand &address) {
            Site site(self);
            return site.Give(site.code().Load(ValueType(type), Take(site, address)));
          },
          "type"_a, "address"_a, "Reads a value. The address must have the type's alignment.")
      .Method(
          "store",
          [](const Self &self, const Operand &address, const Operand &value) {
            Site site(self);
            const auto target = Take(site, address);
            site.code().Store(target, Take(site, value));
          },
          "address"_a, "value"_a, "Writes a value. The address must have its type's alignment.")
      .Method(
          "call",
          [](const Self &self, const FunctionObject &function,
             const std::vector<Operand> &arguments)
              ->Hinted<"Any"> {
                Site site(self);
                llvm::Symbol &callee = function.GetIn(site.session());
                const rvsdg::Types &parameters =
                    As<llvm::FunctionType>(*callee.valueType)->parameters();
                const auto result =
                    site.code().Call(callee, TakeAll(site, arguments, [&](size_t i) {
                                       return i < parameters.size() ? parameters[i] : nullptr;
                                     }));
                return {py::cast(site.GiveIfAny(result))};
              },
          "function"_a, "arguments"_a = py::tuple(),
          "Calls a function. Gives its result, or None if it has none.");
}

} // namespace jlm::python
