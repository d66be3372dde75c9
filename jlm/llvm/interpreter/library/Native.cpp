#include "jlm/llvm/interpreter/library/Native.hpp"

#include "jlm/llvm/interpreter/library/Passing.hpp"
#include "jlm/llvm/interpreter/library/Variadic.hpp"

#include <ffi.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/SaveAndRestore.h>

namespace jlm::llvm::interpreter {

/// A signature in libffi's terms. Clang has already lowered it to the ABI, so structs that travel
/// in registers have come apart, and those that travel in memory are `byval`.
struct NativeSignature {
  struct Part {
    Shape shape;
    /// What libffi is given is not the pointer, but the object.
    bool isCopied = false;
    uint64_t offset = 0;
  };

  NativeSignature(const FunctionType &type, const Types &argumentTypes,
                  const Attributes &attributes, const DataLayout &layout);

  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): libffi fills it in.
  ffi_cif interface{};
  std::vector<Part> arguments;
  Shape result;
  /// For the result, which comes first, and the arguments.
  uint64_t bufferSize = 0;

private:
  ffi_type *Translate(const Type &type, bool isSigned, const DataLayout &layout);
  ffi_type *Struct(std::vector<ffi_type *> fields);

  std::vector<ffi_type *> types_;
  std::deque<std::pair<ffi_type, std::vector<ffi_type *>>> structs_;
};

namespace {

constexpr uint64_t BufferAlignment = 16;

/// A smaller struct of bytes would go into registers.
constexpr uint64_t MaxBytesInRegisters = 16;

void Pack(char *bytes, const Shape &shape, ArrayRef<Cell> cells) {
  for (size_t i = 0; i < shape.size(); ++i)
    std::memcpy(bytes + shape[i].offset(), &cells[i].bits, shape[i].size());
}

void Unpack(Cells &cells, const char *bytes, const Shape &shape, const Memory &memory) {
  for (const Piece &piece : shape) {
    Cell cell;
    std::memcpy(&cell.bits, bytes + piece.offset(), piece.size());
    cell.bits &= ::llvm::maskTrailingOnes<uint64_t>(piece.width);
    cells.push_back(piece.isPointer ? memory.WithObject(cell) : cell);
  }
}

std::shared_ptr<NativeSignature> SignatureOf(const Machine &machine, const CallPlan &plan) {
  RequireSystemV(machine, "a call to native code");
  return std::make_shared<NativeSignature>(*plan.site.type, plan.argumentTypes,
                                           Attributes::Of(plan.site), machine.module().layout());
}

} // namespace

NativeSignature::NativeSignature(const FunctionType &type, const Types &argumentTypes,
                                 const Attributes &attributes, const DataLayout &layout) {
  const auto reserve = [&](const Type *value) {
    const uint64_t size = value ? layout.Stride(*value).value_or(0) : 0;
    return std::exchange(bufferSize, bufferSize + ::llvm::alignTo(size + 1, BufferAlignment));
  };
  reserve(type.result().get());
  if (type.result())
    result = ShapeOf(*type.result(), layout);

  for (size_t i = 0; i < argumentTypes.size(); ++i) {
    const auto [copiedBytes, alignment, isSigned] = Passing::Of(attributes.Parameter(i), layout);
    arguments.push_back({ShapeOf(*argumentTypes[i], layout), copiedBytes.has_value(),
                         reserve(argumentTypes[i].get())});
    if (!copiedBytes) {
      types_.push_back(Translate(*argumentTypes[i], isSigned, layout));
      continue;
    }
    if (*copiedBytes <= MaxBytesInRegisters)
      Refuse("a native call with a small struct on the stack");
    types_.push_back(Struct(std::vector(*copiedBytes, &ffi_type_uint8)));
    types_.back()->size = *copiedBytes;
    types_.back()->alignment = alignment;
  }

  ffi_type *returned = type.result() ? Translate(*type.result(), false, layout) : &ffi_type_void;
  // On this ABI a variadic call is like any other, once libffi has said how many vectors it has.
  if (ffi_prep_cif(&interface, FFI_DEFAULT_ABI, types_.size(), returned, types_.data()) != FFI_OK)
    Refuse("a native call of the type " + type.debug_string());
}

ffi_type *NativeSignature::Struct(std::vector<ffi_type *> fields) {
  fields.push_back(nullptr);
  auto &[type, elements] = structs_.emplace_back(ffi_type(), std::move(fields));
  type.type = FFI_TYPE_STRUCT;
  type.elements = elements.data();
  return &type;
}

ffi_type *NativeSignature::Translate(const Type &type, bool isSigned, const DataLayout &layout) {
  const uint64_t bits = layout.BitSize(type).value_or(0);
  if (Is<IntegerType>(type) || Is<PointerType>(type)) {
    if (bits <= 16)
      return bits > 8 ? (isSigned ? &ffi_type_sint16 : &ffi_type_uint16)
                      : (isSigned ? &ffi_type_sint8 : &ffi_type_uint8);
    if (bits <= 64)
      return bits <= 32 ? &ffi_type_uint32 : &ffi_type_uint64;
    if (bits <= 128)
      return Struct({&ffi_type_uint64, &ffi_type_uint64});
  } else if (bits == 32 || bits == 64 || bits == 80) {
    // A short vector travels as the number of its size does.
    return bits == 32 ? &ffi_type_float : (bits == 64 ? &ffi_type_double : &ffi_type_longdouble);
  } else if (const auto *structure = As<StructType>(type);
             structure && structure->fields().size() == 2) {
    ffi_type *first = Translate(*structure->fields()[0], false, layout);
    if (first == &ffi_type_longdouble)
      return &ffi_type_complex_longdouble;
    if (layout.FieldOffsets(*structure)[1] == 8)
      return Struct({first, Translate(*structure->fields()[1], false, layout)});
  }
  Refuse("a native call that passes or gives " + type.debug_string());
}

struct Native::Callback {
  Native &native;
  Function &function;
  std::unique_ptr<NativeSignature> signature = nullptr;
  /// Why native code cannot call it after all.
  std::optional<Fault> refusal = std::nullopt;
  std::unique_ptr<void, void (*)(void *)> closure{nullptr, ffi_closure_free};
};

Native::Native(Machine &machine, Signals &signals) : machine_(machine), signals_(signals) {}

Native::~Native() = default;

std::optional<uint64_t> Native::Find(const std::string &name) {
  using ::llvm::sys::DynamicLibrary;
  [[maybe_unused]] static const bool hasProcess = !DynamicLibrary::LoadLibraryPermanently(nullptr);
  // A name that begins with 1 is spelled as the linker sees it.
  const void *address =
      DynamicLibrary::SearchForAddressOfSymbol(name.substr(name.starts_with('\1')));
  return address ? std::optional(std::bit_cast<uint64_t>(address)) : std::nullopt;
}

std::exception_ptr Native::Call(uint64_t address, Invocation &call) {
  if (!call.plan.native)
    call.plan.native = SignatureOf(machine_, call.plan);
  NativeSignature &signature = *call.plan.native;

  ::llvm::SmallVector<std::max_align_t, 8> buffer(
      ::llvm::divideCeil(signature.bufferSize, sizeof(std::max_align_t)));
  char *bytes = reinterpret_cast<char *>(buffer.data());
  ::llvm::SmallVector<void *, 8> arguments;
  ArrayRef<Cell> cells = call.arguments;
  for (const NativeSignature::Part &part : signature.arguments) {
    Pack(bytes + part.offset, part.shape, cells);
    arguments.push_back(part.isCopied ? HostAddress(cells[0].bits) : bytes + part.offset);
    cells = cells.drop_front(part.shape.size());
  }

  std::exception_ptr thrown;
  Enter([&] {
    try {
      ffi_call(&signature.interface, std::bit_cast<void (*)()>(address), bytes, arguments.data());
    } catch (...) {
      thrown = std::current_exception();
    }
  });
  Unpack(call.results, bytes, signature.result, machine_.memory());
  return thrown;
}

void Native::Enter(::llvm::function_ref<void()> work) {
  // An exception would not do: native code may catch it, or be `noexcept`.
  std::jmp_buf exit;
  const ::llvm::SaveAndRestore running(exit_, &exit);
  if (setjmp(exit) != 0)
    std::rethrow_exception(std::exchange(stop_, nullptr));
  work();
}

uint64_t Native::MakeCallback(Function &function) {
  Callback &callback = *callbacks_.emplace_back(std::make_unique<Callback>(*this, function));
  const DataLayout &layout = machine_.module().layout();
  const auto &type = *As<FunctionType>(*function.symbol.valueType);
  try {
    if (type.IsVariadic())
      Refuse("a call from native code to the variadic function " + NameOf(function.symbol));
    callback.signature = std::make_unique<NativeSignature>(type, type.parameters(),
                                                           Attributes::Of(function.symbol), layout);
  } catch (const Fault &fault) {
    callback.refusal = fault;
    callback.signature =
        std::make_unique<NativeSignature>(FunctionType(nullptr, {}), Types(), Attributes(), layout);
  }

  const auto answer = [](ffi_cif *, void *result, void **arguments, void *data) {
    const auto *called = static_cast<const Callback *>(data);
    called->native.Answer(*called, result, arguments);
  };
  void *entry = nullptr;
  callback.closure.reset(ffi_closure_alloc(sizeof(ffi_closure), &entry));
  if (!callback.closure ||
      ffi_prep_closure_loc(static_cast<ffi_closure *>(callback.closure.get()),
                           &callback.signature->interface, answer, &callback, entry) != FFI_OK)
    Refuse("a function whose address is taken: libffi has no room for " + NameOf(function.symbol));
  return std::bit_cast<uint64_t>(entry);
}

void Native::Answer(const Callback &callback, void *result, void **arguments) {
  if (signals_.Defer(callback.function,
                     callback.signature->arguments.empty() ? nullptr : *arguments,
                     /*isInNativeCode=*/exit_ != nullptr))
    return;
  try {
    const ::llvm::SaveAndRestore<std::jmp_buf *> interpreting(exit_, nullptr);
    if (callback.refusal)
      callback.refusal->Throw();
    const NativeSignature &signature = *callback.signature;
    Cells cells;
    for (void **argument = arguments; const NativeSignature::Part &part : signature.arguments) {
      const void *bytes = part.isCopied ? static_cast<const void *>(argument) : *argument;
      Unpack(cells, static_cast<const char *>(bytes), part.shape, machine_.memory());
      ++argument;
    }
    const Cells results = machine_.Call(callback.function, cells);
    // libffi wants a short integer in a whole register.
    if (!results.empty())
      std::memset(result, 0, sizeof(ffi_arg));
    Pack(static_cast<char *>(result), signature.result, results);
    return;
  } catch (...) {
    stop_ = std::current_exception();
  }
  std::longjmp(*exit_, 1);
}

} // namespace jlm::llvm::interpreter
