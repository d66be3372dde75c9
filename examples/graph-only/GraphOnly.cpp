// The graph without LLVM: a dialect of one operation, a function in it, a rule, and a reader.

#include "rvsdg/Builder.hpp"
#include "rvsdg/Graph.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"
#include "rvsdg/rewrite/StructuralRules.hpp"
#include "rvsdg/text/ReadText.hpp"

#include <iostream>

using namespace jlm::rvsdg;

struct BitType final : DeclaredType<BitType> {
  std::string debug_string() const override { return "bit"; }
  bool IsPredicate() const override { return true; }
};

struct FunctionType final : DeclaredType<FunctionType> {
  std::string debug_string() const override { return "function"; }
};

struct Not final : Declared<Not> {
  Not() : Declared({BitType::Create()}, {BitType::Create()}) {}
  std::string debug_string() const override { return "not"; }
};

// not (not x)  =>  x
Output *CancelNots(const Not & /*operation*/, SimpleNode &node) {
  Node *inner = node.operand(0).node();
  return Is<Not>(inner) ? &inner->operand(0) : nullptr;
}

struct BitDialect final : Dialect {
  TypePtr ReadType(Scanner &tokens) override {
    if (tokens.Take("bit"))
      return BitType::Create();
    return tokens.Take("function") ? FunctionType::Create() : nullptr;
  }
  std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, const Types & /*operands*/,
                                                 const Types & /*results*/) override {
    return tokens.Take("not") ? std::make_unique<Not>() : nullptr;
  }
};

int main() {
  Graph graph;
  auto &lambda = LambdaNode::Create(graph.root(), "f", FunctionType::Create(),
                                    {BitType::Create(), BitType::Create()});
  Builder b(lambda);
  const Local x = b.Declare(lambda.body().argument(0), "x");
  b.If(lambda.body().argument(1), [&] { b.Assign(x, b.Compute(Not(), {b.Compute(Not(), {x})})); });
  b.Return({x});
  graph.AddExport(lambda.output(0));
  std::cout << ToText(graph.root());

  RuleSet rules;
  AddStructuralRules(rules);
  rules.Add<Not>("cancel-nots", "two negations are none", CancelNots);
  ChangeLog log;
  Rewriter rewriter(rules, log);
  while (rewriter.Run(lambda.body()))
    Verify(graph.root());
  std::cout << "after " << log["cancel-nots"].count() << " cancel-nots:\n" << ToText(graph.root());

  Graph copy;
  BitDialect dialect;
  ReadText(copy, ToText(graph.root()), dialect);
  std::cout << "read back:\n" << ToText(copy.root());
}
