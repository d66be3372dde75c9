#pragma once

/// \file
/// The statistics and switches of rules and passes.

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace jlm::rvsdg {

/// Counts the changes that rules and passes make, and decides whether they may make another. Every
/// rule and pass asks before a change, so all have the same statistics and switches.
class ChangeLog {
public:
  /// The account of one rule or pass.
  class Counter {
  public:
    /// \cond internal
    Counter(ChangeLog &log, std::string_view name) : log_(log), name_(name) {}
    /// \endcond

    const std::string &name() const { return name_; }
    size_t count() const { return count_; }
    bool IsEnabled() const { return isEnabled_; }
    void Disable() { isEnabled_ = false; }

    /// False if it is switched off, or the limit is reached.
    bool MayChange() const { return isEnabled_ && log_.numChanges_ < log_.limit_; }
    void RecordChange();
    /// For a change that is already decided: records it if it may be made.
    bool TryChange() {
      const bool mayChange = MayChange();
      if (mayChange)
        RecordChange();
      return mayChange;
    }

  private:
    friend class ChangeLog;

    ChangeLog &log_;
    std::string name_;
    size_t count_ = 0;
    bool isEnabled_ = true;
  };

  ChangeLog() = default;
  ChangeLog(const ChangeLog &) = delete;
  ChangeLog &operator=(const ChangeLog &) = delete;

  /// The account of that name, which is opened if there is none.
  Counter &operator[](std::string_view name);
  const std::map<std::string, Counter, std::less<>> &counters() const { return counters_; }
  size_t NumChanges() const { return numChanges_; }
  /// \cond internal
  /// The counter of the latest change; null before the first.
  const Counter *latest() const { return latest_; }
  /// \endcond

  /// Allows only the first `limit` changes, so that a search can find the one that does harm.
  /// `onLast` is given the counter of the last one.
  void SetLimit(size_t limit, std::function<void(const Counter &)> onLast = nullptr) {
    limit_ = limit;
    onLast_ = std::move(onLast);
  }

  /// \cond internal
  bool HasLimit() const { return limit_ != SIZE_MAX; }
  /// Adds the counts of another thread's log.
  void Absorb(const ChangeLog &other);

  /// In place of a function's name, for a change to no single one.
  static constexpr std::string_view WholeModule = "the module";
  /// The function that is being changed; the text must outlive its use here.
  void SetFunction(std::string_view function) { function_ = function; }
  std::string_view function() const { return function_; }
  /// \endcond

private:
  std::map<std::string, Counter, std::less<>> counters_;
  size_t numChanges_ = 0;
  const Counter *latest_ = nullptr;
  size_t limit_ = SIZE_MAX;
  std::string_view function_;
  std::function<void(const Counter &)> onLast_;
};

} // namespace jlm::rvsdg
