// Makes the description of a nest: first its structure, then its counts, then its addresses.

#include "jlm/llvm/analysis/loops/CountedLoop.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/nests/BoundsReader.hpp"
#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Accesses are compared in pairs, and expressions are followed by recursion.
constexpr size_t MaxAccesses = 128;
constexpr size_t MaxNodes = 2000;

constexpr std::string_view HasEffect = "it has a call or another effect";

/// Takes the nodes in and below the region off the budget, and says whether it sufficed.
bool FitsWithin(const Region &region, size_t &budget) {
  return std::ranges::all_of(region.nodes(), [&](Node &node) {
    const auto *structural = As<rvsdg::StructuralNode>(&node);
    const auto fits = [&](const Region &inner) { return FitsWithin(inner, budget); };
    return budget-- > 0 && (!structural || std::ranges::all_of(structural->subregions(), fits));
  });
}

bool HasNoEffect(SimpleNode &node) {
  return node.operation().IsPure() || Is<IOBarrierOperation>(&node) || CombinesStates(&node) ||
         Calls(&node, Builtin::Assume);
}

bool SetsOnlyErrno(Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call && !call->IsPure() && !call->site().effects.isObservable && !call->landing_pad() &&
         InfoOf(&node).otherMemory == OtherMemory::Errno && Footprint::Of(node).parts.empty();
}

bool MayBeErrno(const NestAccess &access) {
  const Type &type = AccessedType(*access.node);
  const auto *integer = As<IntegerType>(type);
  return !Is<FloatType>(type) && !Is<PointerType>(type) && !(integer && integer->bits() > 32);
}

/// Where the induction starts; 0 unless it is a plain counter of the loop. Only symbols of trip
/// counts may stand in it, since the test before the nest shows those to be small.
Polynomial StartOfCounter(const Nest &nest, const AffineValue &induction, LoopId loop) {
  const auto isPlain = [&](const Polynomial::Term &term) {
    const Monomial::Factors factors = term.monomial.factors();
    const auto counts = [&](const NestLoop &each) {
      return each.repeats && each.repeats->Has(factors[0]);
    };
    return factors.empty() ||
           (factors.size() == 1 && std::abs(term.coefficient) == 1 &&
            (!nest.SymbolFor(factors[0]) || std::ranges::any_of(nest.loops(), counts)));
  };
  if (induction.base || !std::ranges::all_of(induction.offset.terms(), isPlain))
    return 0;
  return induction.offset.With(IterationOf(loop), 0) *
         induction.offset.CoefficientOf(IterationOf(loop));
}

} // namespace

class NestReader {
public:
  NestReader(Nest &nest, std::string_view &whyNot, size_t opaqueDepth = SIZE_MAX)
      : nest_(nest), evolution_(nest), whyNot_(whyNot), opaqueDepth_(opaqueDepth) {}

  bool Read() {
    const DataLayout &layout = LayoutOf(nest_.region());
    nest_.addressBits_ = layout.PointerBits(0);
    if ((nest_.addressBits_ != 32 && nest_.addressBits_ != 64) ||
        layout.IndexBits(0) != nest_.addressBits_)
      return Refuse("addresses are not 32 or 64 bits wide");
    size_t budget = MaxNodes;
    for (ThetaNode *root : nest_.roots()) {
      if (!FitsWithin(root->body(), budget))
        return Refuse("it is too large");
      if (!AddLoop(*root, std::nullopt))
        return false;
    }
    if (!nest_.mathCalls_.empty() && std::ranges::any_of(nest_.accesses_, MayBeErrno))
      return Refuse(HasEffect);
    if (const auto reason = ReadBounds(nest_, evolution_))
      return Refuse(*reason);
    ReadAddresses();
    ReadInductions();
    return !nest_.assumptions_.IsRefuted() || Refuse("an inner loop does not always run");
  }

private:
  bool Refuse(std::string_view reason) {
    whyNot_ = reason;
    return false;
  }

  bool AddLoop(ThetaNode &theta, std::optional<LoopId> parent) {
    const LoopId id = nest_.loops_.size();
    NestLoop loop{&theta, {}};
    if (parent) {
      loop.path = nest_.loops_[*parent].path;
      nest_.loops_[*parent].isInnermost = false;
    }
    loop.path.push_back(id);
    if (id == MaxLoopsInScope || loop.path.size() > MaxNestDepth)
      return Refuse("it has too many loops");
    nest_.loops_.push_back(std::move(loop));
    return AddContents(theta.body(), id, false);
  }

  bool AddContents(const Region &region, LoopId loop, bool isConditional) {
    return std::ranges::all_of(TopDown(region), [&](Node *node) {
      if (auto *theta = As<ThetaNode>(node))
        return IsOpaque(theta->body(), loop) ? AddOpaque(*theta, loop) : AddLoop(*theta, loop);
      if (const auto *gamma = As<GammaNode>(node))
        return AddGamma(*gamma, loop, isConditional);
      return AddSimple(*As<SimpleNode>(node), loop, isConditional);
    });
  }

  bool IsOpaque(const Region &body, LoopId around) const {
    return nest_.loops_[around].path.size() >= opaqueDepth_ &&
           !AnyNode(body, [](Node &node) { return Is<StoreNonVolatileOperation>(&node); });
  }

  bool AddOpaque(const ThetaNode &theta, LoopId loop) {
    if (AnyNode(theta.body(), [](Node &node) { return Is<MayNotEndOperation>(&node); }))
      return Refuse("a loop may not end");
    return AddContents(theta.body(), loop, true);
  }

  bool AddGamma(const GammaNode &gamma, LoopId loop, bool isConditional) {
    if (const Region *repeating = nest_.TakenArm(&gamma))
      return AddContents(*repeating, loop, isConditional);
    const auto hasOwnLoop = [&](const Region &arm) {
      return AnyNode(arm, [&](Node &node) {
        return Is<ThetaNode>(&node) && !IsOpaque(As<ThetaNode>(&node)->body(), loop);
      });
    };
    if (std::ranges::none_of(gamma.arms(), hasOwnLoop))
      return std::ranges::all_of(gamma.arms(),
                                 [&](const Region &arm) { return AddContents(arm, loop, true); });
    const auto depthOf = [&](const Region &arm) { return hasOwnLoop(arm) ? LoopDepthIn(arm) : 0; };
    Region &deepest = *std::ranges::max_element(gamma.arms(), {}, depthOf);
    nest_.guards_.push_back(&deepest);
    return AddContents(deepest, loop, isConditional);
  }

  bool AddSimple(SimpleNode &node, LoopId loop, bool isConditional) {
    const bool isStore = Is<StoreNonVolatileOperation>(&node);
    if (Is<MayNotEndOperation>(&node))
      return (nest_.keepsRoot_ && loop == 0) || CountedLoop::Ends(*nest_.loops_[loop].theta) ||
             Refuse("a loop may not end");
    if (nest_.isGeneral_ && SetsOnlyErrno(node)) {
      nest_.mathCalls_.push_back(&node);
      return true;
    }
    if (!isStore && !Is<LoadNonVolatileOperation>(&node))
      return HasNoEffect(node) || Refuse(HasEffect);
    const auto size = LocationOf(node).size;
    if (!size || *size == 0)
      return Refuse("an access has no fixed size");
    nest_.accesses_.push_back({{}, &node, loop, *size, isStore, isConditional});
    if (isStore)
      nest_.stores_.push_back(&node);
    return nest_.accesses_.size() <= MaxAccesses || Refuse("it has too many accesses");
  }

  std::optional<AffineValue> Affine(Output &value) {
    const Form form = evolution_.Of(value);
    AffineValue affine{form.base, form.value};
    nest_.Require(form, affine.assumptions);
    if (form.base && !nest_.IsInvariant(*form.base)) {
      affine.row = nest_.AccessOf(*form.base->node());
      if (!IsInTable(*affine.row))
        return std::nullopt;
    }
    // Offsets that differ by a constant must not be equal modulo the size of an address.
    const auto isSmall = [&](const Polynomial::Term &term) {
      return !form.base || ::llvm::isIntN(nest_.address_bits() - 1, term.coefficient);
    };
    return form.IsKnown() && std::ranges::all_of(form.value.terms(), isSmall) &&
                   !affine.assumptions.IsRefuted()
               ? std::optional(affine)
               : std::nullopt;
  }

  /// Loads come before their users, so this one's address has been read.
  bool IsInTable(const NestAccess &load) const {
    const auto hasConstantStride = [&](LoopId id) {
      return load.StrideIn(id)->AsConstant().has_value();
    };
    return load.IsAffine() && !load.row &&
           std::ranges::all_of(nest_.loops_[load.loop].path, hasConstantStride);
  }

  void ReadAddresses() {
    for (NestAccess &access : nest_.accesses_) {
      static_cast<AffineValue &>(access) = Affine(access.node->operand(0)).value_or(AffineValue{});
      nest_.assumptions_.Add(access.assumptions);
    }
  }

  void ReadInductions() {
    for (NestLoop &loop : nest_.loops_) {
      for (size_t i = 0; i < loop.theta->NumLoopValues(); ++i) {
        const rvsdg::LoopValue value = loop.theta->loop_value(i);
        const auto current = value.IsInvariant() ? std::nullopt : Affine(value.pre);
        auto last = current ? Affine(value.output) : std::nullopt;
        if (last) {
          last->assumptions.Add(loop.assumptions);
          nest_.inductions_[&value.output] = *last;
        }
        if (last || (current && !loop.isWhole && !value.output.HasUsers()))
          nest_.inductions_[&value.pre] = *current;
        if (current && loop.depth() > 0 && loop.origin == 0)
          loop.origin = StartOfCounter(nest_, *current, loop.path.back());
      }
    }
  }

  Nest &nest_;
  ScalarEvolution evolution_;
  std::string_view &whyNot_;
  size_t opaqueDepth_;
};

std::optional<Nest> Nest::Of(ThetaNode &root, std::string_view &whyNot) {
  Nest nest({&root}, false);
  return NestReader(nest, whyNot).Read() ? std::optional(std::move(nest)) : std::nullopt;
}

std::optional<Nest> Nest::OfRepeating(ThetaNode &root, std::string_view &whyNot) {
  Nest nest({&root}, false);
  nest.keepsRoot_ = true;
  if (const RepeatPath path(root); LoopDepthIn(root.body()) == 0)
    nest.repeatArms_.assign(path.arms().begin(), path.arms().end());
  return NestReader(nest, whyNot).Read() ? std::optional(std::move(nest)) : std::nullopt;
}

std::optional<Nest> Nest::Of(std::vector<ThetaNode *> roots, std::string_view &whyNot,
                             size_t opaqueDepth) {
  Nest nest(std::move(roots), true);
  return NestReader(nest, whyNot, opaqueDepth).Read() ? std::optional(std::move(nest))
                                                      : std::nullopt;
}

} // namespace jlm::transforms
