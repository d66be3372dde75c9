#include "transforms/reorder/Schedule.hpp"

#include <fmt/format.h>

namespace jlm::transforms {

size_t Step::Height() const {
  size_t inner = 0;
  for (const Step &step : body)
    inner = std::max(inner, step.Height());
  return IsLoop() ? inner + 1 : 0;
}

void ForEachPart(const Schedule &steps, ::llvm::function_ref<void(const Step &)> onLoop,
                 ::llvm::function_ref<void(std::span<const Step>)> onRow) {
  for (auto next = steps.begin(); next != steps.end();) {
    const auto end = std::find_if(next, steps.end(), std::mem_fn(&Step::IsLoop));
    if (end == next)
      onLoop(*next++);
    else
      onRow({std::exchange(next, end), end});
  }
}

std::vector<const Step *> ParallelLoopsIn(std::span<const Step> steps) {
  std::vector<const Step *> loops;
  ForEachStep(steps, [&](const Step &step) {
    if (step.threads != Step::Threads::One)
      loops.push_back(&step);
  });
  return loops;
}

std::string Describe(const Schedule &steps) {
  constexpr std::array Kinds{"s", "pack s", "x", "tile x", "jam x"};
  constexpr std::array Threads{"", "parallel ", "split parallel ", "wavefront "};
  std::vector<std::string> parts;
  for (const Step &step : steps) {
    std::string &text = parts.emplace_back(fmt::format(
        "{}{}{}{}", Threads[static_cast<size_t>(step.threads)], step.numVectors > 0 ? "lanes " : "",
        Kinds[static_cast<size_t>(step.kind)], step.IsLoop() ? step.axis : step.id));
    if (step.width > 1)
      text += fmt::format("/{}", step.width);
    if (step.IsLoop())
      text += fmt::format(" {{ {} }}", Describe(step.body));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

Schedule Replaced(const Schedule &steps, const Step &first, size_t count, const Schedule &others) {
  Schedule result;
  for (size_t i = 0; i < steps.size(); ++i) {
    if (&steps[i] == &first) {
      result.insert(result.end(), others.begin(), others.end());
      i += count - 1;
    } else {
      result.push_back(steps[i].Around(Replaced(steps[i].body, first, count, others)));
    }
  }
  return result;
}

} // namespace jlm::transforms
