#include "tools/check/solver/Abstraction.hpp"

#include "tools/check/solver/Rebuilder.hpp"

namespace jlm::solver {
namespace {

bool IsHard(const z3::func_decl &operation, const z3::expr_vector &operands) {
  switch (operation.decl_kind()) {
  case Z3_OP_BMUL: return operands.size() > 2 || !operands[0].is_numeral();
  case Z3_OP_BUDIV:
  case Z3_OP_BUDIV_I:
  case Z3_OP_BUREM:
  case Z3_OP_BUREM_I: return true;
  default: return false;
  }
}

z3::expr WithShiftAsProduct(const z3::func_decl &operation, const z3::expr_vector &operands) {
  if (operation.decl_kind() != Z3_OP_BSHL || operands[1].is_numeral())
    return operation(operands);
  return operands[0] * z3::shl(operands.ctx().num_val(1, operands[0].get_sort()), operands[1]);
}

z3::expr AsUnknownFunction(const z3::func_decl &operation, const z3::expr_vector &operands) {
  z3::sort_vector domain(operands.ctx());
  for (const z3::expr &operand : operands)
    domain.push_back(operand.get_sort());
  const std::string name = "any." + operation.name().str();
  const z3::func_decl unknown =
      operands.ctx().function(name.c_str(), domain, operands[0].get_sort());
  // Two factors are sorted by their values, since their order does not matter.
  const auto sorted = [&](const z3::expr &isInOrder) {
    return unknown(z3::ite(isInOrder, operands[0], operands[1]),
                   z3::ite(isInOrder, operands[1], operands[0]));
  };
  const Bits result(operation.decl_kind() == Z3_OP_BMUL && operands.size() == 2
                        ? sorted(z3::ult(operands[0], operands[1]))
                        : unknown(operands));
  Truth hasZeroFactor(operands.ctx(), false);
  for (const z3::expr &operand : operands)
    hasZeroFactor =
        hasZeroFactor || (operation.decl_kind() == Z3_OP_BMUL && Bits(operand).isZero());
  return *Pick(hasZeroFactor, result.Constant(0), result);
}

} // namespace

std::optional<z3::expr> WithoutMultipliers(const z3::expr &formula) {
  bool hasAny = false;
  const z3::expr products = Rebuilder([&](const z3::expr &part, const z3::expr_vector &operands) {
                              hasAny |= IsHard(part.decl(), operands);
                              return WithShiftAsProduct(part.decl(), operands);
                            }).Rebuilt(formula);
  if (!hasAny)
    return std::nullopt;
  z3::params asPolynomials(formula.ctx());
  asPolynomials.set("som", true);
  asPolynomials.set("bv_sort_ac", true);
  return Rebuilder([](const z3::expr &part, const z3::expr_vector &operands) {
           return IsHard(part.decl(), operands) ? AsUnknownFunction(part.decl(), operands)
                                                : part.decl()(operands);
         })
      .Rebuilt(products.simplify(asPolynomials));
}

} // namespace jlm::solver
