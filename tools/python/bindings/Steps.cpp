// `jlm.steps`: what `transforms/Steps.hpp` has.

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/builder/Checks.hpp"
#include "tools/driver/session/Edits.hpp"
#include "tools/python/bindings/Expect.hpp"
#include "tools/python/bindings/Parts.hpp"

namespace jlm::python {
namespace {

using namespace jlm::transforms;
using rvsdg::ThetaNode;
using CallToInsert = std::tuple<NodeObject, FunctionObject, std::vector<OutputObject>>;

/// The body is copied about this often.
constexpr size_t MaxUnrollFactor = 1024;

/// For a step that may put gammas or thetas in the node's place.
template <class T>
T &ToReplace(const Stable<Node> &node) {
  driver::CheckMayNest(NestingDepth(node.Get().region()));
  return static_cast<T &>(node.GetToChange());
}

std::optional<std::string_view> WhyNotInlinable(const CallObject &call) {
  const Node &node = call.Get();
  return transforms::WhyNotInlinable(call.session()->module(), call.function(), node);
}

std::vector<NodeObject> Inline(const CallObject &call) {
  if (const auto reason = WhyNotInlinable(call))
    throw Error("the call cannot be inlined: " + std::string(*reason));
  auto &node = ToReplace<SimpleNode>(call);
  return AllBeside(call, InlineCall(call.session()->module(), call.function(), node));
}

std::pair<ThetaObject, ThetaObject> Version(const ThetaObject &loop,
                                            const OutputObject &condition) {
  auto &theta = ToReplace<ThetaNode>(loop);
  driver::CheckIsUsableBy(condition.GetBeside(loop), theta);
  const LoopVersions versions = VersionLoop(theta, RouteTo(theta.region(), condition.Get()));
  return {loop.To<Node>(versions.ifTrue), loop.To<Node>(versions.ifFalse)};
}

OutputObject MakeTripCount(const ThetaObject &loop, const TypeObject &type) {
  Expect(Is<IntegerType>(*type), "the type of an integer");
  const auto counted = CountedLoop::Of(NodeAs<ThetaNode>(loop));
  Expect(counted && counted->HasKnownCount(), "a loop whose trip count is known on entry");
  const rvsdg::InsertBefore position(loop.GetToChange());
  return Beside(loop, counted->MakeTripCount(*type));
}

OutputObject MakeValueAt(const OutputObject &value, const ThetaObject &loop,
                         const OutputObject &iteration) {
  const auto recurrence = RecurrenceOf(value, loop);
  Expect(recurrence && !recurrence->WaitsForIO(), "a value that has a recurrence, and no barrier");
  Output &number = iteration.GetBeside(loop);
  Expect(Is<IntegerType>(number.type()), "an integer for the iteration");
  // From any other region, the operands of the loop may be out of reach.
  ThetaNode &theta = NodeAs<ThetaNode>(loop);
  Expect(&number.region() == &theta.region() || Encloses(theta.body(), number.region()),
         "the number of an iteration in the loop, or beside it");
  iteration.GetToChange();
  return Beside(value, recurrence->MakeAt(number));
}

OutputObject AddObject(const FunctionObject &function, const TypeObject &type) {
  const Stable<Region> body = function.Body();
  const Module &module = function.session()->module();
  CheckHasSize(module, ValueType(type));
  body.GetToChange();
  return Beside(body, AddStackObject(body.function(), type, module.layout().AlignmentOf(*type)));
}

std::vector<NodeObject> Insert(const std::vector<CallToInsert> &wanted) {
  if (wanted.empty())
    return {};
  const NodeObject &first = std::get<NodeObject>(wanted.front());
  std::vector<NewCall> calls;
  for (const auto &[place, callee, arguments] : wanted) {
    NewCall &call = calls.emplace_back(&place.GetBeside(first), &callee.GetIn(*first.session()));
    for (const OutputObject &argument : arguments)
      call.arguments.push_back(&argument.GetBeside(first));
    driver::CheckNewCall(first.session()->module(), call);
  }
  first.GetToChange();
  return AllBeside(first, InsertCalls(first.function(), calls));
}

} // namespace

void BindSteps(py::module_ &steps) {
  steps.def("why_not_inlinable", WhyNotInlinable, "call"_a,
            "Why a call cannot be inlined. None if it can.");
  steps.def("inline_call", Inline, "call"_a,
            "Replaces a call by a copy of its callee's body, and gives the calls in that.");
  steps.def(
      "unroll_loop",
      [](const ThetaObject &loop, size_t factor) {
        if (factor > MaxUnrollFactor)
          throw Error("expected a factor of at most " + std::to_string(MaxUnrollFactor));
        UnrollLoop(ToReplace<ThetaNode>(loop), factor);
      },
      "loop"_a, "factor"_a,
      "Has a loop whose trip count is known on entry run so many iterations at a time.");
  steps.def(
      "version_loop", Version, "loop"_a, "condition"_a,
      "Replaces a loop by a choice between two copies, and gives those for true and for false.");
  steps.def("make_trip_count", MakeTripCount, "loop"_a, "type"_a,
            "Computes a loop's trip count before the loop.");
  steps.def("make_value_at", MakeValueAt, "value"_a, "loop"_a, "iteration"_a,
            "Computes what a recurrence is in some iteration, beside the number of that.");
  steps.def("add_stack_object", AddObject, "function"_a, "type"_a,
            "Gives the address of a new object in a function's frame.");
  steps.def(
      "insert_calls", Insert, "calls"_a,
      "Adds calls to one function, and gives them. Each is (node, callee, arguments), and runs\n"
      "before that node. The states are threaded anew each time, so pass all calls at once.");
}

} // namespace jlm::python
