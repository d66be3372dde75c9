#include "transforms/values/Queries.hpp"

#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Names.hpp"

namespace jlm::transforms {

void AnswerQueries(PassContext &context) {
  if (!NamesAny(context,
                [](const Symbol &symbol) { return symbol.info == &InfoOf(Builtin::IsConstant); }))
    return;
  ForEachNode(context.body(), [&](Node &node) {
    if (!Calls(&node, Builtin::IsConstant) || node.noutputs() != 1 || !context.changes.TryChange())
      return;
    const rvsdg::SimpleOperation *constant =
        ConstantOperationOf(TraceOrigin(CallOperation::Arguments(node)[0].origin()));
    // Only the linker knows an address, or what is computed from one.
    const bool isConstant =
        constant && !Is<SymbolOperation>(*constant) && !Is<ForeignValueOperation>(*constant);
    ReplaceNode(node,
                Outputs{&IntegerConstantOperation::Create(node.region(), BoolType(), isConstant)});
  });
}

} // namespace jlm::transforms
