#pragma once

#include "tools/check/RewriteProver.hpp"
#include "tools/jlm-opt/CommandLine.hpp"
#include "transforms/Registry.hpp"

namespace jlm::tool {

/// `--prove`: says for each pair such as `@src` and `@tgt` whether the second refines the first.
/// Throws a `UserError` unless all are proved.
void ProveFunctions(const CommandLine &line, const transforms::Registry &registry);

/// `--prove-rewrites`: prints the counts. Throws a `Miscompile` if a rewrite is refuted.
void ReportOnRewrites(const CommandLine &line, const transforms::check::RewriteProver &prover);

} // namespace jlm::tool
