#include "jlm/llvm/ir/Custom.hpp"

#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::llvm {
namespace {

Types WithStates(Types values, CustomOperation::Behaviour behaviour) {
  if (std::ranges::any_of(values, [](const TypePtr &type) { return !type || type->IsState(); }))
    throw rvsdg::Error("custom operation: expected the types of values, but got a state or a null "
                       "pointer; Behaviour::Observable adds the states");
  return behaviour == CustomOperation::Behaviour::Pure ? std::move(values)
                                                       : States::All().After(std::move(values));
}

bool IsRepresentedBy(const Type &type, const Type &representation) {
  const auto *custom = As<CustomType>(type);
  return custom && *custom->representation() == representation;
}

} // namespace

const Type &Represented(const Type &type) {
  const auto *custom = As<CustomType>(type);
  return custom ? Represented(*Intern(custom->representation())) : type;
}

CustomOperation::CustomOperation(Types operands, Types results, Behaviour behaviour)
    : SimpleOperation(WithStates(std::move(operands), behaviour),
                      WithStates(std::move(results), behaviour)) {}

const OperationInfo &CustomOperation::info() const {
  static constexpr OperationInfo pure{"custom", trait::Speculatable};
  static constexpr OperationInfo observable{"custom", trait::Observable};
  return IsPure() ? pure : observable;
}

ViewOperation::ViewOperation(const Type &from, const Type &to)
    : Declared({from.shared()}, {to.shared()}) {
  if (!IsRepresentedBy(from, to) && !IsRepresentedBy(to, from))
    throw rvsdg::Error("view: expected a custom type and its representation, but got " +
                       from.debug_string() + " and " + to.debug_string());
}

} // namespace jlm::llvm
