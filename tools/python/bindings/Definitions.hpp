#pragma once

// The passes and rules that Python code has defined.

#include "jlm/llvm/rules/Pattern.hpp"
#include "tools/driver/session/Extensions.hpp"
#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {

/// Those of the whole process. Python's lock guards them.
driver::Extensions &Definitions();

/// A pass or a rule among them.
struct Definition {
  Text name;
  Text summary;
  driver::Extensions::Number number = 0;
  /// Null for a pass.
  std::shared_ptr<const rvsdg::RuleSet> cases = nullptr;
};

using DefinitionObject = Instance<"Definition", Definition>;

/// The exception with its traceback, for a program that is not Python.
std::string DescribeFailure(const py::error_already_set &error);

using Term = std::shared_ptr<const llvm::pattern::Pattern>;
using TermObject = Instance<"terms.Term", Term>;
/// A number stands for a literal.
using TermOrNumber = std::variant<TermObject, Number>;

/// `isFloat` says what an `int` is to be.
llvm::pattern::Pattern PatternOf(const TermOrNumber &operand, bool isFloat);
bool IsFloat(const TermOrNumber &operand);

} // namespace jlm::python
