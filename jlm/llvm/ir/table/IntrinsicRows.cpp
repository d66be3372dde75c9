// The rows for LLVM's intrinsics. The facts are those of its Language Reference.

#include "jlm/llvm/ir/table/Rows.hpp"

namespace jlm::llvm::table {
namespace {

using enum Builtin;
using CostClass::Call, CostClass::Division, CostClass::Sequence, CostClass::Simple, CostClass::Slow;
using namespace trait;

constexpr Row Numeric(std::string_view name, CostClass cost) {
  return OnLanes(name, cost).Has(Intrinsic);
}
constexpr Row Extremum(std::string_view name, CostClass cost, std::string_view reduction) {
  return Numeric(name, cost).Reduces(reduction, NeutralElement::None).Has(Idempotent);
}
constexpr Row Rounding(std::string_view name) {
  return Numeric(name, Sequence).Has(KeepsFormat);
}
constexpr Row Conversion(std::string_view name, CostClass cost = Sequence) {
  return Numeric(name, cost).Types("r0");
}
/// It gives a struct of the result and a flag.
constexpr Row Checked(std::string_view name, CostClass cost) {
  return Harmless(name, cost).Has(Intrinsic).Types("0");
}
constexpr Row Reduction(std::string_view name, std::string_view types = "0") {
  return Harmless(name, Sequence).Has(Intrinsic).Types(types);
}
constexpr Row Other(std::string_view name, CostClass cost, std::string_view types) {
  return Row(name, Intrinsic, cost).Types(types);
}

// clang-format off
constexpr auto Rows = std::to_array<OperationInfo>({
    // Integers
    Extremum("llvm.smin", Simple, "llvm.vector.reduce.smin").Is(SMin),
    Extremum("llvm.smax", Simple, "llvm.vector.reduce.smax").Is(SMax),
    Extremum("llvm.umin", Simple, "llvm.vector.reduce.umin").Is(UMin),
    Extremum("llvm.umax", Simple, "llvm.vector.reduce.umax").Is(UMax),
    Numeric("llvm.abs", Simple).Has(HasPoisonFlag).Is(Abs),
    Conversion("llvm.scmp").Is(SCmp),
    Conversion("llvm.ucmp").Is(UCmp),
    Numeric("llvm.sadd.sat", Sequence).Has(Commutative).Is(SAddSat),
    Numeric("llvm.uadd.sat", Sequence).Has(Commutative).Is(UAddSat),
    Numeric("llvm.ssub.sat", Sequence).Is(SSubSat),
    Numeric("llvm.usub.sat", Sequence).Is(USubSat),
    Checked("llvm.sadd.with.overflow", Sequence).Has(Commutative).Is(SAddChecked),
    Checked("llvm.uadd.with.overflow", Sequence).Has(Commutative).Is(UAddChecked),
    Checked("llvm.ssub.with.overflow", Sequence).Is(SSubChecked),
    Checked("llvm.usub.with.overflow", Sequence).Is(USubChecked),
    Checked("llvm.smul.with.overflow", Sequence).Has(Commutative).Is(SMulChecked),
    Checked("llvm.umul.with.overflow", Sequence).Has(Commutative).Is(UMulChecked),

    // Bits
    Numeric("llvm.ctpop", Sequence).Is(CountOnes),
    Numeric("llvm.ctlz", Sequence).Has(HasPoisonFlag).Is(CountLeadingZeros),
    Numeric("llvm.cttz", Sequence).Has(HasPoisonFlag).Is(CountTrailingZeros),
    Numeric("llvm.bswap", Simple).Is(ByteSwap),
    Numeric("llvm.bitreverse", Sequence).Is(BitReverse),
    Numeric("llvm.fshl", Simple).Is(FunnelShiftLeft),
    Numeric("llvm.fshr", Simple).Is(FunnelShiftRight),

    // Floats
    Extremum("llvm.minnum", Sequence, "llvm.vector.reduce.fmin").Is(MinNum),
    Extremum("llvm.maxnum", Sequence, "llvm.vector.reduce.fmax").Is(MaxNum),
    Extremum("llvm.minimum", Sequence, "llvm.vector.reduce.fminimum"),
    Extremum("llvm.maximum", Sequence, "llvm.vector.reduce.fmaximum"),
    Numeric("llvm.minimumnum", Sequence),
    Numeric("llvm.maximumnum", Sequence),
    Numeric("llvm.fabs", Simple).Has(KeepsFormat).Is(FAbs),
    Numeric("llvm.copysign", Sequence).Is(CopySign),
    Numeric("llvm.fmuladd", Slow).Has(Commutative).Is(FMulAdd),
    Numeric("llvm.fma", Sequence).Has(Commutative).Is(Fma),
    Numeric("llvm.sqrt", Division).Is(Sqrt),
    Numeric("llvm.is.fpclass", Sequence).Types("0").Is(IsFloatClass),
    Harmless("llvm.canonicalize", Slow).Has(Intrinsic),
    Rounding("llvm.floor").Is(Floor),
    Rounding("llvm.ceil").Is(Ceil),
    Rounding("llvm.trunc").Is(Truncate),
    Rounding("llvm.round").Is(Round),
    Rounding("llvm.roundeven").Is(RoundEven),
    Rounding("llvm.rint").Is(RInt),
    Rounding("llvm.nearbyint").Is(NearbyInt),
    Conversion("llvm.lrint"),
    Conversion("llvm.llrint"),
    Conversion("llvm.fptosi.sat"),
    Conversion("llvm.fptoui.sat"),

    // Those that become calls to the maths library
    Conversion("llvm.lround", Call),
    Conversion("llvm.llround", Call),
    Harmless("llvm.powi", Call).Has(Intrinsic).Types("r1"),
    Numeric("llvm.ldexp", Call).Types("r1"),
    Numeric("llvm.pow", Call).Is(Pow),
    Numeric("llvm.exp", Call).Is(Exp),
    Numeric("llvm.exp2", Call),
    Numeric("llvm.exp10", Call),
    Numeric("llvm.log", Call),
    Numeric("llvm.log2", Call),
    Numeric("llvm.log10", Call),
    Numeric("llvm.sin", Call),
    Numeric("llvm.cos", Call),
    Numeric("llvm.tan", Call),
    Numeric("llvm.asin", Call),
    Numeric("llvm.acos", Call),
    Numeric("llvm.atan", Call),
    Numeric("llvm.atan2", Call),
    Numeric("llvm.sinh", Call),
    Numeric("llvm.cosh", Call),
    Numeric("llvm.tanh", Call),

    // The lanes of a vector. A sum or a product of floats takes a start value first.
    Reduction("llvm.vector.reduce.add"),
    Reduction("llvm.vector.reduce.mul"),
    Reduction("llvm.vector.reduce.and"),
    Reduction("llvm.vector.reduce.or"),
    Reduction("llvm.vector.reduce.xor"),
    Reduction("llvm.vector.reduce.smin"),
    Reduction("llvm.vector.reduce.smax"),
    Reduction("llvm.vector.reduce.umin"),
    Reduction("llvm.vector.reduce.umax"),
    Reduction("llvm.vector.reduce.fadd", "1"),
    Reduction("llvm.vector.reduce.fmul", "1"),
    Reduction("llvm.vector.reduce.fmin"),
    Reduction("llvm.vector.reduce.fmax"),
    Reduction("llvm.vector.reduce.fminimum"),
    Reduction("llvm.vector.reduce.fmaximum"),

    // Memory
    Other("llvm.memcpy", Call, "012").TouchesOnly(Overwrites(0, 2), Reads(1, 2)).Has(Copies).Is(MemCopy),
    Other("llvm.memmove", Call, "012").TouchesOnly(Overwrites(0, 2), Reads(1, 2)).Has(Copies).Is(MemMove),
    Other("llvm.memset", Call, "02").TouchesOnly(Overwrites(0, 2)).Is(MemSet),
    Other("llvm.memcpy.inline", Call, "012").TouchesOnly(Overwrites(0, 2), Reads(1, 2)).Has(Copies),
    Other("llvm.memset.inline", Call, "02").TouchesOnly(Overwrites(0, 2)),
    Other("llvm.masked.load", Simple, "r0").TouchesOnly(Reads(0)).Is(MaskedLoad),
    Other("llvm.masked.store", Simple, "01").TouchesOnly(Writes(1)).Is(MaskedStore),
    Other("llvm.masked.gather", Sequence, "r0").Is(MaskedGather),
    Other("llvm.masked.scatter", Sequence, "01").Is(MaskedScatter),
    Other("llvm.prefetch", Simple, "0").TouchesOnly(Ignores(0)).Has(Observable).Is(Prefetch),

    // The stack
    Other("llvm.stacksave", Simple, "r").Has(Observable).Is(StackSave),
    Other("llvm.stackrestore", Simple, "0").Has(Observable).Is(StackRestore),
    Other("llvm.va_start", Simple, "0").Is(VaStart),
    Other("llvm.va_copy", Simple, "0").Is(VaCopy),
    Other("llvm.va_end", CostClass::Free, "0").Is(VaEnd),
    Other("llvm.eh.sjlj.setjmp", Call, "").Has(Observable | ReturnsTwice),

    // Hints and questions
    Other("llvm.assume", CostClass::Free, "").TouchesOnly().Has(Observable).Is(Assume),
    Other("llvm.expect", Simple, "r").TouchesOnly().Is(Expect),
    Other("llvm.is.constant", Simple, "0").TouchesOnly(Ignores(0)).Is(IsConstant),
    Other("llvm.readcyclecounter", Slow, "").Has(Observable),
    Other("llvm.trap", Simple, "").Has(Observable),
});
// clang-format on

} // namespace

std::span<const OperationInfo> IntrinsicRows() {
  return Rows;
}

} // namespace jlm::llvm::table
