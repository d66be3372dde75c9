// A short notation for graphs of the LLVM dialect, so that a rule's test is as long as its
// identity.
//
//   (add nsw x 1)       an operation, its flags and its operands; equal text is the same node
//   (zext:i32 n)        a type or another detail follows the colon
//   5  5:i8  1.5        constants of type i32, i8 and double; also poison and undef, typed likewise
//   (load p s).1        one output of a node; without a suffix the first, and with `*` all of them
//   (if b x y)          a gamma with one output
//   (choose b x y)      the same, and it also chooses the predicate of another gamma
//   (while x next b)    a theta with one loop value, called `i` inside; `until` exits on true
//   (twin-while …)      the same as `while`, but gives a second loop value that ends like the first
//   (@strlen p s)       a call; the states given say what it may do, and i32 is the default result
//   (lifted @f …)       the BLAS node for such a call; `resolved` also takes in its constants
//   (outer e)           `e` is computed around the gamma or theta, and enters through a port
//
// These names are given:
//
//   x y z: i32    b c: i1    n: i8    w: i64    f: double    pair: {i32, i32}    p q: ptr
//   s t u: memory states     io: the I/O state
//   A B C: allocas of eight bytes, whose states are A.1 and so on; C is not aligned
//   @constant @variable: globals that start as 42      @text: the constant "sketchy"
#pragma once

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::tests {

/// A function whose results are the values that a text in the notation lists.
class Sketch {
public:
  explicit Sketch(std::string_view text);

  rvsdg::Region &body() const { return *body_; }
  size_t NumResults() const { return numResults_; }
  rvsdg::Output &result(size_t index) const { return body_->result(index).origin(); }

private:
  llvm::Module module_;
  rvsdg::Region *body_;
  size_t numResults_;
};

/// The values as trees of operations. This is for comparing, and is wordier than the notation.
std::string Spell(const rvsdg::Outputs &values);
/// The same for the results of a sketch.
std::string Spell(const Sketch &sketch);

} // namespace jlm::tests
