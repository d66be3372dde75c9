#include "llvm-frontend/Phis.hpp"

#include "jlm/llvm/ir/operators/Markers.hpp"
#include "llvm-frontend/Annotations.hpp"

namespace jlm::frontend {
namespace {

/// A gamma may need an output for each variable that any arm sends. Only one edge is taken at a
/// time, so blocks can share their variables. That blurs which value is which, and so is done only
/// in functions with more receiving blocks than this.
constexpr size_t MaxBlocksWithOwnVariables = 512;

bool IsReceiver(const ir::Instruction &instruction) {
  return isa<ir::PHINode, ir::LandingPadInst>(instruction);
}

} // namespace

Phis::Phis(FunctionContext &context, const ControlFlow &flow, const rvsdg::LoopForest &loops)
    : context_(context) {
  const ir::Function &function = *flow.BlockOf(0).getParent();
  shares_ = std::cmp_greater(
      ir::count_if(function, [](const ir::BasicBlock &block) { return IsReceiver(block.front()); }),
      MaxBlocksWithOwnVariables);
  ir::DenseMap<const Type *, std::vector<Variable>> shared;

  for (const ir::BasicBlock &block : function) {
    const Vertex target = flow.VertexOf(block);
    const Lifetime lifetime =
        shares_ || loops.IsHeader(target) ? Lifetime::Carried : Lifetime::WithinIteration;
    ir::SmallDenseMap<const Type *, size_t> numTaken;
    for (const ir::Instruction &receiver : block) {
      if (!IsReceiver(receiver))
        break;
      const Type &type = context.TypeOf(receiver);
      std::vector<Variable> &pool = shared[&type];
      const size_t slot = shares_ ? numTaken[&type]++ : pool.size();
      if (slot == pool.size())
        pool.push_back(context.builder().Declare(type, lifetime));
      variables_[&receiver] = pool[slot];

      if (const auto *phi = dyn_cast<ir::PHINode>(&receiver)) {
        for (const auto [source, value] : ir::zip(phi->blocks(), phi->incoming_values()))
          copies_.push_back({flow.VertexOf(*source), target, pool[slot], value.get()});
      }
    }
  }
  std::ranges::sort(copies_, {},
                    [](const Copy &c) { return std::tuple(c.source, c.target, c.variable); });
}

void Phis::Send(Vertex source, Vertex target) {
  const auto edgeOf = [](const Copy &copy) { return std::pair(copy.source, copy.target); };
  const auto edge = std::pair(source, target);
  for (auto copy = std::ranges::lower_bound(copies_, edge, {}, edgeOf);
       copy != copies_.end() && edgeOf(*copy) == edge; ++copy)
    context_.builder().Write(copy->variable, context_.ValueOf(*copy->value));
}

void Phis::SendException(const ir::LandingPadInst &pad, Output &exception) {
  context_.builder().Write(variables_.lookup(&pad), exception);
}

void Phis::Receive(const ir::Instruction &receiver) {
  const Variable variable = variables_.lookup(&receiver);
  Output *value = &context_.builder().Read(variable);
  if (const Flags flags = ImportFlags(receiver)) {
    value = &CreateValue(value->region(), PhiFlagsOperation(value->type()), {value});
    value->node()->annotations.flags = flags;
  }
  context_.Define(receiver, *value);
  context_.builder().Forget(variable);
  if (!shares_)
    context_.builder().Retire(variable);
}

} // namespace jlm::frontend
