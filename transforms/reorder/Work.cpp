#include "transforms/reorder/Work.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {
namespace {

/// In cycles: from a store to the load that gets its value.
constexpr double ForwardingLatency = 4;
constexpr double TripsOfOpaqueLoop = 32;

bool IsVectorizable(const Node &node) {
  const auto *binary = As<BinaryOperation>(&node);
  return InfoOf(&node).cost != CostClass::Call && !Is<rvsdg::ThetaNode>(&node) &&
         !(binary && binary->MayTrap() && !ConstantOperationOf(BinaryOperation::Right(node)));
}

double WeightOf(Node &node) {
  if (const auto *structural = As<rvsdg::StructuralNode>(&node)) {
    double weight = 1;
    for (const Region &inner : structural->subregions()) {
      const bool repeats = Is<rvsdg::ThetaNode>(&node) || LoopDepthIn(inner) > 0;
      weight += static_cast<double>(CodeSize(inner)) * (repeats ? TripsOfOpaqueLoop : 1);
    }
    return weight;
  }
  // In a vector, even a cast that is free for a scalar takes an instruction.
  return std::max(llvm::WorkOf(node), 1.0);
}

class WorkCounter {
public:
  WorkCounter(const References &references, const Arrangement &arrangement,
              std::span<const Step> row, const Step *loop, const Place &place)
      : references_(references), arrangement_(arrangement),
        statements_(references.frame().statements), row_(row), loop_(loop),
        vectors_(place.lanes ? place.lanes : loop), copies_(place.copies) {}

  Work Count() {
    if (row_[0].kind == Step::Kind::Pack) {
      AddPacks();
      return work_;
    }
    if (loop_)
      AddPrecedences();
    AddComputations();
    AddAccesses();
    for (TemporaryId id = 0; id < statements_.temporaries.size(); ++id)
      AddTemporary(id);
    return work_;
  }

private:
  /// A place that one run of the row goes to.
  struct Touched {
    size_t family;
    Polynomial start;
    bool isStored = false;
  };

  void AddPacks() {
    for (const Step &step : row_) {
      for (const Reference &reference : references_.Of(step.id)) {
        if (!arrangement_.IsPacked(step.id, *reference.access))
          continue;
        (IsContiguous(reference) ? work_.instructions : work_.laneInstructions) += 1;
        work_.instructions += StoreWeight;
        work_.widestBytes = std::max(work_.widestBytes, reference.size());
      }
    }
  }

  void AddPrecedences() {
    bool linksCopies = false;
    for (const Precedence &precedence : references_.frame().precedences) {
      if (!IsAmongCopies(precedence))
        continue;
      const Dependence *dependence = precedence.dependence;
      const Reference *source = dependence ? references_.Of(precedence.source).data() : nullptr;
      // Accesses that move at different paces meet only now and then.
      const bool isIrregular =
          source && source->family != references_.Of(precedence.sink)[0].family;
      if (isIrregular)
        entangled_.insert(entangled_.end(), {precedence.source, precedence.sink});
      if (precedence.distances[loop_->axis].IsZero()) {
        linksCopies =
            linksCopies || (dependence && dependence->source->isStore &&
                            !std::ranges::all_of(precedence.distances, &Interval::IsZero));
      } else if (arrangement_.IsBefore(precedence.sink, precedence.source)) {
        work_.isRecurrence = true;
        const double wait = statements_.all[precedence.source].latency +
                            (source && Has(source->variesIn, loop_->axis) ? ForwardingLatency : 0);
        work_.chain = std::max(work_.chain, isIrregular ? 0 : wait);
      }
    }
    // Where one copy waits for another in the same iteration, their chains overlap only in part.
    work_.chain *= linksCopies ? 2 : 1;
    work_.isEntangled = !entangled_.empty();
  }

  /// Whether it holds within the loop, between copies that run together.
  bool IsAmongCopies(const Precedence &precedence) const {
    return arrangement_.IsWithin(precedence, *loop_) &&
           ::llvm::all_of(::llvm::enumerate(precedence.distances), [&](const auto &entry) {
             return entry.index() == loop_->axis ||
                    entry.value().least <= copies_.back()[entry.index()];
           });
  }

  double NumDistinct(DepthSet axes) const {
    return static_cast<double>(std::ranges::count_if(
        copies_, [&](const Copy &copy) { return Within(axes, copy) == copy; }));
  }

  bool IsContiguous(const Reference &reference) const {
    return vectors_ && (reference.strides[vectors_->axis] == reference.size() ||
                        !Has(reference.variesIn, vectors_->axis));
  }

  void Widen(const Type &type) {
    const auto bits = LayoutOf(statements_.nest.region()).BitSize(type);
    work_.widestBytes = std::max(work_.widestBytes, static_cast<double>(bits.value_or(0)) / 8);
  }

  void AddComputations() {
    ::llvm::SmallPtrSet<const Node *, 16> seen;
    for (const Step &step : row_) {
      for (const auto &[node, depths] : statements_.all[step.id].computations) {
        const DepthSet variesIn = references_.AxesOf(step.id, depths);
        if ((loop_ && !Has(variesIn, loop_->axis)) || !seen.insert(node).second)
          continue;
        work_.instructions += WeightOf(*node) * NumDistinct(variesIn);
        work_.isLaneWise = work_.isLaneWise && IsVectorizable(*node);
        if (node->noutputs() > 0)
          Widen(node->output(0).type());
      }
    }
  }

  void AddAccesses() {
    for (const Step &step : row_) {
      for (const Reference &reference : references_.Of(step.id)) {
        const NestAccess &access = *reference.access;
        const bool isContiguous = arrangement_.IsPacked(step.id, access) || IsContiguous(reference);
        for (const Copy &copy : copies_) {
          if (access.isConditional || ::llvm::is_contained(entangled_, step.id))
            work_.laneInstructions += access.isStore ? StoreWeight : 1;
          else if (Within(reference.variesIn, copy) == copy)
            AddAccess(reference, copy, isContiguous);
        }
      }
    }
  }

  /// Each place is loaded and stored at most once.
  void AddAccess(const Reference &reference, const Copy &copy, bool isContiguous) {
    const bool isStore = reference.access->isStore;
    const Polynomial start = reference.StartOf(copy);
    const bool isInNewRow = std::ranges::none_of(touched_, [&](const Touched &other) {
      return other.family == reference.family && (other.start - start).AsConstant();
    });
    const auto known = std::ranges::find_if(touched_, [&](const Touched &other) {
      return other.family == reference.family && other.start == start;
    });
    const bool isNew = known == touched_.end();
    Touched &place = isNew ? touched_.emplace_back(Touched{reference.family, start}) : *known;
    if (isStore ? std::exchange(place.isStored, true) : !isNew)
      return;

    if (loop_ && !Has(reference.variesIn, loop_->axis)) {
      work_.invariants += (isNew ? 1 : 0) - (isStore ? 1 : 0);
      work_.accumulators += isStore ? 1 : 0;
      work_.hasScatteredSums = work_.hasScatteredSums || (isStore && !isContiguous);
      return;
    }
    work_.rows += isInNewRow ? 1 : 0;
    work_.widestBytes = std::max(work_.widestBytes, reference.size());
    if (isContiguous)
      work_.instructions += isStore ? StoreWeight : 1;
    else // A store beside another one finds its line ready, and may merge with it.
      work_.laneInstructions += isStore && (isInNewRow || !isNew) ? StoreWeight : 1;
  }

  void AddTemporary(TemporaryId id) {
    using enum Arrangement::Storage::Kind;
    const Temporary &temporary = statements_.temporaries[id];
    const auto isHere = [&](StatementId user) {
      return arrangement_.AreInOneRow(user, row_[0].id);
    };
    if (std::ranges::none_of(temporary.statements, isHere) ||
        std::ranges::all_of(temporary.statements, isHere))
      return;
    const DepthSet axes = FirstDepths(references_.frame().temporaryDepths[id]);
    const bool isWritten = std::ranges::any_of(temporary.writers, [&](StatementId user) {
      return isHere(user) && statements_.all[user].value;
    });
    const auto storage = arrangement_.StorageOf(id).kind;
    const bool isScattered = vectors_ && storage == Home &&
                             !IsContiguous(references_.Of(temporary.statements.back())[0]);
    work_.hasScatteredSums = work_.hasScatteredSums || isScattered;
    if (storage != Variable && (!loop_ || Has(axes, loop_->axis)))
      (isScattered ? work_.laneInstructions : work_.instructions) +=
          NumDistinct(axes) * (isWritten ? 1 + StoreWeight : 1);
    else
      (isWritten ? work_.accumulators : work_.invariants) += NumDistinct(axes);
    Widen(*temporary.type);
  }

  const References &references_;
  const Arrangement &arrangement_;
  const Statements &statements_;
  std::span<const Step> row_;
  const Step *loop_;
  /// The loop along which vectors would run, or null.
  const Step *vectors_;
  const std::vector<Copy> &copies_;
  /// The statements whose copies must each go to memory, in each iteration.
  std::vector<StatementId> entangled_;
  std::vector<Touched> touched_;
  Work work_;
};

} // namespace

Work Work::Of(const References &references, const Arrangement &arrangement,
              std::span<const Step> row, const Step *loop, const Place &place) {
  return WorkCounter(references, arrangement, row, loop, place).Count();
}

} // namespace jlm::transforms
