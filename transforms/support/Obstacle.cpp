#include "transforms/support/Obstacle.hpp"

#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"

#include <fmt/core.h>

namespace jlm::transforms {
namespace {

std::string NounFor(const Node &write) {
  if (As<StoreOperation>(&write))
    return "store";
  if (!CallMadeBy(write.operation()))
    return write.operation().debug_string();
  const Symbol *callee = CallOperation::DirectCallee(write);
  return callee ? "call of " + callee->name : "call";
}

} // namespace

void RemarkObstacle(const PassContext &context, const Node &node, std::string_view text,
                    const Node &write) {
  if (!context.onRemark)
    return;
  const std::string place = context.module.source().PlaceOf(write.annotations);
  Remark remark = context.RemarkOn(
      Remark::Kind::Missed, node,
      fmt::format("{}the {}{}{}", text, NounFor(write), place.empty() ? "" : " at ", place));
  remark.obstacle = &write;
  context.onRemark(remark);
}

} // namespace jlm::transforms
