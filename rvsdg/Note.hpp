#pragma once

/// \file
/// Remarks between nodes, which hold debug records.

#include "rvsdg/Annotations.hpp"
#include "rvsdg/Port.hpp"

namespace jlm::rvsdg {

class Arena;

/// A remark between two nodes, such as "from here on, variable x has this value". A note is no user
/// of the values that it mentions: they may lie in any region, or be gone.
struct Note {
  Handle subject = nullptr;
  Handle location = nullptr;
  /// See `Arena::LatestVersionOf`. An element may be null.
  std::span<Output *> values;
  /// The place that it spoke of was removed, so the subject's value is unknown from here on.
  bool isStale = false;
  Note *next = nullptr;

  static Note &Create(Arena &arena, Handle subject, Handle location, OutputSpan values);
};

/// The notes at one place, in order: a circular list that is held by its last element.
class NoteList {
public:
  bool empty() const { return last_ == nullptr; }

  void Append(Note &note);
  void Prepend(Note &note);
  /// Moves all of `other` to the end of this list.
  void Take(NoteList &other);

  template <class Function>
  void ForEach(Function visit) const {
    for (Note *note = last_; note;) {
      note = note->next;
      visit(*note);
      if (note == last_)
        break;
    }
  }

private:
  Note *last_ = nullptr;
};

} // namespace jlm::rvsdg
