#include "tools/jlm-opt/Remarks.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "transforms/manager/Counterparts.hpp"

#include <fmt/core.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LLVMRemarkStreamer.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace jlm::tool {
namespace {

namespace ir = ::llvm;
using transforms::Remark;

/// A regular expression for the names of passes. An empty one chooses none.
class PassPattern {
public:
  PassPattern(std::string_view flag, const std::string &text) {
    std::string fault;
    if (!text.empty() && !regex_.emplace(text).isValid(fault))
      throw driver::UserError(
          fmt::format("{} takes a regular expression, but got '{}': {}", flag, text, fault));
  }

  bool IsGiven() const { return regex_.has_value(); }
  bool Matches(ir::StringRef pass) const { return regex_ && regex_->match(pass); }

private:
  std::optional<ir::Regex> regex_;
};

/// LLVM prints the remarks that this chooses.
class RemarkFilter final : public ir::DiagnosticHandler {
public:
  explicit RemarkFilter(const RemarkRequests &requests)
      : passed_("--pass-remarks", requests.passed),
        missed_("--pass-remarks-missed", requests.missed),
        analysis_("--pass-remarks-analysis", requests.analysis) {}

  bool isPassedOptRemarkEnabled(ir::StringRef pass) const override { return passed_.Matches(pass); }
  bool isMissedOptRemarkEnabled(ir::StringRef pass) const override { return missed_.Matches(pass); }
  bool isAnalysisRemarkEnabled(ir::StringRef pass) const override {
    return analysis_.Matches(pass);
  }
  bool isAnyRemarkEnabled() const override {
    return passed_.IsGiven() || missed_.IsGiven() || analysis_.IsGiven();
  }

private:
  PassPattern passed_;
  PassPattern missed_;
  PassPattern analysis_;
};

/// LLVM's name if there is one, since that is what people's flags and tools know.
std::string PassNameFor(const Remark &remark, const transforms::Registry &registry) {
  const auto names = registry.HasPassOrRule(remark.pass)
                         ? LlvmNamesOf(registry.PassNamed(remark.pass))
                         : std::vector<std::string_view>();
  return std::string(names.empty() ? remark.pass : names.front());
}

template <class Diagnostic>
void Diagnose(const Remark &remark, const std::string &passName, ir::LLVMContext &context) {
  // LLVM takes the function's name from a block, but the real ones are in the graph.
  const std::unique_ptr<ir::Function> standIn(
      ir::Function::Create(ir::FunctionType::get(ir::Type::getVoidTy(context), false),
                           ir::GlobalValue::ExternalLinkage, remark.function));
  const ir::DebugLoc place(static_cast<const ir::DILocation *>(remark.location));
  context.diagnose(Diagnostic(passName.c_str(), remark.pass, place,
                              ir::BasicBlock::Create(context, "", standIn.get()))
                   << remark.text);
}

void SendToLlvm(const Remark &remark, const transforms::Registry &registry,
                ir::LLVMContext &context) {
  const std::string pass = PassNameFor(remark, registry);
  switch (remark.kind) {
  case Remark::Kind::Passed: return Diagnose<ir::OptimizationRemark>(remark, pass, context);
  case Remark::Kind::Missed: return Diagnose<ir::OptimizationRemarkMissed>(remark, pass, context);
  case Remark::Kind::Analysis:
    return Diagnose<ir::OptimizationRemarkAnalysis>(remark, pass, context);
  }
}

} // namespace

transforms::RemarkHandler ChooseRemarkHandler(const CommandLine &line,
                                              const transforms::Registry &registry,
                                              ir::LLVMContext &context) {
  const bool llvmListens =
      context.getLLVMRemarkStreamer() || context.getDiagHandlerPtr()->isAnyRemarkEnabled();
  if (!line.printsRemarks && !llvmListens)
    return nullptr;
  return [&, llvmListens, said = std::set<std::string>()](const Remark &remark) mutable {
    const std::string text =
        fmt::format("{}{}remark: in {}: {} [{}]\n", remark.place, remark.place.empty() ? "" : ": ",
                    rvsdg::QuoteName(remark.function), remark.text, remark.pass);
    if (!remark.place.empty() && !said.insert(text).second)
      return;
    if (line.printsRemarks)
      driver::PrintReport(text);
    if (llvmListens)
      SendToLlvm(remark, registry, context);
  };
}

RemarkListener::RemarkListener(const RemarkRequests &requests, ir::LLVMContext &context)
    : requests_(requests), context_(context) {
  context.setDiagnosticHandler(std::make_unique<RemarkFilter>(requests));
  const PassPattern checked("--pass-remarks-filter", requests.recorded);
  if (!requests.recordFile.empty())
    cantFail(setupLLVMOptimizationRemarks(context, stream_, requests.recorded,
                                          requests.recordFormat, /*RemarksWithHotness=*/false));
}

RemarkListener::~RemarkListener() {
  finalizeLLVMOptimizationRemarks(context_);
}

void RemarkListener::Finish() {
  finalizeLLVMOptimizationRemarks(context_);
  if (!requests_.recordFile.empty())
    driver::WriteFile(requests_.recordFile, record_);
}

} // namespace jlm::tool
