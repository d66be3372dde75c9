#pragma once

#include "tools/driver/session/Session.hpp"

namespace jlm::driver {

/// The function of that name, which is declared if the session's module lacks it. Throws if the
/// name is taken by something else.
llvm::Symbol &Declare(Session &session, const std::string &name, const rvsdg::TypePtr &type);

/// A function that is being built. Its ports are not all connected, so no body of the session can
/// be looked at until each draft is finished or discarded. It belongs to the thread that made it.
class Draft {
public:
  /// Throws unless the function can be given a body.
  Draft(std::shared_ptr<Session> session, llvm::Symbol &function);
  Draft(const Draft &) = delete;
  Draft &operator=(const Draft &) = delete;
  ~Draft() { Discard(); }

  const std::shared_ptr<Session> &session() const { return session_; }
  /// Throws unless it is open.
  llvm::Symbol &function() const;
  bool IsOpen() const { return isOpen_; }

  /// Runs a step of the builder that calls back into the script. If that fails, an arm or a loop is
  /// left half made, so the draft is discarded.
  void Nest(const std::function<void()> &step);
  /// The function has its whole body now.
  void Finish();
  /// Leaves the function as a declaration, unless it is finished.
  void Discard();

private:
  friend class Session;

  void End();

  std::shared_ptr<Session> session_;
  llvm::Symbol &function_;
  std::thread::id thread_ = std::this_thread::get_id();
  size_t depth_ = 0;
  bool isOpen_ = true;
};

} // namespace jlm::driver
