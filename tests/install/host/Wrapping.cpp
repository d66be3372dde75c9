// A plugin that hides each 32-bit exclusive or in an operation of its own.

#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "transforms/Plugin.hpp"

using namespace jlm::transforms;

namespace {

struct Differ final : Declared<Differ, CustomOperation> {
  explicit Differ(const TypePtr &type) : Declared({type, type}, {type}) {}

  std::string debug_string() const override { return "differ"; }

  Wires Expand(CodeBuilder &b, const Wires &operands) const override {
    return {b.Binary(BinaryKind::Sub, b.Binary(BinaryKind::Or, operands[0], operands[1]),
                     b.Binary(BinaryKind::And, operands[0], operands[1]))};
  }
};

Output *Wrap(const BinaryOperation &operation, const Outputs &operands) {
  if (operation.kind() != BinaryKind::Xor || operation.result(0) != IntegerType::Create(32))
    return nullptr;
  return &SimpleNode::Create(operands[0]->region(), Differ(operation.result(0)), operands)
              .output(0);
}

Output *Cancel(const Differ & /*operation*/, const Outputs &operands) {
  return operands[0] != operands[1]
             ? nullptr
             : &IntegerConstantOperation::Create(operands[0]->region(), operands[0]->type(), 0);
}

} // namespace

JLM_PLUGIN(registry) {
  RuleSet rules;
  rules.Add<BinaryOperation>("wrap-xor", "xor becomes differ", Wrap);
  rules.Add<Differ>("cancel-differ", "nothing differs from itself", Cancel);
  registry.AddRules(rules);
  registry.AddOperation(Differ(IntegerType::Create(32)));
}
