// Reads the text of the toy dialect.
#pragma once

#include "rvsdg/text/ReadText.hpp"
#include "tests/unit/support/ToyGraph.hpp"

namespace jlm::tests {

/// A toy operation with flags: `add`, on two numbers.
class ToyAddition final : public Declared<ToyAddition> {
public:
  ToyAddition() : Declared(Types(2, NumberType::Create()), {NumberType::Create()}) {}

  std::string debug_string() const override { return "add"; }
  std::string DescribeFlags(Flags flags) const override {
    return std::string(flags & 1U ? " exact" : "") + (flags & 4U ? " fast" : "");
  }
};

/// Any word that begins with "op" is an operation with the types that its line gives.
class ToyDialect final : public Dialect {
public:
  TypePtr ReadType(Scanner &tokens) override {
    if (tokens.Take("number"))
      return NumberType::Create();
    return tokens.Take("effect") ? EffectType::Create() : nullptr;
  }

  std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, const Types &operands,
                                                 const Types &results) override {
    if (tokens.Take("add"))
      return std::make_unique<ToyAddition>();
    if (!tokens.Peek().starts_with("op"))
      return nullptr;
    if (std::ranges::count(results, nullptr) > 0)
      tokens.Fail("this operation needs the types of its outputs");
    return std::make_unique<ToyOperation>(std::string(tokens.Next()), operands, results);
  }
};

} // namespace jlm::tests
