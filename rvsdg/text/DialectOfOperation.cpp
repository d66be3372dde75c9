#include "rvsdg/text/DialectOfOperation.hpp"

namespace jlm::rvsdg {

DialectOfOperation::DialectOfOperation(std::shared_ptr<const SimpleOperation> operation)
    : operation_(std::move(operation)), spelling_(operation_->debug_string()) {
  for (size_t i = 0; i < operation_->narguments(); ++i)
    operands_.push_back(operation_->argument(i));
  for (size_t i = 0; i < operation_->nresults(); ++i)
    results_.push_back(operation_->result(i));
  for (const Types &types : {operands_, results_}) {
    for (const TypePtr &type : types)
      types_.emplace_back(type->debug_string(), type);
  }
}

TypePtr DialectOfOperation::ReadType(Scanner &tokens) {
  const auto found =
      std::ranges::find_if(types_, [&](const auto &type) { return tokens.Take(type.first); });
  return found == types_.end() ? nullptr : found->second;
}

std::unique_ptr<SimpleOperation>
DialectOfOperation::ReadOperation(Scanner &tokens, const Types &operands, const Types &results) {
  const auto fits = [](const TypePtr &given, const TypePtr &own) { return !given || given == own; };
  Scanner rest = tokens;
  // Unless it has flags, more words make it another operation.
  if (operands != operands_ || !std::ranges::equal(results, results_, fits) ||
      !rest.Take(spelling_) || (!rest.AtEnd() && operation_->DescribeFlags(~Flags{0}).empty()))
    return nullptr;
  tokens = rest;
  return std::unique_ptr<SimpleOperation>(
      static_cast<SimpleOperation *>(operation_->copy().release()));
}

} // namespace jlm::rvsdg
