#pragma once

/// \file
/// Says where a value comes from: which bytes of which argument, global or constant it is.

#include "jlm/llvm/ir/Module.hpp"

#include <llvm/ADT/APInt.h>

namespace jlm::transforms {

/// Some bytes, in terms that are the same throughout one call of their function.
///
/// They begin at a root. Each entry of `path` adds itself to the address so far, and reads there
/// what memory held when the function was entered: a pointer, or at the last entry the `width`
/// bytes. With no path they are bytes of the root itself, from `offset` on. Last, `addend` is
/// added.
struct Provenance {
  /// What the root is.
  enum class Kind : uint8_t {
    /// There is none; see `reason`.
    Unknown,
    /// Poison, `undef` or fresh memory, which may be taken for any value.
    Undefined,
    /// The number in `bits`. It has no path, offset or addend.
    Constant,
    /// The parameter at the position `argument`.
    Argument,
    /// The address of `global`.
    Global,
    /// The address `object`, of an alloca or of an allocation outside loops. It has no path.
    Local,
  };

  Kind kind = Kind::Unknown;
  /// In bytes.
  uint64_t width = 0;

  ::llvm::APInt bits = ::llvm::APInt();
  size_t argument = 0;
  const llvm::Symbol *global = nullptr;
  rvsdg::Output *object = nullptr;

  std::vector<int64_t> path = {};
  uint64_t offset = 0;
  int64_t addend = 0;

  std::string_view reason = {};

  /// Whether it is the same in every call: a number, or an address in a global.
  bool IsConstant() const {
    return kind == Kind::Constant || (kind == Kind::Global && path.empty());
  }
  bool operator==(const Provenance &other) const;

  /// Such as "bytes 8..15 at argument 0", "the address @f" or "unknown: a call may write it".
  std::string ToString() const;
};

/// Where a value in a function of a `Module` comes from.
Provenance ProvenanceOf(rvsdg::Output &value);

/// Where the bytes come from that lie `offset` after `address` when `node` begins. The node, such
/// as a call, must take a memory state.
Provenance ProvenanceAt(const rvsdg::Node &node, rvsdg::Output &address, int64_t offset,
                        uint64_t width);

} // namespace jlm::transforms
