#include "rvsdg/Port.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

void Input::Link(Output &origin) {
  origin_ = &origin;
  nextUser_ = std::exchange(origin.firstUser_, this);
  linkToThis_ = &origin.firstUser_;
  if (nextUser_)
    nextUser_->linkToThis_ = &nextUser_;
}

void Input::SetOrigin(Output &origin) {
  if (origin_ == &origin)
    return;
  if (&origin.region() != &region())
    throw Error("expected an origin from the input's own region, but got one from another: "
                "route it with RouteTo");
  if (origin_ && &origin.type() != &type())
    throw Error("expected an origin of type " + type().debug_string() + ", but got " +
                origin.type().debug_string());
  Disconnect();
  Link(origin);
  if (node() && origin.node())
    region().SetKnownSorted(false);
  if (Observer *observer = region().arena().observer())
    observer->OnConnect(*this);
}

void Input::Disconnect() {
  if (!origin_)
    return;
  *linkToThis_ = nextUser_;
  if (nextUser_)
    nextUser_->linkToThis_ = linkToThis_;
  Output &previous = *std::exchange(origin_, nullptr);
  if (Observer *observer = region().arena().observer())
    observer->OnUserLost(previous);
}

void Output::ReplaceWith(Output &replacement) {
  if (&replacement == this)
    return;
  while (firstUser_)
    firstUser_->SetOrigin(replacement);
  Arena &arena = region().arena();
  arena.RecordReplacement(*this, replacement);
  if (Witness *witness = arena.witness())
    witness->OnReplace(*this, replacement);
}

uint32_t Output::number() const {
  return region().arena().NumberOf(*this);
}

bool Output::IsLive() const {
  if (const Node *owner = node())
    return !owner->IsRemoved() && index() < owner->noutputs() && &owner->output(index()) == this;
  const Region &own = region();
  return !(own.owner() && own.owner()->IsRemoved()) && index() < own.narguments() &&
         &own.argument(index()) == this;
}

std::string_view Output::name() const {
  return region().arena().NameOf(*this);
}

void Output::SetName(std::string_view name) {
  region().arena().SetName(*this, name);
}

} // namespace jlm::rvsdg
