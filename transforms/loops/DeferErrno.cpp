#include "transforms/loops/DeferErrno.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/loops/LoopEffects.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/support/ValueTracker.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

bool IsSquareRoot(Node *node) {
  return RadicandOf(*node) && NumMemoryStateInputs(*node) == 1;
}

/// `errno` is an `int`, and its bytes may also be reached as such.
bool CannotBeErrno(Node *node) {
  return IsPlainLoadOrStore(node) &&
         (Is<FloatType>(AccessedType(*node)) || Is<PointerType>(AccessedType(*node)));
}

/// Empty unless they are all that the loop does besides plain accesses that cannot be to `errno`.
std::vector<Node *> RootsIn(ThetaNode &theta) {
  const auto effects = LoopEffects::Of(theta);
  if (!effects || effects->mayEndTheRun)
    return {};
  std::vector<Node *> roots;
  std::ranges::copy_if(effects->nodes, std::back_inserter(roots), IsSquareRoot);
  const auto isBlind = [](Node *node) { return IsSquareRoot(node) || CannotBeErrno(node); };
  const Preheader preheader(theta);
  return !roots.empty() && preheader.io_state() && preheader.OnlyMemoryStateAfter() &&
                 std::ranges::all_of(effects->nodes, isBlind)
             ? roots
             : std::vector<Node *>();
}

/// Makes a call like `model` on -1 after the loop, if `failures` is not 0.
void FailAfter(ThetaNode &theta, const Node &model, Output &failures) {
  const Preheader preheader(theta);
  Output &state = *preheader.OnlyMemoryStateAfter();
  std::vector<Input *> users;
  for (Input &user : state.users())
    users.push_back(&user);
  auto &gamma = rvsdg::GammaNode::Create(
      CompareOperation::Create(Relation::Ne, failures,
                               ZeroOperation::Create(theta.region(), failures.type())),
      rvsdg::Selector::IfElse());
  Region &arm = gamma.arm(0);
  const Type &type = model.output(0).type();
  Output &callee = CreateValue(arm, SymbolOperation(*CallOperation::DirectCallee(model)));
  SimpleNode &call =
      SimpleNode::Create(arm, *As<CallOperation>(&model),
                         {&IOBarrierOperation::Create(callee, RouteTo(arm, *preheader.io_state())),
                          &FloatConstantOperation::Create(
                              arm, type, -APFloat::getOne(As<FloatType>(type)->semantics())),
                          &RouteTo(arm, state)});
  call.annotations = model.annotations;
  call.annotations.flags = 0;
  Output &after = gamma.AddExit(Outputs{&call.output(1), &RouteTo(gamma.arm(1), state)});
  for (Input *user : users)
    user->SetOrigin(after);
}

void Defer(ThetaNode &theta, std::span<Node *const> roots) {
  const Type &flagType = *IntegerType::Create(32);
  ValueTracker tracker(theta.region());
  rvsdg::StructuredBuilder &builder = tracker.builder();
  const auto failures = builder.Declare(flagType);
  builder.Write(failures, ZeroOperation::Create(theta.region(), flagType));
  for (Node *call : roots) {
    tracker.At(*call, [&, call] {
      Output &number = CallOperation::Arguments(*call)[0].origin();
      Output &root = CreateIntrinsic(Builtin::Sqrt, {&number});
      root.node()->annotations = {.location = call->annotations.location,
                                  .flags = call->annotations.flags};
      call->output(0).ReplaceWith(root);
      BypassStates(*call);
      Output &fails = CompareOperation::Create(
          Relation::FOlt, number, ZeroOperation::Create(call->region(), number.type()));
      builder.Write(failures, BinaryOperation::Create(
                                  BinaryKind::Or, builder.Read(failures),
                                  CastOperation::Create(CastKind::SExt, fails, flagType)));
    });
  }
  tracker.RunIn(theta, [&] { FailAfter(theta, *roots[0], builder.Read(failures)); });
  for (Node *call : roots)
    call->region().Remove(*call);
}

void Visit(PassContext &context, const Region &region) {
  for (Node &node : region.nodes()) {
    auto *theta = As<ThetaNode>(&node);
    const std::vector<Node *> roots = theta ? RootsIn(*theta) : std::vector<Node *>();
    if (!roots.empty() && context.changes.TryChange()) {
      Defer(*theta, roots);
    } else if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
      for (const Region &inner : structural->subregions())
        Visit(context, inner);
    }
  }
}

} // namespace

void DeferErrno(PassContext &context) {
  if (!context.function->traits.favoursSize)
    Visit(context, context.body());
}

} // namespace jlm::transforms
