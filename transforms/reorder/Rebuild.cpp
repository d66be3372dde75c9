#include "transforms/reorder/Rebuild.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/nests/NestCopy.hpp"
#include "transforms/reorder/LoopEmitter.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {

using rvsdg::ThetaNode;

void Rebuild(const Estimator &estimator, const Schedule &schedule, const Assumptions &assumptions,
             double minParallelWork) {
  const Nest &nest = estimator.frame().statements.nest;
  ThetaNode &first = *nest.roots()[0];
  Outputs replacements;

  {
    Prologue prologue(nest);
    const Preheader preheader(first);
    auto &gamma = rvsdg::GammaNode::Create(prologue.Check(assumptions), rvsdg::Selector::IfElse());
    ExpectFirstArm(gamma);
    Input &memoryInput = preheader.OnlyMemoryState().value().input;
    rvsdg::Argument &memory = gamma.AddEntry(gamma.arm(0), memoryInput.origin());
    LoopEmitter emitter(estimator, schedule, prologue, RouteTo(gamma.arm(0), *preheader.io_state()),
                        memory, minParallelWork);
    const Outputs fast = emitter.Emit(assumptions);

    // The prologue may have added loads meanwhile.
    memory.entry()->SetOrigin(memoryInput.origin());
    nest.region().Move(gamma, &first);

    // With least sizes, the original is for small ones, which unrolling slows down.
    replacements =
        WithFallback(nest, gamma, fast, assumptions.first().empty() ? 0 : history::Unrolled);
  }

  for (ThetaNode *root : ::llvm::reverse(nest.roots())) {
    const size_t numBefore = replacements.size() - root->noutputs();
    ReplaceNode(*root, std::span(replacements).subspan(numBefore));
    replacements.resize(numBefore);
  }
}

} // namespace jlm::transforms
