#pragma once

#include "rvsdg/Error.hpp"
#include "tools/driver/Program.hpp"

#include <thread>

namespace jlm::driver {

class Draft;

/// What was asked for is gone: a node was removed, a program closed, or a pass has ended.
class StaleError : public rvsdg::Error {
public:
  using Error::Error;
};

/// A graph in the hands of a script, which may keep anything for any time, and call anything in any
/// order. It knows what may be done at each moment, and throws an `rvsdg::Error` for the rest.
///
/// The caller holds one lock around all its calls, and gives that up only within an `Exclusive`.
class Session {
public:
  /// The registry is the one with which the program was read.
  Session(Program program, std::shared_ptr<const transforms::Registry> registry);
  /// For one `Turn` on another's graph, after which it is closed.
  explicit Session(llvm::Module &module);
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  bool IsClosed() const { return module_ == nullptr; }
  bool IsFor(const llvm::Module &module) const { return module_ == &module; }
  /// Frees the graph.
  void Close();

  /// Throws unless this thread may look at the symbols.
  void CheckIsAvailable() const;
  /// Throws unless it may look at the bodies too.
  void CheckIsReadable() const {
    if (!module_ || exclusive_ || turn_ || !drafts_.empty()) [[unlikely]]
      CheckIsReadableNow();
  }
  /// To look at its symbols.
  llvm::Module &module() const;
  /// Comes before a change to the function, or for null to the module's symbols.
  void BeginChange(const llvm::Symbol *function);
  /// Linked, and without the claims that changes have made wrong. Not within a pass.
  llvm::Module &WholeModule();
  /// Work that was given up may have left the graph broken. If so, this closes the session.
  void Recover();

  /// While it lives, only the work that made it may use the graph.
  class Exclusive {
  public:
    explicit Exclusive(Session &session);
    Exclusive(const Exclusive &) = delete;
    Exclusive &operator=(const Exclusive &) = delete;
    ~Exclusive() { session_.exclusive_ = false; }

  private:
    Session &session_;
  };

  /// While it lives, a script's pass runs on this thread, and may use the graph.
  class Turn {
  public:
    Turn(Session &session, transforms::PassContext &context);
    Turn(const Turn &) = delete;
    Turn &operator=(const Turn &) = delete;
    ~Turn();

    /// No other turn of the session has this number.
    uint64_t number() const { return number_; }
    /// Comes after a pass that has not failed.
    void Finish();

  private:
    friend class Session;

    Session &session_;
    transforms::PassContext &context_;
    uint64_t number_;
    size_t numChangesBefore_;
    std::thread::id thread_ = std::this_thread::get_id();
  };

  bool IsInPass() const { return turn_ != nullptr; }
  /// Throws unless that turn is still going on.
  transforms::PassContext &ContextOf(uint64_t turn) const;

private:
  friend class Draft;

  void CheckIsReadableNow() const;
  void CheckIsOutsidePass() const;
  void DiscardDrafts();

  std::shared_ptr<const transforms::Registry> registry_;
  std::optional<Program> program_;
  llvm::Module *module_;
  std::string_view whyClosed_ = "the program is closed";
  bool exclusive_ = false;
  bool hasChanges_ = false;
  Turn *turn_ = nullptr;
  uint64_t numTurns_ = 0;
  std::vector<Draft *> drafts_;
  /// The calls from builders into the script that have not returned yet.
  size_t numCallbacks_ = 0;
};

} // namespace jlm::driver
