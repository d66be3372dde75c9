// Follows one element of the target through the nest's statements, as a linear form in the sum.

#include "transforms/blas/Summation.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Traversal.hpp"

#include <cmath>

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

/// A term has two loads and a few scalars. The bound keeps shared subtrees from multiplying.
constexpr size_t MaxNodesInTerm = 16;

constexpr std::string_view NoSum = "no loop in it sums up products of two elements";
constexpr std::string_view NotLinear = "the sum is used in a way other than by scaling and adding";

/// `scale * sum + beta * old`, where `old` is what the element held before the nest.
struct Linear {
  /// Nothing if it does not depend on the sum.
  std::optional<Scale> scale = std::nullopt;
  /// Nothing if the rest is anything else.
  std::optional<double> beta = std::nullopt;
};

Linear Negated(Linear form) {
  if (form.scale)
    form.scale->isNegated = !form.scale->isNegated;
  if (form.beta)
    form.beta = -*form.beta;
  return form;
}

/// Its operands after the callee are the two factors and the addend.
bool IsMultiplyAdd(const Node *node) {
  return (Calls(node, Builtin::FMulAdd) || Calls(node, Builtin::Fma)) &&
         Is<FloatType>(node->output(0).type());
}

std::optional<double> NumberOf(Output &value) {
  const auto *type = As<FloatType>(value.type());
  const auto constant = type && type->bits() <= 64 ? FloatValueOf(value) : std::nullopt;
  return constant ? std::optional(constant->convertToDouble()) : std::nullopt;
}

class Recognizer {
public:
  Recognizer(const Nest &nest, std::string_view &whyNot) : nest_(nest), whyNot_(whyNot) {
    whyNot = {};
  }

  std::optional<Summation> Run() {
    const auto store = std::ranges::find_if(nest_.accesses(), &NestAccess::isStore);
    Linear element{.beta = 1};
    for (const NestAccess &access : nest_.accesses()) {
      if (store != nest_.accesses().end() && IsOfTarget(access, *store))
        Follow(access, element);
      else if (access.isStore)
        Refuse(access.IsAffine() ? "it stores to more than one array, or in different orders"
                                 : "the address of a store is not affine");
      else
        result_.inputs.push_back(&access);
    }
    for (Output &output : nest_.roots()[0]->outputs()) {
      if (!output.HasUsers() || output.type().IsState())
        continue;
      const Linear form = FormOf(output);
      if (store == nest_.accesses().end() && form.scale)
        element = form;
    }

    if (!element.scale)
      Refuse(NoSum);
    if (whyNot_.empty())
      CheckLoops(element);
    if (!whyNot_.empty())
      return std::nullopt;
    result_.alpha = element.scale.value();
    result_.beta = element.beta;
    return result_;
  }

private:
  /// The first reason is the one that counts. The work goes on, with forms that mean nothing.
  Linear Refuse(std::string_view reason) {
    whyNot_ = whyNot_.empty() ? reason : whyNot_;
    return {};
  }

  /// The loops around an access in which its address changes, or those in which it does not.
  std::vector<LoopId> LoopsAround(const NestAccess &access, bool moves) const {
    std::vector<LoopId> loops;
    std::ranges::copy_if(nest_.loops()[access.loop].path, std::back_inserter(loops),
                         [&](LoopId id) { return (access.StrideIn(id) != 0) == moves; });
    return loops;
  }

  /// Whether the two go through the same elements, and are at the same one in the loops they share.
  bool MoveAlike(const NestAccess &a, const NestAccess &b) const {
    const auto areAlike = [&](LoopId one, LoopId other) {
      return a.StrideIn(one) == b.StrideIn(other) &&
             nest_.loops()[one].repeats == nest_.loops()[other].repeats;
    };
    const std::vector<LoopId> first = LoopsAround(a, true);
    std::vector<LoopId> second = LoopsAround(b, true);
    for (const LoopId id : first) {
      const bool isShared = ::llvm::is_contained(nest_.loops()[b.loop].path, id);
      const auto partner = std::ranges::find_if(
          second, [&](LoopId other) { return (!isShared || other == id) && areAlike(id, other); });
      if (partner == second.end())
        return false;
      second.erase(partner);
    }
    return second.empty();
  }

  bool IsOfTarget(const NestAccess &access, const NestAccess &store) const {
    return access.IsAffine() && access.base == store.base && access.size == store.size &&
           nest_.AtStart(access.offset) == nest_.AtStart(store.offset) &&
           MoveAlike(access, store) && MoveAlike(store, access) &&
           std::ranges::all_of(targetAccesses_, [&](const NestAccess *earlier) {
             return MoveAlike(access, *earlier) && MoveAlike(*earlier, access);
           });
  }

  /// Takes an access to the target, and brings the form of the element up to date.
  void Follow(const NestAccess &access, Linear &element) {
    targetAccesses_.push_back(&access);
    if (!access.isStore) {
      loaded_[access.node] = element;
      return;
    }
    if (access.isConditional)
      Refuse("it stores only under a condition");
    Output &value = nest_.Trace(StoreOperation::StoredValueInput(*access.node).origin());
    const std::vector<LoopId> repeating = LoopsAround(access, false);
    if (repeating.size() > 1)
      Refuse("it sums over more than one loop");
    else
      element = repeating.empty() ? FormOf(value) : FormAfter(repeating[0], access, value, element);
    if (element.scale && !result_.target)
      result_.target = &access;
  }

  /// For a store that a loop repeats.
  Linear FormAfter(LoopId loop, const NestAccess &store, Output &value, const Linear &before) {
    if (repeatedStore_)
      return Refuse("the loop of the sum has more than one store");
    repeatedStore_ = &store;
    const ThetaNode &theta = *nest_.loops()[loop].theta;
    for (size_t i = 0; store.loop == loop && i < theta.NumLoopValues(); ++i) {
      if (&nest_.Trace(theta.loop_value(i).post.origin()) == &value)
        return FormOf(theta.output(i));
    }
    return Accumulate(loop, value, before, [&](Output &addend) {
      return loaded_.contains(addend.node()) && nest_.AccessOf(*addend.node())->loop == store.loop;
    });
  }

  /// The form after a loop in which each iteration turns the addend into `next`.
  Linear Accumulate(LoopId loop, Output &next, const Linear &before, const auto &isAddend) {
    if (result_.step)
      return Refuse("it has more than one sum");
    Node *node = next.node();
    const auto adds = [&](size_t index) {
      result_.step = &node->input(index);
      return isAddend(nest_.Trace(node->operand(index)));
    };

    Scale scale;
    std::vector<const NestAccess *> loads;
    size_t budget = MaxNodesInTerm;
    const auto take = [&](size_t index) {
      TakeFactors(node->operand(index), scale, loads, budget);
    };
    if (IsMultiplyAdd(node) && adds(3)) {
      take(1);
      take(2);
    } else if ((AsBinary(next, FAdd) && (adds(0) || adds(1))) ||
               (AsBinary(next, FSub) && adds(0))) {
      scale.isNegated = AsBinary(next, FSub) != nullptr;
      take(1 - result_.step->index());
    }
    if (loads.size() > 2)
      return Refuse("a third factor varies, or is in memory that the nest may write");
    if (loads.size() < 2)
      return Refuse(NoSum);
    result_.loop = loop;
    result_.factors = {loads[0], loads[1]};
    return Plus(before, {scale, 0});
  }

  void TakeFactors(Output &value, Scale &scale, std::vector<const NestAccess *> &loads,
                   size_t &budget) {
    Output &origin = nest_.Trace(value);
    Node *node = origin.node();
    const NestAccess *load = node ? nest_.AccessOf(*node) : nullptr;
    if (budget == 0) {
      Refuse(NoSum);
      return;
    }
    --budget;
    if (nest_.IsInvariant(value)) {
      scale.factors.push_back(&value);
    } else if (AsBinary(origin, FMul)) {
      TakeFactors(node->operand(0), scale, loads, budget);
      TakeFactors(node->operand(1), scale, loads, budget);
    } else if (AsBinary(origin, FDiv) && nest_.IsInvariant(node->operand(1))) {
      scale.divisors.push_back(&node->operand(1));
      TakeFactors(node->operand(0), scale, loads, budget);
    } else if (Is<NegateOperation>(node)) {
      scale.isNegated = !scale.isNegated;
      TakeFactors(node->operand(0), scale, loads, budget);
    } else if (!load) {
      Refuse("a factor is computed, or converted, and not just loaded");
    } else if (loaded_.contains(node)) {
      Refuse("a factor is read from the result");
    } else {
      loads.push_back(load);
    }
  }

  Linear FormOf(Output &value) {
    Output &origin = nest_.Trace(value);
    if (!nest_.Contains(origin) || ConstantOperationOf(origin))
      return {.beta = NumberOf(origin) == 0.0 ? std::optional(0.0) : std::nullopt};
    if (nest_.InductionOf(origin))
      return {};
    if (const auto known = forms_.find(&origin); known != forms_.end())
      return known->second;
    const Linear form = FormOfResult(origin);
    return forms_[&origin] = form;
  }

  Linear FormOfResult(Output &result) {
    Node *node = result.node();
    if (!node)
      return Refuse("a loop carries a value other than the sum");
    if (const auto *theta = As<ThetaNode>(node))
      return FormOfLoopValue(*theta, theta->loop_value(result.index()));
    if (const auto load = loaded_.find(node); load != loaded_.end())
      return load->second;
    if (const NestAccess *load = nest_.AccessOf(*node); load && load->IsAffine())
      return {};

    if (AsBinary(result, FAdd) || AsBinary(result, FSub)) {
      const Linear left = FormOf(node->operand(0));
      const Linear right = FormOf(node->operand(1));
      return Plus(left, AsBinary(result, FSub) ? Negated(right) : right);
    }
    if (IsMultiplyAdd(node)) {
      const Linear product = FormOfProduct(node->operand(1), node->operand(2));
      return Plus(product, FormOf(node->operand(3)));
    }
    if (AsBinary(result, FMul))
      return FormOfProduct(node->operand(0), node->operand(1));
    if (AsBinary(result, FDiv) && nest_.IsInvariant(node->operand(1)))
      return Scaled(FormOf(node->operand(0)), node->operand(1), /*divides=*/true);
    return Is<NegateOperation>(node) ? Negated(FormOf(node->operand(0))) : FormOfOther(*node);
  }

  Linear FormOfLoopValue(const ThetaNode &theta, const rvsdg::LoopValue &value) {
    Output &next = nest_.Trace(value.post.origin());
    if (!Is<FloatType>(next.type()))
      return Refuse("a loop carries a value other than the sum");
    if (Is<ThetaNode>(next.node()))
      return Refuse("it sums over more than one loop");
    const Linear before = FormOf(value.input.origin());
    result_.accumulator = &value.output;
    return Accumulate(nest_.IdOf(&theta).value(), next, before,
                      [&](Output &addend) { return &addend == &value.pre; });
  }

  Linear FormOfProduct(Output &left, Output &right) {
    if (nest_.IsInvariant(right))
      return Scaled(FormOf(left), right, /*divides=*/false);
    if (nest_.IsInvariant(left))
      return Scaled(FormOf(right), left, /*divides=*/false);
    const bool isLeftSum = FormOf(left).scale.has_value();
    const bool isRightSum = FormOf(right).scale.has_value();
    if (isLeftSum != isRightSum)
      return Refuse("the scale of the sum varies, or is in memory that the nest may write");
    return isLeftSum ? Refuse(NotLinear) : Linear();
  }

  /// Any node will do for the rest, if it has nothing to do with the sum.
  Linear FormOfOther(Node &node) {
    bool usesSum = std::ranges::any_of(node.inputs(), [&](const Input &input) {
      return !input.type().IsState() && FormOf(input.origin()).scale;
    });
    if (const auto *gamma = As<rvsdg::GammaNode>(&node)) {
      for (const Region &arm : gamma->arms())
        ForEachNode(arm, [&](Node &inner) { usesSum = usesSum || loaded_.lookup(&inner).scale; });
    }
    return usesSum ? Refuse(NotLinear) : Linear();
  }

  Linear Plus(const Linear &a, const Linear &b) {
    if (a.scale && b.scale)
      return Refuse(NotLinear);
    Linear sum{a.scale ? a.scale : b.scale};
    if (a.beta == 0.0 || b.beta == 0.0)
      sum.beta = a.beta == 0.0 ? b.beta : a.beta;
    return sum;
  }

  Linear Scaled(Linear form, Output &invariant, bool divides) const {
    if (form.scale)
      (divides ? form.scale->divisors : form.scale->factors).push_back(&invariant);
    // A factor of the sum is tested to be finite, so it leaves a zero as it is.
    if (!form.beta || (form.beta == 0.0 && form.scale))
      return form;
    // The BLAS takes a `beta` of 0 to mean that a NaN in the target is to be dropped.
    const double factor = NumberOf(nest_.TraceInvariant(invariant)).value_or(0);
    const double beta = divides ? *form.beta / factor : *form.beta * factor;
    form.beta = std::isnormal(static_cast<float>(beta)) ? std::optional(beta) : std::nullopt;
    return form;
  }

  /// Each element must get one whole sum, and nothing else may touch it meanwhile.
  void CheckLoops(const Linear &element) {
    const NestAccess *target = result_.target;
    std::vector<LoopId> around;
    if (target)
      around = result_.targetLoops = LoopsAround(*target, true);
    around.push_back(result_.loop);
    const LoopId innermost = result_.accumulator ? result_.loop : target->loop;
    if (!std::ranges::is_permutation(around, nest_.loops()[innermost].path))
      Refuse("a loop around the sum does not move through the result");
    if (repeatedStore_ && repeatedStore_ != target)
      Refuse("the loop of the sum has more than one store");
    if (repeatedStore_ && result_.accumulator && !element.beta && around.size() > 1)
      Refuse("it stores each partial sum, and starts from neither 0 nor the result");
  }

  const Nest &nest_;
  std::string_view &whyNot_;
  Summation result_{};
  std::vector<const NestAccess *> targetAccesses_;
  const NestAccess *repeatedStore_ = nullptr;
  /// What each load of the target gives.
  ::llvm::DenseMap<const Node *, Linear> loaded_;
  ::llvm::DenseMap<const Output *, Linear> forms_;
};

} // namespace

std::optional<Summation> Summation::Of(const Nest &nest, std::string_view &whyNot) {
  return Recognizer(nest, whyNot).Run();
}

} // namespace jlm::transforms
