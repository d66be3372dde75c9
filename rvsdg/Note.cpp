#include "rvsdg/Note.hpp"

#include "rvsdg/Arena.hpp"

#include <algorithm>

namespace jlm::rvsdg {

Note &Note::Create(Arena &arena, Handle subject, Handle location, OutputSpan values) {
  arena.EnableNotes();
  const std::span stored(arena.Allocate<Output *>(values.size()), values.size());
  std::ranges::copy(values, stored.begin());
  return *new (arena.Allocate<Note>(1)) Note{subject, location, stored};
}

void NoteList::Prepend(Note &note) {
  if (!last_)
    last_ = &note;
  else
    note.next = last_->next;
  last_->next = &note;
}

void NoteList::Append(Note &note) {
  Prepend(note);
  last_ = &note;
}

void NoteList::Take(NoteList &other) {
  if (other.empty())
    return;
  if (last_)
    std::swap(last_->next, other.last_->next);
  last_ = std::exchange(other.last_, nullptr);
}

} // namespace jlm::rvsdg
