#include "tools/jlm-opt/Pipeline.hpp"

#include "tools/driver/inspect/Inspector.hpp"
#include "tools/jlm-opt/Reports.hpp"
#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/reorder/Reorder.hpp"

#include <fmt/core.h>

namespace jlm::tool {
namespace {

using driver::Inspector;
using driver::UserError;
using transforms::Level;
using transforms::Pass;
using transforms::PassStorage;
using transforms::Pipeline;
using transforms::Registry;

/// Nothing if the flags ask for none.
std::optional<Level> ChooseLevel(const CommandLine &line, bool listHasLevel) {
  if (!line.level.empty())
    return transforms::LevelNamed("O" + line.level);
  // Only from `-O2` do loops get the shape in which they can be raised.
  return line.raisesBlas && !listHasLevel ? std::optional(Level::O2) : std::nullopt;
}

/// The lists of a flag that may be repeated, as one.
Pipeline Parse(const std::vector<std::string> &lists, const Registry &registry,
               PassStorage &storage) {
  Pipeline pipeline;
  for (const std::string &list : lists) {
    for (const std::string_view element : transforms::SplitOutsideBrackets(list, ',')) {
      if (element == Inspector::TreePrinter.name)
        pipeline.push_back(&Inspector::TreePrinter);
      else if (!element.empty())
        ::llvm::append_range(pipeline, ParsePipeline(element, registry, storage));
    }
  }
  return pipeline;
}

void Insert(const CommandLine &line, Registry &registry, Level level) {
  // A list may hold a level too.
  const auto numPasses = [&] {
    PassStorage storage;
    return registry.PipelineFor(level).size() + Parse(line.passes, registry, storage).size();
  };
  for (const auto &[isBefore, request] : line.insertions) {
    const char *flag = isBefore ? "--insert-before" : "--insert-after";
    const auto [anchor, passes] = ::llvm::StringRef(request).split(':');
    if (passes.empty())
      throw UserError(fmt::format("{} takes a place and passes, as in 'inline#2:licm,gvn', but got "
                                  "'{}'",
                                  flag, request));
    const size_t sizeBefore = numPasses();
    if (isBefore)
      registry.RunBefore(anchor, passes);
    else
      registry.RunAfter(anchor, passes);
    if (numPasses() == sizeBefore)
      Warn(line,
           fmt::format("{}={} does nothing, since this level has no such place", flag, request));
  }
}

/// Puts each of `configured` in the place of the runs of that pass that have its defaults.
void SetOptions(Pipeline &pipeline, const Pipeline &configured) {
  std::map<std::string_view, const Pass *> chosen;
  for (const Pass *pass : configured) {
    if (pass->original && chosen.try_emplace(pass->name, pass).first->second != pass)
      throw UserError(
          fmt::format("--pass-options names '{}' twice; give all its options at once", pass->name));
    std::ranges::replace(pipeline, &pass->Original(), pass);
  }
}

/// The passes of a level, as the flags change them.
Pipeline Adapted(const CommandLine &line, const Registry &registry, Pipeline level) {
  if (line.isBeforeLinking)
    return PipelineBeforeLinking(std::move(level));
  if (line.raisesBlas && !AddRaising(registry, level))
    Warn(line, "--raise-blas does nothing at this level; it needs -O2, -O3, -Os or -Oz");
  return level;
}

/// The pass that reorders nests also finds the loops, and keeps its other options.
void AddThreads(const CommandLine &line, const Registry &registry, PassStorage &storage,
                Pipeline &pipeline) {
  const auto reordering = ReorderingIn(pipeline);
  if (reordering == pipeline.end())
    return Warn(line, "--parallelize does nothing at this level; it needs -O2 or -O3");
  Pass pass = **reordering;
  pass.original = &(*reordering)->Original();
  std::ranges::find(pass.options, transforms::NestThreads.name, &transforms::OptionSetting::name)
      ->value = true;
  *reordering = storage.emplace_back(std::make_shared<const Pass>(std::move(pass))).get();
  pipeline.insert(reordering + 1, &registry.PassNamed("parallelize"));
}

bool OnlyLooks(const std::string &list) {
  return std::ranges::all_of(transforms::SplitOutsideBrackets(list, ','), [](auto element) {
    return element.empty() || element == Inspector::TreePrinter.name;
  });
}

Pipeline Assemble(const CommandLine &line, Registry &registry, PassStorage &storage) {
  if (line.isBeforeProfile && !::llvm::is_contained({"0", "1"}, line.level))
    return PipelineBeforeProfile(registry);
  // As with `default<O2>`, or a printed pipeline. A second run of the passes of `-O0` would do
  // more.
  const bool listHasLevel = HasRequiredPasses(Parse(line.passes, registry, storage));
  const std::optional<Level> level = ChooseLevel(line, listHasLevel);
  Insert(line, registry, level.value_or(Level::O0));
  Pipeline listed = Parse(line.passes, registry, storage);

  Pipeline pipeline;
  if (line.assumesBlas || line.raisesBlas)
    pipeline.push_back(&registry.PassNamed("assume-blas"));
  if (level || !listHasLevel)
    ::llvm::append_range(pipeline,
                         Adapted(line, registry, registry.PipelineFor(level.value_or(Level::O0))));
  else
    listed = Adapted(line, registry, std::move(listed));
  // Looking at the graph does not change which passes run.
  if (line.level.empty() && std::ranges::all_of(line.passes, OnlyLooks))
    pipeline.push_back(&registry.PassNamed("normalize"));
  ::llvm::append_range(pipeline, listed);
  SetOptions(pipeline, Parse(line.passOptions, registry, storage));
  if (line.parallelizes && !line.isBeforeLinking)
    AddThreads(line, registry, storage, pipeline);
  return pipeline;
}

} // namespace

Pipeline ChoosePipeline(const CommandLine &line, Registry &registry, PassStorage &storage) {
  return BlamingUser([&] { return Assemble(line, registry, storage); });
}

std::vector<std::string_view> ChooseDisabled(const CommandLine &line, const Registry &registry) {
  std::vector<std::string_view> names;
  for (const std::string &name : line.disabled)
    ::llvm::append_range(names, BlamingUser([&] { return SwitchesMeantBy(registry, name); }));
  return names;
}

} // namespace jlm::tool
