#pragma once

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::llvm::pattern {

/// Whether the cast is valid and keeps each lane to itself. A pointer must keep all its bits.
bool IsLaneWiseCast(CastKind kind, const Type &from, const Type &to, const Region &region);
/// Whether it is the scalar integer type of the offsets from such a pointer.
bool IsOffsetFor(const Type &offset, const Type &pointer, const Region &region);
/// Whether the operation of a pattern can give that type from a first operand of type `first`.
bool OperationFits(const Pattern &term, const Type &first, const Type &type, const Region &region);

/// What a condition or a replacement stands for in one match.
class Terms {
public:
  /// In a proof, the names of constants stand for any values, and so do the answers to questions.
  class Unknowns {
  public:
    virtual ~Unknowns() = default;
    /// A value for any true answer to a question, other than one for the width.
    virtual Output &AnswerTo(const Pattern &question, const Type &type) = 0;
  };

  explicit Terms(const Match &match, Unknowns *unknowns = nullptr)
      : match_(match), region_(match.root().region()), unknowns_(unknowns) {}

  /// Whether the term can be given that type, with all its parts.
  bool Fits(const Pattern &term, const Type &type) const;
  /// For a term that fits: the bits of each lane. Nothing if it is poison, or is no constant.
  std::optional<APInt> Evaluate(const Pattern &term, const Type &type) const;
  /// Whether there is no condition, or it fits and is true.
  bool Holds(const std::optional<Pattern> &condition) const;
  /// Makes the nodes for a term that fits, in the region of the root.
  Output &Build(const Pattern &term, const Type &type) const;

private:
  const Type &TypeOfName(int name) const;
  /// Null if only its place can tell.
  const Type *TypeOf(const Pattern &term) const;
  const Type *FirstTypeAmong(std::span<const Pattern> terms) const;
  const Type &TypeOfOperand(const Pattern &term, size_t index, const Type &result) const;
  std::optional<APInt> EvaluateLeaf(const Pattern &term, const Type &type) const;
  std::optional<APInt> EvaluateOperation(const Pattern &term, const Type &type,
                                         std::span<const APInt> operands) const;
  Flags FlagsFor(const Pattern &term) const {
    return term.flags | (term.inheritedFlags & match_.RootFlags());
  }

  const Match &match_;
  Region &region_;
  Unknowns *unknowns_;
  /// In a condition, a name that has matched a vector stands for one of its lanes.
  bool isOneLane_ = false;
};

/// Makes the operation of a pattern, with these operands. A stride is among them.
Output &CreateOperation(const Pattern &operation, const Type &type, Outputs operands, Flags flags);

} // namespace jlm::llvm::pattern
