#include "transforms/manager/Counterparts.hpp"

namespace jlm::transforms {
namespace {

constexpr std::string_view PassOfRules = "normalize";

std::vector<Counterpart> MakeCounterparts() {
  return {
      // Values
      {"instcombine", {"simplify", "normalize"}},
      {"instsimplify", {"simplify"}},
      {"aggressive-instcombine", {"idioms"}},
      {"early-cse", {"common-nodes"}},
      {"gvn", {"common-nodes", "forward-loads"}, {"load-known"}},
      {"newgvn", {"invariant-values", "common-nodes"}},
      {"sccp", {"constants"}, {"fold-binary", "fold-compare", "fold-cast"}},
      {"correlated-propagation", {}, {"compare-known"}},
      {"lower-constant-intrinsics", {"answer-queries"}},
      {"infer-alignment", {"infer-flags"}},
      {"reassociate", {"reassociate"}},
      {"dce", {"dead-nodes"}},
      {"adce", {"invariant-values", "dead-nodes"}},
      // Control
      {"simplifycfg",
       {"merge-gammas", "merge-tests", "hoist-common", "switch-tables", "if-convert"}},
      {"jump-threading", {"merge-gammas"}},
      {"gvn-hoist", {"hoist-common"}},
      {"gvn-sink", {"merge-stores", "merge-loads", "sink-common"}},
      {"sink", {"sink"}},
      // Memory
      {"mem2reg", {"promote-locals"}},
      {"sroa", {"promote-locals", "split-allocas"}},
      {"dse",
       {},
       {"NormalizeStoreStore", "normalizeStoreAllocaSingleUser", "store-never-read",
        "store-unchanged", "alloca-never-read", "allocation-never-read"}},
      {"memcpyopt", {"merge-fills"}},
      {"mldst-motion", {"merge-stores"}},
      // Across functions
      {"always-inline", {"always-inline"}},
      {"inline", {"inline"}},
      {"partial-inliner", {"inline-fast-paths"}},
      {"globalopt", {"run-constructors", "globals"}},
      {"globaldce", {"dead-symbols"}},
      {"deadargelim", {"arguments"}},
      {"argpromotion", {"promote-arguments"}},
      {"ipsccp", {"arguments", "specialize"}},
      {"function-attrs", {"recursive-effects", "infer-effects"}},
      {"tailcallelim", {"tail-recursion", "tail-calls"}},
      {"pgo-icall-prom", {"frequent-values", "likely-targets"}},
      {"pgo-memop-opt", {"frequent-values"}},
      {"hotcoldsplit", {"outline-cold"}},
      // Loops
      {"loop-rotate", {"invert-loops"}},
      {"licm", {"hoist", "promote-cells"}},
      {"simple-loop-unswitch", {"unswitch"}},
      {"indvars", {"widen-counters", "evaluate-loops", "exit-tests"}},
      {"loop-deletion", {"evaluate-loops"}},
      {"loop-idiom", {"block-idioms", "scan-idioms"}},
      {"loop-versioning-licm", {"version-overlap"}},
      {"irce", {"bounds-checks"}},
      {"loop-load-elim", {"carry-stores"}},
      {"loop-reduce", {"reduce-strength"}},
      {"loop-unroll", {"peel", "unroll", "unroll-searches", "unroll-partially"}},
      {"loop-unroll-full", {"unroll", "unroll-searches"}},
      {"loop-interchange", {"interchange"}},
      {"loop-distribute", {"distribute"}},
      {"loop-fusion", {"fuse"}},
      {"loop-unroll-and-jam", {"unroll-and-jam"}},
      {"loop-vectorize", {"vectorize"}},
      {"slp-vectorizer", {"slp"}},
  };
}

/// A plugin's pass or rule may have a name of LLVM's, and then keeps it.
const Counterpart *CounterpartMeantBy(const Registry &registry, std::string_view name) {
  return registry.HasPassOrRule(name) ? nullptr : FindCounterpart(name);
}

} // namespace

std::span<const Counterpart> AllCounterparts() {
  static const std::vector<Counterpart> counterparts = MakeCounterparts();
  return counterparts;
}

const Counterpart *FindCounterpart(std::string_view llvmName) {
  const auto found = std::ranges::find(AllCounterparts(), llvmName, &Counterpart::llvmName);
  return found == AllCounterparts().end() ? nullptr : &*found;
}

std::vector<std::string_view> LlvmNamesOf(const Pass &pass) {
  std::vector<std::string_view> names;
  for (const Counterpart &counterpart : AllCounterparts()) {
    if (::llvm::is_contained(counterpart.passes, pass.name) ||
        (pass.name == PassOfRules && !counterpart.rules.empty()))
      names.push_back(counterpart.llvmName);
  }
  return names;
}

Pipeline PassesMeantBy(const Registry &registry, std::string_view name) {
  const Counterpart *counterpart = CounterpartMeantBy(registry, name);
  if (!counterpart)
    return {&registry.PassNamed(name)};
  Pipeline passes;
  if (!counterpart->rules.empty())
    passes.push_back(&registry.PassNamed(PassOfRules));
  for (const std::string_view pass : counterpart->passes)
    passes.push_back(&registry.PassNamed(pass));
  return passes;
}

std::vector<std::string_view> SwitchesMeantBy(const Registry &registry, std::string_view name) {
  std::vector<std::string_view> switches{name};
  if (const Counterpart *counterpart = CounterpartMeantBy(registry, name)) {
    switches = counterpart->passes;
    ::llvm::append_range(switches, counterpart->rules);
  }
  for (const std::string_view each : switches)
    registry.CheckPassOrRuleName(each);
  return switches;
}

} // namespace jlm::transforms
