#include "transforms/threads/OpenMP.hpp"

#include "jlm/llvm/builder/FunctionBuilder.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Parts.hpp"

#include <llvm/ADT/StringRef.h>

namespace jlm::transforms {
namespace {

using enum BinaryKind;

/// Threads take chunks as they come. With so many each, they end together even on a triangle.
constexpr int64_t ChunksPerThread = 16;

/// The functions that are called, as GCC's `libgomp_g.h` and the C library declare them.
class Runtime {
public:
  enum Function : uint8_t {
    StartLoop,
    NextChunk,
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
        {"GOMP_parallel_loop_dynamic",
         FunctionType::Create(nullptr, {pointer, pointer, i32, long_, long_, long_, long_, i32})},
        {"GOMP_loop_dynamic_next",
         FunctionType::Create(IntegerType::Create(1), {pointer, pointer})},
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
class Launcher {
public:
  Launcher(Module &module, const Symbol &original, const OutlinedLoop &loop)
      : module_(module), original_(original), loop_(loop), runtime_(module),
        parameters_(As<FunctionType>(*loop.function.valueType)->parameters()) {
    Types fields{i64_, i32_};
    ::llvm::append_range(fields, ::llvm::drop_begin(parameters_, FirstCaptured));
    shared_ = StructType::Create(fields);
  }

  Symbol &Define() const {
    Symbol &task = DefineTask();
    FunctionBuilder f(module_, DeclarePartOf(module_, original_, ".parallel", nullptr, parameters_));
    const Wire shared = f.Alloca(shared_);
    const Wire errnoAddress = runtime_.Call(f, Runtime::ErrnoLocation).value();
    const Wire first = f.parameter(0);
    const Wire end = f.parameter(1);
    f.Store(FieldOf(f, shared, FailedChunk), first);
    f.Store(FieldOf(f, shared, Error), f.Load(i32_, errnoAddress));
    for (size_t i = FirstCaptured; i < parameters_.size(); ++i)
      f.Store(FieldOf(f, shared, i), f.parameter(i));

    const auto asLong = [&](Wire value) {
      return f.Cast(CastKind::Trunc, value, runtime_.long_type());
    };
    const Wire threads =
        f.Cast(CastKind::ZExt, runtime_.Call(f, Runtime::MaxThreads).value(), i64_);
    const Wire numChunks = f.Binary(Mul, threads, f.Integer(i64_, ChunksPerThread));
    const Wire chunk =
        f.Binary(Add, f.Binary(UDiv, f.Binary(Sub, end, first), numChunks), f.Integer(i64_, 1));
    const Wire step = f.Integer(i64_, 1);
    const Wire asUsual = f.Integer(i32_, 0);
    runtime_.Call(f, Runtime::StartLoop,
                  {f.AddressOf(task), shared, asUsual, asLong(first), asLong(end), asLong(step),
                   asLong(chunk), asUsual});
    f.Store(errnoAddress, f.Load(i32_, FieldOf(f, shared, Error)));
    return Finish(f);
  }

private:
  /// The struct's fields. The captured values have the same numbers among the parameters.
  enum Field : uint8_t { FailedChunk, Error, FirstCaptured };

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
    FunctionBuilder f(module_, DeclarePartOf(module_, original_, ".task", nullptr, {PointerType::Create()}));
    const Wire shared = f.parameter(0);
    const Wires ends{f.Alloca(runtime_.long_type()), f.Alloca(runtime_.long_type())};
    const auto runChunk = [&] {
      Wires arguments;
      for (const Wire &end : ends)
        arguments.push_back(f.Cast(CastKind::SExt, f.Load(runtime_.long_type(), end), i64_));
      for (size_t i = FirstCaptured; i < parameters_.size(); ++i)
        arguments.push_back(f.Load(parameters_[i], FieldOf(f, shared, i)));
      if (loop_.setsErrno)
        RunKeepingErrno(f, shared, arguments);
      else
        f.Call(loop_.function, arguments);
    };
    f.While([&] { return runtime_.Call(f, Runtime::NextChunk, ends).value(); }, runChunk);
    runtime_.Call(f, Runtime::EndLoop);
    return Finish(f);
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
