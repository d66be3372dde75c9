// An alias analysis for a target on which no two address spaces overlap.

#include "transforms/Plugin.hpp"

using namespace jlm::transforms;

JLM_PLUGIN(registry) {
  registry.AddAliasAnalysis({"address-spaces", [](const Node &one, const Node &other) {
                               return &one.operand(0).type() != &other.operand(0).type();
                             }});
}
