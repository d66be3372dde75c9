#include "tools/jlm-opt/Specialize.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "tools/driver/UserError.hpp"
#include "transforms/provenance/Algebra.hpp"
#include "transforms/specialize/OnRequest.hpp"

#include <fmt/core.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/Error.h>

namespace jlm::tool {
namespace {

using namespace jlm::llvm;
using ::llvm::APFloat;
using ::llvm::APInt;
using ::llvm::StringRef;
using transforms::Provenance;
using transforms::provenance::Number;

class Request {
public:
  Request(Module &graph, const std::string &text) : graph_(graph), text_(text) {}

  void Obey() const {
    // A C++ name has colons too.
    const size_t colon = text_.take_front(text_.find('=')).rfind(':');
    if (colon == StringRef::npos || !text_.contains('='))
      Refuse("expected FUNCTION:ARG=VALUE");
    Symbol &function = SymbolNamed(text_.take_front(colon));
    if (!function.lambda())
      Refuse("the input does not define the function");

    std::vector<transforms::BoundArgument> arguments;
    for (const StringRef binding : ::llvm::split(text_.drop_front(colon + 1), ',')) {
      const auto [name, value] = binding.split('=');
      const size_t position = PositionOf(function, name);
      if (std::ranges::count(arguments, position, &transforms::BoundArgument::first) > 0)
        Refuse("the parameter " + name.str() + " is given twice");
      arguments.emplace_back(position,
                             ValueOf(value, function.definition->body().argument(position).type()));
    }
    if (const auto reason = SpecializeOnRequest(graph_, function, arguments))
      Refuse(std::string(*reason));
  }

private:
  [[noreturn]] void Refuse(const std::string &reason) const {
    throw driver::UserError("--specialize=" + text_.str() + ": " + reason);
  }

  /// A C++ function also goes by its demangled name, with or without its parameters.
  Symbol &SymbolNamed(StringRef name) const {
    name.consume_front("@");
    if (Symbol *symbol = graph_.FindSymbol(name))
      return *symbol;
    std::vector<Symbol *> matches;
    for (Symbol &symbol : graph_.symbols()) {
      // That of a template begins with the type of its result.
      const std::string demangled = " " + ::llvm::demangle(symbol.name);
      if (!symbol.isRemoved && !StringRef(symbol.name).contains('.') &&
          (demangled.ends_with(" " + name.str()) ||
           StringRef(demangled).contains(" " + name.str() + "(")))
        matches.push_back(&symbol);
    }
    if (matches.size() != 1)
      Refuse(matches.empty() ? "there is nothing named '" + name.str() + "'"
                             : "'" + name.str() + "' is overloaded; give a mangled name, such as " +
                                   matches[0]->name);
    return *matches[0];
  }

  size_t PositionOf(const Symbol &function, StringRef name) const {
    const size_t count = As<FunctionType>(*function.valueType)->parameters().size();
    name.consume_front("%");
    for (size_t i = 0; i < count; ++i) {
      if (name.empty() || (name != std::to_string(i) &&
                           name != StringRef(function.definition->body().argument(i).name())))
        continue;
      if (Attributes::Of(function).Parameter(i).byValue)
        Refuse("the parameter " + name.str() + " is a struct that is passed by value");
      return i;
    }
    Refuse(fmt::format("there is no parameter '{}'; the function has {}, counted from 0",
                       name.str(), count));
  }

  Provenance ValueOf(StringRef text, const Type &type) const {
    std::optional<Provenance> value;
    if (const auto *integer = As<IntegerType>(type))
      value = IntegerOf(text, integer->bits());
    else if (const auto *number = As<FloatType>(type))
      value = FloatOf(text, number->semantics());
    else if (const auto *pointer = As<PointerType>(type); pointer && !text.empty())
      value = AddressOf(text, *pointer);
    if (!value)
      Refuse("'" + text.str() + "' is no value for a parameter of the type " + type.debug_string());
    return *value;
  }

  static std::optional<Provenance> IntegerOf(StringRef text, uint32_t width) {
    if (text == "true" || text == "false")
      text = text == "true" ? "1" : "0";
    const bool isNegative = text.consume_front("-");
    APInt magnitude;
    if (text.getAsInteger(0, magnitude))
      return std::nullopt;
    magnitude = magnitude.zext(std::max(magnitude.getBitWidth(), width) + 1);
    const APInt value = isNegative ? -magnitude : magnitude;
    return value.isIntN(width) || value.isSignedIntN(width)
               ? std::optional(Number(value.trunc(width)))
               : std::nullopt;
  }

  static std::optional<Provenance> FloatOf(StringRef text, const ::llvm::fltSemantics &format) {
    APFloat number(format);
    if (::llvm::errorToBool(
            number.convertFromString(text, APFloat::rmNearestTiesToEven).takeError()))
      return std::nullopt;
    return Number(number.bitcastToAPInt());
  }

  std::optional<Provenance> AddressOf(StringRef text, const PointerType &type) const {
    const uint64_t width = *graph_.layout().StoreSize(type);
    if (type.address_space() != 0)
      return std::nullopt;
    if (text == "null" || text == "0")
      return transforms::provenance::Zero(width);
    if (::llvm::isDigit(text[0]))
      return std::nullopt;
    const Symbol &global = SymbolNamed(text);
    if (global.addressSpace != 0 || global.isThreadLocal)
      return std::nullopt;
    return Provenance{.kind = Provenance::Kind::Global, .width = width, .global = &global};
  }

  Module &graph_;
  StringRef text_;
};

} // namespace

void Specialize(Module &graph, const std::string &request) {
  Request(graph, request).Obey();
}

} // namespace jlm::tool
