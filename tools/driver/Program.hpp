#pragma once

/// \file
/// The short way through jlm: from a module to a graph, through passes, and to a module again.

#include "rvsdg/dump/Dump.hpp"
#include "tools/driver/UserError.hpp"
#include "transforms/RunOptions.hpp"

namespace llvm {
class Module;
}

namespace jlm::driver {

/// What is fixed for the life of a `Program`.
struct ProgramOptions {
  /// The registry with your rules and passes, remarks, and verification.
  transforms::RunOptions run = {};
  /// The pass `promote-locals`, which is part of the conversion to a graph.
  bool promotesLocals = true;
};

/// A module as a graph:
///
///     Program program = Program::Read("in.ll");
///     program.Run(Level::O2);
///     program.Write("out.bc");
///
/// A fault in a file throws a `UserError`, a lack of memory `std::bad_alloc`, and any other an
/// `rvsdg::Error`. Programs share nothing mutable, so each may be on its own thread.
class Program {
public:
  /// An empty one for this machine, to build functions in.
  explicit Program(const ProgramOptions &options = {});
  /// The module must outlive the program. Its bodies move into the graph, so it is not valid until
  /// `Lower` has put them back.
  explicit Program(::llvm::Module &module, const ProgramOptions &options = {});
  /// Reads LLVM IR as text or bitcode, or the graph's text. `-` is the standard input.
  static Program Read(const std::string &path, const ProgramOptions &options = {});
  /// The same for the contents of such a file.
  static Program Parse(const std::string &text, const ProgramOptions &options = {});
  Program(Program &&other) noexcept;
  Program &operator=(Program &&other) noexcept;
  ~Program();

  /// To look at, to change, and to build in. Each call below first links and verifies it.
  llvm::Module &graph();
  /// The names of the functions that cannot go through the graph and stay as they are, and why.
  std::vector<std::pair<std::string, std::string>> SkippedFunctions() const;

  void Run(transforms::Level level);
  /// Runs passes by name, as `--passes` does: "inline<threshold=100>,licm,normalize".
  void Run(std::string_view passes);

  /// Switches off a pass, a rule or an analysis, as `--disable` does.
  void Disable(std::string_view name);
  /// How often a pass or a rule has changed something, as `--stats` prints it.
  size_t NumChangesBy(std::string_view name) const;
  /// For all counts, and for a limit on the changes.
  rvsdg::ChangeLog &log();
  /// The listener must outlive the runs.
  void AddListener(transforms::PassListener &listener);

  /// The text loses nothing, and `Parse` reads it.
  std::string Dump(rvsdg::DumpFormat format = rvsdg::DumpFormat::Text);

  /// Turns the graph into LLVM IR, after jlm's own passes of `-O0` and the expansion of custom
  /// operations. From then on there is only the module.
  ::llvm::Module &Lower();
  /// Lowers, and writes bitcode; or text, for `-` or a name that ends in `.ll`. A name that ends in
  /// `.rvsdg` gets the graph's text, without lowering. If writing fails, the file is left as it
  /// was.
  void Write(const std::string &path);

private:
  struct State;
  explicit Program(std::unique_ptr<State> state);

  State &state() const;
  llvm::Module &UnloweredGraph() const;
  llvm::Module &CheckedGraph();

  std::unique_ptr<State> state_;
};

} // namespace jlm::driver
