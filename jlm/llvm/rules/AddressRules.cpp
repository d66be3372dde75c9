// Address arithmetic. In the normal form a constant offset is one step in bytes, so that equal
// addresses are equal nodes.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/rules/Pattern.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using namespace pattern;
using Step = GetElementPtrOperation;

Output *UseByteOffset(const Step &gep, SimpleNode &node) {
  const auto offset = Step::ConstantOffset(node);
  if (!offset)
    return nullptr;
  const DataLayout &layout = LayoutOf(node.region());
  const uint32_t indexBits =
      layout.IndexBits(As<PointerType>(node.output(0).type())->address_space());
  if (gep.IsByteOffset() && *offset != 0 && layout.BitSize(node.operand(1).type()) == indexBits)
    return nullptr;
  return &Step::CreateOffset(Step::Base(node), *offset, node.annotations.flags);
}

Equations Offsets() {
  // An offset without `inbounds` may wrap as a signed sum, though each step does not.
  return ForEach(std::array<Flags, 4>{inbounds | nuw, inbounds, nuw, 0}, [](Flags both) {
    return Equations{{Gep(Gep(p, c).With(both), d).With(both), Gep(p, Add(c, d)).With(both)}};
  });
}

/// `&p[i + c]  =>  &p[i] + c`, so that neighbours are seen to be neighbours. Where the sum is
/// needed anyway, and `i` may not be, that would cost a register.
Output *SplitOffConstantIndex(const Step &gep, SimpleNode &node) {
  constexpr uint32_t MaxBits = 12;
  Output &index = node.operand(node.ninputs() - 1);
  const Node *sum = AsBinary(index, BinaryKind::Add);
  const APInt *count = sum ? IntegerValueOf(BinaryOperation::Right(*sum)) : nullptr;
  const auto *pointer = As<PointerType>(node.output(0).type());
  const auto isIndex = [](const Input &user) { return Is<Step>(user.node()); };
  if (!count || !pointer || !count->isSignedIntN(MaxBits) ||
      count->getBitWidth() != LayoutOf(node.region()).IndexBits(pointer->address_space()) ||
      !std::ranges::all_of(index.users(), isIndex))
    return nullptr;
  const auto stride = Step::StrideOfIndex(node.input(node.ninputs() - 1));
  if (!stride || !::llvm::isUIntN(MaxBits, *stride))
    return nullptr;
  Outputs operands = node.Operands();
  operands.back() = &BinaryOperation::Left(*sum);
  return &Step::CreateOffset(Step::Create(gep.element_type(), operands),
                             count->getSExtValue() * static_cast<int64_t>(*stride));
}

Equations Quotients() {
  Equations all = ForEach(std::array{1, 2, 3, 4, 5, 6}, [](int count) {
    return Equations{
        {Gep(p, AShr(x, count).With(exact).Once(), 1 << count), Gep(p, x).Keeping(inbounds)}};
  });
  all.push_back({Gep(p, SDiv(x, c).With(exact).Once(), c), Gep(p, x)});
  return all;
}

Equations ComparisonsOfOffsets(Relation relation) {
  if (!IsEquality(relation))
    return {{Compare(relation, Gep(p, x).With(inbounds), Gep(p, y).With(inbounds)),
             Compare(WithSign(relation, true), x, y)}};
  return {{Compare(relation, Gep(p, x), Gep(p, y)), Compare(relation, x, y),
           IsConstant(x) && IsConstant(y)},
          {Compare(relation, Gep(p, x), p), Compare(relation, x, 0)},
          // The solver takes each such stride by itself.
          {Compare(relation, Gep(p, x, c).With(inbounds), p), Compare(relation, x, 0),
           Ne(c, 0) && Ule(c, 64)}};
}

/// How many steps lead from `base` to the address; nothing unless a few do.
std::optional<size_t> StepsFrom(Output &base, Output &address) {
  constexpr size_t MaxSteps = 3;
  Output *current = &TraceOrigin(address);
  for (size_t count = 0; count <= MaxSteps; ++count) {
    if (IsSameValue(*current, base))
      return count;
    if (!Is<Step>(current->node()) || current->node()->ninputs() != 2)
      break;
    current = &TraceOrigin(Step::Base(*current->node()));
  }
  return std::nullopt;
}

/// Whether `p` and `q` are a few steps from one address, so that only the steps will remain.
bool ShareBase(const Match &m) {
  const Node *step = m[q].node();
  return StepsFrom(m[q], m[p]) || StepsFrom(m[p], m[q]) ||
         (Is<Step>(step) && step->ninputs() == 2 && StepsFrom(Step::Base(*step), m[p]));
}

/// The steps are taken off the two addresses, the last first, until they are the same.
Equations Differences() {
  const Pattern step = Gep(p, x, c);
  const Pattern rest = Sub(PtrToInt(p), PtrToInt(q));
  return {
      {Sub(PtrToInt(step.With(inbounds)), PtrToInt(p)), Mul(x, c).With(nsw)},
      {Sub(PtrToInt(step), PtrToInt(p)), Mul(x, c)},
      {Sub(PtrToInt(p), PtrToInt(step)), Neg(Mul(x, c))},
      {Sub(PtrToInt(step), PtrToInt(q)), Add(rest, Mul(x, c)), std::nullopt, ShareBase},
      {Sub(PtrToInt(p), PtrToInt(Gep(q, x, c))), Sub(rest, Mul(x, c)), std::nullopt, ShareBase}};
}

void AddRulesOnCasts(RuleSet &rules) {
  Identity(rules, "ptrtoint-of-null", PtrToInt(Null()), 0);
  Identity(rules, "inttoptr-of-zero", IntToPtr(0), Null());
  // The other way round would give the pointer an object that it did not have.
  Identity(rules, "ptrtoint-of-inttoptr", PtrToInt(IntToPtr(x)), x);
  Identities(rules, "compare-of-ptrtoint", "addresses are compared as pointers",
             ForEach(std::span(IntegerRelations).first(6), [](Relation test) {
               Equations cases{{Compare(test, PtrToInt(p), PtrToInt(q)), Compare(test, p, q)}};
               if (IsEquality(test))
                 cases.push_back({Compare(test, PtrToInt(p), 0), Compare(test, p, Null())});
               return cases;
             }));
  Identities(rules, "compare-of-inttoptr", "an integer is compared before it is made a pointer",
             ForEach(Equalities, [](Relation test) {
               return Equations{{Compare(test, IntToPtr(x), Null()), Compare(test, x, 0)}};
             }));
  // The sum has the address of `q`, but may access only the object of `p`.
  const Pattern moved = Gep(p, Sub(PtrToInt(q), PtrToInt(p)));
  Identities(rules, "gep-of-difference",
             "an address that is moved by its distance to another is that one",
             {{PtrToInt(moved), PtrToInt(q)}, {Eq(moved, u), Eq(q, u)}, {Ne(moved, u), Ne(q, u)}});
  Identities(rules, "pointer-difference", "the distance of two offsets from one address",
             Differences());
}

} // namespace

void AddAddressRules(RuleSet &rules) {
  rules.Add<Step>("gep-constant", "constant indices are an offset in bytes", UseByteOffset);
  Identities(rules, "gep-twice", "two constant offsets are one", Offsets());
  rules.Add<Step>("gep-of-sum", "a constant part of an index is an offset in bytes",
                  SplitOffConstantIndex);
  Identities(rules, "gep-of-quotient",
             "an index that was made from a number of bytes is that number", Quotients());
  Identities(rules, "compare-offsets", "offsets from one address compare as their numbers do",
             ForEach(std::span(IntegerRelations).first(6), ComparisonsOfOffsets));
  Identities(rules, "select-of-fields", "a choice between two fields is one between their offsets",
             ForEach(std::array<Flags, 2>{inbounds, 0}, [](Flags both) {
               return Equations{
                   {Select(x, Gep(p, c).With(both).Once(), Gep(p, d).With(both).Once()),
                    Gep(p, Select(x, c, d)).With(both)}};
             }));
  AddRulesOnCasts(rules);
}

} // namespace jlm::llvm
