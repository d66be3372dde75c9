#include "transforms/provenance/ObjectUsage.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms::provenance {
namespace {

using Offset = AddressWalk::Offset;

// Past these, an object is taken to escape.
constexpr size_t MaxUsers = 2000;
constexpr size_t MaxCallees = 48;
// Of an object that escapes, only the reads that come soon can be told.
constexpr size_t MaxUsersAfterEscape = 200;

Bytes BytesAt(const Offset &offset, std::optional<uint64_t> size) {
  return offset && size && *size < Bytes::Limit ? Bytes{*offset, *size} : Bytes::All();
}

/// Finds what uses an address, and those that are computed from it, within one function.
class Follower {
public:
  /// A call is left to the user, unless the table has its footprint.
  std::function<void(const Node &, const Pointer &)> onCall;
  std::function<void(const Node &, const Bytes &, bool isWrite)> onAccess;
  /// A user in a region that does not run is no user.
  std::function<bool(const Region &)> mayRun = nullptr;

  /// What the users that it visits are taken from. It may serve several followers.
  explicit Follower(size_t &numUsersLeft) : numUsersLeft_(numUsersLeft) {}

  /// False if the address escapes. Even so, it finds all that it can.
  bool Follow(const Output &address, Offset offset) {
    AddressWalk walk(AddressWalk::Merges::AreFollowed);
    walk.mayRun = mayRun;
    walk.mayGoOn = [&] {
      if (numUsersLeft_ == 0)
        return false;
      --numUsersLeft_;
      return true;
    };
    walk.Add(address, offset);
    bool stays = true;
    return walk.All([&](const Input &user, Offset at) {
      if (!Visit(user, at)) {
        stays = false;
        numUsersLeft_ = std::min(numUsersLeft_, MaxUsersAfterEscape);
      }
      return true;
    }) && stays;
  }

private:
  bool Visit(const Input &user, const Offset &offset) const {
    const Node *node = user.node();
    const bool isCall = Is<CallOperation>(node);
    if (isCall && user.index() - 1 >= CallOperation::Arguments(*node).size())
      return false;
    const OperationInfo &info = InfoOf(node);
    if (isCall && info.otherMemory == OtherMemory::Any && !info.Has(trait::Deallocates)) {
      onCall(*node, {user.index() - 1, offset});
      return true;
    }
    const PointerUses uses = UsesOf(user);
    if (uses & (use::Captures | use::Returns))
      return false;
    if (uses == 0 || Is<LifetimeOperation>(node))
      return true;
    const Footprint footprint = Footprint::Of(*node);
    const auto *part = std::ranges::find(footprint.parts, &user, &Footprint::Part::pointer);
    if (part != footprint.parts.end())
      onAccess(*node, BytesAt(offset, part->bytes.bounds.size), uses != use::Reads);
    return !footprint.isObservable || info.Has(trait::Deallocates);
  }

  size_t &numUsersLeft_;
};

/// As does the operation that the manager of a `std::function` is asked for.
bool SelectsAnArm(const Output &parameter) {
  return std::ranges::any_of(parameter.users(), [](const Input &user) {
    return Is<rvsdg::GammaNode>(user.node()) && user.index() == 0;
  });
}

/// Follows an object through a function and its callees, for one call from outside.
class CallFollower {
public:
  CallFollower(Tracer &caller, Reader contents) : caller_(caller), contents_(contents) {}

  ObjectUsage Run(const Symbol &function, std::span<const Pointer> pointers,
                  ::llvm::function_ref<Provenance(size_t)> values) {
    Add(function, {pointers.begin(), pointers.end()},
        [&](size_t i) { return Known{values(i), {}}; });
    // NOLINTNEXTLINE(modernize-loop-convert): a visit adds entries.
    for (size_t i = 0; i < entries_.size(); ++i)
      Follow(i);
    // The callees were taken from bytes as they were at the start.
    for (const Bytes &write : usage_.writes)
      usage_.escapes |=
          std::ranges::any_of(trusted_, [&](const Bytes &bytes) { return write.Overlaps(bytes); });
    std::ranges::sort(usage_.reads);
    usage_.reads.erase(std::ranges::unique(usage_.reads).begin(), usage_.reads.end());
    return std::move(usage_);
  }

private:
  /// An address in a global or a number, and the bytes of the object that tell so.
  struct Known {
    Provenance value;
    std::vector<Bytes> sources;

    bool operator==(const Known &) const = default;
  };

  /// One way in which a function is entered.
  struct Entry {
    const Symbol *function;
    std::vector<Pointer> pointers;
    std::vector<Known> arguments;

    bool operator==(const Entry &) const = default;
    Offset OffsetOf(size_t argument) const {
      const auto pointer = std::ranges::find(pointers, argument, &Pointer::argument);
      return pointer == pointers.end() ? std::nullopt : pointer->offset;
    }

    bool MayRun(const Region &region) const {
      for (const Region *inner = &region; inner->owner() != function->definition;
           inner = &inner->owner()->region()) {
        const auto *gamma = As<rvsdg::GammaNode>(inner->owner());
        const Output *predicate = gamma ? &TraceOrigin(gamma->predicate().origin()) : nullptr;
        if (!predicate || !IsParameter(*predicate))
          continue;
        const Provenance &number = arguments[predicate->index()].value;
        const auto bits = number.kind == Kind::Constant ? number.bits.tryZExtValue() : std::nullopt;
        if (bits && gamma->selector().ArmFor(*bits) != inner->index())
          return false;
      }
      return true;
    }
  };

  /// Gives the entry's position, unless the object escapes.
  std::optional<size_t> Add(const Symbol &function, std::vector<Pointer> pointers,
                            ::llvm::function_ref<Known(size_t)> argumentAt) {
    const Types &parameters = As<FunctionType>(*function.valueType)->parameters();
    std::ranges::sort(pointers);
    if (pointers.back().argument >= parameters.size() || function.traits.needsOwnFrame) {
      usage_.escapes = true;
      return std::nullopt;
    }
    Entry entry{&function, std::move(pointers), std::vector<Known>(parameters.size())};
    for (size_t i = 0; i < parameters.size(); ++i) {
      const bool isSelector = SelectsAnArm(function.definition->body().argument(i));
      if ((!isSelector && !Is<PointerType>(*parameters[i])) ||
          std::ranges::count(entry.pointers, i, &Pointer::argument) > 0)
        continue;
      Known known = argumentAt(i);
      if (known.value.IsConstant() && (isSelector ? known.sources.empty() : !!known.value.global))
        entry.arguments[i] = std::move(known);
    }
    if (const auto known = std::ranges::find(entries_, entry); known != entries_.end())
      return known - entries_.begin();
    if (entries_.size() == MaxCallees) {
      usage_.escapes = true;
      return std::nullopt;
    }
    entries_.push_back(std::move(entry));
    usage_.visits.push_back({&function});
    return entries_.size() - 1;
  }

  void Follow(size_t position) {
    const Entry &entry = entries_[position];
    std::map<uint32_t, std::pair<const Node *, std::vector<Pointer>>> calls;
    if (usage_.escapes)
      numUsersLeft_ = std::min(numUsersLeft_, MaxUsersAfterEscape);
    Follower follower(numUsersLeft_);
    follower.onCall = [&](const Node &call, const Pointer &pointer) {
      calls[call.id()].first = &call;
      calls[call.id()].second.push_back(pointer);
    };
    follower.onAccess = [&](const Node &, const Bytes &bytes, bool isWrite) {
      if (isWrite || bytes != Bytes::All())
        (isWrite ? usage_.writes : usage_.reads).push_back(bytes);
    };
    follower.mayRun = [&](const Region &region) { return entry.MayRun(region); };
    for (const Pointer &pointer : entry.pointers)
      usage_.escapes |= !follower.Follow(
          entry.function->definition->body().argument(pointer.argument), pointer.offset);

    Tracer tracer(
        *entry.function, caller_,
        [&](size_t argument, const Bytes &) { return entry.OffsetOf(argument).has_value(); },
        [&](const Provenance &inner) {
          Known known = Resolve(entry, inner);
          if (!known.value.IsConstant() || !known.value.global ||
              !(known.value.global->isConstant || FunctionAt(known.value)))
            return inner;
          ::llvm::append_range(trusted_, known.sources);
          return std::move(known.value);
        });
    for (auto &[id, use] : calls) {
      if (numUsersLeft_ == 0) {
        usage_.escapes = true;
        break;
      }
      const Node &call = *use.first;
      const Symbol *callee = CallOperation::DirectCallee(call);
      if (!callee) {
        const Known target = Resolve(entry, tracer.Of(CallOperation::Callee(call)));
        callee = FunctionAt(target.value);
        ::llvm::append_range(trusted_, target.sources);
        // As in the destructor of an empty `std::function`, a test must guard this call.
        if (target.value.kind == Kind::Constant && target.value.bits.isZero())
          continue;
      }
      if (!IsKnownCallee(callee, call)) {
        usage_.escapes = true;
        continue;
      }
      usage_.dependsOnLinker |= !callee->isExact;
      const auto next = Add(*callee, std::move(use.second), [&](size_t i) {
        return Resolve(entry, tracer.Of(CallOperation::Arguments(call)[i].origin()));
      });
      if (next)
        usage_.visits[position].calls.emplace_back(&call, *next);
    }
  }

  Known Resolve(const Entry &entry, const Provenance &inner) {
    Known known;
    const auto given = [&](size_t argument, const Bytes &bytes) {
      ::llvm::append_range(known.sources, entry.arguments[argument].sources);
      return Slice(entry.arguments[argument].value, bytes, caller_.module().layout());
    };
    const auto contents = [&](size_t argument, const Bytes &bytes) {
      const Offset offset = entry.OffsetOf(argument);
      if (!offset)
        return caller_.InGlobal(given(argument, {0, entry.arguments[argument].value.width}), bytes);
      return contents_(known.sources.emplace_back(bytes.From(-*offset)));
    };
    known.value = caller_.Substitute(inner, {given, contents});
    return known;
  }

  Tracer &caller_;
  Reader contents_;
  std::deque<Entry> entries_;
  ObjectUsage usage_;
  std::vector<Bytes> trusted_;
  size_t numUsersLeft_ = MaxUsers;
};

} // namespace

bool IsPassedByValue(const Symbol &function, size_t parameter) {
  return Attributes::Of(function).Parameter(parameter).byValue != nullptr;
}

bool IsKnownCallee(const Symbol *function, const Node &call) {
  return function && function->lambda() && !function->isInterposable &&
         !function->traits.mustNotBeOptimized &&
         function->valueType == As<CallOperation>(&call)->site().type;
}

ObjectUsage UsageOf(const Symbol &function, std::span<const Pointer> pointers, Tracer &caller,
                    Reader contents, ::llvm::function_ref<Provenance(size_t)> values) {
  return CallFollower(caller, contents).Run(function, pointers, values);
}

ObjectUsage UsageOf(const Node &call, const Symbol &callee, Output &object,
                    std::span<const Pointer> pointers, Tracer &tracer) {
  return UsageOf(
      callee, pointers, tracer,
      [&](const Bytes &bytes) {
        return tracer.Refine(tracer.At(call, object, bytes.first, bytes.width));
      },
      [&](size_t i) {
        return tracer.Refine(tracer.Of(CallOperation::Arguments(call)[i].origin()));
      });
}

PrivateObject::PrivateObject(Tracer &tracer, Output &address) : tracer_(tracer), address_(address) {
  const auto useBy = [&](const Node &node) -> Use & {
    return uses_.try_emplace(node.id(), &node, Use()).first->second.second;
  };
  size_t numUsersLeft = MaxUsers;
  Follower follower(numUsersLeft);
  follower.onCall = [&](const Node &call, const Pointer &pointer) {
    useBy(call).pointers.push_back(pointer);
  };
  follower.onAccess = [&](const Node &node, const Bytes &bytes, bool isWrite) {
    Use &use = useBy(node);
    if (!use.usage)
      use.usage.emplace();
    if (isWrite)
      use.usage->writes.push_back(bytes);
  };
  escapes_ = !follower.Follow(address, 0);
}

bool PrivateObject::Escapes() {
  return escapes_ || std::ranges::any_of(uses_, [&](const auto &use) {
           return !UsageInCall(*use.second.first).IsComplete();
         });
}

bool PrivateObject::MayWrite(const Node &node, const Bytes &bytes) {
  return UsageInCall(node).MayWrite(bytes);
}

const ObjectUsage &PrivateObject::UsageInCall(const Node &call) {
  static const ObjectUsage none;
  const auto found = uses_.find(call.id());
  if (found == uses_.end())
    return none;
  Use &use = found->second.second;
  if (!use.usage) {
    // In a loop, finding the callee may lead back to this very call.
    use.usage = ObjectUsage{.writes = {Bytes::All()}};
    const Symbol *callee = NumMemoryStateInputs(call) > 0 ? tracer_.CalleeOf(call) : nullptr;
    use.usage = callee ? UsageOf(call, *callee, address_, use.pointers, tracer_)
                       : ObjectUsage{.escapes = true};
    use.usage->dependsOnLinker = !tracer_.WillBindCallsOn(address_) &&
                                 (use.usage->dependsOnLinker || (callee && !callee->isExact));
  }
  return *use.usage;
}

std::vector<const Node *> PrivateObject::Calls() const {
  std::vector<const Node *> calls;
  for (const auto &[id, use] : uses_) {
    if (!use.second.pointers.empty())
      calls.push_back(use.first);
  }
  return calls;
}

// The callee of a call that gets the object may be read from the object itself. So it is first
// taken not to escape. That is sound: the first escape of a run would be found with what was true
// till then.
PrivateObject *Tracer::PrivateObjectOf(Output &object) {
  if (const auto known = objects_.find(&object); known != objects_.end())
    return known->second.get();
  // What is found on an assumption must not be kept.
  if (objectOnTrial_)
    return &objectOnTrial_->address() == &object ? objectOnTrial_ : nullptr;
  if (!Is<AllocaOperation>(object.node()) && !IsNewObject(object) &&
      !(function_ && IsParameter(object) && IsPassedByValue(*function_, object.index())))
    return nullptr;

  auto uses = std::make_unique<PrivateObject>(*this, object);
  const auto assumptions = std::exchange(assumed_, {});
  objectOnTrial_ = uses.get();
  const bool escapes = uses->Escapes();
  objectOnTrial_ = nullptr;
  assumed_ = assumptions;
  return (objects_[&object] = escapes ? nullptr : std::move(uses)).get();
}

} // namespace jlm::transforms::provenance
