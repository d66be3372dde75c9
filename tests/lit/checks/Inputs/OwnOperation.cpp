// An operation for the graph's text, and a pass that fails on what it expands to.
#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "rvsdg/Error.hpp"
#include "transforms/Plugin.hpp"

namespace {

using namespace jlm::llvm;
using jlm::transforms::Pass;

struct Square final : Declared<Square, CustomOperation> {
  Square() : Declared({IntegerType::Create(32)}, {IntegerType::Create(32)}) {}

  std::string debug_string() const override { return "square"; }
  jlm::rvsdg::Wires Expand(CodeBuilder &b, const jlm::rvsdg::Wires &operands) const override {
    return {b.Binary(BinaryKind::Mul, operands[0], operands[0])};
  }
};

void FailOnProducts(jlm::transforms::PassContext &context) {
  for (const Node &node : context.body().nodes()) {
    if (node.noutputs() == 1 && AsBinary(node.output(0), BinaryKind::Mul))
      throw jlm::rvsdg::Error("it has met a product");
  }
}

} // namespace

JLM_PLUGIN(registry) {
  registry.AddOperation(Square());
  registry.AddPass({"fail-on-products", "throws", Pass::Scope::Function, FailOnProducts});
}
