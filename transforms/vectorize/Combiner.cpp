#include "transforms/vectorize/Combiner.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"

namespace jlm::transforms::vectors {

using enum BinaryKind;

std::optional<Combiner> Combiner::For(const LaneOperation &operation) {
  const auto intrinsic = LaneOperation::Intrinsic;
  static const std::array all = std::to_array<Combiner>({
      // clang-format off
      {Add, "add"}, {Mul, "mul"}, {And, "and"}, {Or, "or"}, {Xor, "xor"},
      {FAdd, "fadd"}, {FMul, "fmul"},
      {intrinsic("smin"), "smin"}, {intrinsic("smax"), "smax"},
      {intrinsic("umin"), "umin"}, {intrinsic("umax"), "umax"},
      {intrinsic("minnum"), "fmin"}, {intrinsic("maxnum"), "fmax"},
      {intrinsic("minimum"), "fminimum"}, {intrinsic("maximum"), "fmaximum"},
      // clang-format on
  });
  const auto found = std::ranges::find(all, operation, &Combiner::operation);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::optional<Combiner> Combiner::AppliedBy(const Node *node, size_t index) {
  const auto operation = LaneOperation::Of(node);
  if (!operation)
    return std::nullopt;
  std::optional<Combiner> combiner = For(*operation);
  if (operation == Sub && index == 0)
    combiner = For(Add);
  if ((operation == FSub && index == 0) ||
      (index == 2 && (operation == LaneOperation::Intrinsic("fmuladd") ||
                      operation == LaneOperation::Intrinsic("fma"))))
    combiner = For(FAdd);
  const bool isForbidden =
      combiner && combiner->NeedsReassociation() && !(node->annotations.flags & flag::Reassociate);
  return isForbidden ? std::nullopt : combiner;
}

bool Combiner::NeedsReassociation() const {
  return operation_ == FAdd || operation_ == FMul;
}

bool Combiner::IsIdempotent() const {
  return operation_ != Add && operation_ != Mul && operation_ != Xor && !NeedsReassociation();
}

Output &Combiner::Identity(Region &region, const Type &type) const {
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return IntegerConstantOperation::Create(region, type, operation_ == Mul ? 1 : 0);
  return FloatConstantOperation::Create(
      region, type,
      operation_ == FMul ? APFloat::getOne(floating->semantics())
                         : APFloat::getZero(floating->semantics(), /*Negative=*/true));
}

Output &Combiner::Reduce(Output &vector, Handle location) const {
  const Type &type = LaneTypeOf(vector.type());
  Outputs arguments{&vector};
  if (NeedsReassociation())
    arguments.insert(arguments.begin(), &Identity(vector.region(), type));
  Output &result = CreatePureIntrinsic(ModuleOf(vector.region()),
                                       "llvm.vector.reduce." + std::string(reduction_) +
                                           IntrinsicSuffix(vector.type()),
                                       arguments, &type);
  result.node()->annotations = {.location = location,
                                .flags = NeedsReassociation() ? flag::Reassociate : 0};
  return result;
}

Cost Combiner::ReductionCost(const Target &target, const VectorType &type) const {
  Types arguments{type.shared()};
  if (NeedsReassociation())
    arguments.insert(arguments.begin(), type.element().shared());
  return target.IntrinsicCost("vector.reduce." + std::string(reduction_), type.element(),
                              arguments);
}

Flags Combiner::KeptFlags(Flags flags) const {
  // A partial result may overflow where none of the original ones did.
  constexpr Flags OfIntegers =
      flag::NoSignedWrap | flag::NoUnsignedWrap | flag::Disjoint | flag::NonNegative;
  return flags & ~(NeedsReassociation() ? flag::NoNaNs | flag::NoInfinities : OfIntegers);
}

} // namespace jlm::transforms::vectors
