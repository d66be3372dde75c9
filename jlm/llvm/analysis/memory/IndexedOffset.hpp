#pragma once

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/ByteRange.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// What address arithmetic adds: a constant, and multiples of indices.
class IndexedOffset {
public:
  /// What one `GetElementPtrOperation` adds to its base.
  static Offsets OfStep(const Node &step);
  /// How far `one` lies after `other`, which is in the same object. Indices that both have cancel.
  static IndexedOffset Between(const Address &one, const Address &other);

  Offsets offsets() const;
  /// False only if it is known not to lie strictly between the two.
  bool MayLieWithin(int64_t lower, int64_t upper) const;

private:
  struct Term {
    Output *index;
    bool isUnsigned;
    int64_t stride;
  };

  void AddAddress(const Address &address, int64_t sign);
  void AddStep(const Node &step, int64_t sign);
  void AddIndex(Term term, bool isExtended);
  /// Takes an operation with a constant off the index, and says whether it did.
  bool Peel(Term &term, bool isExtended);

  int64_t constant_ = 0;
  ::llvm::SmallVector<Term, 4> terms_;
  bool mayWrap_ = false;
  bool isKnown_ = true;
};

} // namespace jlm::llvm
