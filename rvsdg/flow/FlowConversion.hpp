#pragma once

#include "rvsdg/flow/LoopForest.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"

namespace jlm::rvsdg {

/// What a front end supplies to have a control-flow graph converted. Each call adds to the current
/// region of the builder.
class BlockTranslator {
public:
  struct Choice {
    Output &predicate;
    /// Arm `i` leads to the block's successor `i`.
    Selector selector;
    Annotations annotations = {};
  };

  virtual ~BlockTranslator() = default;

  virtual void TranslateBlock(Vertex block) = 0;
  /// Follows `TranslateBlock` for a block with several successors.
  virtual Choice TranslateBranch(Vertex block) = 0;
  virtual void TranslateEdge(Vertex /*source*/, Vertex /*target*/) {}
  /// Comes at the end of the loop's body.
  virtual void FinishLoop(const Loop & /*loop*/, ThetaNode & /*theta*/) {}
};

/// Converts a control-flow graph, as `Restructure` describes it, into gammas and thetas.
void ConvertFlow(const Digraph &graph, const LoopForest &loops, Vertex exit,
                 StructuredBuilder &builder, BlockTranslator &translator);

} // namespace jlm::rvsdg
