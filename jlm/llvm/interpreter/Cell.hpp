#pragma once

#include "jlm/llvm/interpreter/Interpreter.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm::interpreter {

using ::llvm::APFloat;
using ::llvm::APInt;
using ::llvm::ArrayRef;

/// What a value carries besides its bits: two marks, and above them the object that it points to.
using Tag = uint64_t;

namespace mark {
constexpr Tag Poison = 1;
/// In a run at compile time: the real program may see other bits, since they depend on where
/// objects lie, or on the processor.
constexpr Tag Unknown = 2;
constexpr Tag Any = Poison | Unknown;
} // namespace mark

/// Holds up to 64 bits, extended with zeros. A wider scalar, a vector or an aggregate takes
/// several.
struct Cell {
  uint64_t bits = 0;
  Tag tag = 0;

  Tag marks() const { return tag & mark::Any; }
  bool HasObject() const { return tag > mark::Any; }
  Cell Plus(uint64_t offset) const { return {bits + offset, tag}; }
  bool operator==(const Cell &) const = default;
};

using Cells = ::llvm::SmallVector<Cell, 4>;

/// Why a run cannot go on. The machine adds where it was, and throws a `Stop`.
struct Fault {
  Stop::Reason reason;
  std::string text;
  /// Its cause is poison, so it helps to know where that came from.
  bool concernsPoison = false;

  /// For one that was kept until a run gets to its place.
  [[noreturn]] void Throw() const { throw Fault{reason, text, concernsPoison}; }
};

[[noreturn]] inline void Undefined(std::string text) {
  throw Fault{Stop::Reason::UndefinedBehaviour, "undefined behaviour: " + std::move(text)};
}

[[noreturn]] inline void Refuse(std::string what) {
  throw Fault{Stop::Reason::Refused, "cannot run " + std::move(what)};
}

[[noreturn]] inline void Abort(std::string text) {
  throw Fault{Stop::Reason::Aborted, std::move(text)};
}

[[noreturn]] inline void Overspend(uint64_t budget, const std::string &unit) {
  throw Fault{Stop::Reason::BudgetSpent,
              "the budget of " + std::to_string(budget) + " " + unit + " is spent"};
}

/// `use` is what cannot do with a marked value, such as "a branch on".
[[noreturn]] inline void RejectMarked(const Cell &cell, const char *use) {
  if (cell.tag & mark::Poison)
    throw Fault{Stop::Reason::UndefinedBehaviour,
                std::string("undefined behaviour: ") + use + " poison", true};
  Refuse(use + std::string(" a value that is known only at run time"));
}

/// The bits of a cell without marks.
inline uint64_t Need(const Cell &cell, const char *use) {
  if (cell.marks()) [[unlikely]]
    RejectMarked(cell, use);
  return cell.bits;
}

} // namespace jlm::llvm::interpreter
