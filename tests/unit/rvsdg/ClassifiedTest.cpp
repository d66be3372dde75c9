#include "rvsdg/Classified.hpp"

#include <gtest/gtest.h>

#include <future>

namespace jlm::rvsdg {
namespace {

struct Shape : Classified {};

struct Square final : Shape {};

struct Circle final : Shape {
  explicit Circle(const Shape &shape) : Shape(shape) {}
};

TEST(Classified, ObjectMadeFromAnotherHasItsOwnClass) {
  const Square square;
  ASSERT_TRUE(Is<Square>(square));

  const Circle circle(square);
  EXPECT_TRUE(Is<Circle>(circle));
  EXPECT_FALSE(Is<Square>(circle));
}

// ThreadSanitizer sees a race here, if there is one.
TEST(Classified, ThreadsMayAskTheFirstQuestionAtOnce) {
  const Square square;
  std::future<bool> other = std::async(std::launch::async, [&] { return Is<Square>(square); });
  EXPECT_TRUE(Is<Square>(square));
  EXPECT_TRUE(other.get());
}

} // namespace
} // namespace jlm::rvsdg
