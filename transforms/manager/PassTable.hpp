#pragma once

// What is built in. A `Registry` looks it up by name.

#include "transforms/Registry.hpp"

namespace jlm::transforms {

std::span<const Pass> BuiltInPasses();
bool IsBuiltIn(const Pass &pass);

constexpr std::array AllLevels{Level::O0, Level::O1, Level::O2, Level::O3, Level::Os, Level::Oz};

/// For a name such as "O2".
std::optional<Level> LevelNamed(std::string_view name);

/// The passes of a level. Those of `O0` are needed for a correct program, and begin every pipeline.
std::vector<std::string_view> PassNamesOf(Level level);

/// Whether it is one of the passes of `O0`.
bool IsRequired(const Pass &pass);
/// Whether the pipeline has all passes of `O0`.
bool HasRequiredPasses(const Pipeline &pipeline);

/// A level's passes without its specialization and its work on loops, which make code larger and
/// harder to analyse. Those are done once, when all that will be inlined is there.
Pipeline PipelineBeforeLinking(Pipeline pipeline);

/// What runs before LLVM instruments a program or reads its profile, at any level from `-O2`.
Pipeline PipelineBeforeProfile(const Registry &registry);

/// The first pass that reorders nests, or the end.
Pipeline::iterator ReorderingIn(Pipeline &pipeline);

/// Adds `raise-blas` where nests still have the shape of the source. False if the pipeline has no
/// work on nests.
bool AddRaising(const Registry &registry, Pipeline &pipeline);

/// A flag by which other RVSDG tools name a pass, and our nearest ones, with commas between.
struct PassAlias {
  std::string_view flag;
  std::string_view passes;
};
std::span<const PassAlias> AllPassAliases();

} // namespace jlm::transforms
