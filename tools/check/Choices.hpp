#pragma once

#include <llvm/Support/MathExtras.h>

#include <vector>

namespace jlm::transforms::check {

/// Random numbers that are the same with every standard library, and quick to start.
class Dice {
public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  /// From 0 to `count - 1`. The generator is Steele, Lea and Flood's SplitMix.
  uint64_t Below(uint64_t count) {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
    return (mixed ^ (mixed >> 31U)) % count;
  }
  bool OneIn(uint64_t count) { return Below(count) == 0; }

  template <class T>
  T Among(std::initializer_list<T> options) {
    return options.begin()[Below(options.size())];
  }

private:
  uint64_t state_;
};

/// Indices next to each other give streams that have nothing in common.
inline uint64_t SeedFor(uint64_t seed, uint64_t index) {
  return Dice((seed << 32U) + index).Below(UINT64_MAX);
}

/// The choices that a generator makes. Run again after each `Advance`, it goes through all of their
/// combinations; with dice, it makes random ones.
class Choices {
public:
  explicit Choices(Dice *dice = nullptr) : dice_(dice) {}

  /// From 0 to `count - 1`.
  uint64_t Below(uint64_t count) {
    if (next_ == made_.size())
      made_.push_back({dice_ ? dice_->Below(count) : 0, count});
    return made_[next_++].value;
  }

  /// False after the last combination.
  bool Advance() {
    made_.resize(dice_ ? 0 : next_);
    next_ = 0;
    while (!made_.empty() && ++made_.back().value == made_.back().count)
      made_.pop_back();
    return dice_ || !made_.empty();
  }

  /// If each run makes choices like the latest one's.
  uint64_t NumCombinations() const {
    uint64_t product = 1;
    for (const Choice &choice : made_)
      product = ::llvm::SaturatingMultiply(product, choice.count);
    return product;
  }

private:
  struct Choice {
    uint64_t value;
    uint64_t count;
  };

  Dice *dice_;
  std::vector<Choice> made_;
  size_t next_ = 0;
};

} // namespace jlm::transforms::check
