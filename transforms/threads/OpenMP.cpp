#include "transforms/threads/OpenMP.hpp"

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Parts.hpp"

#include <llvm/ADT/StringRef.h>

namespace jlm::transforms {
namespace {

using enum BinaryKind;

/// Two suffice where the work grows evenly, and each border costs misses: a core's prefetcher takes
/// lines from beyond it.
constexpr int64_t ChunksPerThread = 2;
constexpr int64_t IrregularChunksPerThread = 16;

/// The functions that are called, as GCC's `libgomp_g.h` and the C library declare them.
class Runtime {
public:
  enum Function : uint8_t { Fork, ThreadNumber, NumThreads, Lock, Unlock, ErrnoLocation };

  Runtime() {
    const TypePtr pointer = PointerType::Create();
    const TypePtr i32 = IntegerType::Create(32);
    const TypePtr nothing = FunctionType::Create(nullptr, {});
    signatures_ = {{"GOMP_parallel", FunctionType::Create(nullptr, {pointer, pointer, i32, i32})},
                   {"omp_get_thread_num", FunctionType::Create(i32, {})},
                   {"omp_get_num_threads", FunctionType::Create(i32, {})},
                   {"GOMP_atomic_start", nothing},
                   {"GOMP_atomic_end", nothing},
                   {"__errno_location", FunctionType::Create(pointer, {})}};
  }

  bool ClashesWith(const Module &module) const {
    return std::ranges::any_of(signatures_, [&](const auto &signature) {
      const Symbol *known = module.FindSymbol(signature.first);
      return known && (known->isLocal || *known->valueType != *signature.second);
    });
  }

  std::optional<Wire> Call(FunctionBuilder &f, Function function,
                           const Wires &arguments = {}) const {
    const auto &[name, type] = signatures_[function];
    return f.Call(f.module().DeclareFunction(name, type), arguments);
  }

private:
  std::vector<std::pair<std::string, TypePtr>> signatures_;
};

/// Makes the launcher, and the task that each thread runs. They share a struct.
class Launcher {
public:
  Launcher(Module &module, const Symbol &original, const OutlinedLoop &loop)
      : module_(module), original_(original), loop_(loop),
        parameters_(As<FunctionType>(*loop.function.valueType)->parameters()) {
    Types fields{i64_, i32_};
    ::llvm::append_range(fields, parameters_);
    shared_ = StructType::Create(fields);
  }

  Symbol &Define() const {
    Symbol &task = DefineTask();
    FunctionBuilder f(module_,
                      DeclarePartOf(module_, original_, ".parallel", nullptr, parameters_));
    const Wire shared = f.Alloca(shared_);
    const Wire errnoAddress = runtime_.Call(f, Runtime::ErrnoLocation).value();
    f.Store(FieldOf(f, shared, FailedChunk), f.parameter(0));
    f.Store(FieldOf(f, shared, Error), f.Load(i32_, errnoAddress));
    for (size_t i = 0; i < parameters_.size(); ++i)
      f.Store(FieldOf(f, shared, FirstParameter + i), f.parameter(i));
    const Wire asUsual = f.Integer(i32_, 0);
    runtime_.Call(f, Runtime::Fork, {f.AddressOf(task), shared, asUsual, asUsual});
    f.Store(errnoAddress, f.Load(i32_, FieldOf(f, shared, Error)));
    return Finish(f);
  }

private:
  enum Field : uint8_t { FailedChunk, Error, FirstParameter };

  /// With debug info, each call needs a location.
  Symbol &Finish(FunctionBuilder &f) const {
    const Handle location = module_.source().EntryLocationOf(f.symbol());
    ForEachNode(f.Return().body(), [&](Node &node) { node.annotations.location = location; });
    return f.symbol();
  }

  Wire FieldOf(FunctionBuilder &f, Wire shared, size_t field) const {
    return f.ElementAddress(shared_, shared,
                            {f.Integer(i32_, 0), f.Integer(i32_, static_cast<int64_t>(field))});
  }

  Symbol &DefineTask() const {
    FunctionBuilder f(module_,
                      DeclarePartOf(module_, original_, ".task", nullptr, {PointerType::Create()}));
    const Wire shared = f.parameter(0);
    Wires arguments;
    for (size_t i = 0; i < parameters_.size(); ++i)
      arguments.push_back(f.Load(parameters_[i], FieldOf(f, shared, FirstParameter + i)));
    ForEachOwnChunk(f, arguments[0], arguments[1], [&](Wire first, Wire end) {
      arguments[0] = first;
      arguments[1] = end;
      if (loop_.setsErrno)
        RunKeepingErrno(f, shared, arguments);
      else
        f.Call(loop_.function, arguments);
    });
    return Finish(f);
  }

  /// The chunks are dealt out forwards and backwards in turn, which is fair on a triangle. A thread
  /// gets the same ones when the loop runs again, and so finds their data in its cache.
  void ForEachOwnChunk(FunctionBuilder &f, Wire first, Wire end,
                       ::llvm::function_ref<void(Wire, Wire)> run) const {
    const auto ask = [&](Runtime::Function function) {
      return f.Cast(CastKind::ZExt, runtime_.Call(f, function).value(), i64_);
    };
    const Wire numThreads = ask(Runtime::NumThreads);
    const Wire numChunks =
        f.Binary(Mul, numThreads,
                 f.Integer(i64_, loop_.isIrregular ? IrregularChunksPerThread : ChunksPerThread));
    const Wire length = f.Binary(Sub, end, first);
    const Wire size = f.Binary(UDiv, length, numChunks);
    const Wire numLonger = f.Binary(URem, length, numChunks);
    const auto startOf = [&](Wire chunk) {
      const Wire extra = f.Select(f.Compare(Relation::Ult, chunk, numLonger), chunk, numLonger);
      return f.Binary(Add, first, f.Binary(Add, f.Binary(Mul, chunk, size), extra));
    };
    const Wire one = f.Integer(i64_, 1);
    const rvsdg::Local round = f.Declare(f.Integer(i64_, 0));
    const rvsdg::Local place = f.Declare(ask(Runtime::ThreadNumber));
    f.DoWhile([&] {
      const Wire chunk = f.Binary(Add, round, place);
      const Wire from = startOf(chunk);
      const Wire to = startOf(f.Binary(Add, chunk, one));
      f.If(f.Compare(Relation::Ne, from, to), [&] { run(from, to); });
      f.Assign(place, f.Binary(Sub, f.Binary(Sub, numThreads, one), place));
      f.Assign(round, f.Binary(Add, round, numThreads));
      return f.Compare(Relation::Ne, round, numChunks);
    });
  }

  /// The error of the last chunk that has one counts.
  void RunKeepingErrno(FunctionBuilder &f, Wire shared, const Wires &arguments) const {
    const Wire address = runtime_.Call(f, Runtime::ErrnoLocation).value();
    f.Store(address, f.Integer(i32_, 0));
    f.Call(loop_.function, arguments);
    const Wire error = f.Load(i32_, address);
    f.If(f.Compare(Relation::Ne, error, f.Integer(i32_, 0)), [&] {
      runtime_.Call(f, Runtime::Lock);
      f.If(f.Compare(Relation::Sge, arguments[0], f.Load(i64_, FieldOf(f, shared, FailedChunk))),
           [&] {
             f.Store(FieldOf(f, shared, FailedChunk), arguments[0]);
             f.Store(FieldOf(f, shared, Error), error);
           });
      runtime_.Call(f, Runtime::Unlock);
    });
  }

  Module &module_;
  const Symbol &original_;
  const OutlinedLoop &loop_;
  Runtime runtime_;
  const Types &parameters_;
  TypePtr i32_ = IntegerType::Create(32);
  TypePtr i64_ = IntegerType::Create(64);
  TypePtr shared_;
};

} // namespace

std::optional<std::string_view> WhyNoThreads(const Module &module, const Symbol &function) {
  // Other systems have other names for `errno`.
  const std::string triple = module.source().TargetTriple();
  if (!::llvm::StringRef(triple).contains("-linux-") ||
      ::llvm::StringRef(triple).contains("android"))
    return "the target is not Linux";
  if (!function.traits.mayCallLibrary)
    return "the function may not call libraries";
  if (Runtime().ClashesWith(module))
    return "the module has something else with the name of a function of the runtime";
  return std::nullopt;
}

Symbol &DefineLauncher(Module &module, const Symbol &original, const OutlinedLoop &loop) {
  return Launcher(module, original, loop).Define();
}

} // namespace jlm::transforms
