#pragma once

// References into a session's graph that may be kept for any time. They rest on two facts: a module
// frees no symbol, and a function's arena frees nothing while the function has its lambda.

#include "tools/driver/session/Session.hpp"

namespace jlm::driver {

/// Each throws a `StaleError` if the part was taken out of its function.
void CheckIsInGraph(const rvsdg::Node &node);
void CheckIsInGraph(const rvsdg::Region &region);
void CheckIsInGraph(const rvsdg::Input &input);
void CheckIsInGraph(const rvsdg::Output &output);

/// A number that stays the same while the part lives, and depends on no address.
inline uint32_t KeyOf(const rvsdg::Node &node) {
  return node.id();
}
inline uint32_t KeyOf(const rvsdg::Region &region) {
  return region.owner()->id() + region.index();
}
inline uint32_t KeyOf(const rvsdg::Input &input) {
  return input.node() ? KeyOf(*input.node()) : KeyOf(input.region());
}
inline uint32_t KeyOf(const rvsdg::Output &output) {
  return output.id();
}

[[noreturn]] void RefuseRemoved(const llvm::Symbol &symbol);

/// A node, a region or a port of a function.
template <class Part>
class Stable {
public:
  Stable() = default;
  Stable(std::shared_ptr<Session> session, llvm::Symbol &function, Part &part)
      : session_(std::move(session)), function_(&function), lambda_(function.definition),
        part_(&part), hash_(rvsdg::MixHash(lambda_->id(), KeyOf(part))) {}

  /// Throws unless it is still there, and may be looked at.
  Part &Get() const {
    session_->CheckIsReadable();
    return IfInGraph();
  }
  /// The same while functions are being built, when inputs may lack their origins.
  Part &GetInDraft() const {
    session_->CheckIsAvailable();
    return IfInGraph();
  }
  /// The same for one whose function is about to be changed.
  Part &GetToChange() const {
    Part &part = Get();
    session_->BeginChange(function_);
    return part;
  }
  /// The same for a part that must be in the function of another.
  template <class Other>
  Part &GetBeside(const Stable<Other> &other) const {
    Part &part = Get();
    if (session_ != other.session() || function_ != &other.function())
      throw rvsdg::Error("expected parts of one function, but got one from another");
    return part;
  }

  /// Another part of its function.
  template <class Other>
  Stable<Other> To(Other &other) const {
    return {session_, *function_, other};
  }

  const std::shared_ptr<Session> &session() const { return session_; }
  /// It may be read only after one of the `Get` calls.
  llvm::Symbol &function() const { return *function_; }
  size_t hash() const { return hash_; }
  bool operator==(const Stable &) const = default;

private:
  Part &IfInGraph() const {
    if (function_->definition != lambda_ || function_->isRemoved)
      RefuseRemoved(*function_);
    CheckIsInGraph(*part_);
    return *part_;
  }

  std::shared_ptr<Session> session_;
  llvm::Symbol *function_ = nullptr;
  const rvsdg::DefinitionNode *lambda_ = nullptr;
  Part *part_ = nullptr;
  size_t hash_ = 0;
};

/// A function, a variable or an alias.
class StableSymbol {
public:
  StableSymbol() = default;
  StableSymbol(std::shared_ptr<Session> session, llvm::Symbol &symbol)
      : session_(std::move(session)), symbol_(&symbol), hash_(rvsdg::HashOf(symbol.name)) {}

  /// Throws unless it is still there.
  llvm::Symbol &Get() const;
  /// The same for one that must be in that session.
  llvm::Symbol &GetIn(const Session &session) const;
  /// Throws unless it is a function with a body, and that may be looked at.
  Stable<rvsdg::Region> Body() const;

  const std::shared_ptr<Session> &session() const { return session_; }
  size_t hash() const { return hash_; }
  bool operator==(const StableSymbol &other) const {
    return session_ == other.session_ && symbol_ == other.symbol_;
  }

private:
  std::shared_ptr<Session> session_;
  llvm::Symbol *symbol_ = nullptr;
  size_t hash_ = 0;
};

} // namespace jlm::driver
