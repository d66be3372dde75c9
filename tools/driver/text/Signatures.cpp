#include "tools/driver/text/Signatures.hpp"

#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Error.hpp"
#include "tools/driver/text/Format.hpp"

#include <fmt/core.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Error;

void CheckIsValue(const Type &type) {
  if (Is<rvsdg::ControlType>(type) || type.IsState())
    throw Error("a function cannot take or give a " + type.debug_string());
}

/// The state with which the function starts, for a text that does not yield it.
Output &Unchanged(Output &entry) {
  for (const Node &node : entry.region().nodes()) {
    const auto isLater = [&](const Output &output) { return &output.type() == &entry.type(); };
    if (!Is<MemoryStateSplitOperation>(&node) && std::ranges::any_of(node.outputs(), isLater))
      throw Error(
          fmt::format("the function must yield its last '{}' state, or its effects are lost",
                      entry.type().debug_string()));
  }
  return entry;
}

Output &AsStruct(const Outputs &fields) {
  Region &body = fields[0]->region();
  const TypePtr type = StructType::Create(TypesOf(fields));
  Output *whole = &rvsdg::PoisonOperation::Create(body, *type);
  for (uint32_t i = 0; i < fields.size(); ++i)
    whole = &CreateValue(body, InsertValueOperation(*type, {i}), {whole, fields[i]});
  return *whole;
}

} // namespace

rvsdg::LambdaNode &CreateFunction(Region &region, const TypePtr &type, const Types &parameters,
                                  Outputs &values) {
  Types own;
  size_t numMemoryStates = 0;
  for (const TypePtr &parameter : parameters) {
    if (Is<MemoryStateType>(*parameter)) {
      ++numMemoryStates;
    } else if (!Is<IOStateType>(*parameter)) {
      CheckIsValue(*parameter);
      own.push_back(parameter);
    }
  }
  if (own.size() + numMemoryStates + 1 < parameters.size())
    throw Error("a function has only one I/O state");
  auto &lambda = rvsdg::LambdaNode::Create(region, {}, type, States::All().After(own));
  const Outputs memory =
      numMemoryStates > 1
          ? MemoryStateSplitOperation::Create(EntryMemoryState(lambda), numMemoryStates)
          : Outputs{&EntryMemoryState(lambda)};
  size_t nextValue = 0;
  size_t nextState = 0;
  for (const TypePtr &parameter : parameters) {
    if (Is<MemoryStateType>(*parameter))
      values.push_back(memory[nextState++]);
    else
      values.push_back(Is<IOStateType>(*parameter) ? &EntryIOState(lambda)
                                                   : &lambda.body().argument(nextValue++));
  }
  return lambda;
}

TypePtr FinishFunction(rvsdg::LambdaNode &lambda, const Outputs &results) {
  Outputs values;
  Outputs io;
  Outputs memory;
  for (Output *result : results)
    (Is<MemoryStateType>(result->type()) ? memory
     : Is<IOStateType>(result->type())   ? io
                                         : values)
        .push_back(result);
  if (io.size() > 1)
    throw Error("a function has only one I/O state");
  for (const Output *value : values)
    CheckIsValue(value->type());
  if (values.size() > 1)
    values = {&AsStruct(values)};
  const TypePtr result = values.empty() ? nullptr : values[0]->type().shared();
  values.push_back(io.empty() ? &Unchanged(EntryIOState(lambda)) : io[0]);
  if (memory.size() > 1)
    memory = {MemoryStateMergeOperation::Create(memory)};
  values.push_back(memory.empty() ? &Unchanged(EntryMemoryState(lambda)) : memory[0]);
  lambda.SetResults(values);

  Types parameters;
  for (size_t i = 0; i < EntryIOState(lambda).index(); ++i)
    parameters.push_back(lambda.body().argument(i).type().shared());
  return FunctionType::Create(result, std::move(parameters));
}

} // namespace jlm::driver::text
