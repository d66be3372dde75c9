// own-operation OUT: a type for complex integers, an operation on it, and a rule on that.

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "tools/driver/Program.hpp"
#include "transforms/check/CheckRules.hpp"

#include <iostream>

using namespace jlm::llvm;

const TypePtr i64 = IntegerType::Create(64);
const TypePtr pair = StructType::Create(Types{i64, i64});

struct ComplexType final : jlm::rvsdg::DeclaredType<ComplexType, CustomType> {
  std::string debug_string() const override { return "complex"; }
  TypePtr representation() const override { return pair; }
};

struct Conjugate final : Declared<Conjugate, CustomOperation> {
  Conjugate() : Declared({ComplexType::Create()}, {ComplexType::Create()}) {}

  std::string debug_string() const override { return "conjugate"; }

  Wires Expand(CodeBuilder &b, const Wires &operands) const override {
    const Wire negated = b.Binary(BinaryKind::Sub, b.Integer(i64, 0), b.Element(operands[0], 1));
    return {b.Aggregate(pair, {b.Element(operands[0], 0), negated})};
  }
};

// conjugate (conjugate z)  =>  z
Output *CancelConjugates(const Conjugate & /*operation*/, SimpleNode &node) {
  Node *inner = node.operand(0).node();
  return Is<Conjugate>(inner) ? &inner->operand(0) : nullptr;
}

/// `imaginary(a, b)` is the imaginary part of a + bi, conjugated three times.
void BuildImaginary(Module &module) {
  FunctionBuilder f(module, "imaginary", i64, {i64, i64});
  Wire z = f.View(f.Aggregate(pair, {f.parameter(0), f.parameter(1)}), ComplexType::Create());
  for (int i = 0; i < 3; ++i)
    z = f.Compute(Conjugate(), {z});
  f.Return({f.Element(f.View(z, pair), 1)});
}

int main(int argc, char **argv) {
  RuleSet rules;
  rules.Add<Conjugate>("cancel-conjugates", "two conjugations are none", CancelConjugates);
  for (const auto &report : jlm::transforms::CheckRules(
           rules, {.numPrograms = 0, .operations = {std::make_shared<Conjugate>()}}))
    std::cout << report.rule << (report.HasPassed() ? " holds\n" : " fails\n")
              << report.counterexample;

  jlm::transforms::Registry registry;
  registry.AddRules(rules);
  jlm::driver::Program program({.run = {.registry = &registry}});
  BuildImaginary(program.graph());
  program.Run("normalize");
  std::cout << program.Dump();
  std::cout << "imaginary(3, 4) = "
            << Interpreter(program.graph()).Call("imaginary", {3, 4}).AsSigned() << '\n';
  program.Write(argc > 1 ? argv[1] : "-");
}
