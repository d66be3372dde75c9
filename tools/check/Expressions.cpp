#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "rvsdg/Control.hpp"
#include "tools/check/Cases.hpp"

namespace jlm::transforms::check {
namespace {

using Operation = std::shared_ptr<const rvsdg::SimpleOperation>;
using enum BinaryKind;

template <class Op, class... Arguments>
Operation Make(const Arguments &...arguments) {
  return std::make_shared<Op>(arguments...);
}

const Type &Integer(uint32_t width) {
  return *IntegerType::Create(width);
}

const Type &Float(FloatFormat format) {
  return *FloatType::Create(format);
}

/// An intrinsic on values of one type, and whether it also takes a flag.
struct Intrinsic {
  const char *stem;
  size_t numOperands;
  bool takesFlag = false;
};

class Generator {
public:
  Generator(uint64_t seed, uint32_t width, Choices &choices, const RuleCheckOptions &options)
      : dice_(seed), choices_(choices), options_(options), narrow_(Integer(width)) {}

  std::optional<Term> Around(const rvsdg::Rule &rule) {
    // Enough to hit on the rarest operation nearly always.
    constexpr size_t MaxTries = 64;
    std::optional<Term> term;
    if (rule.subject == rvsdg::ClassIdOf<CallOperation>())
      term = IntrinsicCall(dice_.OneIn(2) ? narrow_ : AnyFloat(), 2);
    else if (const bool isSelect = rule.subject == rvsdg::ClassIdOf<SelectOperation>();
             (isSelect || rule.subject == rvsdg::ClassIdOf<BinaryOperation>()) && !rule.variant &&
             dice_.OneIn(8))
      term = TwoTests(isSelect);
    for (size_t i = 0; !term && i < MaxTries; ++i) {
      const Operation operation = OperationFor(AnyType(), rule.subject);
      if (operation && operation->variant() == rule.variant.value_or(operation->variant()))
        term = Apply(*operation, 2);
    }
    if (!term || !dice_.OneIn(4))
      return term;
    // What a branch has tested is known in its arms.
    const Type &tested = term->operands.empty() ? narrow_ : *term->operands[0].type;
    Term guard =
        Apply(*Comparison(Is<FloatType>(tested) || Is<IntegerType>(tested) ? tested : narrow_), 1);
    Term other = Term::Constant(rvsdg::PoisonOperation(*term->type));
    return dice_.OneIn(2) ? Term{Term::Kind::Gamma, term->type, {guard, *term, other}}
                          : Term{Term::Kind::Gamma, term->type, {guard, other, *term}};
  }

private:
  const Type &AnyFloat() {
    return Float(dice_.Among({FloatFormat::Half, FloatFormat::Float, FloatFormat::Double}));
  }

  const Type &Pair() const { return *StructType::Create(Types(2, narrow_.shared())); }
  const Type &Vector() const { return *VectorType::Create(narrow_.shared(), 2); }

  const Type &AnyType() {
    if (!options_.operations.empty() && dice_.OneIn(2))
      return *options_.operations[dice_.Below(options_.operations.size())]->result(0);
    switch (dice_.Below(12)) {
    case 0:
    case 1: return AnyFloat();
    case 2:
    case 3: return BoolType();
    case 4: return *PointerTypeIn(0);
    case 5: return dice_.OneIn(2) ? Pair() : Vector();
    case 6: return Integer(16);
    default: return narrow_;
    }
  }

  Operation Comparison(const Type &type) {
    return Make<CompareOperation>(
        static_cast<Relation>(Is<FloatType>(type)
                                  ? dice_.Below(16)
                                  : static_cast<int>(Relation::Eq) + dice_.Below(10)),
        type);
  }

  Operation CastTo(const Type &type) {
    using enum CastKind;
    const Type &number = AnyFloat();
    const uint32_t numberWidth = As<FloatType>(number)->bits();
    if (const auto *floating = As<FloatType>(type)) {
      if (numberWidth != floating->bits())
        return Make<CastOperation>(numberWidth < floating->bits() ? FPExt : FPTrunc, number, type);
      return dice_.OneIn(2) ? Make<CastOperation>(BitCast, Integer(numberWidth), type)
                            : Make<CastOperation>(dice_.Among({SIToFP, UIToFP}), narrow_, type);
    }
    const uint32_t width = As<IntegerType>(type)->bits();
    if (width == numberWidth)
      return Make<CastOperation>(BitCast, number, type);
    const uint32_t usual = BitsOfNumber(narrow_);
    const uint32_t from = usual <= options_.maxWidth
                              ? 1 + dice_.Below(options_.maxWidth + 1)
                              : dice_.Among({1U, 8U, usual / 2, usual, 2 * usual});
    if (from == width)
      return Make<CastOperation>(dice_.Among({FPToSI, FPToUI}), number, type);
    return Make<CastOperation>(from > width ? Trunc : dice_.Among({ZExt, SExt}), Integer(from),
                               type);
  }

  std::vector<Operation> IntegerOperations(const Type &type) {
    // Indices are mostly sums.
    const BinaryKind kind =
        &type == &Integer(64) && &type != &narrow_
            ? Add
            : dice_.Among({Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor});
    const Operation binary = Make<BinaryOperation>(kind, type);
    std::vector<Operation> all{binary, binary, CastTo(type), CastTo(type)};
    if (&type == &BoolType())
      all.insert(
          all.end(), 6,
          Comparison(*dice_.Among({&narrow_, &narrow_, &AnyFloat(), PointerTypeIn(0).get()})));
    if (&type == &narrow_)
      all.push_back(dice_.OneIn(2)
                        ? Make<ExtractValueOperation>(Pair(), ElementPath{dice_.Among({0U, 1U})})
                        : Make<ExtractElementOperation>(Vector(), Integer(2)));
    return all;
  }

  /// One that gives that type, and is of that class unless the class is 0. It may be null then.
  Operation OperationFor(const Type &type, rvsdg::ClassId wanted = 0) {
    std::vector<Operation> all;
    if (Is<IntegerType>(type)) {
      all = IntegerOperations(type);
    } else if (Is<FloatType>(type)) {
      all = {Make<BinaryOperation>(dice_.Among({FAdd, FSub, FMul, FDiv, FRem}), type),
             Make<NegateOperation>(type), Make<PhiFlagsOperation>(type), CastTo(type),
             CastTo(type)};
    } else if (Is<PointerType>(type)) {
      const Types operands{type.shared(), Integer(dice_.Among({64, 64, 32})).shared()};
      all.assign(4, Make<GetElementPtrOperation>(Integer(dice_.Among({8, 32})), operands));
    } else if (&type == &Pair()) {
      all.assign(4, Make<InsertValueOperation>(type, ElementPath{dice_.Among({0U, 1U})}));
    } else if (&type == &Vector()) {
      all.assign(4, Make<InsertElementOperation>(type, Integer(2)));
      all.push_back(Make<BinaryOperation>(dice_.Among({Add, Mul, Shl, And}), type));
      const auto lane = [&] { return dice_.Among({0, 0, 0, 1, 1, 2, -1}); };
      all.insert(all.end(), 3,
                 Make<ShuffleOperation>(*As<VectorType>(type), std::vector{lane(), lane()}));
    }
    all.push_back(Make<SelectOperation>(BoolType(), type));
    if (wanted != 0 || dice_.OneIn(2))
      all.push_back(Make<FreezeOperation>(type));
    for (const Operation &own : options_.operations) {
      if (own->result(0).get() == &type)
        all.insert(all.end(), 2, own);
    }
    std::erase_if(all,
                  [&](const Operation &one) { return wanted != 0 && one->class_id() != wanted; });
    return all.empty() ? nullptr : all[dice_.Below(all.size())];
  }

  Term Apply(const rvsdg::SimpleOperation &operation, size_t depth) {
    // Rules often want the same operation on both sides.
    const bool repeats = dice_.OneIn(4);
    const Dice start = dice_;
    std::vector<Term> operands;
    for (size_t i = 0; i < operation.narguments(); ++i) {
      if (repeats)
        dice_ = start;
      const bool isCompared =
          Is<CompareOperation>(operation) && operation.variant() <= static_cast<int>(Relation::Ne);
      operands.push_back(isCompared && Is<PointerType>(*operation.argument(i)) && i == 0 &&
                                 dice_.OneIn(2)
                             ? Alloca()
                             : Expression(*operation.argument(i), depth - 1));
    }
    Term term = Term::Of(operation, std::move(operands), choices_);
    // Their leeway would show in what is computed from the result.
    if (depth < 2)
      term.flags &= ~(flag::NoSignedZeros | flag::Reciprocal);
    return term;
  }

  /// An `&&` or an `||` of two comparisons of one value with constants.
  Term TwoTests(bool isSelect) {
    std::vector<Term> tests;
    for (size_t i = 0; i < 2; ++i) {
      Term value{.kind = Term::Kind::Parameter, .type = &narrow_};
      if (dice_.OneIn(3))
        value = Term::Of(BinaryOperation(Add, narrow_),
                         {value, Term::AnyConstant(narrow_, choices_)}, choices_);
      tests.push_back(
          Term::Of(*Comparison(narrow_), {value, Term::AnyConstant(narrow_, choices_)}, choices_));
    }
    const bool needsBoth = dice_.OneIn(2);
    if (!isSelect)
      return Term::Of(BinaryOperation(needsBoth ? And : Or, BoolType()), tests, choices_);
    tests.insert(tests.begin() + (needsBoth ? 2 : 1),
                 Term::Number(BoolType(), APInt(1, !needsBoth)));
    return Term::Of(SelectOperation(BoolType(), BoolType()), tests, choices_);
  }

  static Term Alloca() {
    Term alloca = Term::Constant(AllocaOperation({Integer(64).shared(), 8}, Integer(32)));
    alloca.operands = {Term::Constant(IntegerConstantOperation(Integer(32), APInt(32, 1)))};
    return alloca;
  }

  Term IntrinsicCall(const Type &type, size_t depth) {
    const auto *floating = As<FloatType>(type);
    const Intrinsic intrinsic = floating ? dice_.Among<Intrinsic>({{"floor", 1},
                                                                   {"ceil", 1},
                                                                   {"trunc", 1},
                                                                   {"round", 1},
                                                                   {"rint", 1},
                                                                   {"fabs", 1},
                                                                   {"minimum", 2}})
                                         : dice_.Among<Intrinsic>({{"smin", 2},
                                                                   {"smax", 2},
                                                                   {"umin", 2},
                                                                   {"umax", 2},
                                                                   {"ctpop", 1},
                                                                   {"ctlz", 1, true},
                                                                   {"cttz", 1, true},
                                                                   {"abs", 1, true},
                                                                   {"fshl", 3},
                                                                   {"fshr", 3},
                                                                   {"sadd.sat", 2},
                                                                   {"usub.sat", 2},
                                                                   {"expect", 2}});
    Term call{Term::Kind::Intrinsic, &type};
    call.name = intrinsic.stem;
    for (size_t i = 0; i < intrinsic.numOperands; ++i)
      call.operands.push_back(Expression(type, depth - 1));
    if (intrinsic.takesFlag)
      call.operands.push_back(Term::AnyConstant(BoolType(), choices_));
    return call;
  }

  Term Expression(const Type &type, size_t depth) {
    if (depth == 0 || dice_.OneIn(2))
      return Leaf(type);
    if (dice_.OneIn(8))
      return {Term::Kind::Gamma, &type, {Leaf(BoolType()), Leaf(type), Leaf(type)}};
    if (&type == &narrow_ && dice_.OneIn(8))
      return IntrinsicCall(type, depth);
    return Apply(*OperationFor(type), depth);
  }

  Term Leaf(const Type &type) {
    const uint64_t kind = dice_.Below(24);
    if (kind == 0)
      return Term::Constant(rvsdg::PoisonOperation(type));
    if (kind == 1 && &type == &narrow_)
      return Term::Constant(UndefOperation(type));
    if (kind < 12 && (Is<IntegerType>(type) || Is<FloatType>(type)))
      return Term::AnyConstant(type, choices_);
    if (kind < 12 && (Is<PointerType>(type) || &type == &Pair() || &type == &Vector()))
      return Term::Constant(ZeroOperation(type));
    return {.kind = Term::Kind::Parameter, .type = &type, .number = choices_.Below(2)};
  }

  Dice dice_;
  Choices &choices_;
  const RuleCheckOptions &options_;
  /// The type of most integers.
  const Type &narrow_;
};

} // namespace

std::optional<Term> ExpressionFor(const rvsdg::Rule &rule, uint64_t seed, uint32_t width,
                                  Choices &choices, const RuleCheckOptions &options) {
  return Generator(seed, width, choices, options).Around(rule);
}

} // namespace jlm::transforms::check
