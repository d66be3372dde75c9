#include "tools/check/solver/Memory.hpp"

#include "tools/check/solver/Elements.hpp"

namespace jlm::solver {

std::vector<const Type *> Memory::BytesOf(const Type &type) const {
  const auto bits = world_.layout().BitSize(type);
  if (!bits || *bits % 8 != 0)
    throw Unsupported("an access to a value of type " + type.debug_string());
  return {*bits / 8, IntegerType::Create(8).get()};
}

void Memory::CheckAccess(const Scalar &address, size_t size, uint64_t alignment) {
  behaviour_.Forbid(address.isPoison || !world_.IsWithin(address.object, address.bits, size) ||
                    !(address.bits & address.bits.Constant(alignment - 1)).isZero());
}

Scalar Memory::Read(const Bits &object, const Bits &address, const Scalar &fresh) const {
  Scalar byte = Pick(world_.IsLocal(object), fresh, world_.InitialByte(object, address));
  for (const Effect &effect : effects_) {
    const Truth isAffected = effect.happens && effect.address.object == object;
    if (effect.kind == Effect::Kind::Forget)
      byte = Pick(isAffected, fresh, byte);
    for (size_t i = 0; effect.kind == Effect::Kind::Store && i < effect.bytes.size(); ++i)
      byte = Pick(isAffected && effect.address.bits + i == address, effect.bytes[i], byte);
  }
  return byte;
}

Scalars Memory::Load(const Scalar &address, const Type &type, uint64_t alignment,
                     Ancestors &ancestors) {
  const std::vector<const Type *> byteTypes = BytesOf(type);
  CheckAccess(address, byteTypes.size(), alignment);
  if (world_.HasUnknownConstants())
    behaviour_.approximation = "a constant that is long, or holds addresses or padding";
  const Bits zero(world_.context(), APInt(8 * byteTypes.size(), 0));
  Scalars bytes = Repack({world_.Plain(type, behaviour_.Choose(zero))}, byteTypes, world_);
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = Read(address.object, address.bits + i, bytes[i]);
  Add({Effect::Kind::Load, behaviour_.isReached, address, bytes}, ancestors);

  Scalars value = Repack(bytes, ScalarTypesOf(type), world_);
  for (Scalar &scalar : value) {
    if (Is<PointerType>(*scalar.type))
      world_.AddObject(scalar.object);
    else
      scalar.object = scalar.object.Constant(0);
  }
  return value;
}

void Memory::Store(const Scalar &address, const Scalars &value, const Type &type,
                   uint64_t alignment, Ancestors &ancestors) {
  const Scalars bytes = Repack(value, BytesOf(type), world_);
  CheckAccess(address, bytes.size(), alignment);
  behaviour_.Forbid(world_.IsConstant(address.object));
  Add({Effect::Kind::Store, behaviour_.isReached, address, bytes}, ancestors);
}

void Memory::Forget(const Scalar &address, Ancestors &ancestors) {
  Add({Effect::Kind::Forget, behaviour_.isReached, address, {}}, ancestors);
}

void Memory::Observe(const std::string &name, const Scalars &arguments, Ancestors &ancestors) {
  const Type &pointer = *PointerTypeIn(0);
  const Scalar nowhere =
      world_.Plain(pointer, Bits(world_.context(), APInt(world_.WidthOf(pointer), 0)));
  Add({Effect::Kind::Call, behaviour_.isReached, nowhere, arguments, name}, ancestors);
}

Truth Memory::Conflict(const Effect &a, const Effect &b) const {
  using enum Effect::Kind;
  if (a.kind == Load && b.kind == Load)
    return {world_.context(), false};
  if (a.kind == Call || b.kind == Call) {
    const Bits &object = (a.kind == Call ? b : a).address.object;
    return !world_.IsLocal(object) && !world_.IsConstant(object);
  }
  const Bits &first = a.address.bits;
  const Bits &second = b.address.bits;
  return a.address.object == b.address.object &&
         (a.kind == Forget || b.kind == Forget ||
          ((second - first).ult(a.bytes.size()) || (first - second).ult(b.bytes.size())));
}

void Memory::Add(const Effect &effect, Ancestors &ancestors) {
  ancestors.resize(effects_.size());
  for (size_t i = 0; i < effects_.size(); ++i) {
    if (!ancestors[i])
      behaviour_.Forbid(effects_[i].happens && Conflict(effects_[i], effect));
  }
  ancestors.push_back(true);
  effects_.push_back(effect);
}

Truth Memory::GetsPast(const Ancestors &ancestors) const {
  Truth all(world_.context(), true);
  for (const size_t i : ancestors.set_bits()) {
    if (const Effect &call = effects_[i]; call.kind == Effect::Kind::Call)
      all = all && (!call.happens || world_.Variable("returns." + call.name, 1).isAllOnes());
  }
  return all;
}

/// Whenever the other makes a call, this one does too.
Truth Memory::MakesCallsOf(const Memory &other) const {
  Truth all(world_.context(), true);
  for (const Effect &call : other.effects_) {
    if (call.kind != Effect::Kind::Call)
      continue;
    const auto own = std::ranges::find(effects_, call.name, &Effect::name);
    all = all && (!call.happens ||
                  (own != effects_.end() ? own->happens : Truth(world_.context(), false)));
  }
  return all;
}

Truth Memory::IsRefinedBy(const Memory &target) const {
  Truth all = MakesCallsOf(target) && target.MakesCallsOf(*this);
  for (const Effect &call : effects_) {
    const auto twin = std::ranges::find(target.effects_, call.name, &Effect::name);
    if (call.kind == Effect::Kind::Call && twin != target.effects_.end())
      all = all && (!call.happens || Refines(world_.context(), call.bytes, twin->bytes));
  }
  if (effects_.empty() && target.effects_.empty())
    return all;
  // A counterexample needs only one byte that differs.
  const Scalar none = world_.Plain(*IntegerType::Create(8), Bits(world_.context(), APInt(8, 0)));
  const Bits object = world_.Variable("differing.object", none.object.getBitWidth());
  const Bits address = world_.Variable("differing.address", world_.layout().PointerBits(0));
  return all && (world_.IsLocal(object) ||
                 Refines(Read(object, address, none), target.Read(object, address, none)));
}

} // namespace jlm::solver
