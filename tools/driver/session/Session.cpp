#include "tools/driver/session/Session.hpp"

#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "tools/driver/session/Draft.hpp"
#include "transforms/manager/ForeignEdits.hpp"

#include <fmt/core.h>

namespace jlm::driver {

using rvsdg::Error;

Session::Session(Program program, std::shared_ptr<const transforms::Registry> registry)
    : registry_(std::move(registry)), program_(std::move(program)), module_(&program_->graph()) {
  transforms::CoverEffects(*module_);
}

Session::Session(llvm::Module &module)
    : module_(&module), whyClosed_("the pass that was given this has ended") {}

void Session::Close() {
  if (IsClosed())
    return;
  CheckIsOutsidePass();
  if (numCallbacks_ > 0)
    throw Error("the program cannot be closed while a builder fills an arm or a loop");
  DiscardDrafts();
  module_ = nullptr;
  program_.reset();
}

void Session::CheckIsAvailable() const {
  if (IsClosed())
    throw StaleError(std::string(whyClosed_));
  if (exclusive_ || (turn_ && turn_->thread_ != std::this_thread::get_id()))
    throw Error("the program is busy with other work; wait until that has ended");
}

void Session::CheckIsReadableNow() const {
  CheckIsAvailable();
  if (!drafts_.empty())
    throw Error(fmt::format("@{} is still being built; finish or discard it first",
                            rvsdg::QuoteName(drafts_.front()->function_.name)));
}

void Session::CheckIsOutsidePass() const {
  CheckIsAvailable();
  if (turn_)
    throw Error("this cannot be done while a pass runs on the program");
}

llvm::Module &Session::module() const {
  CheckIsAvailable();
  return *module_;
}

void Session::BeginChange(const llvm::Symbol *function) {
  CheckIsAvailable();
  if (turn_) {
    const transforms::PassContext &context = turn_->context_;
    if (context.function && context.function != function)
      throw Error("a function pass may change only its own function; make it a module pass");
    if (context.changes.count() == turn_->numChangesBefore_)
      throw Error("a pass asks its context to try a change before it makes one, so that it can be "
                  "counted and bisected");
  }
  hasChanges_ = true;
}

llvm::Module &Session::WholeModule() {
  CheckIsOutsidePass();
  CheckIsReadable();
  module_->Link();
  if (std::exchange(hasChanges_, false))
    transforms::RetractEffects(*module_);
  return *module_;
}

void Session::Recover() {
  hasChanges_ = true;
  try {
    module_->Link();
    Verify(module_->root());
  } catch (const Error &) {
    whyClosed_ = "the program was closed, since a pass has failed and left its graph broken";
    Close();
  }
}

transforms::PassContext &Session::ContextOf(uint64_t turn) const {
  CheckIsAvailable();
  if (!turn_ || turn_->number_ != turn)
    throw StaleError("the pass that was given this context has ended");
  return turn_->context_;
}

void Session::DiscardDrafts() {
  while (!drafts_.empty())
    drafts_.back()->Discard();
}

Session::Exclusive::Exclusive(Session &session) : session_(session) {
  session.CheckIsReadable();
  session.exclusive_ = true;
}

Session::Turn::Turn(Session &session, transforms::PassContext &context)
    : session_(session), context_(context), number_(++session.numTurns_),
      numChangesBefore_(context.changes.count()) {
  session.turn_ = this;
  session.exclusive_ = false;
}

Session::Turn::~Turn() {
  session_.DiscardDrafts();
  session_.turn_ = nullptr;
  session_.exclusive_ = true;
  if (!session_.program_)
    session_.module_ = nullptr;
}

void Session::Turn::Finish() {
  session_.CheckIsReadable();
  if (!context_.function && context_.changes.count() != numChangesBefore_)
    context_.module.Link();
}

} // namespace jlm::driver
