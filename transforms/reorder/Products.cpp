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

/// A perfect nest in which `k` only adds to what `i` and `j` select.
struct Product {
  /// `isTransposed` takes the outer of the two loops that select a result for `j`.
  static std::optional<Product> Of(const Frame &frame, const Step &nest, bool isTransposed) {
    if (nest.Height() != NumLoops)
      return std::nullopt;
    std::array loops{&nest, nest.body.data(), nest.body[0].body.data()};
    const Schedule &row = loops.back()->body;
    const DepthSet results = AxesOfResults(frame, row);
    const auto sums = [&](const Step *loop) { return !Has(results, loop->axis); };
    if (frame.of[row[0].id].pinned != 0 || std::ranges::count_if(loops, sums) != 1 ||
        std::ranges::count(loops, Points, &Step::kind) != NumLoops)
      return std::nullopt;
    std::ranges::sort(loops, {},
                      [&](const Step *loop) { return std::pair(sums(loop), loop->axis); });
    Product product{*loops[isTransposed ? 1 : 0], *loops[isTransposed ? 0 : 1], *loops[2], row};
    product.FindPacks(frame);
    return product.packs.empty() ? std::nullopt : std::optional(std::move(product));
  }

  void FindPacks(const Frame &frame) {
    for (const Step &step : row) {
      const auto packed = PackableAccesses(
          frame, step.id, DepthSet{1} << j.axis | DepthSet{1} << k.axis, DepthSet{1} << i.axis);
      for (const NestAccess *access : packed)
        bytesPerPoint += PanelStrideOf(*access);
      if (!packed.empty())
        packs.push_back({Pack, step.id});
    }
  }

  /// For one tile of `j` and one of `k`.
  Schedule Kernel(uint32_t numRows, uint32_t numVectors) const {
    Step lanes = j.Around({k.Around(row)});
    lanes.numVectors = numVectors;
    return {k.Around({j.Around(packs)}), i.As(Jammed, numRows, {std::move(lanes)})};
  }

  /// How many rows of `width` points fit.
  uint32_t NumRowsIn(uint64_t bytes, uint32_t width) const {
    return static_cast<uint32_t>(
        std::bit_floor(std::max<uint64_t>(bytes / bytesPerPoint / width, 2)));
  }

  const Step &i;
  const Step &j;
  const Step &k;
  const Schedule &row;
  Schedule packs = {};
  uint64_t bytesPerPoint = 0;
};

} // namespace

std::vector<Schedule> AsPackedProducts(const Frame &frame, const Step &outer, uint32_t numRows,
                                       const Widths &widths) {
  std::vector<Schedule> all;
  const Schedule nests = outer.Height() == NumLoops ? Isolated(frame, outer) : Schedule();
  for (const bool isTransposed : {false, true}) {
    Schedule inPlace;
    Schedule buffered;
    std::optional<Product> last;
    for (const Step &nest : nests) {
      const auto product = Product::Of(frame, nest, isTransposed);
      if (!product) {
        inPlace.push_back(nest);
        buffered.push_back(nest);
        continue;
      }
      const Schedule kernel = product->Kernel(numRows, widths.numVectors);
      inPlace.push_back(product->k.As(Tiles, product->NumRowsIn(widths.panelBytes, widths.row),
                                      {product->j.As(Tiles, widths.row, kernel)}));
      buffered.push_back(
          product->k.As(Tiles, product->NumRowsIn(widths.panelBytes / 2, widths.row), kernel));
      last.emplace(*product);
    }
    if (!last)
      continue;
    all.push_back(std::move(inPlace));
    // Sums that cannot wait where they belong take the other half of the room.
    const uint32_t numSums =
        std::max(last->NumRowsIn(widths.panelBytes / 2, widths.row) / numRows, 1U) * numRows;
    all.push_back(
        {last->i.As(Tiles, numSums, {last->j.As(Tiles, widths.row, std::move(buffered))})});
  }
  return all;
}

} // namespace jlm::transforms
