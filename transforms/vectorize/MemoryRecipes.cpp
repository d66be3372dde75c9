#include "transforms/vectorize/MemoryRecipes.hpp"

#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "transforms/vectorize/Execution.hpp"

namespace jlm::transforms::vectors {
namespace {

/// The part of the masks in which only some lanes are on.
constexpr double MixedShare = 0.5;

Recipes OperandsOf(const Access::Parts &parts) {
  Recipes operands{&parts.address};
  operands.append(parts.stored);
  if (parts.mask)
    operands.push_back(parts.mask);
  return operands;
}

} // namespace

Access::Access(Form form, const Parts &parts)
    : Recipe(form, parts.stored.empty() ? &parts.element : nullptr, OperandsOf(parts)),
      element_(parts.element), alignment_(parts.alignment), numStored_(parts.stored.size()),
      overreads_(parts.overreads) {}

std::string Access::Verb() const {
  if (overreads_)
    return "speculative load";
  return std::string(mask() ? "masked " : "") + (IsStore() ? "store" : "load");
}

Output *Access::Plain(Execution &execution, Output &address, const Type &type,
                      Output *value) const {
  Output &guarded = execution.BehindBarrier(address);
  const Outputs memory = execution.memory();
  const auto load = [&]() -> SimpleNode & {
    // Only of a volatile load does LLVM not conclude that its bytes are part of an object.
    return overreads_
               ? LoadVolatileOperation::CreateNode(guarded, execution.io(), memory, type.shared(),
                                                   alignment_)
               : LoadNonVolatileOperation::CreateNode(guarded, memory, type.shared(), alignment_);
  };
  SimpleNode &node =
      value ? StoreNonVolatileOperation::CreateNode(guarded, *value, memory, alignment_) : load();
  node.annotations = annotations;
  execution.SetMemory(node.Results());
  return value ? nullptr : &node.output(0);
}

Output *Access::Masked(Execution &execution, Builtin intrinsic, Output &address, Output &mask,
                       Output *value) const {
  Region &region = execution.region();
  const VectorType &vector = VectorOf(element_, shape.width);
  Outputs arguments =
      value ? Outputs{value, &address, &mask}
            : Outputs{&address, &mask, &rvsdg::PoisonOperation::Create(region, vector)};
  Attributes attributes;
  attributes.ChangeParameter(value ? 1 : 0).alignment = alignment_;
  CallSite site{.type = FunctionType::Create(value ? nullptr : vector.shared(), TypesOf(arguments)),
                .effects = InfoOf(intrinsic).effects(),
                .attributes = Intern(execution.module(), std::move(attributes))};
  site.effects.writesMemory = value != nullptr;
  Symbol &callee = DeclareIntrinsic(execution.module(), InfoOf(intrinsic), site.type->result(),
                                    site.type->parameters());
  arguments.insert(arguments.begin(),
                   &execution.BehindBarrier(CreateValue(region, SymbolOperation(callee))));
  const CallOperation operation(site, TypesOf(arguments));
  arguments.push_back(execution.memory().at(0));
  SimpleNode &call = SimpleNode::Create(region, operation, arguments);
  call.annotations = annotations;
  execution.SetMemory(call.Results());
  return CallOperation::Value(call);
}

Cost Access::PlainCost(const Target &target, const Type &type) const {
  return IsStore() ? target.CostOf(StoreNonVolatileOperation(type.shared(), 1, alignment_),
                                   OperandKind::Any)
                   : target.CostOf(LoadNonVolatileOperation(type.shared(), 1, alignment_),
                                   OperandKind::Any);
}

Output &Access::AddressOfElement(Execution &execution, int64_t index) const {
  const auto size = static_cast<int64_t>(execution.module().layout().Stride(element_).value());
  return GetElementPtrOperation::CreateOffset(execution.ValueOf(address()), index * size);
}

Cost ConsecutiveAccess::CostOn(const Target &target) const {
  const VectorType &vector = VectorOf(element(), shape.width);
  const Cost access = mask()
                          ? target.MaskedCost(IsStore() ? MaskedAccess::Store : MaskedAccess::Load,
                                              vector, alignment())
                          : PlainCost(target, vector);
  const Cost reversal = isReversed_ ? ShuffleCost(target, vector, Reversal()) : 0;
  return shape.interleave * (access + (mask() ? 2 * reversal : reversal));
}

Outputs ConsecutiveAccess::Execute(Execution &execution) const {
  const auto inMemoryOrder = [&](Output &vector) {
    return isReversed_ ? &Shuffle(vector, Reversal()) : &vector;
  };
  Outputs loaded;
  for (int64_t part = 0; part < shape.interleave; ++part) {
    Output &lowest = AddressOfElement(execution, isReversed_ ? 1 - ((part + 1) * shape.width)
                                                             : part * shape.width);
    Output *value = IsStore() ? inMemoryOrder(execution.ValueOf(stored(), part)) : nullptr;
    Output *result = mask()
                         ? Masked(execution, value ? Builtin::MaskedStore : Builtin::MaskedLoad,
                                  lowest, *inMemoryOrder(execution.ValueOf(*mask(), part)), value)
                         : Plain(execution, lowest, VectorOf(element(), shape.width), value);
    if (result)
      loaded.push_back(inMemoryOrder(*result));
  }
  return loaded;
}

Cost BranchingStore::CostOn(const Target &target) const {
  const VectorType &vector = VectorOf(element(), shape.width);
  const Cost perLane =
      1 + DataBranchCost + ExtractCost(target, vector) + PlainCost(target, element());
  return shape.interleave * (1 + DataBranchCost + (MixedShare * shape.width * perLane));
}

Outputs BranchingStore::Execute(Execution &execution) const {
  const auto nothing = [] { return Outputs(); };
  for (int64_t part = 0; part < shape.interleave; ++part) {
    const auto active = [&]() -> Output & { return execution.ValueOf(*mask(), part); };
    const auto inLanes = [&](BinaryKind kind) -> Output & {
      return Combiner::For(kind).value().Reduce(active(), annotations.location);
    };
    const auto store = [&](int64_t lane, Output &value) {
      Plain(execution, AddressOfElement(execution, (part * shape.width) + lane), value.type(),
            &value);
      return Outputs();
    };
    const auto storeAll = [&] { return store(0, execution.ValueOf(stored(), part)); };
    const auto storeSome = [&] {
      for (uint32_t lane = 0; lane < shape.width; ++lane) {
        const auto storeOne = [&] {
          return store(lane, Extract(execution.ValueOf(stored(), part), lane));
        };
        execution.If(Extract(active(), lane), 0.5, storeOne, nothing);
      }
      return Outputs();
    };
    execution.If(inLanes(BinaryKind::And), (1 - MixedShare) / 2, storeAll, [&] {
      return execution.If(inLanes(BinaryKind::Or), MixedShare, storeSome, nothing);
    });
  }
  return {};
}

Cost ScatteredAccess::CostOn(const Target &target) const {
  return shape.interleave *
         target.MaskedCost(IsStore() ? MaskedAccess::Scatter : MaskedAccess::Gather,
                           VectorOf(element(), shape.width), alignment());
}

Outputs ScatteredAccess::Execute(Execution &execution) const {
  Outputs loaded;
  for (size_t part = 0; part < shape.interleave; ++part) {
    Output &active = mask() ? execution.ValueOf(*mask(), part)
                            : Broadcast(execution.Constant(BoolType(), 1), shape.width);
    if (Output *result =
            Masked(execution, IsStore() ? Builtin::MaskedScatter : Builtin::MaskedGather,
                   execution.ValueOf(address(), part), active,
                   IsStore() ? &execution.ValueOf(stored(), part) : nullptr))
      loaded.push_back(result);
  }
  return loaded;
}

Cost ScalarAccess::CostOn(const Target &target) const {
  return static_cast<Cost>(NumValues()) *
         (PlainCost(target, element()) + (mask() ? DataBranchCost : 0));
}

Outputs ScalarAccess::Execute(Execution &execution) const {
  Outputs loaded;
  for (size_t lane = 0; lane < NumValues(); ++lane) {
    const auto access = [&] {
      Output *result = Plain(execution, execution.ValueOf(address(), lane), element(),
                             IsStore() ? &execution.ValueOf(stored(), lane) : nullptr);
      return result ? Outputs{result} : Outputs();
    };
    const auto skip = [&] {
      return IsStore() ? Outputs()
                       : Outputs{&rvsdg::PoisonOperation::Create(execution.region(), element())};
    };
    std::ranges::copy(mask() ? execution.If(execution.ValueOf(*mask(), lane), 0.5, access, skip)
                             : access(),
                      std::back_inserter(loaded));
  }
  return loaded;
}

Cost InterleavedAccess::CostOn(const Target &target) const {
  return shape.interleave *
         target.InterleavedCost(IsStore(), Records(), factor_, fields_, alignment());
}

Outputs InterleavedAccess::Execute(Execution &execution) const {
  LaneMap byRecord;
  for (uint32_t lane = 0; lane < shape.width; ++lane)
    std::ranges::copy(Progression(static_cast<int>(lane), static_cast<int>(shape.width), factor_),
                      std::back_inserter(byRecord));
  Outputs loaded;
  for (int64_t part = 0; part < shape.interleave; ++part) {
    Outputs fields;
    for (size_t field = 0; field < NumStored(); ++field)
      fields.push_back(&execution.ValueOf(stored(field), part));
    Output *value = IsStore() ? &Shuffle(Concatenate(fields), byRecord) : nullptr;
    Output &first = AddressOfElement(execution, part * Records().length());
    if (Output *result = Plain(execution, first, Records(), value))
      loaded.push_back(result);
  }
  return loaded;
}

Outputs Field::Execute(Execution &execution) const {
  Outputs values = execution.ValuesOf(*operands[0]);
  for (Output *&value : values)
    value = &Shuffle(*value,
                     Progression(static_cast<int>(index_), static_cast<int>(factor_), shape.width));
  return values;
}

} // namespace jlm::transforms::vectors
