// GoogleTest's library running its own samples: exceptions, streams and static constructors.
#include <src/gtest-all.cc>

// The ninth and tenth samples are programs of their own.
#include <samples/sample1.cc>
#include <samples/sample1_unittest.cc>
#include <samples/sample2.cc>
#include <samples/sample2_unittest.cc>
#include <samples/sample3_unittest.cc>
#include <samples/sample4.cc>
#include <samples/sample4_unittest.cc>
#include <samples/sample5_unittest.cc>
#include <samples/sample6_unittest.cc>
#include <samples/sample7_unittest.cc>

// The sixth and eighth samples give their fixtures the same name.
#define PrimeTableTest HybridPrimeTableTest
#include <samples/sample8_unittest.cc>
#undef PrimeTableTest

#include <gtest/gtest-spi.h>

#include <stdexcept>

// The samples all pass, which would leave the code that reports failures unused.
TEST(Failure, ShowsTheLinesThatDiffer) {
  EXPECT_NONFATAL_FAILURE(EXPECT_EQ(std::string("a\nb\nc"), "a\nx\nc"), "-b\n+x");
}

TEST(Failure, DescribesAnUnexpectedException) {
  EXPECT_NONFATAL_FAILURE(EXPECT_NO_THROW(throw std::range_error("too far")), "too far");
}

int main(int argc, char **argv) {
  GTEST_FLAG_SET(print_time, false);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
