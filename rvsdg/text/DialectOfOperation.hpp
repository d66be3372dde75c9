#pragma once

#include "rvsdg/text/ReadText.hpp"

namespace jlm::rvsdg {

/// Reads one operation, and the types in its signature, by their `debug_string`.
class DialectOfOperation final : public Dialect {
public:
  explicit DialectOfOperation(std::shared_ptr<const SimpleOperation> operation);

  TypePtr ReadType(Scanner &tokens) override;
  std::unique_ptr<SimpleOperation> ReadOperation(Scanner &tokens, const Types &operands,
                                                 const Types &results) override;

private:
  std::shared_ptr<const SimpleOperation> operation_;
  std::string spelling_;
  Types operands_;
  Types results_;
  std::vector<std::pair<std::string, TypePtr>> types_;
};

} // namespace jlm::rvsdg
