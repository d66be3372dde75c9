// From a `ControlFlowGraph` to a lambda.

#include "jlm/llvm/builder/ControlFlowGraph.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/flow/FlowConversion.hpp"

#include <fmt/core.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>

namespace jlm::llvm {
namespace {

using rvsdg::Error;
using rvsdg::Vertex;

/// The blocks that the entry reaches. Vertex 0 only leads to the entry, which may then be in a
/// loop.
class Flow {
public:
  explicit Flow(const BasicBlock &entry) {
    graph_.AddVertex(std::array{VertexOf(entry)});
    graph_.AddVertex();
    for (Vertex next = FirstBlock; next < blocks_.size(); ++next)
      AddEdgesOf(*blocks_[next]);
  }

  static constexpr Vertex Exit = 1;
  static constexpr Vertex FirstBlock = 2;

  const rvsdg::Digraph &graph() const { return graph_; }
  std::span<const BasicBlock *const> blocks() const {
    return std::span(blocks_).subspan(FirstBlock);
  }
  /// Null for vertex 0.
  const BasicBlock *BlockOf(Vertex vertex) const { return blocks_[vertex]; }

private:
  Vertex VertexOf(const BasicBlock &block) {
    const auto [vertex, isNew] = vertices_.try_emplace(&block, blocks_.size());
    if (isNew)
      blocks_.push_back(&block);
    return vertex->second;
  }

  void AddEdgesOf(const BasicBlock &block) {
    if (!block.ending())
      throw Error(
          fmt::format("the block '{}' has no ending; give it a Jump, Branch, Switch, Return "
                      "or Unreachable",
                      block.name()));
    graph_.AddVertex();
    if (block.ending()->returns)
      graph_.AddEdge(Exit);
    for (const BasicBlock *successor : block.ending()->successors)
      graph_.AddEdge(VertexOf(*successor));
  }

  rvsdg::Digraph graph_;
  std::vector<const BasicBlock *> blocks_ = std::vector<const BasicBlock *>(FirstBlock);
  ::llvm::DenseMap<const BasicBlock *, Vertex> vertices_;
};

/// The variables that a block reads before it assigns them. All others need no routing.
Variables SharedVariables(const Flow &flow, const Variables &assignedAtStart) {
  ::llvm::DenseMap<const Variable *, const BasicBlock *> lastWriter;
  ::llvm::MapVector<const Variable *, const BasicBlock *> firstReader;
  for (const Variable *variable : assignedAtStart)
    lastWriter[variable] = nullptr;
  for (const BasicBlock *block : flow.blocks()) {
    const auto read = [&](const Variable *variable) {
      if (variable && lastWriter.lookup(variable) != block)
        firstReader.try_emplace(variable, block);
    };
    for (const auto &code : block->codes()) {
      std::ranges::for_each(code->operands(), read);
      for (const Variable *result : code->results())
        lastWriter[result] = block;
    }
    read(block->ending()->operand);
  }

  Variables shared;
  for (const auto &[variable, reader] : firstReader) {
    if (!lastWriter.contains(variable))
      throw Error(fmt::format("the block '{}' reads the variable '{}' of type {}, which nothing in "
                              "this function assigns; Assign it first",
                              reader->name(), variable->name(), variable->type().debug_string()));
    shared.push_back(variable);
  }
  return shared;
}

} // namespace

class ControlFlowGraph::Converter final : FunctionBuilder, rvsdg::BlockTranslator {
public:
  Converter(const ControlFlowGraph &source, const Flow &flow, const Variables &shared)
      : FunctionBuilder(source.module_, source.function_), source_(source), flow_(flow) {
    if (source.loopsEnd_)
      AssumeLoopsEnd();
    for (const Variable *state : {source.ioState_, source.memoryState_})
      locals_.try_emplace(state, State(state->type()).value());
    for (const Variable *variable : shared) {
      if (!locals_.contains(variable))
        locals_.try_emplace(variable, Declare(variable->type().shared(), variable->name()));
    }
    if (const TypePtr &type = As<FunctionType>(*symbol().valueType)->result())
      result_ = Declare(type);
  }

  rvsdg::LambdaNode &Run() {
    for (size_t i = 0; i < source_.parameters_.size(); ++i)
      Write(source_.parameters_[i], parameter(i));
    for (const auto &[address, type] : source_.allocas_)
      Write(address, FunctionBuilder::Alloca(type));
    ConvertFlow(flow_.graph(), rvsdg::LoopForest(flow_.graph()), Flow::Exit, structure(), *this);
    return Return(result_ ? Wires{*result_} : Wires{});
  }

private:
  void TranslateBlock(Vertex vertex) override {
    const BasicBlock *block = flow_.BlockOf(vertex);
    if (!block)
      return;
    for (const auto &code : block->codes())
      Translate(*code);
    if (block->ending()->returns && result_)
      Assign(*result_, Read(block->ending()->operand));
  }

  void Translate(const ThreeAddressCode &code) {
    if (code.IsAssignment()) {
      Write(code.result(0), Read(code.operand(0)));
      return;
    }
    Wires operands;
    for (const Variable *operand : code.operands())
      operands.push_back(Read(operand));
    SimpleNode &node = Add(code.operation(), operands);
    node.annotations.flags = code.flags;
    for (Output &output : node.outputs())
      Write(code.result(output.index()), output);
  }

  Choice TranslateBranch(Vertex vertex) override {
    const BasicBlock::Ending &ending = *flow_.BlockOf(vertex)->ending();
    return {Read(ending.operand).output(), ending.selector.value()};
  }

  void TranslateEdge(Vertex source, Vertex target) override {
    const auto successors = flow_.graph().successors(source);
    if (successors.size() > 1 && target == successors[0])
      HoldBack();
  }

  void FinishLoop(const rvsdg::Loop &loop, rvsdg::ThetaNode & /*theta*/) override {
    HoldBack();
    if (loop.hasExit)
      EndIteration();
    else
      Add(MayNotEndOperation());
  }

  Wire Read(const Variable *variable) {
    const auto local = locals_.find(variable);
    return local == locals_.end() ? Wire(*withinBlock_.lookup(variable)) : Wire(local->second);
  }

  void Write(const Variable *variable, Output &value) {
    if (const auto local = locals_.find(variable); local != locals_.end())
      Assign(local->second, value);
    else
      withinBlock_[variable] = &value;
  }

  const ControlFlowGraph &source_;
  const Flow &flow_;
  ::llvm::DenseMap<const Variable *, Local> locals_;
  ::llvm::DenseMap<const Variable *, Output *> withinBlock_;
  std::optional<Local> result_;
};

rvsdg::LambdaNode &ControlFlowGraph::Convert() const {
  const Flow flow(blocks_.front());
  Variables assignedAtStart = parameters_;
  assignedAtStart.insert(assignedAtStart.end(), {ioState_, memoryState_});
  for (const auto &[address, type] : allocas_)
    assignedAtStart.push_back(address);
  return Converter(*this, flow, SharedVariables(flow, assignedAtStart)).Run();
}

} // namespace jlm::llvm
