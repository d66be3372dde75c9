#pragma once

#include <llvm/Support/MathExtras.h>

namespace jlm::llvm::interpreter {

/// An integer of 1 to 64 bits, with as much of `APInt`'s interface as `meaning` uses, all inline.
class Word {
public:
  /// The bits must fit the width.
  Word(uint32_t width, uint64_t bits) : bits_(bits), width_(width) {}

  uint64_t bits() const { return bits_; }
  uint32_t getBitWidth() const { return width_; }
  int64_t getSExtValue() const { return static_cast<int64_t>(bits_ << spare()) >> spare(); }

  bool isZero() const { return bits_ == 0; }
  bool isNegative() const { return getSExtValue() < 0; }
  bool isAllOnes() const { return getSExtValue() == -1; }
  bool isMinSignedValue() const { return bits_ == uint64_t{1} << (width_ - 1); }

  bool operator==(Word other) const { return bits_ == other.bits_; }
  bool ult(uint64_t other) const { return bits_ < other; }
  bool ult(Word other) const { return bits_ < other.bits_; }
  bool slt(Word other) const { return getSExtValue() < other.getSExtValue(); }

  Word operator+(Word other) const { return Wrap(bits_ + other.bits_); }
  Word operator-(Word other) const { return Wrap(bits_ - other.bits_); }
  Word operator*(Word other) const { return Wrap(bits_ * other.bits_); }
  Word operator&(Word other) const { return {width_, bits_ & other.bits_}; }
  Word operator|(Word other) const { return {width_, bits_ | other.bits_}; }
  Word operator^(Word other) const { return {width_, bits_ ^ other.bits_}; }
  Word udiv(Word other) const { return {width_, bits_ / other.bits_}; }
  Word urem(Word other) const { return {width_, bits_ % other.bits_}; }
  Word sdiv(Word other) const { return Wrap(getSExtValue() / other.getSExtValue()); }
  Word srem(Word other) const { return Wrap(getSExtValue() % other.getSExtValue()); }
  Word shl(Word count) const { return Wrap(bits_ << count.bits_); }
  Word lshr(Word count) const { return {width_, bits_ >> count.bits_}; }
  Word ashr(Word count) const { return Wrap(getSExtValue() >> count.bits_); }

  Word umul_ov(Word other, bool &overflows) const {
    uint64_t product = 0;
    overflows = __builtin_mul_overflow(bits_ << spare(), other.bits_, &product);
    return *this * other;
  }

  Word smul_ov(Word other, bool &overflows) const {
    int64_t product = 0;
    overflows = __builtin_mul_overflow(static_cast<int64_t>(bits_ << spare()), other.getSExtValue(),
                                       &product);
    return *this * other;
  }

  Word trunc(uint32_t width) const { return Word(width, 0).Wrap(bits_); }
  Word zext(uint32_t width) const { return {width, bits_}; }
  Word sext(uint32_t width) const { return Word(width, 0).Wrap(getSExtValue()); }

private:
  uint32_t spare() const { return 64 - width_; }
  Word Wrap(uint64_t bits) const { return {width_, bits & (UINT64_MAX >> spare())}; }

  uint64_t bits_;
  uint32_t width_;
};

} // namespace jlm::llvm::interpreter
