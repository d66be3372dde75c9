#include "transforms/reorder/Frame.hpp"

namespace jlm::transforms {
namespace {

/// The loops of each statement, shared with the statement before wherever `isSame` allows.
Schedule InOrderOfAxes(const Frame &frame, const auto &isSame) {
  Schedule schedule;
  for (StatementId id = 0; id < frame.of.size(); ++id) {
    Schedule *steps = &schedule;
    for (const auto &[axis, along] : ::llvm::enumerate(frame.of[id].axes)) {
      if (steps->empty() || !steps->back().IsLoop() || !isSame(steps->back().id, along.loop))
        steps->push_back({Step::Kind::Points, along.loop, axis});
      steps = &steps->back().body;
    }
    steps->push_back({Step::Kind::Leaf, id});
  }
  return schedule;
}

/// Gives all statements of a root the same number of axes, one axis at a time.
class Aligner {
public:
  explicit Aligner(Frame &frame) : frame_(frame), nest_(frame.statements.nest) {}

  /// Steps of the source's schedule that stand side by side.
  using Siblings = std::vector<const Step *>;

  void AddAxes(const std::vector<Siblings> &groups, size_t height) {
    if (height == 0)
      return;
    const auto isDeep = [&](const Step *step) { return step->Height() == height; };
    const auto hasDeep = [&](const Siblings &group) { return std::ranges::any_of(group, isDeep); };
    const Step *neighbour = *std::ranges::find_if(*std::ranges::find_if(groups, hasDeep), isDeep);
    bool isAfter = false;
    std::vector<Siblings> inner;
    for (const Siblings &group : groups) {
      if (hasDeep(group))
        std::tie(neighbour, isAfter) = std::pair(*std::ranges::find_if(group, isDeep), false);
      for (const Step *step : group) {
        if (isDeep(step)) {
          AddLoop(*step);
          std::tie(neighbour, isAfter) = std::pair(step, true);
          ::llvm::append_range(inner.emplace_back(), ::llvm::make_pointer_range(step->body));
        } else {
          Pin(*step, *neighbour, isAfter);
          inner.push_back({step});
        }
      }
    }
    AddAxes(inner, height - 1);
  }

private:
  void ForEachStatement(const Step &step, const auto &visit) {
    ForEachStep(std::span(&step, 1), [&](const Step &each) {
      if (!each.IsLoop())
        visit(frame_.of[each.id]);
    });
  }

  void AddLoop(const Step &loop) {
    const Polynomial origin = nest_.loops()[loop.id].origin;
    ForEachStatement(loop, [&](Coordinates &each) { each.AddAxis(loop.id, origin); });
  }

  /// Of several bounds it takes the one that moves with the deepest loop, and so stays the closest.
  void Pin(const Step &step, const Step &neighbour, bool isAfter) {
    const NestLoop &loop = nest_.loops()[neighbour.id];
    const Indeterminate iteration = IterationOf(neighbour.id);
    Constraints bounds = nest_.DomainOf(loop.theta->body());
    std::erase_if(bounds, [&](const Polynomial &bound) {
      return SlopeOf(bound, iteration) != (isAfter ? -1 : 1);
    });

    const Step *inside = &neighbour;
    while (inside->IsLoop())
      inside = &inside->body.front();
    for (Polynomial &bound : bounds)
      bound = frame_.of[inside->id].InAxes(loop.origin +
                                           ((bound.With(iteration, 0) + 1) * (isAfter ? 1 : -1)));
    const Polynomial position = std::ranges::max(bounds, {}, AxesIn);
    ForEachStatement(step, [&](Coordinates &each) { each.AddPinnedAxis(neighbour.id, position); });
  }

  Frame &frame_;
  const Nest &nest_;
};

/// Nothing if there are no such iterations.
std::optional<Distances> DistancesIn(const Frame &frame, const Precedence &precedence) {
  const Statements &statements = frame.statements;
  IterationPairs pairs = precedence.dependence
                             ? precedence.dependence->pairs
                             : IterationPairs(statements.all[precedence.source].domain,
                                              statements.all[precedence.sink].domain);
  const auto sourcePath = statements.PathOf(precedence.source);
  const auto sinkPath = statements.PathOf(precedence.sink);
  for (size_t depth = 0; !precedence.dependence && depth < precedence.distances.size(); ++depth)
    pairs.Limit(Polynomial::Of(IterationOf(sourcePath[depth])),
                Polynomial::Of(IterationOf(sinkPath[depth])), precedence.distances[depth]);
  Distances distances;
  for (const auto &[source, sink] :
       ::llvm::zip(frame.of[precedence.source].axes, frame.of[precedence.sink].axes)) {
    const auto distance = pairs.DistanceOf(source.position, sink.position);
    if (!distance)
      return std::nullopt;
    distances.push_back(*distance);
  }
  return distances;
}

/// The axes on which all users agree, as long as they depend only on the temporary's own loops.
std::optional<size_t> DepthIn(const Frame &frame, const Temporary &temporary) {
  const Coordinates &first = frame.of[temporary.statements[0]];
  size_t numLoops = 0;
  for (size_t axis = 0; axis < first.axes.size(); ++axis) {
    const auto agrees = [&](StatementId id) {
      return axis < frame.of[id].axes.size() &&
             frame.of[id].axes[axis].position == first.axes[axis].position;
    };
    const size_t withThis = numLoops + (Has(first.pinned, axis) ? 0 : 1);
    if (withThis > temporary.depth || !std::ranges::all_of(temporary.statements, agrees))
      return numLoops == temporary.depth ? std::optional(axis) : std::nullopt;
    numLoops = withThis;
  }
  return first.axes.size();
}

} // namespace

DepthSet AxesIn(const Polynomial &value) {
  DepthSet axes = 0;
  for (const Polynomial::Term &term : value.terms()) {
    for (const Indeterminate factor : term.monomial.factors()) {
      if (factor >= AxisOf(0) && factor < TileOf(0))
        axes |= DepthSet{1} << (factor - AxisOf(0));
    }
  }
  return axes;
}

int64_t SlopeOf(const Polynomial &constraint, Indeterminate variable) {
  return constraint.CoefficientOf(variable).ConstantTerm();
}

void Coordinates::AddAxis(LoopId loop, const Polynomial &origin) {
  iterations.emplace_back(loop, Polynomial::Of(AxisOf(axes.size())) - InAxes(origin));
  axes.push_back({Polynomial::Of(IterationOf(loop)) + origin, loop});
}

void Coordinates::AddPinnedAxis(LoopId loop, const Polynomial &position) {
  Polynomial ofIterations = position;
  for (const auto &[axis, earlier] : ::llvm::enumerate(axes))
    ofIterations = ofIterations.With(AxisOf(axis), earlier.position);
  pinned |= DepthSet{1} << axes.size();
  axes.push_back({ofIterations, loop});
}

Polynomial Coordinates::InAxes(Polynomial value) const {
  for (const auto &[loop, iteration] : iterations)
    value = value.With(IterationOf(loop), iteration);
  return value;
}

DepthSet Coordinates::AxesOf(DepthSet depths) const {
  DepthSet moving = 0;
  for (const auto &[depth, iteration] : ::llvm::enumerate(iterations))
    moving |= Has(depths, depth) ? AxesIn(iteration.second) : 0;
  return moving;
}

Frame Frame::OfSource(const Statements &statements) {
  Frame frame{statements, std::vector<Coordinates>(statements.all.size()), statements.precedences};
  for (StatementId id = 0; id < frame.of.size(); ++id) {
    for (const LoopId loop : statements.PathOf(id))
      frame.of[id].AddAxis(loop, 0);
  }
  frame.isOfSource = true;
  frame.Complete();
  frame.start = InOrderOfAxes(frame, std::equal_to());
  return frame;
}

std::optional<Frame> Frame::Aligned(const Statements &statements) {
  const Schedule source = OfSource(statements).start;
  const auto root = std::ranges::find_if(source, &Step::IsLoop);
  Frame frame{statements, std::vector<Coordinates>(statements.all.size())};
  if (std::ranges::count_if(source, &Step::IsLoop) != 1)
    return std::nullopt;
  Aligner(frame).AddAxes({{&*root}}, root->Height());
  if (!frame.Complete())
    return std::nullopt;
  for (Precedence precedence : statements.precedences) {
    if (auto distances = DistancesIn(frame, precedence)) {
      precedence.distances = std::move(*distances);
      frame.precedences.push_back(std::move(precedence));
    }
  }
  frame.start = InOrderOfAxes(frame, [](LoopId, LoopId) { return true; });
  return frame;
}

::llvm::SmallVector<std::span<const Step>, 2>
Frame::RunsOfOneShape(std::span<const Step> row) const {
  ::llvm::SmallVector<std::span<const Step>, 2> runs;
  for (auto next = row.begin(); next != row.end();) {
    const auto differs = [&](const Step &step) { return of[step.id].shape != of[next->id].shape; };
    const auto end = std::find_if(next, row.end(), differs);
    runs.emplace_back(std::exchange(next, end), end);
  }
  return runs;
}

bool Frame::Complete() {
  for (StatementId id = 0; id < of.size(); ++id) {
    Coordinates &own = of[id];
    own.domain.clear();
    for (const Polynomial &constraint : statements.all[id].domain)
      own.domain.push_back(own.InAxes(constraint));
    for (const auto &[axis, along] : ::llvm::enumerate(own.axes)) {
      const Polynomial error = Polynomial::Of(AxisOf(axis)) - own.InAxes(along.position);
      if (Has(own.pinned, axis))
        own.domain.insert(own.domain.end(), {error, -error});
    }
    const auto isAlike = [&](const Coordinates &other) {
      // In one vector loop, a load would stall behind the store of its neighbour.
      const bool areFused =
          !isOfSource && statements.all[&other - of.data()].loop != statements.all[id].loop;
      return !areFused && std::ranges::is_permutation(other.domain, own.domain);
    };
    own.shape = std::ranges::find_if(of.begin(), of.begin() + static_cast<ptrdiff_t>(id), isAlike) -
                of.begin();
    if (!std::ranges::all_of(own.domain, &Polynomial::IsValid))
      return false;
  }
  temporaryDepths.clear();
  return std::ranges::all_of(statements.temporaries, [&](const Temporary &temporary) {
    const auto depth = DepthIn(*this, temporary);
    temporaryDepths.push_back(depth.value_or(0));
    return depth.has_value();
  });
}

} // namespace jlm::transforms
