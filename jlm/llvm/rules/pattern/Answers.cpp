#include "jlm/llvm/rules/pattern/Answers.hpp"

#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/analysis/values/PointerFacts.hpp"
#include "jlm/llvm/analysis/values/Poison.hpp"
#include "jlm/llvm/analysis/values/UsedFacts.hpp"
#include "rvsdg/rewrite/Rewriter.hpp"

namespace jlm::llvm::pattern {
namespace {

IntegerFacts FactsOfLanes(Output &value, const Region &region) {
  if (!Is<VectorType>(value.type()))
    return IntegerFacts::In(region, value);
  const auto bits = SplatBitsOf(value);
  return bits ? IntegerFacts::Exactly(*bits)
              : IntegerFacts::Unknown(BitsOfNumber(LaneTypeOf(value.type())));
}

/// The rules that are tried on one node tend to ask about the same few values.
const IntegerFacts &RememberedFacts(Output &value, const Region &region) {
  static thread_local uint64_t visit = 0;
  static thread_local ::llvm::SmallVector<std::pair<const Output *, IntegerFacts>, 4> known;
  const uint64_t current = rvsdg::Rewriter::CurrentVisit();
  if (std::exchange(visit, current) != current || current == 0 || UsedFacts::IsListening())
    known.clear();
  for (const auto &[subject, facts] : known) {
    if (subject == &value)
      return facts;
  }
  return known.emplace_back(&value, FactsOfLanes(value, region)).second;
}

APInt AnswerFrom(const IntegerFacts &facts, Question question) {
  switch (question) {
  case Question::KnownZeros: return facts.bits().Zero;
  case Question::KnownOnes: return facts.bits().One;
  case Question::UnsignedMin: return facts.UnsignedMin();
  case Question::UnsignedMax: return facts.UnsignedMax();
  case Question::SignedMin: return facts.SignedMin();
  default: return facts.SignedMax();
  }
}

} // namespace

std::optional<APInt> Answer(Question question, Output &value, const Region &region) {
  const Type &type = value.type();
  const auto truth = [](bool holds) { return APInt(1, holds); };
  switch (question) {
  case Question::IsConstant: return truth(ConstantOperationOf(value) != nullptr);
  case Question::IsNeverPoison: return truth(llvm::IsNeverPoison(value));
  case Question::IsNonNull:
    return truth(Is<PointerType>(type) && PointerFacts::In(region, value).isNonNull);
  case Question::IsNeverNaN:
    return truth(Is<FloatType>(type) && !FloatFacts::In(region, value).MayBeNaN());
  case Question::IsNeverBelowZero:
    return truth(Is<FloatType>(type) && !FloatFacts::In(region, value).MayBeBelowZero());
  default: break;
  }
  if (!Is<IntegerType>(LaneTypeOf(type)))
    return std::nullopt;
  return AnswerFrom(RememberedFacts(value, region), question);
}

} // namespace jlm::llvm::pattern
