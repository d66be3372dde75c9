// How a custom operation runs when it gives no other way: as its expansion.

#include "jlm/llvm/builder/Expansion.hpp"
#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "jlm/llvm/ir/Custom.hpp"

namespace jlm::llvm {

/// A module of its own, whose one function gives all results of the operation as a struct.
class CustomOperation::Trial {
public:
  explicit Trial(const CustomOperation &operation)
      : function_(Define(operation)), interpreter_(module_, {.callsNativeCode = false}) {}

  Values Run(const Values &operands) { return interpreter_.Call(function_, operands).elements(); }

private:
  const Symbol &Define(const CustomOperation &operation) {
    if (!operation.IsPure())
      throw rvsdg::Error("it has effects");
    Types parameters(operation.narguments());
    Types fields(operation.nresults());
    for (size_t i = 0; i < parameters.size(); ++i)
      parameters[i] = operation.argument(i);
    for (size_t i = 0; i < fields.size(); ++i)
      fields[i] = operation.result(i);

    const TypePtr whole = StructType::Create(fields);
    FunctionBuilder f(module_, operation.debug_string(), whole, parameters);
    Wires operands;
    for (size_t i = 0; i < parameters.size(); ++i)
      operands.push_back(f.parameter(i));
    const auto results = f.Add(operation, operands).outputs();
    f.Return({f.Aggregate(whole, {results.begin(), results.end()})});
    ExpandCustomOperations(module_);

    // Their addresses would mean nothing outside this module.
    for (const Symbol &symbol : module_.symbols()) {
      if (&symbol != &f.symbol() && IntrinsicStem(symbol.name).empty())
        throw rvsdg::Error("it names a function or a global");
    }
    return f.symbol();
  }

  Module module_;
  const Symbol &function_;
  Interpreter interpreter_;
};

Values CustomOperation::Interpret(const Values &operands) const {
  const std::scoped_lock lock(trialMutex_);
  try {
    if (!trial_)
      trial_ = std::make_shared<Trial>(*this);
  } catch (const rvsdg::Error &error) {
    throw Stop(Stop::Reason::Refused, "cannot run " + debug_string() + " alone (" + error.what() +
                                          "); run the pass expand-custom, or override Interpret");
  }
  return trial_->Run(operands);
}

} // namespace jlm::llvm
