#include "tools/check/solver/WholeNumbers.hpp"

#include "tools/check/solver/Rebuilder.hpp"

#include <llvm/ADT/StringExtras.h>

namespace jlm::solver {
namespace {

/// Each vector of bits becomes the number that it is when read as unsigned.
class Translation {
public:
  explicit Translation(z3::context &context) : context_(context), facts_(context) {}

  z3::expr Of(const z3::expr &part, const z3::expr_vector &v) {
    if (!part.is_bv() && !part.is_bool())
      throw Unsupported("floats");
    if (part.is_numeral())
      return context_.int_val(Z3_get_numeral_string(context_, part));
    const uint32_t width = v.empty() || !part.arg(0).is_bv() ? 0 : part.arg(0).get_sort().bv_size();
    switch (part.decl().decl_kind()) {
    case Z3_OP_EQ: return v[0] == v[1];
    case Z3_OP_ITE: return z3::ite(v[0], v[1], v[2]);
    case Z3_OP_ULEQ: return v[0] <= v[1];
    case Z3_OP_SLEQ: return Signed(v[0], width) <= Signed(v[1], width);
    case Z3_OP_BADD: return Wrapped(z3::sum(v), width);
    case Z3_OP_BNOT: return Power(width) - 1 - v[0];
    case Z3_OP_BMUL: return Product(part, v, width);
    case Z3_OP_BUDIV:
    case Z3_OP_BUDIV_I: return z3::ite(v[1] == 0, Power(width) - 1, v[0] / v[1]);
    case Z3_OP_BUREM:
    case Z3_OP_BUREM_I: return z3::ite(v[1] == 0, v[0], z3::mod(v[0], v[1]));
    case Z3_OP_SIGN_EXT: return Wrapped(Signed(v[0], width), part.get_sort().bv_size());
    case Z3_OP_CONCAT: return Joined(part, v);
    case Z3_OP_EXTRACT: return Extracted(part, v[0], width);
    default: return part.is_bool() && width == 0 ? part.decl()(v) : Unknown(part, v);
    }
  }

  const z3::expr_vector &facts() const { return facts_; }

private:
  z3::expr Power(uint32_t exponent) const {
    return context_.int_val(
        ::llvm::toString(APInt::getOneBitSet(exponent + 1, exponent), 10, /*Signed=*/false)
            .c_str());
  }
  z3::expr Signed(const z3::expr &number, uint32_t width) const {
    return z3::ite(number < Power(width - 1), number, number - Power(width));
  }
  z3::expr Within(const z3::expr &number, uint32_t width) {
    facts_.push_back(number >= 0 && number < Power(width));
    return number;
  }
  z3::expr Wrapped(const z3::expr &number, uint32_t width) const {
    return z3::mod(number, Power(width));
  }

  z3::expr Product(const z3::expr &part, const z3::expr_vector &v, uint32_t width) const {
    // A difference is written as a product with -1.
    const z3::expr first = part.arg(0).is_numeral() ? Signed(v[0], width).simplify() : v[0];
    std::optional<z3::expr> product = first;
    for (int i = 1; std::cmp_less(i, v.size()); ++i)
      product.emplace(z3::expr(*product * v[i]));
    return Wrapped(*product, width);
  }

  z3::expr Joined(const z3::expr &part, const z3::expr_vector &v) const {
    z3::expr_vector pieces(context_);
    uint32_t position = 0;
    for (int i = static_cast<int>(v.size()); i-- > 0; position += part.arg(i).get_sort().bv_size())
      pieces.push_back(v[i] * Power(position));
    return z3::sum(pieces);
  }

  z3::expr Extracted(const z3::expr &part, const z3::expr &whole, uint32_t width) const {
    if (part.lo() + 1 == width)
      return z3::ite(whole < Power(part.lo()), context_.int_val(0), context_.int_val(1));
    const z3::expr high = part.lo() == 0 ? whole : whole / Power(part.lo());
    return part.hi() + 1 == width ? high : Wrapped(high, part.get_sort().bv_size());
  }

  z3::expr Unknown(const z3::expr &part, const z3::expr_vector &v) {
    z3::sort_vector domain(context_);
    for (const z3::expr &operand : v)
      domain.push_back(operand.get_sort());
    const std::string name = "whole." + std::to_string(part.decl().id());
    if (part.is_bool())
      return context_.function(name.c_str(), domain, context_.bool_sort())(v);
    return Within(context_.function(name.c_str(), domain, context_.int_sort())(v),
                  part.get_sort().bv_size());
  }

  z3::context &context_;
  z3::expr_vector facts_;
};

} // namespace

std::optional<z3::expr> OnWholeNumbers(const z3::expr &formula) {
  Translation translation(formula.ctx());
  try {
    const z3::expr translated =
        Rebuilder([&](const z3::expr &part, const z3::expr_vector &operands) {
          return translation.Of(part, operands);
        }).Rebuilt(formula);
    return translated && z3::mk_and(translation.facts());
  } catch (const Unsupported &) {
    return std::nullopt;
  }
}

} // namespace jlm::solver
