#include "transforms/reorder/Moves.hpp"

#include "transforms/reorder/Distribution.hpp"
#include "transforms/reorder/Products.hpp"

namespace jlm::transforms {
namespace {

using enum Step::Kind;

/// The steps, with the loop around each row of statements.
Schedule Sunk(const Step &loop, const Schedule &steps) {
  Schedule result;
  ForEachPart(
      steps, [&](const Step &inner) { result.push_back(inner.Around(Sunk(loop, inner.body))); },
      [&](std::span<const Step> row) { result.push_back(loop.Around({row.begin(), row.end()})); });
  return result;
}

Schedule WithoutTiles(size_t axis, const Schedule &steps) {
  Schedule result;
  for (const Step &step : steps) {
    Schedule body = WithoutTiles(axis, step.body);
    if (step.kind == Tiles && step.axis == axis)
      result.insert(result.end(), body.begin(), body.end());
    else
      result.push_back(step.Around(std::move(body)));
  }
  return result;
}

std::vector<const Step *> FirstLoopOfEachAxis(std::span<const Step> steps) {
  std::vector<const Step *> loops;
  ForEachStep(steps, [&](const Step &step) {
    if (step.IsLoop() && std::ranges::count(loops, step.axis, &Step::axis) == 0)
      loops.push_back(&step);
  });
  return loops;
}

class Proposer {
public:
  Proposer(MoveKind kind, const Frame &frame, const Schedule &schedule, const Widths &widths)
      : kind_(kind), frame_(frame), schedule_(schedule), widths_(widths) {}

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
    else if (kind_ == MoveKind::Tile)
      Tile(loop);
    else if (kind_ == MoveKind::Block && isOuterPoints)
      Block(loop);
    else if (kind_ == MoveKind::Pack && isOuterPoints)
      Pack(loop);
    else if (kind_ == MoveKind::Parallelize && !loop.IsInnermost())
      TileForThreads(loop);
  }

  void Add(const Step &subject, uint32_t width, const Step &first, size_t count,
           const Schedule &others) {
    proposals_.push_back({{kind_, subject.id, width}, Replaced(schedule_, first, count, others)});
  }

  void Interchange(const Step &loop) {
    const Schedule sunk = Sunk(loop, loop.body);
    for (const uint32_t width : widths_.choices)
      Add(loop, width, loop, 1, width == 1 ? sunk : Schedule{loop.As(Tiles, width, sunk)});
  }

  void Distribute(const Step &loop) {
    Schedule pieces;
    for (Schedule &body : SplitBody(Arrangement(frame_, schedule_), loop))
      pieces.push_back(loop.Around(std::move(body)));
    if (pieces.size() > 1)
      Add(loop, 1, loop, 1, pieces);
  }

  void Fuse(const Schedule &steps) {
    const auto isLoop = std::mem_fn(&Step::IsLoop);
    for (auto first = std::find_if(steps.begin(), steps.end(), isLoop); first != steps.end();) {
      const auto second = std::find_if(first + 1, steps.end(), isLoop);
      if (second != steps.end() && RunAlike(*first, *second)) {
        // What stands between them mostly starts the values of the second.
        Schedule fused(first + 1, second);
        fused.push_back(Joined(*first, *second));
        Add(*first, 1, *first, second - first + 1, fused);
        FuseDeeper(*first, second - first + 1, fused);
      }
      first = second;
    }
  }

  bool RunAlike(const Step &a, const Step &b) const {
    const std::span<const NestLoop> loops = frame_.statements.nest.loops();
    return a.kind == Points && b.kind == Points && a.axis == b.axis &&
           loops[a.id].repeats == loops[b.id].repeats;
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
      if (!RunAlike(left, right))
        return;
      *body = {Joined(left, right)};
      Add(first, 1, first, count, fused);
    }
  }

  void Jam(const Step &loop) {
    for (const uint32_t width : widths_.choices)
      Add(loop, width, loop, 1, {loop.As(Jammed, width, loop.body)});
  }

  void Tile(const Step &outer) {
    for (const Step *inner : FirstLoopOfEachAxis(outer.body)) {
      if (outer.kind == Tiles && outer.axis == inner->axis)
        continue;
      for (const Step &tiled : Tiled(*inner, {outer}))
        Add(*inner, tiled.width, outer, 1, {tiled});
    }
  }

  void TileForThreads(const Step &outer) {
    const auto loops = FirstLoopOfEachAxis({&outer, 1});
    for (const auto &[index, second] : ::llvm::enumerate(loops)) {
      for (const Step &once : Tiled(*second, {outer})) {
        Add(*second, 1, outer, 1, {once});
        for (const Step *first : std::span(loops).first(index)) {
          for (const Step &twice : Tiled(*first, {once}))
            Add(*first, 1, outer, 1, {twice});
        }
      }
    }
  }

  /// For each width, the steps in a loop over tiles along the axis of `loop`.
  std::vector<Step> Tiled(const Step &loop, const Schedule &steps) const {
    const Schedule body = WithoutTiles(loop.axis, steps);
    std::vector<Step> all;
    all.reserve(widths_.choices.size());
    for (const uint32_t width : widths_.choices)
      all.push_back(loop.As(Tiles, width, body));
    return all;
  }

  void Block(const Step &outer) {
    std::vector band{&outer};
    while (band.back()->body.size() == 1 && band.back()->body[0].kind == Points)
      band.push_back(band.back()->body.data());
    if (!band.back()->IsInnermost())
      return;
    for (const uint32_t width : widths_.choices) {
      Step tiled = outer;
      for (const Step *loop : ::llvm::reverse(band))
        tiled = loop->As(Tiles, loop == band.back() ? widths_.row : width, {std::move(tiled)});
      Add(outer, width, outer, 1, {std::move(tiled)});
    }
  }

  void Pack(const Step &outer) {
    for (const uint32_t width : widths_.choices) {
      for (const Schedule &steps : AsPackedProducts(frame_, outer, width, widths_))
        Add(outer, width, outer, 1, steps);
    }
  }

  MoveKind kind_;
  const Frame &frame_;
  const Schedule &schedule_;
  const Widths &widths_;
  std::vector<Proposal> proposals_;
};

} // namespace

std::vector<Proposal> Propose(MoveKind kind, const Frame &frame, const Schedule &schedule,
                              const Widths &widths) {
  return Proposer(kind, frame, schedule, widths).Run();
}

} // namespace jlm::transforms
