#include "transforms/reorder/Products.hpp"

#include "transforms/reorder/Arrangement.hpp"

#include <bit>

namespace jlm::transforms {
namespace {

using enum Step::Kind;

constexpr size_t NumLoops = 3;

/// A perfect nest for each row of statements in the loop that have one domain.
Schedule Isolated(const Frame &frame, const Step &loop) {
  Schedule nests;
  ForEachPart(
      loop.body,
      [&](const Step &inner) {
        for (Step &nest : Isolated(frame, inner))
          nests.push_back(loop.Around({std::move(nest)}));
      },
      [&](std::span<const Step> row) {
        for (const std::span<const Step> alike : frame.RunsOfOneShape(row))
          nests.push_back(loop.Around({alike.begin(), alike.end()}));
      });
  return nests;
}

/// The axes along which the row's results differ: its stores, and the temporaries that outlive it.
DepthSet AxesOfResults(const Frame &frame, const Schedule &row) {
  const auto isInRow = [&](StatementId id) { return std::ranges::count(row, id, &Step::id) > 0; };
  DepthSet axes = 0;
  for (const Step &step : row) {
    for (const NestAccess *access : frame.statements.all[step.id].accesses)
      axes |= access->isStore ? AxesOf(frame, step.id, *access) : 0;
  }
  for (const auto &[id, temporary] : ::llvm::enumerate(frame.statements.temporaries)) {
    if (std::ranges::any_of(temporary.writers, isInRow) &&
        !std::ranges::all_of(temporary.statements, isInRow))
      axes |= FirstDepths(frame.temporaryDepths[id]);
  }
  return axes;
}

/// `isTransposed` takes the outer of the two loops that select a result for `j`.
std::optional<Step> AsProduct(const Frame &frame, const Step &nest, bool isTransposed,
                              uint32_t numRows, const Widths &widths) {
  if (nest.Height() != NumLoops)
    return std::nullopt;
  std::array loops{&nest, nest.body.data(), nest.body[0].body.data()};
  const Schedule &row = loops.back()->body;
  const DepthSet results = AxesOfResults(frame, row);
  const auto sums = [&](const Step *loop) { return !Has(results, loop->axis); };
  if (frame.of[row[0].id].pinned != 0 || std::ranges::count_if(loops, sums) != 1 ||
      std::ranges::count(loops, Points, &Step::kind) != NumLoops)
    return std::nullopt;
  std::ranges::sort(loops, {}, [&](const Step *loop) { return std::pair(sums(loop), loop->axis); });
  const Step &i = *loops[isTransposed ? 1 : 0];
  const Step &j = *loops[isTransposed ? 0 : 1];
  const Step &k = *loops[2];

  Schedule packs;
  uint64_t bytesPerPoint = 0;
  for (const Step &step : row) {
    const auto packed = PackableAccesses(
        frame, step.id, DepthSet{1} << j.axis | DepthSet{1} << k.axis, DepthSet{1} << i.axis);
    for (const NestAccess *access : packed)
      bytesPerPoint += PanelStrideOf(*access);
    if (!packed.empty())
      packs.push_back({Pack, step.id});
  }
  if (packs.empty())
    return std::nullopt;
  const auto numTerms = static_cast<uint32_t>(
      std::bit_floor(std::max<uint64_t>(widths.panelBytes / bytesPerPoint / widths.row, 2)));
  Step lanes = j.Around({k.Around(row)});
  lanes.numVectors = widths.numVectors;
  return k.As(
      Tiles, numTerms,
      {j.As(Tiles, widths.row,
            {k.Around({j.Around(std::move(packs))}), i.As(Jammed, numRows, {std::move(lanes)})})});
}

} // namespace

std::vector<Schedule> AsPackedProducts(const Frame &frame, const Step &outer, uint32_t numRows,
                                       const Widths &widths) {
  std::vector<Schedule> all;
  if (outer.Height() != NumLoops)
    return all;
  for (const bool isTransposed : {false, true}) {
    Schedule nests = Isolated(frame, outer);
    bool hasProduct = false;
    for (Step &nest : nests) {
      if (auto product = AsProduct(frame, nest, isTransposed, numRows, widths)) {
        nest = std::move(*product);
        hasProduct = true;
      }
    }
    if (hasProduct)
      all.push_back(std::move(nests));
  }
  return all;
}

} // namespace jlm::transforms
