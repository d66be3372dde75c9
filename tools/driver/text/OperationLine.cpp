#include "tools/driver/text/OperationLine.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::driver::text {

const Type &OperationLine::Operand(size_t index) const {
  if (index >= operands.size() || operands[index]->IsState())
    throw rvsdg::Error(fmt::format("expected a value as operand {}, but got {}", index,
                                   index < operands.size() ? "a state" : "none"));
  return *operands[index];
}

const Type &OperationLine::Result(const TypePtr &usual) const {
  const TypePtr &type = results.empty() || !results[0] ? usual : results[0];
  if (!type || type->IsState())
    throw rvsdg::Error("this needs the type of the value that it gives, as in '%x: i32 ='");
  return *type;
}

States OperationLine::states() const {
  auto type = std::ranges::find_if_not(operands.rbegin(), operands.rend(), [](const TypePtr &each) {
    return Is<MemoryStateType>(*each);
  });
  return {type != operands.rend() && Is<IOStateType>(**type),
          static_cast<size_t>(type - operands.rbegin())};
}

Types OperationLine::Values() const {
  const auto [hasIO, numMemoryStates] = states();
  Types values(operands.size() - numMemoryStates - (hasIO ? 1 : 0));
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = Operand(i).shared();
  return values;
}

} // namespace jlm::driver::text
