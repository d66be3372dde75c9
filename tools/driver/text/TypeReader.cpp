#include "tools/driver/text/TypeReader.hpp"

#include "jlm/llvm/ir/Custom.hpp"

namespace jlm::driver::text {
namespace {

bool IsScalar(const Type &type) {
  return Is<IntegerType>(type) || Is<FloatType>(type) || Is<PointerType>(type);
}

TypePtr ReadPointer(Scanner &tokens) {
  if (!tokens.Take("addrspace"))
    return PointerTypeIn(0);
  tokens.Expect("(");
  const uint32_t space = ReadAddressSpace(tokens);
  tokens.Expect(")");
  return PointerTypeIn(space);
}

} // namespace

TypeReader::TypeReader(LlvmPart &part, Dialects dialects) : part_(part), dialects_(dialects) {
  Types types{MemoryStateType::Create(), IOStateType::Create()};
  for (const size_t format :
       ir::seq_inclusive<size_t>(0, static_cast<size_t>(FloatFormat::DoubleDouble)))
    types.push_back(FloatType::Create(static_cast<FloatFormat>(format)));
  ir::LLVMContext &context = part.module().getContext();
  for (ir::Type *type : {ir::Type::getTokenTy(context), ir::Type::getMetadataTy(context),
                         ir::Type::getX86_AMXTy(context)})
    types.push_back(part.context().TypeOf(type).shared());
  for (const TypePtr &type : types)
    words_[type->debug_string()] = type->shared();
}

TypePtr TypeReader::TryRead(Scanner &tokens) {
  if (tokens.Take("ptr"))
    return ReadPointer(tokens);
  const ir::StringRef word = tokens.Peek();
  if (const auto known = words_.find(word); known != words_.end()) {
    tokens.Next();
    // It follows from the split that the state comes from.
    if (tokens.Peek() == "{" && Is<MemoryStateType>(*known->second))
      TakeStateName(tokens);
    return known->second;
  }
  if (uint32_t bits = 0; word.starts_with("i") && !word.drop_front().getAsInteger(10, bits)) {
    if (bits == 0 || bits > ir::IntegerType::MAX_INT_BITS)
      tokens.FailExpecting("an integer type of 1 to 2^23 bits");
    tokens.Next();
    return words_[word] = IntegerType::Create(bits);
  }
  if (word.starts_with("%"))
    return part_.ReadNamedType(tokens).shared();
  if (word == "target")
    return part_.ReadTargetType(tokens).shared();
  if (tokens.Take("["))
    return ReadSequence(tokens, /*isVector=*/false);
  if (tokens.Take("{"))
    return ReadStruct(tokens, /*isPacked=*/false);
  if (tokens.Take("<"))
    return tokens.Take("{") ? ReadStruct(tokens, /*isPacked=*/true)
                            : ReadSequence(tokens, /*isVector=*/true);
  for (const auto &dialect : dialects_) {
    if (const TypePtr own = dialect->ReadType(tokens))
      return Intern(own);
  }
  return nullptr;
}

TypePtr TypeReader::ReadValueType(Scanner &tokens) {
  const Scanner start = tokens;
  TypePtr type = TryRead(tokens);
  if (!type || type->IsState())
    start.FailExpecting("the type of a value");
  return type;
}

TypePtr TypeReader::ReadSymbolType(Scanner &tokens) {
  TypePtr result = tokens.Take("void") ? nullptr : ReadValueType(tokens);
  if (result && tokens.Peek() != "(")
    return result;
  tokens.Expect("(");
  Types parameters;
  bool isVariadic = false;
  while (!isVariadic && tokens.Peek() != ")") {
    if (!parameters.empty())
      tokens.Expect(",");
    isVariadic = tokens.Take("...");
    if (!isVariadic)
      parameters.push_back(ReadValueType(tokens));
  }
  tokens.Expect(")");
  return FunctionType::Create(result, std::move(parameters), isVariadic);
}

std::shared_ptr<const FunctionType> TypeReader::ReadSignature(Scanner &tokens) {
  const Scanner start = tokens;
  auto type = std::dynamic_pointer_cast<const FunctionType>(ReadSymbolType(tokens));
  if (!type)
    start.FailExpecting("the type of a function");
  return type;
}

TypePtr TypeReader::ReadSequence(Scanner &tokens, bool isVector) {
  const bool isScalable = isVector && tokens.Take("vscale x");
  const Scanner start = tokens;
  const uint64_t length = isVector ? ReadSmallNumber(tokens) : tokens.Number();
  tokens.Expect("x");
  const TypePtr element = ReadValueType(tokens);
  if (isVector && (length == 0 || !IsScalar(Represented(*element))))
    start.Fail("a vector needs at least one element, of a scalar type");
  tokens.Expect(isVector ? ">" : "]");
  return isVector ? TypePtr(VectorType::Create(element, length, isScalable))
                  : ArrayType::Create(element, length);
}

TypePtr TypeReader::ReadStruct(Scanner &tokens, bool isPacked) {
  Types fields;
  while (!tokens.Take("}")) {
    if (!fields.empty())
      tokens.Expect(",");
    fields.push_back(ReadValueType(tokens));
  }
  if (isPacked)
    tokens.Expect(">");
  return StructType::Create(std::move(fields), isPacked);
}

} // namespace jlm::driver::text
