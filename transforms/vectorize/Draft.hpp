#pragma once

#include "transforms/vectorize/ControlRecipes.hpp"
#include "transforms/vectorize/LoopBody.hpp"
#include "transforms/vectorize/Plan.hpp"
#include "transforms/vectorize/ValueRecipes.hpp"

namespace jlm::transforms::vectors {

/// Adds recipes to a plan. One without effects goes into the outermost of the open loops in which
/// all its operands exist.
class Draft {
public:
  Draft(Plan &plan, const Nest &nest) : plan_(plan), nest_(nest), floor_(&plan.main) {}

  Plan &plan() const { return plan_; }
  /// Of the recipes from here on.
  Shape shape;

  /// The block in which the open loops stand.
  Block &floor() const { return *floor_; }
  void SetFloor(Block &block) { floor_ = &block; }
  /// The body of the innermost open loop, or else the floor.
  Block &current() const;
  /// Begins a loop with a counter from `first`, and gives that. The loop counts the iterations of
  /// loop `id` of the nest. The root's counter is only as wide as an address.
  Recipe &Open(std::unique_ptr<Loop> loop, LoopId id, Recipe &first);
  /// Ends the innermost open loop, which repeats until its counter, growing by `step`, gets to
  /// `end`.
  Loop &Close(int64_t step, Recipe &end);
  /// A value that goes round the innermost or the outermost open loop. The caller adds the operand
  /// for its next value.
  Recipe &Carry(std::string_view role, Recipe &start);
  Recipe &CarryInRoot(std::string_view role, Recipe &start);

  template <class T, class... Arguments>
  T &Add(Arguments &&...arguments) {
    auto recipe = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    T &added = *recipe;
    plan_.Append(BlockFor(added), shape, std::move(recipe));
    return added;
  }
  /// The same for one that must stay in its place.
  template <class T, class... Arguments>
  T &AddHere(Arguments &&...arguments) {
    return plan_.Add<T>(current(), shape, std::forward<Arguments>(arguments)...);
  }

  Recipe &BeforeLoop(const Type &type, std::string name, LiveIn::Maker make,
                     LiveIn::Traits traits = {});
  Recipe &Constant(const APInt &value);
  Recipe &Constant(const Type &type, int64_t value);
  /// A constant of the type in which iterations are counted.
  Recipe &Count(int64_t value) { return Constant(IntegerOf(64), value); }
  Recipe &Zero(const Type &type);
  Recipe &Poison(const Type &type);
  Recipe &Invariant(Output &value);
  /// An i64, or with a base an address. Its iteration numbers are the counters of the open loops,
  /// but `iteration` stands for that of the root, if it is given.
  Recipe &Affine(const AffineValue &value, Recipe *iteration = nullptr);
  /// What an induction is in that iteration of the root, or its low bits.
  Recipe &InductionAt(const AffineValue &induction, const Type &type, Recipe &iteration);

  /// The value in that form. A scalar also serves as lanes.
  Recipe &In(Form form, Recipe &value);
  /// On scalars if all operands are, and otherwise in that form.
  Recipe &Compute(const LaneOperation &operation, const Type &type, Recipes operands,
                  const rvsdg::Annotations &annotations = {}, Form form = Form::Vector);
  Recipe &Binary(const LaneOperation &operation, Recipe &left, Recipe &right);
  Recipe &Compare(Relation relation, Recipe &left, Recipe &right);
  /// Truncates an integer, or extends it as `extension` says.
  Recipe &Resize(CastKind extension, Recipe &value, const Type &type);
  Recipe &Select(Recipe &condition, Recipe &ifTrue, Recipe &ifFalse, bool isBlend = false);
  // The second may be poison where the first decides.
  Recipe &Both(Recipe *first, Recipe &second);
  Recipe &Either(Recipe *first, Recipe &second);

private:
  struct OpenLoop {
    std::unique_ptr<Loop> loop;
    LoopId id;
    Recipe *counter;
  };

  Block &BlockFor(const Recipe &recipe) const;
  Recipe &Evaluate(const Polynomial &invariant);
  /// `c ? a + x : a` as `a + (c ? x : 0)`, or null.
  Recipe *MaskOperand(Recipe &condition, Recipe &changed, Recipe &kept, bool changesIfTrue);

  Plan &plan_;
  const Nest &nest_;
  Block *floor_;
  std::vector<OpenLoop> open_;
  ::llvm::DenseMap<APInt, Recipe *> constants_;
  ::llvm::DenseMap<Output *, Recipe *> invariants_;
  /// Only for the present outermost loop.
  ::llvm::DenseMap<std::pair<Recipe *, uint32_t>, Recipe *> converted_;
};

} // namespace jlm::transforms::vectors
