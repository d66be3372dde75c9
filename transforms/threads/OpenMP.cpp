#include "transforms/threads/OpenMP.hpp"

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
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
  enum Function : uint8_t {
    StartLoop,
    NextRange,
    EndLoop,
    Lock,
    Unlock,
    MaxThreads,
    ErrnoLocation
  };

  explicit Runtime(const Module &module)
      : long_(IntegerType::Create(module.layout().PointerBits(0))) {
    const TypePtr pointer = PointerType::Create();
    const TypePtr i32 = IntegerType::Create(32);
    const TypePtr nothing = FunctionType::Create(nullptr, {});
    signatures_ = {
        {"GOMP_parallel_loop_static",
         FunctionType::Create(nullptr, {pointer, pointer, i32, long_, long_, long_, long_, i32})},
        {"GOMP_loop_static_next", FunctionType::Create(IntegerType::Create(1), {pointer, pointer})},
        {"GOMP_loop_end_nowait", nothing},
        {"GOMP_atomic_start", nothing},
        {"GOMP_atomic_end", nothing},
        {"omp_get_max_threads", FunctionType::Create(i32, {})},
        {"__errno_location", FunctionType::Create(pointer, {})}};
  }

  const TypePtr &long_type() const { return long_; }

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
  TypePtr long_;
  std::vector<std::pair<std::string, TypePtr>> signatures_;
};

/// Makes the launcher, and the task that each thread runs. They share a struct.
///
/// The loop is cut into one share for each thread, and the runtime hands those out. Any number of
/// shares gives the right result, since a program may have a stub for `omp_get_max_threads`.
class Launcher {
public:
  Launcher(Module &module, const Symbol &original, const OutlinedLoop &loop)
      : module_(module), original_(original), loop_(loop), runtime_(module),
        parameters_(As<FunctionType>(*loop.function.valueType)->parameters()) {
    Types fields{i64_, i32_, i64_};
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
    const Wire one = f.Integer(runtime_.long_type(), 1);
    const Wire numThreads =
        f.Cast(CastKind::SExt, runtime_.Call(f, Runtime::MaxThreads).value(), runtime_.long_type());
    const Wire numShares = f.Select(f.Compare(Relation::Sgt, numThreads, one), numThreads, one);
    f.Store(FieldOf(f, shared, NumShares), f.Cast(CastKind::SExt, numShares, i64_));
    const Wire asUsual = f.Integer(i32_, 0);
    runtime_.Call(f, Runtime::StartLoop,
                  {f.AddressOf(task), shared, asUsual, f.Integer(runtime_.long_type(), 0),
                   numShares, one, one, asUsual});
    f.Store(errnoAddress, f.Load(i32_, FieldOf(f, shared, Error)));
    return Finish(f);
  }

private:
  enum Field : uint8_t { FailedChunk, Error, NumShares, FirstParameter };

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
    const Wire numShares = f.Load(i64_, FieldOf(f, shared, NumShares));
    const auto runChunk = [&](Wire first, Wire end) {
      arguments[0] = first;
      arguments[1] = end;
      if (loop_.setsErrno)
        RunKeepingErrno(f, shared, arguments);
      else
        f.Call(loop_.function, arguments);
    };
    ForEachOwnShare(f, [&](Wire share) {
      ForEachChunk(f, {share, numShares}, arguments[0], arguments[1], runChunk);
    });
    return Finish(f);
  }

  void ForEachOwnShare(FunctionBuilder &f, ::llvm::function_ref<void(Wire)> run) const {
    const Wires ends{f.Alloca(runtime_.long_type()), f.Alloca(runtime_.long_type())};
    const auto read = [&](Wire end) {
      return f.Cast(CastKind::SExt, f.Load(runtime_.long_type(), end), i64_);
    };
    const auto runRange = [&] {
      const rvsdg::Local share = f.Declare(read(ends[0]));
      const Wire end = read(ends[1]);
      f.DoWhile([&] {
        run(share);
        f.Assign(share, f.Binary(Add, share, f.Integer(i64_, 1)));
        return f.Compare(Relation::Slt, share, end);
      });
    };
    f.While([&] { return runtime_.Call(f, Runtime::NextRange, ends).value(); }, runRange);
    runtime_.Call(f, Runtime::EndLoop);
  }

  struct Share {
    Wire number;
    Wire outOf;
  };

  /// The chunks are dealt out forwards and backwards in turn, which is fair on a triangle. A thread
  /// gets the same ones when the loop runs again, and so finds their data in its cache.
  void ForEachChunk(FunctionBuilder &f, Share share, Wire first, Wire end,
                    ::llvm::function_ref<void(Wire, Wire)> run) const {
    const Wire numChunks =
        f.Binary(Mul, share.outOf,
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
    const rvsdg::Local place = f.Declare(share.number);
    f.DoWhile([&] {
      const Wire chunk = f.Binary(Add, round, place);
      const Wire from = startOf(chunk);
      const Wire to = startOf(f.Binary(Add, chunk, one));
      f.If(f.Compare(Relation::Ne, from, to), [&] { run(from, to); });
      f.Assign(place, f.Binary(Sub, f.Binary(Sub, share.outOf, one), place));
      f.Assign(round, f.Binary(Add, round, share.outOf));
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
  // Other systems have other names for `errno`, or a `long` that is narrower than a pointer.
  const std::string triple = module.source().TargetTriple();
  if (!::llvm::StringRef(triple).contains("-linux-") ||
      ::llvm::StringRef(triple).contains("android"))
    return "the target is not Linux";
  if (!function.traits.mayCallLibrary)
    return "the function may not call libraries";
  if (Runtime(module).ClashesWith(module))
    return "the module has something else with the name of a function of the runtime";
  return std::nullopt;
}

Symbol &DefineLauncher(Module &module, const Symbol &original, const OutlinedLoop &loop) {
  return Launcher(module, original, loop).Define();
}

} // namespace jlm::transforms
