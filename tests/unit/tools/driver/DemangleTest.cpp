#include "tools/driver/Demangle.hpp"

#include <gtest/gtest.h>

namespace jlm::driver {
namespace {

TEST(ShortNames, LeaveOutTypesAndHiddenScopes) {
  EXPECT_EQ(ShortName("_ZN5stats5auditEi"), "stats::audit");
  EXPECT_EQ(ShortName("_ZNSt6vectorIiSaIiEE9push_backERKi"), "std::vector::push_back");
  EXPECT_EQ(ShortName("_ZN12_GLOBAL__N_14stepEv"), "step");
  EXPECT_EQ(ShortName("_ZTVN5stats5TableIlEE"), "vtable for stats::Table");
}

TEST(ShortNames, KeepOperators) {
  EXPECT_EQ(ShortName("_ZNK5TableIlEltERKS0_"), "Table::operator<");
  EXPECT_EQ(ShortName("_ZZN3BoxlsEiEN5Inner3runEv"), "Box::operator<<::Inner::run");
}

TEST(ShortNames, KeepClonesAndPlainSymbolsApart) {
  EXPECT_EQ(ShortName("_ZN5stats5auditEi.specialized.1"), "stats::audit.specialized.1");
  EXPECT_EQ(ShortName("llvm.memcpy.p0.p0.i64"), "llvm.memcpy.p0.p0.i64");
  EXPECT_EQ(ShortName(".str"), ".str");
}

} // namespace
} // namespace jlm::driver
