#include "jlm/llvm/ir/ThreeAddressCode.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;
using rvsdg::SimpleOperation;

/// It never becomes a node.
class AssignOperation final : public Declared<AssignOperation> {
public:
  explicit AssignOperation(const Type &type) : Declared({type.shared()}, {type.shared()}) {}

  std::string debug_string() const override { return "assign"; }
};

void CheckFit(const SimpleOperation &operation, std::string_view role, const Variables &variables,
              size_t count, const TypePtr &(SimpleOperation::*typeAt)(size_t) const) {
  if (variables.size() != count)
    throw Error(fmt::format("{}: expected {} {}s, but got {}", operation.debug_string(), count,
                            role, variables.size()));
  for (size_t i = 0; i < count; ++i) {
    const Type &expected = *(operation.*typeAt)(i);
    if (!variables[i] || &variables[i]->type() != &expected)
      throw Error(
          fmt::format("{}: expected {} {} to have type {}, but got {}", operation.debug_string(),
                      role, i, expected.debug_string(),
                      variables[i] ? variables[i]->type().debug_string() : "a null pointer"));
  }
}

} // namespace

Variable::Variable(const TypePtr &type, std::string name, const ControlFlowGraph *owner)
    : name_(std::move(name)), owner_(owner) {
  if (!type)
    throw Error("variable '" + name_ + "': expected a type, but got a null pointer");
  type_ = Intern(type);
}

ThreeAddressCode::ThreeAddressCode(const SimpleOperation &operation, Variables operands,
                                   Variables results)
    : operation_(operation.copy()), operands_(std::move(operands)), results_(std::move(results)) {
  CheckFit(operation, "operand", operands_, operation.narguments(), &SimpleOperation::argument);
  CheckFit(operation, "result", results_, operation.nresults(), &SimpleOperation::result);
}

std::unique_ptr<ThreeAddressCode> ThreeAddressCode::Assignment(const Variable *target,
                                                               const Variable *source) {
  return std::make_unique<ThreeAddressCode>(AssignOperation(CheckedTypeOf(target, "assign")),
                                            Variables{source}, Variables{target});
}

bool ThreeAddressCode::IsAssignment() const {
  return Is<AssignOperation>(*operation_);
}

const Type &CheckedTypeOf(const Variable *variable, std::string_view user) {
  if (!variable)
    throw Error(fmt::format("{}: expected a variable, but got a null pointer", user));
  return variable->type();
}

} // namespace jlm::llvm
