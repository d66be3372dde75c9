#include "tools/check/solver/Functions.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/check/solver/Execution.hpp"

namespace jlm::solver {
namespace {

constexpr const char *RepeatedUndef = "an undef that is used twice, or is branched on";

/// As the user wrote it: `%x`, where a dump has `%x.0`.
std::string NameOf(const Output &parameter) {
  const std::string reference = rvsdg::Reference(parameter);
  return reference.substr(0, reference.rfind('.'));
}

Verdict Compare(Solver &solver, const Symbol &source, const Symbol &target, const Effort &effort,
                const FunctionComparison &how) {
  const Region &body = source.definition->body();
  World world(solver.context(), LayoutOf(body));
  std::vector<Scalars> arguments;
  for (const TypePtr &type : As<FunctionType>(*source.valueType)->parameters()) {
    arguments.push_back(world.AddInput(NameOf(body.argument(arguments.size())), *type));
    for (const Scalar &scalar : arguments.back())
      world.Assume(!world.IsLocal(scalar.object));
  }

  Execution before(world, "source");
  Execution after(world, "target");
  const auto run = [&](Execution &side, const Symbol &function, const Symbol *observer) {
    if (observer)
      side.AllowCallsTo(*observer);
    if (!how.areVersions)
      side.KeepAllocasApart();
    side.Call(function, arguments, /*runsDeadNodes=*/!how.areVersions);
  };
  run(before, source, how.sourceObserver);
  run(after, target, how.targetObserver);
  if (before.RepeatsUndef())
    before.behaviour().approximation = RepeatedUndef;
  if (after.RepeatsUndef() && !how.areVersions)
    throw Unsupported(RepeatedUndef);
  const Truth refines = before.IsRefinedBy(after);
  if (how.needsDefinedSource && !solver.FindInputs(world, !before.behaviour().isUndefined, effort))
    return {Verdict::Kind::Undecided, "the original always has undefined behaviour"};
  return solver.Decide(
      {before.behaviour(), after.behaviour(), refines, before.result(), after.result()}, effort);
}

} // namespace

Verdict CompareFunctions(Solver &solver, const Symbol &source, const Symbol &target,
                         const Effort &effort, const FunctionComparison &how) {
  try {
    return Compare(solver, source, target, effort, how);
  } catch (const Unsupported &lack) {
    return NoModelOf(lack.what());
  }
}

} // namespace jlm::solver
