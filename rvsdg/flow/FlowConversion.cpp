#include "rvsdg/flow/FlowConversion.hpp"

#include "rvsdg/Control.hpp"
#include "rvsdg/flow/Restructure.hpp"

namespace jlm::rvsdg {
namespace {

Selector DispatchSelector(const std::vector<Arm> &arms) {
  std::vector<Selector::Case> cases;
  std::optional<uint32_t> defaultArm;
  for (size_t i = 0; i < arms.size(); ++i) {
    if (arms[i].targets.empty())
      defaultArm = i;
    for (const Vertex target : arms[i].targets)
      cases.emplace_back(target, i);
  }
  return {arms.size(), std::move(cases), defaultArm};
}

Selector RepeatSelector(const Loop &loop) {
  std::vector<Selector::Case> cases;
  cases.reserve(loop.headers.size());
  for (const Vertex header : loop.headers)
    cases.emplace_back(header, ThetaNode::Repeat);
  return {2, std::move(cases), ThetaNode::Exit};
}

struct FlowConverter {
  const Digraph &graph;
  const LoopForest &loops;
  StructuredBuilder &builder;
  BlockTranslator &translator;
  StructuredBuilder::Variable next;

  void Convert(const Steps &steps) {
    for (const Step &step : steps)
      Convert(step);
  }

  void Convert(const Step &step) {
    const auto convertArm = [&](size_t arm) { Convert(step.arms[arm].steps); };
    switch (step.kind) {
    case Step::Kind::Block:
      translator.TranslateBlock(step.block);
      if (graph.successors(step.block).empty())
        builder.MarkUnreachable();
      break;
    case Step::Kind::Edge:
      translator.TranslateEdge(step.block, step.target);
      builder.Write(next, LabelOperation(step.target));
      break;
    case Step::Kind::Branch: {
      const BlockTranslator::Choice choice = translator.TranslateBranch(step.block);
      builder.Branch(choice.predicate, choice.selector, convertArm).annotations =
          choice.annotations;
      break;
    }
    case Step::Kind::Dispatch:
      builder.Branch(builder.Read(next), DispatchSelector(step.arms), convertArm);
      break;
    case Step::Kind::Loop: ConvertLoop(*loops.LoopOf(step.block), step.arms[0].steps); break;
    }
  }

  void ConvertLoop(const Loop &loop, const Steps &body) {
    const auto fillBody = [&](ThetaNode &theta) {
      Convert(body);
      translator.FinishLoop(loop, theta);
      theta.SetPredicate(builder.Read(next), RepeatSelector(loop));
    };
    builder.Loop(fillBody, loop.isFlattened);
  }
};

} // namespace

void ConvertFlow(const Digraph &graph, const LoopForest &loops, Vertex exit,
                 StructuredBuilder &builder, BlockTranslator &translator) {
  FlowConverter{graph, loops, builder, translator, builder.Declare(*ControlType::Create())}.Convert(
      Restructure(graph, loops, exit));
}

} // namespace jlm::rvsdg
