#include "tools/pass-plugin/ReplacedPasses.hpp"

#include <llvm/ADT/StringSet.h>

namespace jlm::plugin {

// LLVM also calls passes optional that a mode depends on: profiling, coverage, the lowering of type
// tests, the removal of what ThinLTO imported, and those of other plugins. So this lists what is
// skipped, and a pass that it forgets costs time, not correctness.
bool IsReplaced(::llvm::StringRef pass) {
  // clang-format off
  static const ::llvm::StringSet<> replaced{
    // Across functions.
    "argpromotion", "called-value-propagation", "callsite-splitting", "constmerge", "deadargelim",
    "expand-variadics", "function-attrs", "globalopt", "globalsplit", "inferattrs", "inline",
    "ipsccp", "norecurse-lto-inference", "openmp-opt", "openmp-opt-cgscc", "pgo-icall-prom",
    "rel-lookup-table-converter", "rpo-function-attrs",
    // Values and control.
    "adce", "aggressive-instcombine", "alignment-from-assumptions", "bdce", "chr",
    "constraint-elimination", "correlated-propagation", "div-rem-pairs", "drop-unnecessary-assumes",
    "early-cse", "float2int", "gvn", "infer-alignment", "instcombine", "instsimplify",
    "jump-threading", "libcalls-shrinkwrap", "lower-expect", "reassociate", "sccp", "simplifycfg",
    "speculative-execution", "tailcallelim",
    // Memory. `declare-to-assign` prepares debug info for these.
    "declare-to-assign", "dse", "mem2reg", "memcpyopt", "mldst-motion", "move-auto-init", "sroa",
    // Loops and vectors. `transform-warning` would report the hints that these left unheeded.
    "extra-simple-loop-unswitch-passes", "indvars", "inject-tli-mappings", "lcssa", "licm",
    "loop-deletion", "loop-distribute", "loop-idiom", "loop-instsimplify", "loop-load-elim",
    "loop-rotate", "loop-simplify", "loop-simplifycfg", "loop-sink", "loop-unroll",
    "loop-unroll-full", "loop-vectorize", "pgo-memop-opt", "simple-loop-unswitch", "slp-vectorizer",
    "transform-warning", "vector-combine",
  };
  // clang-format on
  return replaced.contains(pass);
}

} // namespace jlm::plugin
