#include "transforms/nests/Inequalities.hpp"

#include <gtest/gtest.h>

#include <random>

namespace jlm::transforms {
namespace {

const Polynomial i = Polynomial::Of(1);
const Polynomial j = Polynomial::Of(2);
const Polynomial n = Polynomial::Of(3);

TEST(Polynomial, EqualsWhateverTheOrderOfItsTerms) {
  EXPECT_EQ((i + 1) * n + j, j + n + n * i);
  EXPECT_EQ(((n + 1) * (n - 1) - n * n).AsConstant(), -1);
}

TEST(Polynomial, GivesTheCoefficientOfAVariableAndSubstitutesIt) {
  const Polynomial index = (n + 1) * i + j;
  EXPECT_EQ(index.CoefficientOf(1), n + 1);
  EXPECT_EQ(index.With(1, n - 1), n * n - 1 + j);
}

TEST(Polynomial, DividesByARowLengthWithSeveralTerms) {
  EXPECT_EQ((4 * ((i + 1) * (n + 1) + j)).Quotient(4 * (n + 1)), i + 1);
  EXPECT_EQ((6 * i + 3 * j).Quotient(2), 3 * i);
}

TEST(Polynomial, StaysInvalidOnceItIsTooLarge) {
  const Polynomial large = Polynomial(int64_t{1} << 40) * i * (int64_t{1} << 40) + j;
  EXPECT_FALSE(large.IsValid());
  EXPECT_TRUE(large.terms().empty());
  EXPECT_FALSE((large * 0).AsConstant());
  EXPECT_FALSE((n * n * n * n * n).IsValid());
}

TEST(Inequalities, KnowThatTheUnknownsAreIntegers) {
  EXPECT_FALSE(MayHaveSolution({2 * i - 2 * j - 1, 1 - 2 * i + 2 * j}));
  EXPECT_TRUE(MayHaveSolution({2 * i - 2 * j - 2, 2 - 2 * i + 2 * j}));
}

TEST(Inequalities, ReasonAboutSymbolicBounds) {
  EXPECT_FALSE(MayHaveSolution({i, n - 1 - j, j - i - n}));
  EXPECT_TRUE(MayHaveSolution({i, n - j, j - i - n}));
}

TEST(Inequalities, ImplyWhatFollowsFromSeveral) {
  const Constraints triangle{j, i - j - 1, n - 1 - i};
  EXPECT_TRUE(Implies(triangle, n - 2));
  EXPECT_FALSE(Implies(triangle, n - 3));
  EXPECT_EQ(Simplified(Joined(triangle, {i})), triangle);
}

TEST(Inequalities, BoundAValue) {
  EXPECT_EQ(IntervalOf({i, 3 - i, j - i}, j - 2 * i), (Interval{-3, Interval::NoMost}));
  EXPECT_EQ(IntervalOf({i - j - 1, j - i + 1}, 2 * (i - j)), (Interval{2, 2}));
  EXPECT_EQ(IntervalOf({i - 1, -i}, i), std::nullopt);
}

TEST(Inequalities, ProjectAVariableAway) {
  EXPECT_EQ(Eliminated({i - j - 1, n - 1 - i}, i.Leading().monomial.factors()[0]),
            Constraints{n - j - 2});
}

TEST(Inequalities, NeverMissASolution) {
  std::mt19937 random(1);
  const auto draw = [&] { return static_cast<int64_t>(random() % 11) - 5; };
  for (int round = 0; round < 300; ++round) {
    const Polynomial x = i - draw();
    const Polynomial y = j - draw();
    const Polynomial z = n - draw();
    // All hold where x, y and z are 0.
    std::vector<Polynomial> system(8);
    for (Polynomial &row : system)
      row = x * draw() + y * draw() + z * draw() + std::abs(draw()) / 4;
    EXPECT_TRUE(MayHaveSolution(system)) << round;
  }
}

} // namespace
} // namespace jlm::transforms
