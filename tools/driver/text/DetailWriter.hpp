#pragma once

#include "rvsdg/dump/TextDetails.hpp"
#include "tools/driver/text/LlvmPartWriter.hpp"
#include "tools/driver/text/MarkText.hpp"

namespace jlm::driver::text {

/// Adds the switches that differ from the usual ones.
void AddSwitches(const Switches &own, const Switches &usual, rvsdg::DetailList &details);

/// Writes all that a node of the LLVM dialect has beyond what `debug_string` shows, and its notes.
class DetailWriter final : public rvsdg::TextDetails {
public:
  explicit DetailWriter(LlvmPartWriter &part);

  std::string Spell(const Type &type) override;
  std::string Spell(const rvsdg::Operation &operation) override;
  void AddDetails(const Node &node, rvsdg::DetailList details) override;
  bool Shows(const rvsdg::Note &note) const override;
  void Write(const rvsdg::Note &note, const rvsdg::Arena &arena, std::string &text) override;

  const MarkWriter &marks() const { return marks_; }

private:
  void AddOperation(const rvsdg::Operation &operation, rvsdg::DetailList &details);
  void AddCall(const CallOperation &call, rvsdg::DetailList &details);
  void AddBlas(const blas::BlasOperation &routine, rvsdg::DetailList &details);
  void AddForeignValue(Handle value, rvsdg::DetailList &details);
  void AddAnnotations(const Node &node, rvsdg::DetailList &details);
  void AddMetadata(const rvsdg::Metadata &metadata, rvsdg::DetailList &details);
  void WriteOperand(const rvsdg::Note &note, size_t index, const rvsdg::Arena &arena,
                    std::string &text);

  LlvmPartWriter &part_;
  MarkWriter marks_;
  /// By LLVM's number.
  ir::SmallVector<ir::StringRef> kindNames_;
};

} // namespace jlm::driver::text
