#include "jlm/llvm/interpreter/library/Blas.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace jlm::llvm::interpreter {
namespace {

using namespace blas;
using enum Parameter;

/// The arguments of one run, as values.
class Arguments {
public:
  Arguments(Machine &machine, const Variant &variant) : machine_(machine), variant_(variant) {}

  /// A scalar that comes as a pointer is loaded.
  void Take(Parameter parameter, Cell cell, const Type &type) {
    const Role role = RoleOf(parameter);
    const auto *integer = As<IntegerType>(type);
    uint32_t bits = integer ? integer->bits() : 64;
    if (role != Role::Array && Is<PointerType>(type)) {
      bits = role == Role::Scalar && variant_.isDouble ? 64 : 32;
      bits = role == Role::Mode ? 8 : bits;
      cell = machine_.memory().Load(cell, bits / 8);
    }
    if (role != Role::Array)
      cell = {Need(cell, "a BLAS argument that is")};
    if (role != Role::Array && role != Role::Scalar)
      cell.bits = ::llvm::SignExtend64(cell.bits, bits);
    cells_[static_cast<size_t>(parameter)] = cell;
  }

  const Cell &operator[](Parameter parameter) const {
    return cells_[static_cast<size_t>(parameter)];
  }
  int64_t Integer(Parameter parameter) const {
    return static_cast<int64_t>((*this)[parameter].bits);
  }

private:
  Machine &machine_;
  Variant variant_;
  std::array<Cell, NumParameters> cells_;
};

/// A float or a double with its marks.
template <class T>
struct Number {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

  static Number Of(const Cell &cell) {
    return {std::bit_cast<T>(static_cast<Bits>(cell.bits)), cell.marks()};
  }
  Cell ToCell() const { return {std::bit_cast<Bits>(value), marks}; }

  Number operator+(const Number &other) const { return {value + other.value, marks | other.marks}; }
  Number operator*(const Number &other) const { return {value * other.value, marks | other.marks}; }

  T value = 0;
  Tag marks = 0;
};

/// The elements of an array in the machine's memory.
template <class T>
class Elements {
public:
  Elements(Machine &machine, const Arguments &arguments, const Array &array)
      : machine_(machine), start_(arguments[array.address]), isByRow_(array.isByRow),
        stride_(arguments.Integer(array.stride)), count_(arguments.Integer(array.count())),
        length_(array.length() ? arguments.Integer(array.length().value()) : 1) {}

  int64_t NumRows() const { return isByRow_ ? count_ : length_; }
  int64_t NumColumns() const { return isByRow_ ? length_ : count_; }

  Cell AddressOf(int64_t row, int64_t column) const {
    const uint64_t line = isByRow_ ? row : column;
    const uint64_t linesBefore = stride_ < 0 ? count_ - 1 - line : line;
    return start_.Plus(((linesBefore * Pitch()) + (isByRow_ ? column : row)) * sizeof(T));
  }

  Number<T> Get(int64_t row, int64_t column = 0) const {
    machine_.Spend(1);
    return Number<T>::Of(machine_.memory().Load(AddressOf(row, column), sizeof(T)));
  }
  void Set(int64_t row, int64_t column, const Number<T> &number) const {
    machine_.Spend(1);
    machine_.memory().Store(AddressOf(row, column), sizeof(T), number.ToCell());
  }

  /// For an array whose stride is not 0.
  bool Holds(const Cell &address) const {
    const uint64_t index = (address.bits - start_.bits) / sizeof(T);
    return std::cmp_less(index / Pitch(), count_) && std::cmp_less(index % Pitch(), length_);
  }

private:
  uint64_t Pitch() const { return stride_ < 0 ? 0 - static_cast<uint64_t>(stride_) : stride_; }

  Machine &machine_;
  Cell start_;
  bool isByRow_;
  int64_t stride_;
  int64_t count_;
  int64_t length_;
};

/// Rounds as the loops of `expand-blas` do, so that a check of that pass finds no difference.
template <class T>
void Multiply(const Elements<T> &a, const Elements<T> &b, const Elements<T> &c, Number<T> alpha,
              Number<T> beta) {
  const bool hasTerms = alpha.value != 0 && a.NumColumns() > 0;
  if ((!hasTerms && beta.value == 1) || c.NumColumns() == 0)
    return;
  for (int64_t i = 0; i < c.NumRows(); ++i) {
    for (int64_t j = 0; j < c.NumColumns(); ++j) {
      Number<T> sum;
      for (int64_t k = 0; hasTerms && k < a.NumColumns(); ++k) {
        if (c.Holds(a.AddressOf(i, k)) || c.Holds(b.AddressOf(k, j)))
          Undefined("the result of a BLAS product overlaps a factor");
        sum = sum + (a.Get(i, k) * b.Get(k, j));
      }
      const Number<T> kept = beta.value == 0 ? Number<T>() : beta * c.Get(i, j);
      c.Set(i, j, hasTerms ? kept + (alpha * sum) : kept);
    }
  }
}

template <class T>
Cells Compute(Machine &machine, const blas::Routine &routine, const Modes &modes,
              const Arguments &arguments) {
  std::vector<Elements<T>> arrays;
  for (const Array &array : routine.ArraysFor(modes))
    arrays.emplace_back(machine, arguments, array);
  const Elements<T> &x = arrays.front();
  const Elements<T> &y = arrays.back();
  const auto alpha = Number<T>::Of(arguments[Alpha]);

  switch (routine.kind) {
  case blas::Routine::Kind::Dot: {
    Number<T> sum;
    for (int64_t i = 0; i < x.NumRows(); ++i)
      sum = sum + (x.Get(i) * y.Get(i));
    return {sum.ToCell()};
  }
  case blas::Routine::Kind::Axpy:
    for (int64_t i = 0; alpha.value != 0 && i < x.NumRows(); ++i)
      y.Set(i, 0, y.Get(i) + (alpha * x.Get(i)));
    break;
  case blas::Routine::Kind::Scal:
    for (int64_t i = 0; alpha.value != 1 && arguments.Integer(IncX) > 0 && i < x.NumRows(); ++i)
      x.Set(i, 0, alpha * x.Get(i));
    break;
  case blas::Routine::Kind::Gemv:
  case blas::Routine::Kind::Gemm:
    if (routine.kind == blas::Routine::Kind::Gemm || x.NumColumns() > 0)
      Multiply(x, arrays[1], y, alpha, Number<T>::Of(arguments[Beta]));
    break;
  }
  return {};
}

bool Holds(const Requirement &requirement, const Arguments &arguments) {
  const int64_t value = arguments.Integer(requirement.parameter);
  switch (requirement.kind) {
  case Requirement::Kind::NonNegative: return value >= 0;
  case Requirement::Kind::Positive: return value > 0;
  case Requirement::Kind::NonZero: return value != 0;
  case Requirement::Kind::AtLeastOther: break;
  }
  return value >= arguments.Integer(requirement.other);
}

/// Gives the first argument that is invalid. Unless it `knowsModes`, sets `modes` from the
/// arguments.
std::optional<Parameter> FindInvalid(const Variant &variant, const Arguments &arguments,
                                     bool knowsModes, Modes &modes) {
  for (const Parameter parameter : variant.Parameters()) {
    if (!knowsModes && RoleOf(parameter) == Role::Mode &&
        !modes.Set(parameter, arguments.Integer(parameter), variant.isFortran))
      return parameter;
  }
  for (const Requirement &requirement : variant.routine->RequirementsFor(modes)) {
    if (!Holds(requirement, arguments))
      return requirement.parameter;
  }
  return std::nullopt;
}

/// Its position in the Fortran call that does the work, which for a row-major one has the two
/// sides changed over.
uint64_t PositionOf(Parameter parameter, const blas::Routine &routine, const Modes &modes) {
  const bool isGemm = routine.kind == blas::Routine::Kind::Gemm;
  for (const auto &[one, other] : {std::pair(M, N), {Lda, Ldb}, {TransA, TransB}}) {
    if (modes.isRowMajor && (isGemm || one == M) && (parameter == one || parameter == other))
      parameter = parameter == one ? other : one;
  }
  return std::ranges::find(routine.parameters, parameter) - routine.parameters.begin();
}

/// As in OpenBLAS, the program's own `xerbla_` gets the errors of both spellings.
void ReportError(Machine &machine, const Variant &variant, uint64_t position) {
  const std::string name = fmt::format("{:6}", ::llvm::StringRef(variant.Stem()).upper());
  const Symbol *handler = machine.module().FindSymbol("xerbla_");
  if (!handler || (!handler->lambda() && !machine.FunctionOf(*handler).intercept)) {
    fmt::print(stderr, "{}: argument {} is invalid, so nothing was done\n", variant.Name(),
               position + (variant.isFortran ? 0 : 1));
    return;
  }
  Memory &memory = machine.memory();
  const size_t height = memory.stack_height();
  const Cell text = memory.Push(name.size() + 1, 1, nullptr);
  const Cell number = memory.Push(4, 4, nullptr);
  memory.Write(text, {name.c_str(), name.size() + 1});
  memory.Store(number, 4, {position});
  Cells arguments{text, number, {name.size()}};
  arguments.resize(As<FunctionType>(*handler->valueType)->parameters().size());
  machine.Call(machine.FunctionOf(*handler), arguments);
  memory.PopTo(height);
}

Cells Run(Machine &machine, const Variant &variant, const std::optional<Modes> &knownModes,
          const Arguments &arguments, bool mayFail) {
  if (machine.IsSealed())
    Refuse("the BLAS routine " + variant.Stem());
  Modes modes = knownModes.value_or(Modes());
  if (const auto invalid = FindInvalid(variant, arguments, knownModes.has_value(), modes)) {
    if (!mayFail)
      Undefined("a BLAS node that cannot fail has an invalid argument");
    ReportError(machine, variant, PositionOf(*invalid, *variant.routine, modes));
    return {};
  }
  return variant.isDouble ? Compute<double>(machine, *variant.routine, modes, arguments)
                          : Compute<float>(machine, *variant.routine, modes, arguments);
}

} // namespace

Cells RunBlas(Machine &machine, const BlasOperation &operation, ArrayRef<Cell> arguments) {
  Arguments values(machine, operation.function());
  for (size_t i = 0; i < arguments.size(); ++i)
    values.Take(operation.parameters()[i], arguments[i], *operation.argument(1 + i));
  return Run(machine, operation.function(), operation.modes(), values, operation.MayFail());
}

Intercept FindBlasFunction(const Symbol &function) {
  const std::optional<Variant> named = Variant::Named(function.name);
  if (!named)
    return nullptr;
  return [variant = *named, &function](Invocation &call) {
    const CallPlan &plan = call.plan;
    if (!plan.site.mayBeBuiltin || !variant.Fits(plan.site.type->result(), plan.argumentTypes)) {
      call.machine.outside().FindFunction(function)(call);
      return;
    }
    Arguments values(call.machine, variant);
    const std::vector<Parameter> parameters = variant.Parameters();
    for (size_t i = 0; i < parameters.size(); ++i)
      values.Take(parameters[i], call[i], *plan.argumentTypes[i]);
    call.results = Run(call.machine, variant, std::nullopt, values, /*mayFail=*/true);
    call.results.resize(plan.results.size());
  };
}

} // namespace jlm::llvm::interpreter
