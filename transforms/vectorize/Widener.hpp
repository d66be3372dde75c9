#pragma once

#include "transforms/vectorize/CarriedValues.hpp"
#include "transforms/vectorize/Draft.hpp"
#include "transforms/vectorize/Narrower.hpp"

namespace jlm::transforms::vectors {

/// Gives the recipes for the values and masks of one vector loop, each made when it is first asked
/// for. Values need not be resolved.
class Widener {
public:
  /// The loop begins with iteration `first`.
  Widener(Draft &draft, const LoopBody &body, const CarriedValues &carried, Recipe &first,
          bool narrows)
      : draft_(draft), body_(body), carried_(carried), first_(first), narrower_(*this, narrows) {}

  /// One for the same loop that knows none of its values.
  Widener Sibling(bool mayNarrow) const {
    return {draft_, body_, carried_, first_, mayNarrow && narrower_.IsEnabled()};
  }

  Draft &draft() const { return draft_; }
  Recipe &first() const { return first_; }
  const LoopBody &body() const { return body_; }
  Narrower &narrower() { return narrower_; }

  /// Says how to make a value that is not a plain operation: a load, or a loop value.
  void Offer(Output &value, std::function<Recipe &()> make) { offers_[&value] = std::move(make); }
  bool IsOffered(Output &value) const { return offers_.contains(&value); }
  void Define(Output &value, Recipe &recipe) { values_[&value] = &recipe; }
  /// Some value was asked for before it could be made, so the plan is useless.
  bool HasFailed() const { return hasFailed_; }

  /// In whichever form it comes.
  Recipe &Of(Output &routed);
  Recipe &Vector(Output &value) { return draft_.In(Form::Vector, Of(value)); }
  /// An address, as a scalar for each lane.
  Recipe &Lanes(Output &routed);
  /// For a value that follows from the iteration number: what it is in that iteration.
  Recipe &At(Output &value, Recipe &iteration);
  /// The vectors of an induction, or of its low bits.
  Recipe &Induction(const AffineValue &induction, const Type &type);

  /// At the end of the loop, so that no induction is alive together with its next value.
  void AdvanceInductions();

  /// Whether it holds, in the lanes that get to its gamma or select.
  Recipe &Test(const Condition &condition);
  /// Turns the other lanes off, in all masks from here on.
  void Restrict(Recipe &active) { active_ = &active; }
  /// The lanes that run the region; null for all.
  Recipe *MaskOf(Region &region);
  /// Joins what `valueOf` gives for each alternative of a select or a gamma's output.
  Recipe &Choose(Output &choice, const std::function<Recipe &(Output &)> &valueOf);

  rvsdg::Annotations AnnotationsOf(const Node &node) const;

private:
  Recipe &Make(Output &value);
  Recipe &MakeOperation(Output &value, const LaneOperation &operation);
  Recipe &MakeCall(const Node &call);
  Recipe &MakeTest(const Condition &condition);

  Draft &draft_;
  const LoopBody &body_;
  const CarriedValues &carried_;
  Recipe &first_;
  Narrower narrower_;
  ::llvm::DenseMap<Output *, std::function<Recipe &()>> offers_;
  /// Null while it is being made.
  ::llvm::DenseMap<Output *, Recipe *> values_;
  ::llvm::DenseMap<Output *, Recipe *> lanes_;
  ::llvm::DenseMap<std::tuple<Output *, const rvsdg::Selector *, size_t>, Recipe *> tests_;
  ::llvm::DenseMap<Region *, Recipe *> masks_;
  /// Each with what it grows by.
  std::vector<std::pair<Recipe *, Recipe *>> inductions_;
  Recipe *active_ = nullptr;
  bool hasFailed_ = false;
};

/// What `make` gives, once for each key. It may add to the map itself.
template <class Map, class Make>
Recipe &Remembered(Map &map, const typename Map::key_type &key, const Make &make) {
  if (Recipe *known = map.lookup(key))
    return *known;
  Recipe &made = make();
  return *(map[key] = &made);
}

} // namespace jlm::transforms::vectors
