#include "transforms/blas/Raise.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/blas/Version.hpp"
#include "transforms/cleanup/Normalize.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/EachFunction.hpp"
#include "transforms/support/History.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {
namespace {

using blas::Routine;
using rvsdg::ThetaNode;

/// From so many products in all, OpenBLAS on one thread is faster than the loops.
int64_t MinTermsFor(Routine::Kind kind) {
  constexpr int64_t ForDot = 64;
  constexpr int64_t ForGemv = int64_t{16} * 16;
  constexpr int64_t ForGemm = int64_t{12} * 12 * 12;
  if (kind == Routine::Kind::Dot)
    return ForDot;
  return kind == Routine::Kind::Gemv ? ForGemv : ForGemm;
}

/// A bound is a few operations away from the counter that it comes from.
constexpr size_t MaxValuesInBound = 32;

constexpr std::string_view Triangular = "the nest is triangular";

/// What a loop stands in. Later ones allow less.
enum class Enclosure : uint8_t {
  None,
  /// A nest that can be reordered, which is better than `dot` on a column.
  Nest,
  /// A triangular nest, whose rows and columns are too short too often.
  Triangle,
};

/// Only a loop that multiplies and adds is worth a look, or a remark.
bool MultipliesAndAdds(const ThetaNode &theta) {
  bool multiplies = false;
  bool adds = false;
  ForEachNode(theta.body(), [&](Node &node) {
    const auto *binary = As<BinaryOperation>(&node);
    const auto is = [&](BinaryKind kind) { return binary && binary->kind() == kind; };
    const bool doesBoth = Calls(&node, Builtin::FMulAdd) || Calls(&node, Builtin::Fma);
    multiplies = multiplies || doesBoth || is(BinaryKind::FMul);
    adds = adds || doesBoth || is(BinaryKind::FAdd) || is(BinaryKind::FSub);
  });
  return multiplies && adds;
}

/// Whether the test of the inner loop is computed from what the outer one counts.
bool IsBoundedBy(const ThetaNode &inner, const ThetaNode &outer) {
  ::llvm::SmallPtrSet<Output *, 16> seen;
  for (Outputs pending{&inner.predicate().origin()};
       !pending.empty() && seen.size() < MaxValuesInBound;) {
    Output &value = TraceOrigin(*pending.back());
    pending.pop_back();
    const SimpleNode *node = As<SimpleNode>(value.node());
    if (!seen.insert(&value).second || !Is<IntegerType>(value.type()))
      continue;
    if (!value.node() && &value.region() == &outer.body())
      return true;
    if (!value.node() && &value.region() == &inner.body())
      pending.push_back(&inner.operand(value.index()));
    else if (node && node->operation().IsPure())
      ::llvm::append_range(pending, node->Operands());
  }
  return false;
}

/// For a loop that the analysis cannot describe, as when an inner one starts with no iterations.
bool SeemsTriangular(const ThetaNode &root) {
  bool hasCall = false;
  bool isTriangular = false;
  ForEachNode(root.body(), [&](Node &node) {
    const auto *call = As<CallOperation>(&node);
    const ThetaNode *inner = As<ThetaNode>(&node);
    hasCall = hasCall || (call && call->site().effects.isObservable);
    isTriangular = isTriangular || (inner && IsBoundedBy(*inner, root));
  });
  return isTriangular && !hasCall;
}

bool HasCountsThatVaryIn(const Nest &nest, LoopId outer) {
  return std::ranges::any_of(nest.loops(), [&](const NestLoop &loop) {
    return loop.repeats && loop.repeats->Has(IterationOf(outer));
  });
}

std::optional<std::string_view> WhyNotRectangular(const Nest &nest) {
  for (LoopId id = 0; id < nest.loops().size(); ++id) {
    if (HasCountsThatVaryIn(nest, id))
      return Triangular;
  }
  return nest.loops()[0].repeats ? std::nullopt : std::optional("its trip count is not known");
}

std::optional<std::string_view> WhyNotWorthwhile(const BlasPlan &plan, Enclosure enclosure) {
  const Routine::Kind kind = plan.variant.routine->kind;
  Polynomial numTerms = 1;
  bool isContiguous = true;
  for (const auto &[parameter, value] : plan.arguments) {
    if (RoleOf(parameter) == blas::Role::Size)
      numTerms = numTerms * value.offset;
    isContiguous = isContiguous && (RoleOf(parameter) != blas::Role::Stride || value.offset == 1);
  }
  if (enclosure == Enclosure::Triangle && kind != Routine::Kind::Gemm)
    return "it is part of a triangular nest";
  if (enclosure == Enclosure::Nest && kind == Routine::Kind::Dot && !isContiguous)
    return "it is a dot product with a stride, in a nest that may be reordered";
  if (numTerms.AsConstant().value_or(INT64_MAX) < MinTermsFor(kind))
    return "it is too small to repay the call";
  return std::nullopt;
}

class Raiser {
public:
  explicit Raiser(PassContext &context) : context_(context) {}

  /// Says whether it has raised anything.
  bool Visit(const Region &region, Enclosure enclosure) {
    bool hasRaised = false;
    for (Node *node : TopDown(region)) {
      if (ThetaNode *theta = As<ThetaNode>(node)) {
        hasRaised |= VisitLoop(*theta, enclosure);
      } else if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
        for (const Region &arm : gamma->arms())
          hasRaised |= Visit(arm, enclosure);
      }
    }
    return hasRaised;
  }

private:
  bool VisitLoop(ThetaNode &theta, Enclosure enclosure) {
    if ((theta.annotations.flags & history::Fallback) || !MultipliesAndAdds(theta))
      return false;
    std::string_view whyNot;
    const std::optional<Nest> nest = Nest::Of(theta, whyNot);
    if (nest && TryToRaise(*nest, enclosure, whyNot))
      return true;

    const bool isTriangular = nest ? HasCountsThatVaryIn(*nest, 0) : SeemsTriangular(theta);
    if (!whyNot.empty())
      context_.RemarkMissed(theta,
                            "did not raise a loop to BLAS: ", isTriangular ? Triangular : whyNot);
    const Enclosure own = nest ? Enclosure::Nest : Enclosure::None;
    return Visit(theta.body(), isTriangular ? Enclosure::Triangle : std::max(enclosure, own));
  }

  bool TryToRaise(const Nest &nest, Enclosure enclosure, std::string_view &whyNot) {
    const auto refuses = [&](std::optional<std::string_view> reason) {
      whyNot = reason.value_or("");
      return reason.has_value();
    };
    if (refuses(WhyNotRectangular(nest)))
      return false;
    const std::optional<Summation> summation = Summation::Of(nest, whyNot);
    const auto plan = summation ? BlasPlan::Of(nest, *summation, whyNot) : std::nullopt;
    if (!summation || !plan || refuses(WhyNotWorthwhile(*plan, enclosure)) ||
        refuses(WhyNotReplaceable(nest, *summation)) || refuses(WhyNotCallable(plan->variant)) ||
        !context_.changes.TryChange())
      return false;

    const blas::Variant &variant = plan->variant;
    context_.Remark(*nest.roots()[0], "raised a loop to ", variant.Name());
    VersionWithBlas(nest, *summation, *plan, Declare(variant), MinTermsFor(variant.routine->kind));
    return true;
  }

  static std::optional<std::string_view> WhyNotReplaceable(const Nest &nest,
                                                           const Summation &summation) {
    if (!HasReplaceableResults(nest, summation))
      return "it gives more than the product";
    if (!MayBeDuplicated(nest.roots()[0]->body()))
      return "it has a call that must not be copied";
    return std::nullopt;
  }

  std::optional<std::string_view> WhyNotCallable(blas::Variant variant) const {
    if (!context_.function->traits.mayCallLibrary)
      return "the function must not call builtins";
    const Symbol *function = context_.module.HolderOfName(variant.Name());
    if (function && function->valueType != variant.Signature())
      return "the module has the routine's name with another type";
    // CBLAS may be a wrapper of that one.
    variant.isFortran = true;
    const Symbol *twin = context_.module.HolderOfName(variant.Name());
    for (const Symbol *symbol : {function, twin}) {
      if (symbol && (symbol->kind != Symbol::Kind::Function || !symbol->IsOnlyDeclared()))
        return "the module defines the routine itself";
    }
    return std::nullopt;
  }

  Symbol &Declare(const blas::Variant &variant) const {
    return context_.module.DeclareFunction(variant.Name(), variant.Signature());
  }

  PassContext &context_;
};

} // namespace

void RaiseToBlas(PassContext &context) {
  context.module.AssumeBlas();
  ForEachOptimizedFunction(context, [](PassContext &inner) {
    if (inner.body().arena().MayHoldLoops() && Raiser(inner).Visit(inner.body(), Enclosure::None))
      Normalize(inner.body(), inner.rewriter, inner.log);
  });
  context.module.Link();
}

} // namespace jlm::transforms
