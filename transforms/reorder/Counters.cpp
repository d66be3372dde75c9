#include "transforms/reorder/Counters.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms {

using enum BinaryKind;

Counters::Range Counters::RangeOf(const Step &loop) {
  if (ranges_[loop.depth].first)
    return ranges_[loop.depth];
  const Polynomial tripCount = nest_.loops()[loop.id].repeats.value() + 1;
  return {&Constant(0), &ValueOf(Stream(nest_, {nullptr, tripCount}))};
}

void Counters::Within(const Step &loop, const Range &range, const std::function<void()> &fill) {
  const Range outer = std::exchange(ranges_[loop.depth], range);
  const size_t numSettled = order_.size();
  if (loop.kind != Step::Kind::Tiles)
    order_.push_back(loop.depth);
  fill();
  order_.resize(numSettled);
  ranges_[loop.depth] = outer;
}

Output &Counters::ValueOf(const Stream &stream) {
  // From the outside in, so that each partial sum can be hoisted as far as it goes.
  Output *sum = &Invariant(stream.start);
  if (stream.base)
    sum = &Offset(prologue_.ValueOf(*stream.base), *sum);
  for (const size_t depth : order_) {
    if (stream.strides[depth] == 0)
      continue;
    Output &term = Compute(Mul, *ranges_[depth].first, Invariant(stream.strides[depth]));
    sum = stream.base ? &Offset(*sum, term) : &Compute(Add, *sum, term);
  }
  return Here(*sum);
}

Output &Counters::InTile(const Stream &buffer, size_t depth) {
  Output &index = Compute(Sub, *ranges_[depth].first, *ranges_[depth].startOfTile);
  return Offset(Offset(*buffer.base, Invariant(buffer.start)),
                Compute(Mul, index, Invariant(buffer.strides[depth])));
}

Output &Counters::Here(Output &value) const {
  return RouteTo(builder_.region(), value);
}

Output &Counters::Constant(int64_t value) const {
  return IntegerConstantOperation::Create(builder_.region(), APInt(64, value, true));
}

Output &Counters::Compute(BinaryKind kind, Output &left, Output &right, Flags flags) const {
  Output &first = Here(left);
  return BinaryOperation::Create(kind, first, Here(right), flags);
}

Output &Counters::Compare(Relation relation, Output &left, Output &right) const {
  Output &first = Here(left);
  return CompareOperation::Create(relation, first, Here(right));
}

Output &Counters::Invariant(const Polynomial &value) {
  const auto constant = value.AsConstant();
  return constant ? Constant(*constant) : prologue_.Evaluate(value);
}

Output &Counters::Offset(Output &base, Output &bytes) const {
  return GetElementPtrOperation::Create(*IntegerType::Create(8), {&Here(base), &Here(bytes)});
}

} // namespace jlm::transforms
