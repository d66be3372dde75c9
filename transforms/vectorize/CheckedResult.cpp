#include "transforms/vectorize/CheckedResult.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/vectorize/Draft.hpp"

namespace jlm::transforms::vectors {
namespace {

using enum BinaryKind;

const Type &TwiceAsWide(const Type &type) {
  return IntegerOf(2 * As<IntegerType>(type)->bits());
}

} // namespace

std::optional<CheckedResult> CheckedResult::Of(const Output &value) {
  const auto *extract = As<ExtractValueOperation>(value.node());
  Node *call =
      extract ? TraceOrigin(ExtractValueOperation::Aggregate(*value.node())).node() : nullptr;
  const auto result = [&](BinaryKind kind, bool isSigned) {
    const Type &type = CallOperation::Arguments(*call)[0].type();
    return Is<IntegerType>(type) && IsLaneType(kind == Mul ? TwiceAsWide(type) : type)
               ? std::optional(CheckedResult{*call, kind, isSigned, extract->path()[0] == 1})
               : std::nullopt;
  };
  switch (InfoOf(call).builtin) {
  case Builtin::SAddChecked: return result(Add, true);
  case Builtin::UAddChecked: return result(Add, false);
  case Builtin::SSubChecked: return result(Sub, true);
  case Builtin::USubChecked: return result(Sub, false);
  case Builtin::SMulChecked: return result(Mul, true);
  case Builtin::UMulChecked: return result(Mul, false);
  default: return std::nullopt;
  }
}

Outputs CheckedResult::Operands() const {
  const auto arguments = CallOperation::Arguments(call);
  return {&arguments[0].origin(), &arguments[1].origin()};
}

Recipe &CheckedResult::Compute(Draft &draft, Recipe &left, Recipe &right) const {
  const Type &type = left.type();
  if (kind == Mul) {
    const auto widen = [&](Recipe &value) -> Recipe & {
      return draft.Resize(isSigned ? CastKind::SExt : CastKind::ZExt, value, TwiceAsWide(type));
    };
    Recipe &exact = draft.Binary(Mul, widen(left), widen(right));
    Recipe &wrapped = draft.Resize(CastKind::Trunc, exact, type);
    return isFlag ? draft.Compare(Relation::Ne, widen(wrapped), exact) : wrapped;
  }
  Recipe &wrapped = draft.Binary(kind, left, right);
  if (!isFlag)
    return wrapped;
  // Without overflow, the result lies on that side of the left operand which the right one says.
  const Relation backwards = kind == Add ? Relation::Ult : Relation::Ugt;
  Recipe &goesBack = draft.Compare(WithSign(backwards, isSigned), wrapped, left);
  return isSigned
             ? draft.Binary(Xor, goesBack, draft.Compare(Relation::Slt, right, draft.Zero(type)))
             : goesBack;
}

} // namespace jlm::transforms::vectors
