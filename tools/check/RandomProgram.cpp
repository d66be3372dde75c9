#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/operators/Access.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/BlasRoutines.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Verifier.hpp"
#include "tools/check/Cases.hpp"
#include "transforms/cleanup/Normalize.hpp"

namespace jlm::transforms::check {
namespace {

using enum BinaryKind;
using Merge = MemoryStateMergeOperation;
using Join = MemoryStateJoinOperation;
using Split = MemoryStateSplitOperation;

constexpr uint64_t ObjectSize = RandomProgram::ObjectSize;
constexpr size_t MaxNesting = 3;
constexpr std::string_view Text("fifteen letters\0", ObjectSize);
constexpr Effects OnlyReads{.writesMemory = false, .mayUnwind = false, .isObservable = false};

TypePtr Integer(uint32_t width) {
  return IntegerType::Create(width);
}

Symbol &DefineData(Module &module, const std::string &name, const TypePtr &element,
                   bool isConstant) {
  const TypePtr type = ArrayType::Create(element, ObjectSize / *module.layout().Stride(*element));
  Symbol &variable = module.AddSymbol(
      {.kind = Symbol::Kind::Variable, .name = name, .valueType = type, .isConstant = isConstant});
  rvsdg::DeltaNode &delta = module.DefineVariable(variable);
  delta.SetResults(Outputs{&CreateValue(delta.body(), DataOperation(*type, std::string(Text)))});
  return variable;
}

Symbol &Declare(Module &module, const std::string &name, const TypePtr &result,
                const Types &parameters) {
  return module.DeclareFunction(name, FunctionType::Create(result, parameters));
}

/// Writes a function much as the front end would. Every access stays within its object.
class Writer {
public:
  Writer(Module &module, RandomProgram &program, bool isSmall)
      : module_(module), program_(program), dice_(program.seed), isSmall_(isSmall),
        f_(module, "program", i32_, {i32_, i32_, pointer_, pointer_}),
        io_(*f_.State(*IOStateType::Create())), memory_(*f_.State(*MemoryStateType::Create())),
        text_(DefineData(module, "text", Integer(8), true)),
        table_(DefineData(module, "table", Integer(64), true)),
        numbers_{f_.Declare(f_.parameter(0)), f_.Declare(f_.parameter(1)), f_.Declare(Number(7))},
        truth_(f_.Declare(f_.Compare(Relation::Slt, f_.parameter(0), f_.parameter(1)))) {}

  Symbol &Write() {
    if (dice_.OneIn(2))
      f_.AssumeLoopsEnd();
    for (size_t i = dice_.Below(isSmall_ ? 3 : 4); i > 0; --i) {
      allocas_.push_back(NewAlloca());
      // A call merges the states, so only first accesses can keep the allocas' own apart.
      if (dice_.OneIn(2))
        Initialize(allocas_.back());
      else
        StoreAndLoad(allocas_.back());
    }
    Block(isSmall_ ? 1 + dice_.Below(3) : 3 + dice_.Below(8));
    f_.Return({f_.Binary(Xor, Variable(), Variable())});
    return f_.symbol();
  }

private:
  using Step = void (Writer::*)();

  // Values.

  Wire Number(int64_t value) { return f_.Integer(i32_, value); }
  Wire Size(uint64_t value) { return f_.Integer(Integer(64), static_cast<int64_t>(value)); }
  Local Variable() { return numbers_[dice_.Below(numbers_.size())]; }
  Wire Operand() {
    return dice_.OneIn(3) ? Number(dice_.Among({0, 1, -1, 2, 3, 8, 31})) : Variable();
  }
  Wire Resized(Wire value, const TypePtr &type) {
    return CastOperation::Resize(dice_.Among({CastKind::ZExt, CastKind::SExt}), f_.Use(value),
                                 *type);
  }

  Wire Condition() {
    switch (dice_.Below(8)) {
    case 0: return f_.Integer(Integer(1), static_cast<int64_t>(dice_.Below(2)));
    case 1: return f_.Binary(Xor, Condition(), f_.Integer(Integer(1), 1));
    case 2:
    case 3:
    case 4: return truth_;
    default: break;
    }
    const auto relation = static_cast<Relation>(static_cast<int>(Relation::Eq) + dice_.Below(10));
    const Wire left = Variable();
    return f_.Compare(relation, left, Operand());
  }

  /// What remains of a test of `left <=> right`.
  void CompareThreeWays() {
    const Wire left = Variable();
    const Wire right = Operand();
    const auto order = static_cast<Relation>(static_cast<int>(Relation::Ugt) + dice_.Below(8));
    const Wire ifEqual = f_.Integer(Integer(1), static_cast<int64_t>(dice_.Below(2)));
    const Wire otherwise = f_.Compare(order, left, right);
    Assign(Resized(f_.Select(f_.Compare(Relation::Eq, left, right), ifEqual, otherwise), i32_));
  }

  Wire Computation() {
    const Wire left = Operand();
    const Wire right = Operand();
    switch (dice_.Below(8)) {
    case 0: return f_.Select(Condition(), left, right);
    case 1: return Resized(Condition(), i32_);
    case 2: return Resized(Resized(left, Integer(dice_.Among({8, 64}))), i32_);
    case 3: return f_.Binary(dice_.Among({UDiv, SDiv, URem, SRem}), left, right);
    case 4: return f_.Binary(dice_.Among({Shl, LShr, AShr}), left, Number(dice_.Among({1, 4, 24})));
    default: break;
    }
    const BinaryKind kind = dice_.Among({Add, Add, Sub, Mul, And, Or, Xor});
    return f_.Binary(
        kind, left, right,
        ::llvm::is_contained({Add, Sub, Mul}, kind) && dice_.OneIn(4) ? flag::NoSignedWrap : 0);
  }

  // Memory.

  Wire NewAlloca() { return f_.Alloca(ArrayType::Create(Integer(64), ObjectSize / 8)); }

  Wire Object(bool isWritten) {
    if (!allocas_.empty() && dice_.OneIn(2))
      return allocas_[dice_.Below(allocas_.size())];
    if (!isWritten && dice_.OneIn(8))
      return f_.AddressOf(table_);
    return dice_.OneIn(2) ? f_.parameter(2 + dice_.Below(2))
                          : f_.AddressOf(*program_.variables[dice_.Below(2)]);
  }

  /// An aligned place of that size in the object. The first is the likeliest, so that they meet.
  Wire Within(Wire object, uint64_t size) {
    const uint64_t count = ObjectSize / size;
    if (dice_.OneIn(2))
      return object;
    Wire index = Size(dice_.Below(count));
    if (dice_.OneIn(4))
      index =
          f_.Cast(CastKind::ZExt,
                  f_.Binary(And, Variable(), Number(static_cast<int64_t>(count) - 1)), Integer(64));
    return f_.ElementAddress(Integer(size * 8), object, {index});
  }

  uint64_t AccessSize() { return dice_.Among({1, 4, 4, 4, 8}); }

  void Store(Wire object) {
    const uint64_t size = AccessSize();
    const Wire address = Within(object, size);
    const Wire value = Resized(Operand(), Integer(size * 8));
    if (dice_.OneIn(16) && !isSmall_)
      f_.Add(StoreVolatileOperation(Integer(size * 8), 1, size), {address, value});
    else
      f_.Store(address, value);
  }

  Wire Load(Wire object) {
    const uint64_t size = AccessSize();
    const Wire address = Within(object, size);
    if (size == 4 && dice_.OneIn(8))
      return f_.Cast(CastKind::BitCast, f_.Load(FloatType::Create(FloatFormat::Float), address),
                     i32_);
    return Resized(f_.Load(Integer(size * 8), address), i32_);
  }

  /// Stores a value that was loaded, an address as a number, or nothing definite.
  void StoreAgain() {
    const Wire address = Within(Object(true), 8);
    const Wire old = f_.Load(Integer(64), address);
    if (dice_.OneIn(2))
      Store(Object(true));
    if (dice_.OneIn(3)) {
      f_.Store(address, f_.Cast(CastKind::PtrToInt, f_.AddressOf(table_), Integer(64)));
      Assign(f_.Load(i32_, Within(f_.Load(pointer_, address), 4)));
    } else if (dice_.OneIn(3)) {
      f_.Store(address, f_.Compute(rvsdg::PoisonOperation(*Integer(64)), {}));
    }
    f_.Store(address, old);
  }

  void LoadUnlessNull() {
    const Local address = f_.Declare(Within(Object(false), 4));
    f_.If(Condition(), [&] {
      if (dice_.OneIn(4))
        Observe();
      f_.Assign(address, f_.Compute(ZeroOperation(*pointer_), {}));
    });
    if (dice_.OneIn(4))
      Observe();
    Assign(f_.Load(i32_, address));
  }

  /// Inlining leaves the callee's barrier behind the caller's.
  void LoadBehindBarriers() {
    const Wire address = IOBarrierOperation::Create(f_.Use(Within(Object(false), 4)), f_.Use(io_));
    if (dice_.OneIn(2))
      Observe();
    Assign(f_.Load(i32_, address));
  }

  /// As `std::max` does it: compares two elements, chooses an address, and loads from that.
  void LoadChosen() {
    const Wire first = Within(Object(false), 4);
    const Wire second = Within(Object(false), 4);
    const Wire left = f_.Load(i32_, first);
    if (dice_.OneIn(4))
      Store(Object(true));
    const Wire isLess = f_.Compare(Relation::Slt, left, f_.Load(i32_, second));
    Assign(f_.Load(i32_, f_.Select(isLess, second, first)));
  }

  /// A `memcpy` or a `memset`.
  void WriteBlock(Wire target, Wire source, uint64_t size) {
    CurrentStates states{&f_.Use(io_), &f_.Use(memory_)};
    CreateBlockWrite(module_, f_.Use(target), f_.Use(source), f_.Use(Size(size)), states);
    f_.Assign(memory_, *states.memory);
  }

  void Initialize(Wire object) {
    WriteBlock(object, dice_.OneIn(2) ? f_.AddressOf(table_) : f_.Integer(Integer(8), 1),
               ObjectSize);
  }

  void StoreAndLoad(Wire object) {
    f_.Store(object, Resized(Operand(), Integer(64)));
    if (!dice_.OneIn(4))
      f_.Store(f_.ElementAddress(Integer(64), object, {Size(1)}), Size(1));
    if (dice_.OneIn(2))
      Assign(Load(object));
  }

  void BlockWrite() {
    const uint64_t size = dice_.Among<uint64_t>({0, 1, 3, 4, 8, ObjectSize});
    const Wire target = Within(Object(true), std::bit_ceil(size));
    WriteBlock(target,
               dice_.OneIn(2) ? Within(Object(false), std::bit_ceil(size))
                              : Resized(Operand(), Integer(8)),
               size);
  }

  /// A local object with a scope, as clang ends it, before the branch that leaves the scope.
  void Scope() {
    const Wire object = NewAlloca();
    const auto mark = [&](LifetimeOperation::Event event) {
      f_.Add(LifetimeOperation(event, *pointer_, 1), {object});
    };
    mark(LifetimeOperation::Event::Start);
    Initialize(object);
    allocas_.push_back(object);
    Block(dice_.Below(3));
    const Wire leaves = Choice();
    allocas_.pop_back();
    mark(LifetimeOperation::Event::End);
    if (dice_.OneIn(8))
      mark(LifetimeOperation::Event::End);
    f_.If(leaves, [&] { Block(1); });
  }

  void LocalTable() {
    const Wire table = f_.Alloca(text_.valueType);
    WriteBlock(table, f_.AddressOf(text_), ObjectSize);
    Assign(Resized(f_.Load(Integer(8), Within(table, 1)), i32_));
  }

  void HeapObject() {
    const Wire block = Call(Declare(module_, "malloc", pointer_, {Integer(64)}), {Size(ObjectSize)},
                            {.mayUnwind = false});
    Initialize(block);
    Store(block);
    if (dice_.OneIn(2))
      Assign(Load(block));
    Call(Declare(module_, "free", nullptr, {pointer_}), {block}, {.mayUnwind = false});
  }

  // States, as passes arrange them.

  /// An access to a variable on those states; gives the states after it.
  Outputs AccessOn(const Outputs &states, size_t variable, bool mayStore) {
    Output &address = f_.Use(Within(f_.AddressOf(*program_.variables[variable]), 4));
    if (mayStore && dice_.OneIn(2))
      return StoreNonVolatileOperation::Create(&address, &f_.Use(Operand()), states, 4);
    const Outputs results = LoadNonVolatileOperation::Create(&address, states, i32_, 4);
    Assign(*results[0]);
    return {results.begin() + 1, results.end()};
  }

  /// At once, or in two steps.
  template <class Combine>
  Output *Combined(Outputs states) {
    if (dice_.OneIn(4))
      states.push_back(states[0]);
    if (states.size() > 1 && dice_.OneIn(3))
      states = {states[0], Combine::Create({states.begin() + 1, states.end()})};
    return Combine::Create(states);
  }

  void ParallelLoads() {
    Outputs after;
    for (size_t i = 1 + dice_.Below(3); i > 0; --i)
      after.push_back(AccessOn({&f_.Use(memory_)}, dice_.Below(2), /*mayStore=*/false)[0]);
    f_.Assign(memory_, *Combined<Join>(after));
  }

  /// Each variable has a part of its own, and the rest of memory a third.
  void SplitAccesses() {
    Output *whole = &f_.Use(memory_);
    for (size_t round = 1 + dice_.Below(2); round > 0; --round) {
      Outputs parts = dice_.OneIn(4) ? Split::Create(*whole, 2) : Split::Create(*whole, {0, 1, 2});
      if (parts.size() == 2)
        parts = Concat({parts[0]}, Split::Create(*parts[1], 2));
      for (size_t variable = 0; variable < 2; ++variable) {
        if (dice_.OneIn(2))
          parts[variable] = AccessOn({parts[variable]}, variable, /*mayStore=*/true)[0];
      }
      whole = Combined<Merge>(parts);
    }
    f_.Assign(memory_, *whole);
  }

  void RepeatedState() {
    Output *state = &f_.Use(memory_);
    if (dice_.OneIn(3))
      state = Split::Create(*state, 1)[0];
    f_.Assign(memory_, *Merge::Create(AccessOn({state, state}, dice_.Below(2), /*mayStore=*/true)));
  }

  // Calls.

  /// Gives the call's first result, which is a state if it has no value.
  Wire Call(Symbol &function, const Wires &arguments, const Effects &effects) {
    Outputs operands{&f_.Use(f_.AddressOf(function))};
    if (!effects.isObservable)
      operands[0] = &IOBarrierOperation::Create(*operands[0], f_.Use(io_));
    for (const Wire argument : arguments)
      operands.push_back(&f_.Use(argument));
    const CallSite site{.type = std::static_pointer_cast<const FunctionType>(function.valueType),
                        .effects = effects,
                        .mayBeBuiltin = true};
    Wires wires;
    for (Output *operand : operands)
      wires.emplace_back(*operand);
    return f_.Compute(CallOperation(site, TypesOf(operands)), wires);
  }

  /// The call does not return for a zero, so a division may follow.
  void Observe() {
    const Wire value = Variable();
    Call(*program_.observe, {value}, {});
    if (dice_.OneIn(2))
      Assign(f_.Binary(UDiv, Operand(), value));
  }

  void Assume() {
    Call(Declare(module_, "llvm.assume", nullptr, {Integer(1)}), {Condition()},
         {.writesMemory = false, .mayUnwind = false});
  }

  Wire LibraryValue() {
    const auto text = [&] {
      return dice_.OneIn(4) ? f_.AddressOf(table_) : Within(f_.AddressOf(text_), 4);
    };
    switch (dice_.Below(5)) {
    case 3: {
      const Wire copy = Call(Declare(module_, "strcpy", pointer_, {pointer_, pointer_}),
                             {Object(true), Within(f_.AddressOf(text_), 4)},
                             {.mayUnwind = false, .isObservable = false});
      return Resized(f_.Load(Integer(8), copy), i32_);
    }
    case 0:
      return Resized(Call(Declare(module_, "strlen", Integer(64), {pointer_}), {text()}, OnlyReads),
                     i32_);
    case 1: {
      Symbol &memcmp = Declare(module_, "memcmp", i32_, {pointer_, pointer_, Integer(64)});
      Symbol &strcmp = Declare(module_, "strcmp", i32_, {pointer_, pointer_});
      // Only the sign is specified.
      const Wire order = dice_.OneIn(2)
                             ? Call(memcmp, {text(), text(), Size(dice_.Below(5))}, OnlyReads)
                             : Call(strcmp, {text(), text()}, OnlyReads);
      return Resized(f_.Compare(dice_.Among({Relation::Slt, Relation::Eq}), order, Number(0)),
                     i32_);
    }
    case 2: {
      const Wire number = f_.Cast(CastKind::SIToFP, Resized(Variable(), Integer(8)),
                                  FloatType::Create(FloatFormat::Double));
      const Wire root =
          Call(*program_.squareRoot, {dice_.OneIn(4) ? number : f_.Binary(FMul, number, number)},
               {.mayUnwind = false, .isObservable = false});
      return f_.Cast(CastKind::FPToSI, root, i32_);
    }
    default: return Call(*program_.peek, {Within(Object(false), 4)}, OnlyReads);
    }
  }

  /// Matrices are at most 2 by 2, to fit an object. Some arguments are invalid.
  Wire BlasArgument(const blas::Variant &variant, blas::Parameter parameter) {
    switch (RoleOf(parameter)) {
    case blas::Role::Mode: {
      const blas::Transpose transpose = dice_.Among({blas::Transpose::No, blas::Transpose::Yes});
      const blas::Modes modes{dice_.OneIn(2), transpose, transpose};
      return f_.Integer(Integer(variant.isFortran ? 8 : 32),
                        modes.CodeOf(parameter, variant.isFortran));
    }
    case blas::Role::Size:
      return dice_.OneIn(6) ? f_.Binary(And, Variable(), Number(2))
                            : Number(dice_.Among({2, 2, 2, 2, 1, 1, 0, -1}));
    case blas::Role::Stride: return Number(dice_.Among({2, 2, 2, 2, 2, 1, 1, -1, 0}));
    case blas::Role::Scalar: return f_.Float(variant.Element(), dice_.Among({0, 0, 1, 2}));
    case blas::Role::Array: break;
    }
    return Object(parameter == variant.routine->arrays.back().address);
  }

  /// Often twice, and with one argument changed, so that the two may or may not merge.
  void BlasCalls() {
    using enum blas::Routine::Kind;
    const blas::Variant variant{&blas::Routine::Of(dice_.Among({Dot, Dot, Axpy, Scal, Gemv, Gemm})),
                                /*isDouble=*/false, dice_.OneIn(4)};
    const std::vector<blas::Parameter> parameters = variant.Parameters();
    const auto argumentFor = [&](blas::Parameter parameter) {
      const Wire value = BlasArgument(variant, parameter);
      if (!variant.isFortran || RoleOf(parameter) == blas::Role::Array)
        return value;
      const Wire cell = f_.Alloca(value.type().shared());
      f_.Store(cell, value);
      return cell;
    };
    Wires arguments;
    std::ranges::transform(parameters, std::back_inserter(arguments), argumentFor);
    for (size_t i = 1 + dice_.Below(2); i > 0; --i) {
      const Wire result =
          Call(module_.DeclareFunction(variant.Name(), variant.Signature()), arguments, {});
      if (variant.routine->GivesNumber() && !dice_.OneIn(4))
        Assign(f_.Cast(CastKind::BitCast, result, i32_));
      if (dice_.OneIn(2))
        dice_.OneIn(2) ? Store(Object(true)) : Assign(Load(Object(false)));
      if (const size_t changed = dice_.Below(2 * parameters.size()); changed < parameters.size())
        arguments[changed] = argumentFor(parameters[changed]);
    }
  }

  // Control.

  void Assign(Wire value) { f_.Assign(Variable(), value); }

  /// A gamma that does something, and chooses between constants.
  Wire Choice() {
    const Local chosen = f_.Declare(Integer(1));
    const auto arm = [&](int64_t value) {
      return [&, value] {
        Block(dice_.Below(2));
        f_.Assign(chosen, f_.Integer(Integer(1), value));
      };
    };
    const auto first = static_cast<int64_t>(dice_.Below(2));
    f_.If(Condition(), arm(first), arm(1 - first));
    return chosen;
  }

  /// C widens what it switches on.
  void SwitchOnByte() {
    const Wire wide = Resized(Resized(Variable(), Integer(dice_.Among({1, 8}))), i32_);
    f_.Switch(wide, {3, {{1, 0}, {dice_.Among<uint64_t>({2, 200, UINT32_MAX}), 1}}, 2},
              [&](size_t /*arm*/) { Block(dice_.Below(2)); });
  }

  /// The arms get values that their own test decides.
  void TestAgain() {
    const Wire condition = Condition();
    const Wire number = f_.Select(condition, Variable(), Number(5));
    const Wire address =
        f_.Select(condition, f_.parameter(2), f_.Compute(ZeroOperation(*pointer_), {}));
    const Local unset = f_.Declare(f_.Compute(UndefOperation(*i32_), {}));
    const Local kept = f_.Declare(address);
    const Local field = f_.Declare(pointer_);
    f_.If(condition, [&] {
      f_.Assign(field, Within(Object(false), 4));
      Assign(number);
      f_.Assign(unset, Number(3));
    });
    if (dice_.OneIn(2))
      f_.If(condition, [&] { Assign(f_.Load(i32_, field)); });
    const Wire null = f_.Compute(ZeroOperation(*pointer_), {});
    f_.If(f_.Compare(Relation::Ne, address, null), [&] { f_.Assign(kept, f_.parameter(3)); });
    if (dice_.OneIn(2)) {
      Store(f_.parameter(2 + dice_.Below(2)));
      f_.If(f_.Compare(Relation::Ne, f_.parameter(2), null), [&] { Store(Object(true)); });
    }
    Assign(f_.Select(f_.Compare(Relation::Eq, kept, null), Number(1), unset));
  }

  void Branch() {
    if (dice_.OneIn(8))
      return TestAgain();
    if (dice_.OneIn(8))
      return SwitchOnByte();
    const Wire condition = dice_.OneIn(4) ? Choice() : Condition();
    if (dice_.OneIn(16))
      f_.If(condition, [&] {
        f_.Add(UnreachableOperation());
        if (dice_.OneIn(2))
          Observe();
      });
    else
      f_.If(condition, [&] { Block(1 + dice_.Below(3)); }, [&] { Block(dice_.Below(2)); });
  }

  void Loop() {
    const Local counter = f_.Declare(Number(0));
    const Wire limit =
        dice_.OneIn(2) ? Number(dice_.Among({1, 3})) : f_.Binary(And, Variable(), Number(3));
    const Local wasTrue = f_.Declare(i32_);
    const bool endsExactly = dice_.OneIn(4);
    f_.DoWhile([&]() -> Wire {
      if (dice_.OneIn(2))
        Assign(counter);
      Block(dice_.Below(4));
      f_.Assign(counter, f_.Binary(Add, counter, Number(1), flag::NoSignedWrap));
      if (dice_.OneIn(4)) {
        const Wire both = Computation();
        f_.Assign(numbers_[0], both);
        f_.Assign(numbers_[1], both);
      }
      f_.Assign(wasTrue, f_.Cast(CastKind::ZExt, Condition(), i32_));
      return endsExactly ? f_.Compare(Relation::Ne, counter, Number(2))
                         : Repeats(f_.Compare(Relation::Sge, counter, limit));
    });
    if (dice_.OneIn(2))
      Assign(dice_.OneIn(2) ? counter : wasTrue);
  }

  Wire Repeats(Wire isDone) {
    if (dice_.OneIn(6))
      return f_.Integer(Integer(1), 0);
    if (dice_.OneIn(2))
      return f_.Binary(Xor, isDone, f_.Integer(Integer(1), 1));
    const Local repeats = f_.Declare(f_.Integer(Integer(1), 1));
    const auto stop = [&] { f_.Assign(repeats, f_.Integer(Integer(1), 0)); };
    if (dice_.OneIn(3))
      f_.Switch(f_.Cast(CastKind::ZExt, isDone, i32_), {2, {{0, 0}}, 1}, [&](size_t arm) {
        if (arm == 1)
          stop();
      });
    else
      f_.If(isDone, stop);
    return repeats;
  }

  void SmallStatement() {
    if (nesting_ < MaxNesting - 1 && dice_.OneIn(5)) {
      ++nesting_;
      dice_.OneIn(4) ? Scope() : Branch();
      --nesting_;
    } else if (dice_.OneIn(2)) {
      dice_.OneIn(3) ? Assign(Load(Object(false))) : Store(Object(true));
    } else {
      (this->*dice_.Among<Step>({&Writer::Observe, &Writer::Observe, &Writer::BlockWrite,
                                 &Writer::LocalTable, &Writer::ParallelLoads,
                                 &Writer::SplitAccesses, &Writer::RepeatedState,
                                 &Writer::LoadChosen, &Writer::StoreAgain, &Writer::LoadUnlessNull,
                                 &Writer::Assume, &Writer::LoadBehindBarriers}))();
    }
  }

  void Statement() {
    if (nesting_ < MaxNesting && dice_.OneIn(4)) {
      ++nesting_;
      (this->*dice_.Among<Step>(
                  {&Writer::Branch, &Writer::Branch, &Writer::Loop, &Writer::Scope}))();
      --nesting_;
      return;
    }
    switch (dice_.Below(18)) {
    case 17:
      // The two may end the run, and so are rare.
      dice_.OneIn(5) ? (dice_.OneIn(2) ? Assume() : LoadUnlessNull()) : StoreAgain();
      break;
    case 16: BlasCalls(); break;
    case 0: f_.Assign(truth_, Condition()); break;
    case 1:
    case 2: Assign(Computation()); break;
    case 3:
    case 4:
    case 5: Assign(Load(Object(false))); break;
    case 6: Assign(LibraryValue()); break;
    case 7: Observe(); break;
    case 8: Call(*program_.touch, {Within(Object(true), 4)}, {}); break;
    case 9:
    case 10:
      (this->*dice_.Among<Step>({&Writer::BlockWrite, &Writer::BlockWrite, &Writer::LocalTable,
                                 &Writer::HeapObject, &Writer::ParallelLoads,
                                 &Writer::SplitAccesses, &Writer::SplitAccesses,
                                 &Writer::RepeatedState, &Writer::LoadChosen,
                                 &Writer::CompareThreeWays}))();
      break;
    default: Store(Object(true));
    }
  }

  void Block(size_t length) {
    for (size_t i = 0; i < length; ++i)
      isSmall_ ? SmallStatement() : Statement();
  }

  const TypePtr i32_ = Integer(32);
  const TypePtr pointer_ = PointerTypeIn(0);
  Module &module_;
  RandomProgram &program_;
  Dice dice_;
  bool isSmall_;
  FunctionBuilder f_;
  Local io_;
  Local memory_;
  Symbol &text_;
  Symbol &table_;
  std::vector<Local> numbers_;
  Local truth_;
  /// Those that are in scope.
  Wires allocas_;
  size_t nesting_ = 0;
};

} // namespace

RandomProgram::RandomProgram(Module &module, uint64_t seed, Size size)
    : seed(seed), variables{&DefineData(module, "first", Integer(64), false),
                            &DefineData(module, "second", Integer(64), false)},
      observe(&Declare(module, "observe", nullptr, {Integer(32)})),
      touch(&Declare(module, "touch", nullptr, {PointerTypeIn(0)})),
      peek(&Declare(module, "peek", Integer(32), {PointerTypeIn(0)})) {
  const TypePtr number = FloatType::Create(FloatFormat::Double);
  module.AssumeBlas();
  blasErrorHandler = &Declare(module, "xerbla_", nullptr, {PointerTypeIn(0), PointerTypeIn(0)});
  squareRoot = &Declare(module, "sqrt", number, {number});
  function = &Writer(module, *this, size == Size::Small).Write();
}

void RandomProgram::Normalize(const rvsdg::RuleSet &rules, rvsdg::ChangeLog &log) const {
  Dice dice(~seed);
  const uint64_t odds = dice.Among({2, 8, 1000});
  for (const rvsdg::Rule &rule : rules.rules()) {
    if (!rule.isFurtherCase && dice.OneIn(odds))
      log[rule.name].Disable();
  }
  std::mt19937_64 random(seed);
  rvsdg::Rewriter rewriter(rules, log, &random);
  transforms::Normalize(function->definition->body(), rewriter, log);
  Verify(function->definition->body());
}

} // namespace jlm::transforms::check
