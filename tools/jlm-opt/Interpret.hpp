#pragma once

// `--run`.

#include "jlm/llvm/interpreter/Interpreter.hpp"
#include "tools/driver/Input.hpp"
#include "tools/jlm-opt/CommandLine.hpp"

namespace llvm {
class Module;
}

namespace jlm::tool {

/// Loads the libraries that the line names, and checks that there is a program to run.
void PrepareToRun(const CommandLine &line, const driver::Input &input);

llvm::InterpreterOptions InterpreterOptionsOf(const CommandLine &line);

/// The program's name, and its arguments.
std::vector<std::string> ArgumentsOf(const CommandLine &line);

/// Runs the program, and ends the process with its status.
[[noreturn]] void RunAndExit(const CommandLine &line, llvm::Module &graph);

} // namespace jlm::tool
