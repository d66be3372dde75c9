#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace jlm::driver {

/// If a module's values have no names, lends them those of their variables in the debug info, for
/// the conversion to find. Afterwards the module goes without names again, so that looking at the
/// graph does not change the IR that is written.
class BorrowedNames {
public:
  explicit BorrowedNames(::llvm::Module &module);
  BorrowedNames(const BorrowedNames &) = delete;
  BorrowedNames &operator=(const BorrowedNames &) = delete;
  ~BorrowedNames();

private:
  ::llvm::Module &module_;
  bool hasOwnNames_;
};

} // namespace jlm::driver
