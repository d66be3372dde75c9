#pragma once

#include "jlm/llvm/ir/Module.hpp"
#include "rvsdg/dump/JsonExtension.hpp"

namespace llvm {
class APInt;
}

namespace jlm::driver {

/// Gives the JSON dump a field for each property of an operation or a symbol, so that no script
/// need pick one out of a text. docs/json.md lists them.
class JsonFields final : public rvsdg::JsonExtension {
public:
  /// `further` adds its fields after these, and may be null.
  JsonFields(const llvm::Module &module, rvsdg::JsonExtension *further)
      : module_(module), further_(further) {}

  void Extend(const rvsdg::JsonRows &rows, rvsdg::Node &node) override;
  void Extend(const rvsdg::JsonRows &rows, rvsdg::Region &region) override;
  void ExtendHead(rvsdg::Json &head, const rvsdg::Node &function) override;

private:
  const llvm::Module &module_;
  rvsdg::JsonExtension *further_;
};

/// A number if it fits 64 bits, and else its decimal digits as a string.
rvsdg::Json ToJson(const ::llvm::APInt &value, bool isSigned);

} // namespace jlm::driver
