#include "tools/python/bindings/Words.hpp"

#include "jlm/llvm/rules/Pattern.hpp"

namespace jlm::python {
namespace {

using namespace jlm::llvm;

template <class Kind>
Words<Kind> KindsUpTo(Kind last) {
  Words<Kind> words;
  for (unsigned kind = 0; kind <= static_cast<unsigned>(last); ++kind)
    words.emplace_back(InfoOf(Kind(kind)).name, Kind(kind));
  return words;
}

} // namespace

Words<BinaryKind> BinaryKinds() {
  return KindsUpTo(BinaryKind::Xor);
}

Words<CastKind> CastKinds() {
  Words<CastKind> words = KindsUpTo(CastKind::BitCast);
  std::erase_if(words, [](const auto &word) { return word.second == CastKind::PtrToAddr; });
  return words;
}

Words<Relation> Relations() {
  Words<Relation> words;
  const auto add = [&](Relation relation) {
    const std::string text = CompareOperation(relation, BoolType()).debug_string();
    words.emplace_back((IsOnFloats(relation) ? "f" : "") + text.substr(text.find(' ') + 1),
                       relation);
  };
  std::ranges::for_each(pattern::IntegerRelations, add);
  std::ranges::for_each(pattern::FloatRelations, add);
  return words;
}

std::string DescriptionOf(Relation relation) {
  return "LLVM's `" + CompareOperation(relation, BoolType()).debug_string() + "`.";
}

std::string AsIdentifier(std::string word) {
  std::ranges::replace(word, '.', '_');
  return word == "and" || word == "or" || word == "abs" ? word + "_" : word;
}

} // namespace jlm::python
