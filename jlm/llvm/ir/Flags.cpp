#include "jlm/llvm/ir/Flags.hpp"

#include <array>

namespace jlm::llvm {

std::string FlaggedOperation::DescribeFlags(Flags flags) const {
  constexpr std::array namesByBit{"nuw",      "nsw",      "exact",    "disjoint", "nneg",
                                  "samesign", "inbounds", "reassoc",  "nnan",     "ninf",
                                  "nsz",      "arcp",     "contract", "afn"};
  std::string text;
  for (size_t bit = 0; bit < namesByBit.size(); ++bit) {
    if (flags & (1U << bit))
      text.append(" ").append(namesByBit[bit]);
  }
  return text;
}

} // namespace jlm::llvm
