#include "tools/check/solver/Counterexample.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::solver {
namespace {

struct Reader {
  bool Holds(const Truth &truth) const { return model.eval(*truth, true).is_true(); }
  APInt ValueOf(const Bits &bits) const { return Bits(model.eval(*bits, true)).ToAPInt(); }

  std::string Describe(const Scalar &scalar) const {
    if (Holds(scalar.isPoison))
      return "poison";
    const APInt bits = ValueOf(scalar.bits);
    if (const auto *floating = As<FloatType>(*scalar.type))
      return APFloat(floating->semantics(), bits).isNaN()
                 ? "nan"
                 : FloatConstantOperation(*floating, bits).debug_string();
    if (!Is<PointerType>(*scalar.type))
      return ::llvm::toString(bits, 10, /*Signed=*/bits.getBitWidth() > 1);
    const uint64_t object = ValueOf(scalar.object).getZExtValue();
    const std::string address =
        bits.isZero() ? "null" : "0x" + ::llvm::toString(bits, 16, /*Signed=*/false);
    return object == 0 ? address : fmt::format("{} for object {}", address, object);
  }

  std::string Describe(const Scalars &value) const {
    std::vector<std::string> parts;
    for (const Scalar &scalar : value)
      parts.push_back(Describe(scalar));
    return parts.size() == 1 ? parts[0] : fmt::format("{{{}}}", fmt::join(parts, ", "));
  }

  const z3::model &model;
};

} // namespace

std::vector<APInt> InputsIn(const z3::model &model, const World &world) {
  std::vector<APInt> inputs;
  for (const auto &[name, value] : world.inputs())
    inputs.push_back(value.empty() ? APInt() : Reader{model}.ValueOf(value[0].bits));
  return inputs;
}

Verdict Counterexample(const z3::model &model, const Claim &claim) {
  const Reader reader{model};
  Verdict verdict{.kind = Verdict::Kind::Refuted, .inputs = InputsIn(model, claim.source.world)};
  std::vector<std::string> inputs;
  for (const auto &[name, value] : claim.source.world.inputs())
    inputs.push_back(name + " = " + reader.Describe(value));

  std::string difference = "the two leave different bytes in memory, or make different calls";
  if (reader.Holds(claim.target.isUndefined))
    difference = "only the replacement has undefined behaviour";
  else if (!reader.Holds(Refines(model.ctx(), claim.before, claim.after)))
    difference = fmt::format("the original gives {} and the replacement {}",
                             reader.Describe(claim.before), reader.Describe(claim.after));
  verdict.explanation = inputs.empty()
                            ? fmt::format("Always, {}.", difference)
                            : fmt::format("With {}, {}.", fmt::join(inputs, ", "), difference);
  return verdict;
}

} // namespace jlm::solver
