#include "llvm-frontend/CallImporter.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

namespace jlm::frontend {
namespace {

static_assert(ir::CallInst::TCK_MustTail == static_cast<int>(TailCall::Required));

/// Whether the call must stay exactly where it is, whatever memory it touches.
bool IsPinned(const ir::CallBase &call) {
  const auto *assembly = dyn_cast<ir::InlineAsm>(call.getCalledOperand());
  const auto takesToken = [](const ir::Value *value) { return value->getType()->isTokenTy(); };
  // It is convergent only so that copies of it are not given different answers.
  if (call.getIntrinsicID() == ir::Intrinsic::is_constant)
    return false;
  return call.getIntrinsicID() == ir::Intrinsic::eh_sjlj_setjmp || call.isMustTailCall() ||
         call.isVolatile() || call.isConvergent() || call.isStrictFP() || call.cannotDuplicate() ||
         call.cannotMerge() || call.hasFnAttr(ir::Attribute::ReturnsTwice) ||
         call.hasOperandBundles() || (assembly && assembly->hasSideEffects()) ||
         takesToken(&call) || ir::any_of(call.args(), takesToken);
}

Effects EffectsOf(const FunctionContext &context, const ir::CallBase &call) {
  const ir::MemoryEffects memory = call.getMemoryEffects();
  // Writes to memory that the program cannot name are how LLVM declares I/O.
  const bool hasHiddenEffects = isModSet(memory.getWithoutLoc(ir::IRMemLocation::ArgMem)
                                             .getWithoutLoc(ir::IRMemLocation::Other)
                                             .getWithoutLoc(ir::IRMemLocation::ErrnoMem)
                                             .getModRef());
  const bool copiesArgument = ir::any_of(
      ir::seq(call.arg_size()), [&](unsigned i) { return call.isPassPointeeByValueArgument(i); });
  const bool isPinned = IsPinned(call);
  // Once it is inlined, a callee needs a state for its own locals.
  const ir::Function *callee = call.getCalledFunction();
  const bool mayBeInlined = !call.isInlineAsm() && (!callee || !callee->isDeclaration() ||
                                                    context.module().SymbolOf(*callee).definition);
  return {.readsMemory = isRefSet(memory.getModRef()) || copiesArgument || mayBeInlined,
          .writesMemory =
              isModSet(memory.getWithoutLoc(ir::IRMemLocation::InaccessibleMem).getModRef()),
          .mayUnwind = !call.doesNotThrow(),
          .isObservable = !call.doesNotThrow() || !call.hasFnAttr(ir::Attribute::WillReturn) ||
                          hasHiddenEffects || isPinned || isa<ir::InvokeInst>(call),
          .staysWithinArguments = memory.onlyAccessesArgPointees() && callee && !mayBeInlined,
          .isPinned = isPinned,
          .onlyMayNotEnd = memory.onlyReadsMemory() && call.doesNotThrow() && !isPinned &&
                           !call.hasFnAttr(ir::Attribute::WillReturn)};
}

/// The declarations of the C library leave much unsaid, such as that `sqrt` returns.
void NarrowToLibraryFunction(const FunctionContext &context, const ir::CallBase &call,
                             Effects &effects) {
  const ir::Function *callee = call.getCalledFunction();
  const OperationInfo *info = callee ? context.module().SymbolOf(*callee).info : nullptr;
  if (!info || !info->Has(trait::Library) || !isa<ir::CallInst>(call) || effects.isPinned ||
      effects.mayUnwind)
    return;
  const Effects known = info->effects();
  effects.isObservable &= known.isObservable;
  effects.writesMemory &= known.writesMemory;
}

/// C calls a function without a prototype as if it were variadic. Once the definition is there and
/// takes those arguments, it is an ordinary call, which can be inlined.
ir::FunctionType *CalledTypeOf(const FunctionContext &context, const ir::CallBase &call) {
  ir::FunctionType *written = call.getFunctionType();
  const auto *callee = dyn_cast<ir::Function>(call.getCalledOperand());
  const bool fits = callee && written->isVarArg() &&
                    (!callee->isDeclaration() || context.module().SymbolOf(*callee).definition) &&
                    !call.isMustTailCall() && call.arg_size() == written->getNumParams() &&
                    callee->getFunctionType() ==
                        ir::FunctionType::get(written->getReturnType(), written->params(), false);
  return fits ? callee->getFunctionType() : written;
}

CallSite SiteOf(const FunctionContext &context, const ir::CallBase &call) {
  CallSite site{.type = std::static_pointer_cast<const FunctionType>(
                    context.module().TypeOf(CalledTypeOf(context, call)).shared()),
                .effects = EffectsOf(context, call),
                .attributes = context.module().AttributesOf(call.getAttributes()),
                .callingConvention = call.getCallingConv()};
  site.mayBeBuiltin =
      !call.isNoBuiltin() && context.module().SymbolOf(*call.getFunction()).traits.mayCallLibrary;
  site.givesNewObject = call.returnDoesNotAlias();
  site.forbidsPoison = call.getAttributes().hasAttrSomewhere(ir::Attribute::NoUndef);
  if (site.mayBeBuiltin)
    NarrowToLibraryFunction(context, call, site.effects);
  if (const auto *plain = dyn_cast<ir::CallInst>(&call))
    site.tail = static_cast<TailCall>(plain->getTailCallKind());
  if (call.getAttributes().hasFnAttr(ir::Attribute::AlwaysInline))
    site.inlineHint = InlineHint::Always;
  if (call.getAttributes().hasFnAttr(ir::Attribute::NoInline))
    site.inlineHint = InlineHint::Never;
  for (unsigned i = 0; i < call.getNumOperandBundles(); ++i) {
    const ir::OperandBundleUse bundle = call.getOperandBundleAt(i);
    site.bundles.emplace_back(bundle.getTagName(), bundle.Inputs.size());
  }
  return site;
}

std::optional<LandingPad> LandingPadOf(const FunctionContext &context, const ir::CallBase &call) {
  const auto *invoke = dyn_cast<ir::InvokeInst>(&call);
  if (!invoke)
    return std::nullopt;
  const ir::LandingPadInst &source = *invoke->getLandingPadInst();
  LandingPad pad{context.TypeOf(source).shared(), source.isCleanup()};
  for (const ir::Value *clause : source.operand_values()) {
    pad.clauses.push_back(clause);
    context.module().CollectSymbols(*clause, pad.symbols);
  }
  return pad;
}

/// A marker must name its alloca directly, which only a static one can promise. Without markers an
/// object just lives longer.
SimpleNode *ImportLifetimeMarker(FunctionContext &context, const ir::CallBase &call) {
  const auto *alloca = dyn_cast<ir::AllocaInst>(call.getArgOperand(0));
  if (!alloca || !alloca->isStaticAlloca())
    return nullptr;
  const auto event = call.getIntrinsicID() == ir::Intrinsic::lifetime_start
                         ? LifetimeOperation::Event::Start
                         : LifetimeOperation::Event::End;
  Output &address = context.ValueOf(*alloca);
  return &context.Add(LifetimeOperation(event, address.type(), 1), {&address});
}

} // namespace

SimpleNode *ImportCall(FunctionContext &context, const ir::CallBase &call) {
  if (call.isLifetimeStartOrEnd())
    return ImportLifetimeMarker(context, call);

  CallSite site = SiteOf(context, call);
  Outputs operands{&context.ValueOf(*call.getCalledOperand())};
  if (!site.effects.isObservable && !call.hasFnAttr(ir::Attribute::Speculatable))
    operands[0] = &context.BehindBarrier(*operands[0]);
  for (const ir::Value *operand : call.data_ops())
    operands.push_back(&context.ValueOf(*operand));
  return &context.Add(
      CallOperation(std::move(site), TypesOf(operands), LandingPadOf(context, call)), operands);
}

} // namespace jlm::frontend
