#include "transforms/vectorize/VectorLoop.hpp"

#include "transforms/vectorize/AccessWidener.hpp"
#include "transforms/vectorize/Chains.hpp"
#include "transforms/vectorize/Estimates.hpp"
#include "transforms/vectorize/Execution.hpp"
#include "transforms/vectorize/LaneSearch.hpp"

namespace jlm::transforms::vectors {
namespace {

using Role = Carried::Role;

class LoopBuilder {
public:
  LoopBuilder(Draft &draft, const Subject &subject, const Progress &start, bool narrows)
      : draft_(draft), subject_(subject), body_(subject.body), carried_(subject.carried),
        start_(start), widener_(draft, body_, carried_, *start.done, narrows),
        accesses_(widener_, subject), joins_(carried_.all().size()) {}

  std::optional<VectorLoop> Build(Recipe &end, double expectedIterations) {
    Recipe &counter = Open(Root, *start_.done, {expectedIterations, Latency()});
    const auto asCount = [&](Recipe &value) -> Recipe & {
      return draft_.Resize(CastKind::ZExt, value, end.type());
    };
    if (draft_.shape.isMasked)
      widener_.Restrict(LanesBelow(draft_.Binary(BinaryKind::Sub, end, asCount(counter))));
    for (const Carried &value : carried_.all())
      joins_[IndexOf(value)] = Begin(value);
    if (!body_.stays().empty())
      AddExits();
    AddSteps(subject_.order.steps);
    for (const Carried &value : carried_.all())
      End(value);
    std::vector<LaneSearch> searches;
    for (const Search &search : carried_.searches())
      searches.emplace_back(widener_, search);
    widener_.AdvanceInductions();
    Loop &loop = draft_.Close(draft_.shape.lanes(), end);
    if (widener_.HasFailed())
      return std::nullopt;
    Progress after = start_;
    after.done = body_.stays().empty() ? &end : &asCount(draft_.AddHere<AfterLoop>(counter));
    for (const auto &[value, exit] : ::llvm::zip(carried_.all(), ExitValues(searches, *after.done)))
      after.values[value.index] = exit;
    return VectorLoop{&loop, after, widener_.narrower().HasNarrowed()};
  }

private:
  size_t IndexOf(const Carried &value) const { return &value - carried_.all().data(); }
  Recipe &StartOf(const Carried &value) const { return *start_.values[value.index]; }

  Cost Latency() const {
    Cost longest = 0;
    for (const Carried &value : carried_.all())
      longest = std::max(longest, LatencyOf(body_, Root, value.index) *
                                      (value.role == Role::InOrder ? draft_.shape.lanes() : 1));
    return longest;
  }

  Recipe &Open(LoopId id, Recipe &first, Loop::Estimate estimate) {
    auto loop = std::make_unique<Loop>(estimate);
    loop->annotations = body_.theta(id).annotations;
    return draft_.Open(std::move(loop), id, first);
  }

  /// The mask of the first so many lanes.
  Recipe &LanesBelow(Recipe &count) {
    const Shape shape = draft_.shape;
    const Type &type = IntegerOf(std::clamp(subject_.target.VectorBits() / shape.width, 8U, 32U));
    Recipe &fitting = draft_.Binary(Builtin::UMin, count, draft_.Count(shape.lanes()));
    return draft_.Compare(
        Relation::Slt,
        draft_.Add<Steps>(Form::Vector, draft_.Constant(type, 0), draft_.Constant(type, 1)),
        draft_.Resize(CastKind::Trunc, fitting, type));
  }

  void AddExits() {
    for (const NestAccess &access : body_.nest().accesses()) {
      if (subject_.exits.IsEarly(access))
        accesses_.Add(access);
    }
    const std::span<const Condition> stays = body_.stays();
    Outputs predicates;
    for (const Condition &condition : stays)
      predicates.push_back(condition.predicate);
    const auto isLikeFirst = [&](const Condition &condition) {
      return condition == Condition{condition.predicate, stays[0].selector, stays[0].arm};
    };
    // A search that was unrolled by hand, as `std::find` is.
    const auto flat = stays.size() > 1 && std::ranges::all_of(stays, isLikeFirst)
                          ? FlatRecords::Of(body_, subject_.groups, predicates)
                          : std::nullopt;
    if (flat)
      accesses_.Flatten(*flat, [&](Widener &elements) { BreakUnless(elements, stays.first(1)); });
    else
      BreakUnless(widener_, stays);
  }

  void BreakUnless(Widener &widener, std::span<const Condition> stays) {
    Recipe *leaves = nullptr;
    for (const Condition &condition : stays)
      leaves = &draft_.Either(leaves, draft_.Binary(BinaryKind::Xor, widener.Test(condition),
                                                    draft_.Constant(BoolType(), 1)));
    // The lanes after an exit may be poison.
    Recipe &defined =
        draft_.Compute(LaneOperation::Freeze(), BoolType(), {&draft_.In(Form::Vector, *leaves)});
    draft_.AddHere<Break>(draft_.Add<Reduce>(BinaryKind::Or, defined));
  }

  void AddSteps(std::span<Node *const> steps) {
    for (const Node *step : steps) {
      if (const auto inner = body_.nest().IdOf(step))
        AddInnerLoop(*inner);
      else if (const NestAccess &access = *body_.nest().AccessOf(*step);
               !carried_.IsSunk(access) && !subject_.exits.IsEarly(access))
        accesses_.Add(access);
    }
  }

  /// All lanes run the same iterations of an inner loop.
  void AddInnerLoop(LoopId id) {
    const rvsdg::ThetaNode &theta = body_.theta(id);
    const auto inItsForm = [&](Output &pre, const Input &source) -> Recipe & {
      return body_.IsVarying(pre) ? widener_.Vector(source.origin()) : widener_.Of(source.origin());
    };
    std::vector<std::pair<rvsdg::LoopValue, Recipe *>> values;
    for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
      if (const rvsdg::LoopValue value = theta.loop_value(i); body_.values().contains(&value.pre))
        values.emplace_back(value, &inItsForm(value.pre, value.input));
    }
    Recipe &count = draft_.Affine({nullptr, body_.nest().loops()[id].repeats.value() + 1});
    accesses_.Flush();

    Open(id, draft_.Constant(count.type(), 0),
         {ExpectedTripCount(body_.nest(), id), LatencyOf(body_, id)});
    for (auto &[value, recipe] : values) {
      recipe = &draft_.Carry("carried", *recipe);
      widener_.Define(value.pre, *recipe);
    }
    AddSteps(body_.StepsOf(id));
    for (const auto &[value, recipe] : values)
      recipe->operands.push_back(&inItsForm(value.pre, value.post));
    accesses_.Flush();
    draft_.Close(1, count);
    for (const auto &[value, recipe] : values)
      widener_.Define(value.output, draft_.AddHere<AfterLoop>(*recipe));
  }

  /// Gives the join that carries the value, if it needs one.
  Recipe *Begin(const Carried &value) {
    if (value.role == Role::Induction || value.role == Role::Copy)
      return nullptr;
    if (value.role == Role::InOrder)
      return &BeginInOrder(value);
    if (NarrowTermOf(value))
      return &draft_.Carry("reduction", StartOf(value));
    Recipe *start = &StartOf(value);
    // The start counts once, so it is combined with the lanes after the loop.
    if (value.combiner && !value.combiner->IsIdempotent())
      start = &draft_.BeforeLoop(
          start->type(), "identity",
          [combiner = *value.combiner, &type = start->type()](Execution &e) -> Output & {
            return combiner.Identity(e.region(), type);
          },
          {OperandKind::Constant});
    constexpr std::array Names{"", "recurrence", "reduction", "choice"};
    Recipe &join =
        draft_.Carry(Names[static_cast<size_t>(value.role)], draft_.In(Form::Vector, *start));
    if (value.role == Role::Recurrence)
      OfferPrevious(value, join);
    else
      widener_.Define(*value.pre, join);
    return &join;
  }

  Recipe &BeginInOrder(const Carried &value) {
    Recipe &join = draft_.Carry("in-order", StartOf(value));
    OfferPrevious(value, join);
    widener_.Offer(*value.post, [this, &value, &join]() -> Recipe & {
      Recipes operands{&join};
      std::vector<InOrder::Step> steps;
      Output *previous = value.pre;
      for (Output *result : InOrderChain(body_, value)) {
        const Outputs sources = body_.SourcesOf(*result);
        for (Output *source : sources) {
          if (source != previous)
            operands.push_back(&draft_.In(Form::Lanes, widener_.Of(*source)));
        }
        steps.push_back(
            {LaneOperation::Of(result->node()).value(), widener_.AnnotationsOf(*result->node()),
             sources.size() - 1,
             static_cast<size_t>(std::ranges::find(sources, previous) - sources.begin())});
        previous = result;
      }
      return draft_.Add<InOrder>(std::move(steps), operands);
    });
    return join;
  }

  void OfferPrevious(const Carried &value, Recipe &join) {
    widener_.Offer(*value.pre, [this, &value, &join]() -> Recipe & {
      return draft_.Add<Splice>(draft_.In(Form::Vector, join), widener_.Vector(*value.post));
    });
  }

  /// For a sum that stays a scalar, since the lanes of its one term are best added up at once.
  Output *NarrowTermOf(const Carried &value) {
    if (value.role != Role::Reduction || !AsBinary(*value.post, BinaryKind::Add) ||
        draft_.shape.isMasked)
      return nullptr;
    const Outputs sources = body_.SourcesOf(*value.post);
    Output *term = sources[sources[0] == value.pre ? 1 : 0];
    return ::llvm::is_contained(sources, value.pre) && widener_.narrower().BitsOfSum(*term)
               ? term
               : nullptr;
  }

  void End(const Carried &value) {
    if (Recipe *join = joins_[IndexOf(value)])
      join->operands.push_back(&Next(value, *join));
  }

  Recipe &Next(const Carried &value, Recipe &join) {
    if (value.role == Role::InOrder)
      return draft_.Add<PickLane>(widener_.Of(*value.post));
    if (Recipe *active = widener_.MaskOf(body_.theta().body()))
      return draft_.In(Form::Vector, draft_.Select(*active, widener_.Vector(*value.post), join));
    Output *term = NarrowTermOf(value);
    if (!term)
      return widener_.Vector(*value.post);
    Narrower &narrower = widener_.narrower();
    Recipe &terms = draft_.In(Form::Vector, narrower.Low(*term, narrower.BitsOfSum(*term).value()));
    return draft_.Binary(
        BinaryKind::Add, join,
        draft_.Resize(CastKind::ZExt, draft_.Add<Reduce>(BinaryKind::Add, terms), join.type()));
  }

  std::vector<Recipe *> ExitValues(std::span<LaneSearch> searches, Recipe &end) {
    std::vector<Recipe *> exits(joins_.size());
    for (const Carried &value : carried_.all()) {
      if (Recipe *join = joins_[IndexOf(value)])
        exits[IndexOf(value)] = &ExitValue(value, draft_.AddHere<AfterLoop>(*join), end);
    }
    for (LaneSearch &search : searches) {
      for (const Carried *member : search.members())
        exits[IndexOf(*member)] =
            &search.ExitValue(*member, *exits[IndexOf(*member)], StartOf(*member));
    }
    const auto exitOf = [&](const Output &post) {
      return exits[IndexOf(*carried_.EndingAs(post))];
    };
    for (const Carried &value : carried_.all()) {
      if (value.role == Role::Copy)
        exits[IndexOf(value)] = exitOf(*value.post);
    }
    for (const NestAccess &access : body_.nest().accesses()) {
      if (carried_.IsSunk(access))
        accesses_.StoreOnce(access, *exitOf(body_.StoredBy(access)));
    }
    return exits;
  }

  /// For a choice, this is still its lanes.
  Recipe &ExitValue(const Carried &value, Recipe &lanes, Recipe &end) {
    if (value.role == Role::Recurrence && body_.FollowsFromIteration(*value.post))
      return widener_.At(*value.post,
                         draft_.Binary(BinaryKind::Sub, end, draft_.Constant(end.type(), 1)));
    if (value.role == Role::Recurrence)
      return draft_.Add<PickLane>(lanes);
    if (value.role != Role::Reduction || lanes.form() == Form::Scalar)
      return lanes;
    const LaneOperation operation(*value.combiner);
    Recipe &combined = draft_.Add<Reduce>(operation, lanes);
    return value.combiner->IsIdempotent() ? combined
                                          : draft_.Binary(operation, StartOf(value), combined);
  }

  Draft &draft_;
  const Subject &subject_;
  const LoopBody &body_;
  const CarriedValues &carried_;
  const Progress &start_;
  Widener widener_;
  AccessWidener accesses_;
  std::vector<Recipe *> joins_;
};

} // namespace

std::optional<VectorLoop> VectorLoop::Add(Draft &draft, const Subject &subject,
                                          const Progress &start, Recipe &end,
                                          double expectedIterations, bool narrows) {
  return LoopBuilder(draft, subject, start, narrows).Build(end, expectedIterations);
}

bool VectorLoop::MayBeMasked(const Subject &subject) {
  const auto ignoresLastLane = [](const Carried &value) {
    return value.role == Role::Induction || value.role == Role::Reduction ||
           value.role == Role::Copy;
  };
  return subject.groups.empty() && !subject.LeavesLastIteration() &&
         std::ranges::all_of(subject.carried.all(), ignoresLastLane);
}

} // namespace jlm::transforms::vectors
