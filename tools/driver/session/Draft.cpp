#include "tools/driver/session/Draft.hpp"

#include "jlm/llvm/builder/Checks.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/driver/session/Edits.hpp"

#include <fmt/core.h>
#include <llvm/ADT/ScopeExit.h>

namespace jlm::driver {

using rvsdg::Error;

llvm::Symbol &Declare(Session &session, const std::string &name, const rvsdg::TypePtr &type) {
  llvm::Module &module = session.module();
  const std::string shown = "@" + rvsdg::QuoteName(name);
  if (!Is<llvm::FunctionType>(llvm::Checked(type)))
    throw Error("expected the type of a function, but got " + type->debug_string());
  if (llvm::Symbol *known = module.FindSymbol(name)) {
    if (known->kind != llvm::Symbol::Kind::Function || known->valueType != type)
      throw Error(fmt::format("{} already has the type {}; give it that, or choose another name",
                              shown, known->valueType->debug_string()));
    return *known;
  }
  if (name.empty() || name.find('\0') != std::string::npos)
    throw Error(shown + " cannot name a function");
  // Passes rely on the operands of an intrinsic being what LLVM's verifier has seen.
  if (name.starts_with("llvm."))
    throw Error(shown +
                " is an intrinsic; declare it in the LLVM IR that the program is read from");
  return module.DeclareFunction(name, type);
}

Draft::Draft(std::shared_ptr<Session> session, llvm::Symbol &function)
    : session_(std::move(session)), function_(function) {
  const bool isDrafted = std::ranges::any_of(
      session_->drafts_, [&](const Draft *other) { return &other->function_ == &function; });
  if (isDrafted || !function.IsOnlyDeclared() || function.name.starts_with("llvm."))
    throw Error(fmt::format("@{} already has a meaning; give the new function another name",
                            rvsdg::QuoteName(function.name)));
  session_->BeginChange(nullptr);
  session_->drafts_.push_back(this);
}

llvm::Symbol &Draft::function() const {
  session_->CheckIsAvailable();
  if (!isOpen_)
    throw StaleError("the builder is finished or discarded");
  if (thread_ != std::this_thread::get_id())
    throw Error("the builder belongs to another thread");
  return function_;
}

void Draft::Nest(const std::function<void()> &step) {
  function();
  CheckMayNest(depth_);
  ++depth_;
  ++session_->numCallbacks_;
  const ::llvm::scope_exit leave([&] {
    --depth_;
    --session_->numCallbacks_;
  });
  ::llvm::scope_exit failure([&] { Discard(); });
  step();
  failure.release();
}

void Draft::Finish() {
  const ::llvm::scope_exit failure([&] { Discard(); });
  ForEachNode(function_.definition->body(), CheckConstantOperands);
  End();
}

void Draft::Discard() {
  if (!isOpen_)
    return;
  if (rvsdg::DefinitionNode *lambda = std::exchange(function_.definition, nullptr))
    lambda->region().Remove(*lambda);
  function_.isExact = false;
  End();
}

void Draft::End() {
  isOpen_ = false;
  std::erase(session_->drafts_, this);
}

} // namespace jlm::driver
