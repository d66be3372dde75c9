#pragma once

#include "jlm/llvm/interpreter/Machine.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// What a run at compile time has computed, ready to become nodes.
class Constant {
public:
  /// Takes a value off the front of `cells`. Nothing if no constant is sure to be that value.
  static std::optional<Constant> Take(const interpreter::Machine &machine,
                                      ::llvm::ArrayRef<interpreter::Cell> &cells, const Type &type);
  /// The same for the object of that type at an address.
  static std::optional<Constant> At(interpreter::Machine &machine, const interpreter::Cell &address,
                                    const Type &type);

  /// False if it holds an address that only code can get.
  bool FitsStaticData() const;
  Output &Make(Region &region) const;

private:
  explicit Constant(const rvsdg::SimpleOperation &operation) : operation_(operation.copy()) {}

  static std::optional<Constant> OfAddress(const interpreter::Machine &machine,
                                           const interpreter::Cell &address, const Type &type);

  std::unique_ptr<rvsdg::Operation> operation_;
  std::vector<Constant> elements_;
  /// Added to an address.
  int64_t offset_ = 0;
};

} // namespace jlm::transforms
