#include "tools/driver/session/Extensions.hpp"

namespace jlm::driver {

using transforms::Registry;

Extensions::Number Extensions::Define(const std::string &name, Extend extend) {
  const Number number = ++latest_;
  std::vector<Definition> definitions = definitions_;
  const auto earlier = std::ranges::find(definitions, name, &Definition::name);
  if (earlier == definitions.end()) {
    definitions.push_back({name, number, std::move(extend)});
    Adopt(std::move(definitions), *registry_, definitions_.size());
  } else {
    *earlier = {name, number, std::move(extend)};
    Adopt(std::move(definitions), Registry::BuiltIn(), 0);
  }
  return number;
}

void Extensions::Remove(Number definition) {
  std::vector<Definition> definitions = definitions_;
  if (std::erase_if(definitions, [&](const Definition &each) { return each.number == definition; }))
    Adopt(std::move(definitions), Registry::BuiltIn(), 0);
}

std::vector<Extensions::Extend> Extensions::After(Number definition) const {
  std::vector<Extend> later;
  for (const Definition &each : definitions_) {
    if (each.number > definition)
      later.push_back(each.extend);
  }
  return later;
}

void Extensions::Adopt(std::vector<Definition> definitions, const Registry &base, size_t numKnown) {
  const auto extended = std::make_shared<Registry>(base);
  for (const Definition &definition : std::span(definitions).subspan(numKnown))
    definition.extend(*extended);
  // The old ones go last, since the script's destructors may define something.
  const auto old = std::exchange(registry_, extended);
  definitions_.swap(definitions);
}

} // namespace jlm::driver
