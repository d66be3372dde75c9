#include "rvsdg/dump/ShownTypes.hpp"

#include "rvsdg/Graph.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/dump/Describe.hpp"

namespace jlm::rvsdg {
namespace {

class NamedState final : public DeclaredType<NamedState> {
public:
  explicit NamedState(std::string spelling) : spelling_(std::move(spelling)) {}

  std::string debug_string() const override { return spelling_; }
  bool IsState() const override { return true; }
  auto Key() const { return std::tie(spelling_); }

private:
  std::string spelling_;
};

} // namespace

void ShownTypes::Add(const Region &region) {
  if (!region.graph().NamesStates())
    return;
  for (const Argument &argument : region.arguments()) {
    if (argument.entry())
      Continue(argument, *argument.entry());
  }
  for (const Node *node : TopDown(region)) {
    if (node->kind() == NodeKind::Simple) {
      AddSimple(*node);
      continue;
    }
    std::ranges::for_each(RegionsOf(*node), [&](const Region &inner) { Add(inner); });
    const Region &first = RegionsOf(*node)[0];
    for (const Output &output : node->outputs()) {
      // The results of a theta begin with its predicate.
      if (!Is<DefinitionNode>(node) && first.nresults() >= node->noutputs())
        Continue(output, first.result(output.index() + first.nresults() - node->noutputs()));
    }
  }
}

void ShownTypes::Continue(const Output &state, const Input &input) {
  if (const Type *const *name = input.IsConnected() ? named_.Find(&input.origin()) : nullptr) {
    const Type *type = *name;
    named_[&state] = type;
  }
}

void ShownTypes::AddSimple(const Node &node) {
  const std::span<const std::string> names = node.operation().StateNames();
  for (size_t i = 0; i < names.size(); ++i)
    named_[&node.output(i)] =
        NamedState::Create(node.output(i).type().debug_string() + "{" + names[i] + "}").get();
  // The last results continue the last operands, if there are as many states among both.
  const auto isState = [](const auto &port) { return port.type().IsState(); };
  const auto connected = [&](const Input &input) { return input.IsConnected() && isState(input); };
  const size_t count = std::ranges::count_if(node.outputs(), isState);
  if (!names.empty() || std::cmp_not_equal(count, std::ranges::count_if(node.inputs(), connected)))
    return;
  for (size_t i = 1; i <= count; ++i)
    Continue(node.output(node.noutputs() - i), node.input(node.ninputs() - i));
}

} // namespace jlm::rvsdg
