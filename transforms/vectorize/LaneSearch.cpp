#include "transforms/vectorize/LaneSearch.hpp"

#include <bit>

namespace jlm::transforms::vectors {

LaneSearch::LaneSearch(Widener &widener, const Search &search)
    : widener_(widener), draft_(widener.draft()), search_(search) {
  const Carried &first = *search.members[0];
  // A mask needs no shuffle to select lanes as wide as those that were compared.
  const Node *test = first.updates[0].conditions.back().predicate->node();
  const uint64_t compared =
      As<CompareOperation>(test)
          ? LayoutOf(test->region()).BitSize(test->operand(0).type()).value_or(32)
          : 32;
  // Where every update takes one invariant, it only matters whether there was any.
  Output *found = search.relation ? nullptr : ValueByPosition(first);
  isFlag_ = found && widener.body().IsInvariant(*found);
  const Type &type = IntegerOf(std::clamp<uint64_t>(std::bit_ceil(compared), isFlag_ ? 8 : 32, 64));
  Recipe &position = isFlag_
                         ? draft_.Constant(type, -1)
                         : widener.Induction({nullptr, Polynomial::Of(IterationOf(Root))}, type);
  positions_ = &draft_.Carry(isFlag_ ? "found" : "position",
                             draft_.In(Form::Vector, draft_.Constant(type, isFlag_ ? 0 : -1)));
  positions_->operands.push_back(
      &draft_.In(Form::Vector, draft_.Select(Updated(), position, *positions_)));
}

Recipe &LaneSearch::Updated() {
  Recipe *any = nullptr;
  for (const Update &update : search_.members[0]->updates) {
    Recipe *all = nullptr;
    for (const Condition &condition : update.conditions)
      all = &draft_.Both(all, widener_.Test(condition));
    any = &draft_.Either(any, *all);
  }
  // A later match makes up for a poison one, even from another lane. An extremum stays poison.
  return search_.relation ? *any : draft_.Compute(LaneOperation::Freeze(), BoolType(), {any});
}

Recipe &LaneSearch::ExitValue(const Carried &member, Recipe &lanes, Recipe &start) {
  if (search_.ignoresPosition)
    return Best(lanes);
  if (!winner_)
    winner_ = &Winner(lanes);
  const Type &type = winner_->type();
  if (Output *value = ValueByPosition(member)) {
    Recipe &found = widener_.At(*value, draft_.Resize(CastKind::ZExt, *winner_, IntegerOf(64)));
    return draft_.Select(draft_.Compare(Relation::Slt, *winner_, draft_.Constant(type, 0)), start,
                         found);
  }
  // Without any update, all lanes still have the start.
  Recipe &first = draft_.Resize(CastKind::Trunc, widener_.first(), type);
  Recipe &lane = draft_.Binary(BinaryKind::And, draft_.Binary(BinaryKind::Sub, *winner_, first),
                               draft_.Constant(type, draft_.shape.lanes() - 1));
  return draft_.Add<PickLane>(lanes, lane);
}

Recipe &LaneSearch::Winner(Recipe &extrema) {
  Recipe *positions = &draft_.AddHere<AfterLoop>(*positions_);
  if (isFlag_)
    return draft_.Binary(BinaryKind::Xor, draft_.Add<Reduce>(BinaryKind::Or, *positions),
                         draft_.Constant(positions->type(), -1));
  if (search_.relation) {
    const Relation equal = Is<FloatType>(extrema.type()) ? Relation::FOeq : Relation::Eq;
    positions = &draft_.Select(draft_.Compare(equal, extrema, Best(extrema)), *positions,
                               draft_.Constant(positions->type(), -1));
  }
  // -1 loses in both orders.
  const bool firstWins = search_.relation && !(OutcomesOf(*search_.relation) & outcome::Equal);
  return draft_.Add<Reduce>(firstWins ? Builtin::UMin : Builtin::SMax, *positions);
}

Recipe &LaneSearch::Best(Recipe &extrema) {
  return draft_.Add<Reduce>(LaneOperation(ExtremumKeeping(search_.relation.value())), extrema);
}

Output *LaneSearch::ValueByPosition(const Carried &member) const {
  Output *value = member.updates[0].value;
  return std::ranges::count(member.updates, value, &Update::value) == std::ssize(member.updates) &&
                 widener_.body().FollowsFromIteration(*value)
             ? value
             : nullptr;
}

} // namespace jlm::transforms::vectors
