#include "rvsdg/Operation.hpp"

#include <algorithm>

namespace jlm::rvsdg {

SimpleOperation::SimpleOperation(Types operands, Types results)
    : operands_(std::move(operands)), results_(std::move(results)) {
  for (Types *types : {&operands_, &results_}) {
    for (TypePtr &type : *types)
      type = Intern(type);
  }
  isPure_ = operands_.empty() || std::ranges::none_of(results_, &Type::IsState);
}

} // namespace jlm::rvsdg
