#include "rvsdg/rewrite/ChangeLog.hpp"

namespace jlm::rvsdg {

void ChangeLog::Counter::RecordChange() {
  ++count_;
  log_.latest_ = this;
  if (++log_.numChanges_ == log_.limit_ && log_.onLast_)
    log_.onLast_(*this);
}

void ChangeLog::Absorb(const ChangeLog &other) {
  for (const auto &[name, counter] : other.counters_)
    (*this)[name].count_ += counter.count_;
  numChanges_ += other.numChanges_;
}

ChangeLog::Counter &ChangeLog::operator[](std::string_view name) {
  if (const auto found = counters_.find(name); found != counters_.end())
    return found->second;
  return counters_.try_emplace(std::string(name), *this, name).first->second;
}

} // namespace jlm::rvsdg
