// `jlm.terms`: the notation of `Pattern.hpp`.

#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "tools/driver/session/Edits.hpp"
#include "tools/python/bindings/Definitions.hpp"
#include "tools/python/bindings/Parts.hpp"
#include "tools/python/bindings/Words.hpp"

#include <fmt/core.h>

namespace jlm::python {
namespace {

using namespace jlm::llvm;
using pattern::Pattern;
using Kind = Pattern::Kind;
using Patterns = std::vector<Pattern>;
using Make = std::function<Pattern(const Patterns &)>;

/// Patterns are copied and walked recursively.
constexpr size_t MaxPartsOfTerm = 512;

size_t SizeOf(const Pattern &pattern) {
  size_t size = 1;
  for (const Pattern &operand : pattern.operands)
    size += SizeOf(operand);
  return size;
}

TermObject ObjectFor(Pattern pattern) {
  if (SizeOf(pattern) > MaxPartsOfTerm)
    throw Error(fmt::format("a term may have only {} parts", MaxPartsOfTerm));
  return Term(std::make_shared<const Pattern>(std::move(pattern)));
}

/// Whether it can only stand for floats.
bool GivesFloat(const Pattern &term) {
  using enum CastKind;
  switch (term.kind) {
  case Kind::Name:
    return pattern::Accepts(term.name, *FloatType::Create(FloatFormat::Double)) &&
           !pattern::Accepts(term.name, BoolType());
  case Kind::FloatLiteral:
  case Kind::Negate: return true;
  case Kind::Binary: return pattern::TakesFloats(BinaryKind(term.code));
  case Kind::Cast:
    return ::llvm::is_contained({UIToFP, SIToFP, FPTrunc, FPExt}, CastKind(term.code));
  case Kind::Select:
  case Kind::Freeze:
  case Kind::Intrinsic: return std::ranges::any_of(term.operands, GivesFloat);
  default: return false;
  }
}

/// An `int` beside a float is a float.
TermObject Apply(const Make &make, const std::vector<TermOrNumber> &operands) {
  const bool takesFloats = std::ranges::any_of(operands, IsFloat);
  Patterns patterns;
  for (const TermOrNumber &operand : operands)
    patterns.push_back(PatternOf(operand, takesFloats));
  return ObjectFor(make(patterns));
}

/// Adds functions to the module. Each takes terms or numbers.
class Notation {
public:
  explicit Notation(py::module_ &terms) : terms_(terms) {}

  void Unary(const std::string &name, const std::string &doc, const Make &make) {
    terms_.def(
        name.c_str(), [make](const TermOrNumber &operand) { return Apply(make, {operand}); },
        "operand"_a, doc.c_str());
  }
  void Binary(const std::string &name, const std::string &doc, const Make &make) {
    terms_.def(
        name.c_str(),
        [make](const TermOrNumber &left, const TermOrNumber &right) {
          return Apply(make, {left, right});
        },
        "left"_a, "right"_a, doc.c_str());
  }
  void Ternary(const std::string &name, const std::string &doc, const Make &make) {
    terms_.def(
        name.c_str(),
        [make](const TermOrNumber &first, const TermOrNumber &second, const TermOrNumber &third) {
          return Apply(make, {first, second, third});
        },
        "first"_a, "second"_a, "third"_a, doc.c_str());
  }
  void Unary(const std::string &name, const std::string &doc, Pattern (*make)(const Pattern &)) {
    Unary(name, doc, [make](const Patterns &all) { return make(all[0]); });
  }
  void Binary(const std::string &name, const std::string &doc,
              Pattern (*make)(const Pattern &, const Pattern &)) {
    Binary(name, doc, [make](const Patterns &all) { return make(all[0], all[1]); });
  }

private:
  py::module_ &terms_;
};

Make Arithmetic(BinaryKind kind) {
  return [kind](const Patterns &all) { return pattern::Binary(kind, all[0], all[1]); };
}

Make Comparison(Relation relation) {
  return [relation](const Patterns &all) { return pattern::Compare(relation, all[0], all[1]); };
}

/// What an operator of Python does with integers and with floats. It may have no meaning for
/// either.
struct Operator {
  std::string name;
  Make onIntegers;
  Make onFloats;
  /// What to write in its place then.
  std::string advice = "convert the operands";
};

void AddOperator(const Operator &meaning, bool isReflected) {
  const auto apply = [meaning, isReflected](const TermObject &self, const TermOrNumber &other) {
    const Make &make = IsFloat(self) || IsFloat(other) ? meaning.onFloats : meaning.onIntegers;
    if (!make)
      throw py::type_error("the operator has no meaning for these terms; " + meaning.advice);
    return isReflected ? Apply(make, {other, self}) : Apply(make, {self, other});
  };
  Class<TermObject>().Method(fmt::format("__{}{}__", isReflected ? "r" : "", meaning.name).c_str(),
                             apply, py::is_operator());
}

void BindOperators() {
  using enum BinaryKind;
  for (const Operator &meaning :
       std::vector<Operator>{{"add", Arithmetic(Add), Arithmetic(FAdd)},
                             {"sub", Arithmetic(Sub), Arithmetic(FSub)},
                             {"mul", Arithmetic(Mul), Arithmetic(FMul)},
                             {"truediv", nullptr, Arithmetic(FDiv), "write sdiv or udiv"},
                             {"floordiv", nullptr, nullptr, "write sdiv or udiv"},
                             {"mod", nullptr, nullptr, "write srem, urem or frem"},
                             {"lshift", Arithmetic(Shl), nullptr},
                             {"rshift", nullptr, nullptr, "write ashr or lshr"},
                             {"and", Arithmetic(And), nullptr},
                             {"or", Arithmetic(Or), nullptr},
                             {"xor", Arithmetic(Xor), nullptr}}) {
    AddOperator(meaning, /*isReflected=*/false);
    AddOperator(meaning, /*isReflected=*/true);
  }
  // On floats these mean what they do in C.
  for (const Operator &meaning :
       std::vector<Operator>{{"eq", Comparison(Relation::Eq), Comparison(Relation::FOeq)},
                             {"ne", Comparison(Relation::Ne), Comparison(Relation::FUne)},
                             {"lt", nullptr, Comparison(Relation::FOlt), "write slt or ult"},
                             {"le", nullptr, Comparison(Relation::FOle), "write sle or ule"},
                             {"gt", nullptr, Comparison(Relation::FOgt), "write sgt or ugt"},
                             {"ge", nullptr, Comparison(Relation::FOge), "write sge or uge"}})
    AddOperator(meaning, /*isReflected=*/false);
}

void BindTerm(py::module_ &terms) {
  const auto withFlags = [](Pattern (Pattern::*change)(Flags) const) {
    return [change](const TermObject &self, const py::args &words) {
      std::vector<std::string> names;
      for (const py::handle word : words)
        names.emplace_back(py::str(word));
      if (self->operands.empty())
        throw Error("only an operation has flags");
      return ObjectFor((*self.*change)(driver::FlagsNamed(names)));
    };
  };
  Class<TermObject>(
      terms, "A tree of operations: to be matched, to be built, or to be computed from constants.")
      .Method("__repr__", [](const TermObject &self) { return pattern::Describe(*self); })
      .Method("__bool__",
              [](const TermObject &) -> bool {
                throw py::type_error(
                    "a term has no truth value; join conditions with &, | and ~, or list them");
              })
      .Method("__neg__",
              [](const TermObject &self) {
                return ObjectFor(IsFloat(self) ? FNeg(*self) : Neg(*self));
              })
      .Method("__invert__", [](const TermObject &self) { return ObjectFor(Not(*self)); })
      .Method("with_flags", withFlags(&Pattern::With),
              "The node must have these flags, such as 'nsw'. In a replacement it gets them.")
      .Method("without_flags", withFlags(&Pattern::Without),
              "The node must have none of these flags.")
      .Method("keeping_flags", withFlags(&Pattern::Keeping),
              "In a replacement: it gets those of these flags that the matched root has.")
      .Method(
          "once", [](const TermObject &self) { return ObjectFor(self->Once()); },
          "The node must have no other user.")
      .Method(
          "in_order", [](const TermObject &self) { return ObjectFor(self->InOrder()); },
          "The operands of a commutative operation are not exchanged.")
      .Method(
          "named",
          [](const TermObject &self, const TermObject &name) {
            if (name->kind != Kind::Name || pattern::IsConstantName(name->name))
              throw Error("expected the name of a value, such as x");
            return ObjectFor(self->Named(pattern::Variable(name->name)));
          },
          "name"_a, "The name stands for the node's result.")
      .Method(
          "like",
          [](const TermObject &self, const TermObject &name) {
            return ObjectFor(self->Like(*name));
          },
          "name"_a, "In a replacement or a condition: a cast has the type of that name.");
  BindOperators();
}

void BindOperations(Notation &notation) {
  for (const auto &[word, kind] : BinaryKinds())
    notation.Binary(AsIdentifier(word), "LLVM's `" + word + "`.", Arithmetic(kind));
  for (const auto &[word, relation] : Relations())
    notation.Binary(word, DescriptionOf(relation), Comparison(relation));
  for (const auto &[word, kind] : CastKinds())
    notation.Unary(word, "LLVM's `" + word + "`, to the type that its place calls for.",
                   [kind](const Patterns &all) { return pattern::Cast(kind, all[0]); });
  notation.Unary("freeze", "The operand, or any value in place of poison.", pattern::Freeze);
  notation.Ternary("gep",
                   "The address `second * third` bytes after `first`. The stride is a constant.",
                   [](const Patterns &all) { return pattern::Gep(all[0], all[1], all[2]); });
}

void BindIntrinsics(Notation &notation) {
  using enum Builtin;
  const auto add =
      [&](void (Notation::*define)(const std::string &, const std::string &, const Make &),
          std::initializer_list<Builtin> intrinsics) {
        for (const Builtin intrinsic : intrinsics) {
          const OperationInfo &info = InfoOf(intrinsic);
          (notation.*define)(AsIdentifier(std::string(IntrinsicStem(info.name))),
                             fmt::format("The intrinsic `{}`.", info.name), [&info](Patterns all) {
                               if (info.Has(trait::HasPoisonFlag))
                                 all.emplace_back(0);
                               return pattern::Intrinsic(info.builtin, std::move(all));
                             });
        }
      };
  add(&Notation::Unary,
      {Abs, CountOnes, CountLeadingZeros, CountTrailingZeros, ByteSwap, BitReverse, FAbs, Sqrt});
  add(&Notation::Binary,
      {SMin, SMax, UMin, UMax, SAddSat, UAddSat, SSubSat, USubSat, CopySign, MinNum, MaxNum});
  add(&Notation::Ternary, {FunnelShiftLeft, FunnelShiftRight});
}

void BindConditions(Notation &notation) {
  using namespace pattern;
  notation.Unary("width", "The number of bits of a name.", Width);
  notation.Unary("known_zeros", "A mask of the bits of a name that are known to be 0.", KnownZeros);
  notation.Unary("known_ones", "A mask of the bits of a name that are known to be 1.", KnownOnes);
  notation.Unary("unsigned_min", "The least value that a name is known to have, without a sign.",
                 UnsignedMin);
  notation.Unary("unsigned_max", "The greatest value that a name can have, without a sign.",
                 UnsignedMax);
  notation.Unary("signed_min", "The least value that a name can have, with a sign.", SignedMin);
  notation.Unary("signed_max", "The greatest value that a name can have, with a sign.", SignedMax);
  notation.Unary("is_non_negative", "Whether a name is known not to be negative.", IsNonNegative);
  notation.Unary("is_non_null", "Whether a name is known not to be null.", IsNonNull);
  notation.Unary("is_never_nan", "Whether a name is known not to be a NaN.", IsNeverNaN);
  notation.Unary("is_never_below_zero", "Whether a name is known not to be below zero.",
                 IsNeverBelowZero);
  notation.Unary("is_never_poison", "Whether a name is known not to be poison.", IsNeverPoison);
  notation.Unary("is_constant", "Whether a name is a constant of any kind.", IsConstant);
  notation.Unary("is_defined", "Whether a term of constants is not poison.", IsDefined);
  notation.Unary("is_power_of_two", "Whether exactly one bit is set.", IsPowerOfTwo);
  notation.Unary("log2", "The position of the lowest bit that is set.", Log2);
  notation.Binary("is_subset", "Whether the right has all the bits that the left has.", IsSubset);
  notation.Binary("fits_unsigned",
                  "Whether the type of the right name holds the left, read without a sign.",
                  FitsUnsigned);
  notation.Binary("fits_signed",
                  "Whether the type of the right name holds the left, read with a sign.",
                  FitsSigned);
}

} // namespace

bool IsFloat(const TermOrNumber &operand) {
  const auto *term = std::get_if<TermObject>(&operand);
  return term ? GivesFloat(**term) : !std::get<Number>(operand).integer;
}

Pattern PatternOf(const TermOrNumber &operand, bool isFloat) {
  if (const auto *term = std::get_if<TermObject>(&operand))
    return **term;
  const auto &number = std::get<Number>(operand);
  return isFloat || !number.integer ? Pattern(number.real) : Pattern(number.Bits(64));
}

void BindTerms(py::module_ &terms) {
  BindTerm(terms);
  for (int name = pattern::x; name <= pattern::l; ++name) {
    const Pattern letter = pattern::IsConstantName(name) ? Pattern(pattern::Constant(name))
                                                         : Pattern(pattern::Variable(name));
    terms.attr(pattern::Describe(letter).c_str()) = ObjectFor(letter);
  }
  terms.attr("null") = ObjectFor(pattern::Null());
  terms.attr("poison") = ObjectFor(pattern::Poison());
  terms.attr("sign_bit") = ObjectFor(pattern::SignBit());

  Notation notation(terms);
  BindOperations(notation);
  BindIntrinsics(notation);
  BindConditions(notation);
  terms.def(
      "select",
      [](const TermObject &condition, const TermOrNumber &ifTrue, const TermOrNumber &ifFalse) {
        return Apply([&](const Patterns &all) { return Select(*condition, all[0], all[1]); },
                     {ifTrue, ifFalse});
      },
      "condition"_a, "if_true"_a, "if_false"_a, "LLVM's `select`.");
}

} // namespace jlm::python
