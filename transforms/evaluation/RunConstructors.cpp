#include "transforms/evaluation/RunConstructors.hpp"

#include "jlm/llvm/ir/Constructors.hpp"
#include "jlm/llvm/ir/Initializer.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/evaluation/Constant.hpp"
#include "transforms/evaluation/Exposure.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {
namespace {

using interpreter::Machine;
using interpreter::NameOf;

/// For all constructors of a module together: some tens of milliseconds.
constexpr uint64_t MaxSteps = 10'000'000;
/// A variable that was all zero takes no room in the file until it gets other contents.
constexpr uint64_t MaxBytes = 1U << 20U;
constexpr uint64_t MaxDepth = 10'000;

bool IsProcedure(const Symbol *function) {
  return function && function->lambda() &&
         function->valueType == FunctionType::Create(nullptr, Types());
}

/// `<iostream>` has each module construct an object and register its destructor. None of that runs
/// the module's code before `main`, or reads its other variables.
bool StaysApart(const Symbol &import) {
  return (import.info && import.info->Has(trait::Intrinsic)) ||
         ::llvm::is_contained(
             {"_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev", "__cxa_atexit", "__dso_handle"},
             import.name);
}

class Runner {
public:
  explicit Runner(PassContext &context) : context_(context), module_(context.module) {}

  void Run(const std::vector<Constructor> &constructors) {
    std::vector<Constructor> finished;
    std::optional<uint64_t> priority;
    for (const Constructor &constructor : constructors) {
      // Other modules' constructors may run between two priorities.
      if (std::exchange(priority, constructor.priority) != constructor.priority) {
        exposure_.emplace(module_);
        initialized_.clear();
      }
      // It runs only if the linker keeps this module's copy of that.
      if (constructor.isTiedToSymbol) {
        SetAsideWhatItReaches(*constructor.function);
        continue;
      }
      const auto calls = CallsOf(constructor, constructors);
      if (calls.empty() ? Absorb(*constructor.function) : AbsorbCalls(calls))
        finished.push_back(constructor);
    }
    if (!finished.empty())
      RemoveConstructors(module_, finished);
    if (hasChanged_)
      module_.Link();
  }

private:
  /// Clang gives each C++ object a function, and lists one that only calls those. Its calls, in
  /// order, if it is such a one and runs only that once.
  std::vector<Node *> CallsOf(const Constructor &constructor, const std::vector<Constructor> &all) {
    const Symbol &function = *constructor.function;
    if (isBlocked_ || !IsProcedure(&function) || !function.isLocal ||
        function.traits.mustNotBeOptimized)
      return {};
    std::vector<Node *> calls;
    for (Node *node : TopDown(function.definition->body())) {
      const auto *call = As<CallOperation>(node);
      if (call && call->site().effects.isObservable && !call->landing_pad() &&
          IsProcedure(CallOperation::DirectCallee(*node)))
        calls.push_back(node);
      else if (!Is<SymbolOperation>(node))
        return {};
    }
    const auto namesIt = [&](const Symbol &symbol) {
      return !symbol.isRemoved && ::llvm::is_contained(module_.ReferencesOf(symbol), &function);
    };
    const bool runsOnce = std::ranges::count(all, &function, &Constructor::function) == 1 &&
                          std::ranges::count_if(module_.symbols(), namesIt) == 1;
    return runsOnce ? calls : std::vector<Node *>();
  }

  /// Whether all are gone.
  bool AbsorbCalls(const std::vector<Node *> &calls) {
    size_t numLeft = calls.size();
    for (Node *call : calls) {
      if (!Absorb(*CallOperation::DirectCallee(*call)))
        continue;
      BypassAndRemove(*call);
      --numLeft;
    }
    return numLeft == 0;
  }

  /// Whether the initial values are now what the function would have left behind.
  bool Absorb(const Symbol &function) {
    if (isBlocked_)
      return false;
    std::vector<std::pair<Symbol *, Constant>> values;
    if (!IsProcedure(&function) || !Compute(function, values) || !context_.changes.TryChange()) {
      SetAsideWhatItReaches(function);
      return false;
    }
    context_.Remark(*function.definition, "ran the constructor ", NameOf(function),
                    " at compile time");
    for (const auto &[variable, value] : values)
      ReplaceInitializer(*variable, value.Make(variable->definition->body()));
    initialized_.insert(VariableInitializedBy(function));
    return hasChanged_ = true;
  }

  bool Compute(const Symbol &function, std::vector<std::pair<Symbol *, Constant>> &values) {
    Machine machine(module_, {.maxSteps = stepsLeft_, .maxBytes = MaxBytes, .maxDepth = MaxDepth},
                    nullptr);
    const Symbol *own = VariableInitializedBy(function);
    machine.globals().rightsTo = [&](const Symbol &variable) { return RightsTo(variable, own); };
    std::string whyNot;
    try {
      machine.Call(machine.FunctionOf(function), {});
      machine.Attempt([&] { whyNot = ReadVariables(machine, values); });
    } catch (const Stop &stop) {
      whyNot = stop.what();
    }
    stepsLeft_ -= std::min(machine.NumSteps(), stepsLeft_);
    if (!whyNot.empty())
      context_.RemarkMissed(*function.definition, "left the constructor ", NameOf(function),
                            " to run time: ", whyNot);
    return whyNot.empty();
  }

  /// `own` is the variable that the constructor initializes, or null.
  interpreter::Globals::Rights RightsTo(const Symbol &variable, const Symbol *own) const {
    if (!variable.isExact || setAside_.contains(&variable) || variable.hasSection)
      return {};
    const bool isUntouched = !exposure_->MayBeWritten(variable);
    // C++ lets a variable's own initialization happen early. And no program counts on the zeros of
    // a table that is yet to be filled, though one may well test a flag.
    const bool mayBeSeenEarly = &variable == own || !exposure_->MayBeRead(variable) ||
                                (isUntouched && Is<ArrayType>(*variable.valueType));
    return {.mayReadInitializer = isUntouched || initialized_.contains(&variable),
            .mayWrite = mayBeSeenEarly};
  }

  /// Gives the reason if it fails.
  std::string ReadVariables(Machine &machine, std::vector<std::pair<Symbol *, Constant>> &values) {
    for (const Symbol *variable : machine.globals().opened()) {
      if (variable->isConstant || !machine.globals().rightsTo(*variable).mayWrite)
        continue;
      const interpreter::Cell address = machine.globals().AddressOf(*variable);
      machine.memory().SetWriteOnly(address, false);
      auto value = Constant::At(machine, address, *variable->valueType);
      if (!value || !value->FitsStaticData())
        return "no constant can say what it leaves in " + NameOf(*variable);
      values.emplace_back(&module_.symbols()[variable->index], std::move(*value));
    }
    return {};
  }

  /// The function runs before the later ones, so those must keep off what it may read or write.
  void SetAsideWhatItReaches(const Symbol &function) {
    for (std::vector<const Symbol *> pending{&function}; !pending.empty() && !isBlocked_;) {
      const Symbol &symbol = *pending.back();
      pending.pop_back();
      if (!setAside_.insert(&symbol).second)
        continue;
      // Other modules may have put anything into a variable that they can name.
      const bool isOwn = symbol.definition && !symbol.isInterposable &&
                         (symbol.lambda() ? symbol.isExact : symbol.isLocal || symbol.isConstant);
      isBlocked_ = !isOwn && !StaysApart(symbol);
      ::llvm::append_range(pending, module_.ReferencesOf(symbol));
    }
  }

  PassContext &context_;
  Module &module_;
  uint64_t stepsLeft_ = MaxSteps;
  std::optional<Exposure> exposure_;
  /// The variables whose own initialization has run since any other module's code may have.
  ::llvm::DenseSet<const Symbol *> initialized_;
  ::llvm::DenseSet<const Symbol *> setAside_;
  /// A constructor that stays may run any code.
  bool isBlocked_ = false;
  bool hasChanged_ = false;
};

} // namespace

void RunConstructors(PassContext &context) {
  const std::vector<Constructor> constructors = ConstructorsOf(context.module);
  if (!constructors.empty() && Machine::CanRun(context.module))
    Runner(context).Run(constructors);
}

} // namespace jlm::transforms
