#pragma once

// What the library's analyses and steps take for granted, and Python code must be told.

#include "jlm/llvm/analysis/loops/Recurrence.hpp"
#include "rvsdg/Traversal.hpp"
#include "tools/python/bindings/Objects.hpp"

namespace jlm::python {

inline void Expect(bool holds, const char *what) {
  if (!holds)
    throw Error(std::string("expected ") + what);
}

template <class Type>
rvsdg::Output &ValueOf(const OutputObject &value, const char *what) {
  rvsdg::Output &output = value.Get();
  Expect(Is<Type>(output.type()), what);
  return output;
}

template <class Part>
rvsdg::ThetaNode &LoopAround(const Stable<Part> &part, const ThetaObject &loop) {
  auto &theta = NodeAs<rvsdg::ThetaNode>(loop);
  Expect(Encloses(theta.body(), part.GetBeside(loop).region()), "something inside that loop");
  return theta;
}

inline std::optional<llvm::Recurrence> RecurrenceOf(const OutputObject &value,
                                                    const ThetaObject &loop) {
  const rvsdg::Type &type = value.Get().type();
  Expect(Is<llvm::IntegerType>(type) || Is<llvm::PointerType>(type), "an integer or a pointer");
  return llvm::Recurrence::Of(value.Get(), LoopAround(value, loop));
}

} // namespace jlm::python
