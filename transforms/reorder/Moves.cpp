#include "transforms/reorder/Moves.hpp"

#include "transforms/reorder/Distribution.hpp"

namespace jlm::transforms {
namespace {

using enum Step::Kind;

Step Around(Step::Kind kind, const Step &loop, uint32_t width, Schedule body) {
  return {kind, loop.id, loop.depth, width, std::move(body)};
}

/// The steps, with the loop around each row of statements.
Schedule Sunk(const Step &loop, const Schedule &steps) {
  Schedule result;
  ForEachPart(
      steps,
      [&](const Step &inner) {
        result.push_back(Around(inner.kind, inner, inner.width, Sunk(loop, inner.body)));
      },
      [&](std::span<const Step> row) {
        result.push_back(Around(Points, loop, 1, {row.begin(), row.end()}));
      });
  return result;
}

Schedule WithoutTiles(size_t depth, const Schedule &steps) {
  Schedule result;
  for (const Step &step : steps) {
    Schedule body = WithoutTiles(depth, step.body);
    if (step.kind == Tiles && step.depth == depth)
      result.insert(result.end(), body.begin(), body.end());
    else
      result.push_back(Around(step.kind, step, step.width, std::move(body)));
  }
  return result;
}

/// The steps, with `count` of them from `first` on replaced. Those may be at any depth.
Schedule Replaced(const Schedule &steps, const Step &first, size_t count, const Schedule &others) {
  Schedule result;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step &step = steps[i];
    if (&step == &first) {
      result.insert(result.end(), others.begin(), others.end());
      i += count - 1;
    } else {
      result.push_back(
          Around(step.kind, step, step.width, Replaced(step.body, first, count, others)));
    }
  }
  return result;
}

class Proposer {
public:
  Proposer(MoveKind kind, const Statements &statements, const Schedule &schedule,
           std::span<const uint32_t> widths)
      : kind_(kind), statements_(statements), schedule_(schedule), widths_(widths) {}

  std::vector<Proposal> Run() {
    if (kind_ == MoveKind::Fuse)
      Fuse(schedule_);
    ForEachStep(schedule_, [&](const Step &step) {
      if (step.IsLoop())
        Visit(step);
    });
    return std::move(proposals_);
  }

private:
  void Visit(const Step &loop) {
    const bool isOuterPoints = loop.kind == Points && !loop.IsInnermost();
    if (kind_ == MoveKind::Fuse)
      Fuse(loop.body);
    else if (kind_ == MoveKind::Distribute && loop.kind == Points)
      Distribute(loop);
    else if (kind_ == MoveKind::Interchange && isOuterPoints)
      Interchange(loop);
    else if (kind_ == MoveKind::UnrollAndJam && isOuterPoints)
      Jam(loop);
    else if (kind_ == MoveKind::Tile && loop.kind != Tiles)
      Tile(loop);
  }

  void Add(const Step &subject, uint32_t width, const Step &first, size_t count,
           const Schedule &others) {
    proposals_.push_back({{kind_, subject.id, width}, Replaced(schedule_, first, count, others)});
  }

  void Interchange(const Step &loop) {
    const Schedule sunk = Sunk(loop, loop.body);
    for (const uint32_t width : widths_)
      Add(loop, width, loop, 1, width == 1 ? sunk : Schedule{Around(Tiles, loop, width, sunk)});
  }

  void Distribute(const Step &loop) {
    Schedule pieces;
    for (Schedule &body : SplitBody(statements_, Placement(statements_, schedule_), loop))
      pieces.push_back(Around(Points, loop, 1, std::move(body)));
    if (pieces.size() > 1)
      Add(loop, 1, loop, 1, pieces);
  }

  void Fuse(const Schedule &steps) {
    const auto isLoop = std::mem_fn(&Step::IsLoop);
    for (auto first = std::find_if(steps.begin(), steps.end(), isLoop); first != steps.end();) {
      const auto second = std::find_if(first + 1, steps.end(), isLoop);
      if (second != steps.end() && first->kind == Points && second->kind == Points &&
          first->depth == second->depth) {
        // What stands between them mostly starts the values of the second.
        Schedule fused(first + 1, second);
        fused.push_back(Joined(*first, *second));
        Add(*first, 1, *first, second - first + 1, fused);
        FuseDeeper(*first, second - first + 1, fused);
      }
      first = second;
    }
  }

  static Step Joined(Step first, const Step &second) {
    first.body.insert(first.body.end(), second.body.begin(), second.body.end());
    return first;
  }

  /// Fusing two outer loops may pay only once their inner loops are fused as well.
  void FuseDeeper(const Step &first, size_t count, Schedule fused) {
    for (Schedule *body = &fused.back().body; body->size() == 2; body = &body->front().body) {
      const Step &left = body->front();
      const Step &right = body->back();
      if (left.kind != Points || right.kind != Points || left.depth != right.depth)
        return;
      *body = {Joined(left, right)};
      Add(first, 1, first, count, fused);
    }
  }

  void Jam(const Step &loop) {
    for (const uint32_t width : widths_)
      Add(loop, width, loop, 1, {Around(Jammed, loop, width, loop.body)});
  }

  void Tile(const Step &outer) {
    DepthSet seen = 0;
    ForEachStep(outer.body, [&](const Step &inner) {
      const DepthSet own = DepthSet{1} << inner.depth;
      if (!inner.IsLoop() || (std::exchange(seen, seen | own) & own))
        return;
      const Schedule body = WithoutTiles(inner.depth, {outer});
      for (const uint32_t width : widths_)
        Add(inner, width, outer, 1, {Around(Tiles, inner, width, body)});
    });
  }

  MoveKind kind_;
  const Statements &statements_;
  const Schedule &schedule_;
  std::span<const uint32_t> widths_;
  std::vector<Proposal> proposals_;
};

} // namespace

std::vector<Proposal> Propose(MoveKind kind, const Statements &statements, const Schedule &schedule,
                              std::span<const uint32_t> widths) {
  return Proposer(kind, statements, schedule, widths).Run();
}

} // namespace jlm::transforms
