#include "transforms/blas/Loops.hpp"

#include "jlm/llvm/builder/CodeBuilder.hpp"
#include "jlm/llvm/ir/operators/Blas.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Rule.hpp"
#include "transforms/support/History.hpp"

#include <map>

namespace jlm::transforms {
namespace {

using namespace jlm::llvm;
using namespace blas;
using enum Parameter;
using enum BinaryKind;

/// The sums of a block must fit into registers, and its loop must be short enough to be unrolled.
constexpr int64_t MaxSumsInBlock = 16;
constexpr int64_t MaxTermsInBlock = 96;

struct Element {
  int64_t row;
  int64_t column;
};

class LoopWriter {
public:
  explicit LoopWriter(const BlasNode &node)
      : node_(node), arrays_(node.Arrays()), element_(node.operation().function().Element()),
        b_(node.node().region(),
           {RouteTo(node.node().region(), *node.IOState()), node.MemoryState()}) {
    b_.AssumeLoopsEnd();
  }

  /// Gives what stands for the node's results.
  Outputs Write() {
    Wires values;
    if (node_.routine().GivesNumber())
      values.push_back(Dot());
    else if (const std::optional<Wire> isPlain = TestOfArguments())
      b_.If(*isPlain, [&] { Update(); }, [&] { CallLibrary(); });
    else
      Update();
    Outputs results = b_.Finish(values);
    if (!node_.operation().MayFail())
      results.erase(results.end() - 2);
    return results;
  }

private:
  Wire Index(int64_t value) { return b_.Integer(index_, value); }
  Wire Widened(Parameter integer) { return b_.Cast(CastKind::SExt, node_[integer], index_); }
  int64_t Size(std::optional<Parameter> size) const {
    return size ? node_.ConstantOf(*size).value() : 1;
  }
  Wire Differs(Parameter scalar, double number) {
    return b_.Compare(Relation::FUne, node_[scalar], b_.Float(element_, number));
  }

  Wire MultiplyAdd(Wire left, Wire right, Wire addend) {
    return CreateIntrinsic(Builtin::FMulAdd, {&b_.Use(left), &b_.Use(right), &b_.Use(addend)});
  }

  Wire AddressOf(const Array &array, Wire row, Wire column) {
    const Wire stride = Widened(array.stride);
    Wire start = node_[array.address];
    if (array.IsVector()) {
      const Wire farEnd = b_.Binary(Mul, stride, Index(1 - Size(array.rows)));
      const Wire isBackwards = b_.Compare(Relation::Slt, stride, Index(0));
      start = b_.ElementAddress(element_, start, {b_.Select(isBackwards, farEnd, Index(0))});
    }
    const Wire line =
        b_.ElementAddress(element_, start, {b_.Binary(Mul, array.isByRow ? row : column, stride)});
    return b_.ElementAddress(element_, line, {array.isByRow ? column : row});
  }

  Wire Get(const Array &array, Wire row, Wire column) {
    return b_.Load(element_, AddressOf(array, row, column));
  }

  void Count(int64_t count, const std::function<void(Wire)> &body) {
    if (count <= 0)
      return;
    const Local counter = b_.Declare(Index(0));
    b_.DoWhile([&] {
        body(counter);
        b_.Assign(counter, b_.Binary(Add, counter, Index(1), flag::NoSignedWrap));
        return b_.Compare(Relation::Slt, counter, Index(count));
      }).annotations.flags |= history::Inverted;
  }

  /// Whether the loops may stand in for the library; nothing if they always may.
  std::optional<Wire> TestOfArguments() {
    // The reference keeps a NaN that is scaled by 0, and older versions of OpenBLAS do not.
    if (node_.routine().kind == Routine::Kind::Scal)
      return b_.Binary(And, Differs(Alpha, 0), b_.Compare(Relation::Sgt, Widened(IncX), Index(0)));
    if (!node_.operation().MayFail())
      return std::nullopt;

    Wire areValid = b_.Integer(IntegerType::Create(1), 1);
    for (const auto &[parameter, kind, other] :
         node_.routine().RequirementsFor(node_.operation().modes().value())) {
      const Wire bound = kind == Requirement::Kind::AtLeastOther
                             ? Widened(other)
                             : Index(kind == Requirement::Kind::Positive ? 1 : 0);
      const Relation relation = kind == Requirement::Kind::NonZero ? Relation::Ne : Relation::Sge;
      areValid = b_.Binary(And, areValid, b_.Compare(relation, Widened(parameter), bound));
    }
    return areValid;
  }

  void CallLibrary() {
    Wires operands;
    for (const Input &input : node_.node().inputs()) {
      if (!input.type().IsState())
        operands.emplace_back(input.origin());
    }
    SimpleNode &copy = b_.Add(node_.operation(), operands);
    copy.annotations = node_.node().annotations;
    copy.annotations.flags |= history::Fallback;
  }

  Wire Dot() {
    const Local sum = b_.Declare(b_.Float(element_, 0));
    Count(Size(N), [&](Wire i) {
      const Wire x = Get(arrays_[0], i, Index(0));
      b_.Assign(sum, MultiplyAdd(x, Get(arrays_[1], i, Index(0)), sum));
    });
    return sum;
  }

  void Update() {
    if (node_.routine().IsProduct())
      Multiply();
    else
      b_.If(Differs(Alpha, 0), [&] { Count(Size(N), [&](Wire i) { UpdateElement(i); }); });
  }

  /// One by one, so that vectors which overlap give what the reference gives.
  void UpdateElement(Wire i) {
    const Wire x = Get(arrays_.front(), i, Index(0));
    const Wire result = node_.routine().kind == Routine::Kind::Scal
                            ? b_.Binary(FMul, node_[Alpha], x)
                            : MultiplyAdd(node_[Alpha], x, Get(arrays_.back(), i, Index(0)));
    b_.Store(AddressOf(arrays_.back(), i, Index(0)), result);
  }

  void Multiply() {
    const int64_t numTerms = Size(arrays_[0].columns);
    if (numTerms == 0 && node_.routine().kind == Routine::Kind::Gemv)
      return;
    const auto onlyScale = [&] { b_.If(Differs(Beta, 1), [&] { WriteLines(0); }); };
    if (numTerms == 0)
      onlyScale();
    else
      b_.If(Differs(Alpha, 0), [&] { WriteLines(numTerms); }, onlyScale);
  }

  /// Goes through the result in the order of memory, in blocks of whole lines.
  void WriteLines(int64_t numTerms) {
    const Array &target = arrays_[2];
    const bool isRow = !target.IsVector() && target.isByRow;
    const int64_t length = Size(isRow ? target.columns : target.rows);
    const int64_t count = Size(isRow ? target.rows : target.columns);
    const int64_t room = std::min(MaxSumsInBlock, MaxTermsInBlock / std::max<int64_t>(numTerms, 1));
    std::vector<Element> block;
    for (int64_t line = 0; line < count; ++line) {
      for (int64_t i = 0; i < length; ++i)
        block.push_back(isRow ? Element{line, i} : Element{i, line});
      if (line == count - 1 || std::ssize(block) + length > room)
        WriteBlock(std::exchange(block, {}), numTerms);
    }
  }

  /// All loads come before all stores, so SLP needs no proof that the factors lie elsewhere.
  void WriteBlock(const std::vector<Element> &block, int64_t numTerms) {
    const Wires sums = SumsOf(block, numTerms);
    Wires addresses;
    Wires results;
    for (size_t i = 0; i < block.size(); ++i) {
      addresses.push_back(AddressOf(arrays_[2], Index(block[i].row), Index(block[i].column)));
      const Wire scaled = b_.Binary(FMul, b_.Load(element_, addresses[i]), node_[Beta]);
      const Wire kept = b_.Select(Differs(Beta, 0), scaled, b_.Float(element_, 0));
      results.push_back(numTerms == 0 ? kept : AddScaled(sums[i], kept));
    }
    for (size_t i = 0; i < block.size(); ++i)
      b_.Store(addresses[i], results[i]);
  }

  Wire AddScaled(Wire sum, Wire addend) {
    return node_.ScalarIs(Alpha, 1) ? b_.Binary(FAdd, sum, addend)
                                    : MultiplyAdd(sum, node_[Alpha], addend);
  }

  Wires SumsOf(const std::vector<Element> &block, int64_t numTerms) {
    // Adding to -0 costs nothing, and the sign is lost anyway when the sum is added to 0.
    const Wire start = b_.Float(element_, node_.ScalarIs(Beta, 0) ? -0.0 : 0.0);
    std::vector<Local> sums;
    std::generate_n(std::back_inserter(sums), block.size(), [&] { return b_.Declare(start); });
    Count(numTerms, [&](Wire k) {
      std::map<int64_t, Wire> ofRow;
      std::map<int64_t, Wire> ofColumn;
      for (size_t i = 0; i < block.size(); ++i) {
        const auto [row, column] = block[i];
        if (!ofRow.contains(row))
          ofRow.emplace(row, Get(arrays_[0], Index(row), k));
        if (!ofColumn.contains(column))
          ofColumn.emplace(column, Get(arrays_[1], k, Index(column)));
        b_.Assign(sums[i], MultiplyAdd(ofRow.at(row), ofColumn.at(column), sums[i]));
      }
    });
    return {sums.begin(), sums.end()};
  }

  const BlasNode &node_;
  std::vector<Array> arrays_;
  TypePtr element_;
  TypePtr index_ = IntegerType::Create(64);
  CodeBuilder b_;
};

} // namespace

void ReplaceByLoops(Node &node) {
  const rvsdg::InsertBefore position(node);
  const size_t firstNewId = node.region().arena().NumNodeIds();
  const BlasNode routine = BlasNode::Of(&node).value();
  const Outputs results = LoopWriter(routine).Write();

  const auto locate = [&](Node &made) { made.annotations.location = node.annotations.location; };
  for (Node *made = node.previous(); made && made->id() >= firstNewId; made = made->previous()) {
    locate(*made);
    if (const auto *structural = As<rvsdg::StructuralNode>(made)) {
      for (const Region &inner : structural->subregions())
        ForEachNode(inner, locate);
    }
  }
  ReplaceNode(node, results);
}

} // namespace jlm::transforms
