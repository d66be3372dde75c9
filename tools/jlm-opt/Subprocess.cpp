#include "tools/jlm-opt/Subprocess.hpp"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace jlm::tool {
namespace {

int Checked(int result, const char *call) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), call);
  return result;
}

/// A file without a name, which a child writes and its parent reads.
class Mailbox {
public:
  Mailbox() : descriptor_(Checked(memfd_create("jlm-opt", 0), "memfd_create")) {}
  Mailbox(const Mailbox &) = delete;
  Mailbox &operator=(const Mailbox &) = delete;
  ~Mailbox() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string Read() const {
    const auto contents = ::llvm::MemoryBuffer::getOpenFile(descriptor_, "", UINT64_MAX);
    if (!contents)
      throw std::system_error(contents.getError());
    return (*contents)->getBuffer().str();
  }

private:
  int descriptor_;
};

[[noreturn]] void BeChild(const std::function<std::string()> &work, const Mailbox &report,
                          const Mailbox &output) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::llvm::sys::unregisterHandlers();
  const int nothing = open("/dev/null", O_RDWR);
  dup2(output.descriptor(), STDOUT_FILENO);
  dup2(nothing, STDERR_FILENO);
  if (isatty(STDIN_FILENO) || lseek(STDIN_FILENO, 0, SEEK_SET) != 0)
    dup2(nothing, STDIN_FILENO);
  const std::string text = work();
  ::llvm::raw_fd_ostream(report.descriptor(), /*shouldClose=*/false) << text;
  std::_Exit(0);
}

} // namespace

SubprocessResult InSubprocess(const std::function<std::string()> &work) {
  const Mailbox report;
  const Mailbox output;
  std::fflush(nullptr);
  const pid_t child = Checked(fork(), "fork");
  if (child == 0)
    BeChild(work, report, output);

  int status = 0;
  Checked(waitpid(child, &status, 0), "waitpid");
  SubprocessResult result{report.Read(), output.Read(), {}, WIFSIGNALED(status)};
  if (WIFSIGNALED(status))
    result.accident = strsignal(WTERMSIG(status));
  else if (result.report.empty())
    result.accident = "exits with status " + std::to_string(WEXITSTATUS(status));
  return result;
}

} // namespace jlm::tool
