#include "tools/driver/processes/Server.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/Program.hpp"
#include "tools/driver/jit/CompiledModule.hpp"
#include "tools/driver/processes/Messages.hpp"

#include <fcntl.h>
#include <llvm/Support/Memory.h>
#include <llvm/Support/Process.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <csignal>
#include <cstring>
#include <thread>

namespace jlm::driver {
namespace {

using llvm::Stop;

/// Enough for any vector.
constexpr size_t BlockAlignment = 64;

class Engine {
public:
  virtual ~Engine() = default;
  virtual void *NewBlock(std::string_view bytes) = 0;
  /// Frees it.
  virtual std::string TakeBlock(void *block) = 0;
  /// Does what is not to count as the time of a call.
  virtual void Prepare(const std::string & /*function*/) {}
  virtual Runner::Result Call(const std::string &function, std::span<const uint64_t> words) = 0;
};

class Interpreting final : public Engine {
public:
  Interpreting(const std::string &text, uint64_t maxSteps)
      : program_(Program::Parse(text)), interpreter_(program_.graph(), {.maxSteps = maxSteps}) {}

  void *NewBlock(std::string_view bytes) override {
    return interpreter_.NewBlock(bytes, BlockAlignment);
  }
  std::string TakeBlock(void *block) override { return interpreter_.TakeBlock(block); }

  Runner::Result Call(const std::string &name, std::span<const uint64_t> words) override {
    const llvm::Module &module = program_.graph();
    const llvm::Symbol &function = *module.FindSymbol(name);
    const auto &signature = *As<llvm::FunctionType>(*function.valueType);
    llvm::Values arguments;
    for (const auto &[type, word] : ::llvm::zip_equal(signature.parameters(), words))
      arguments.emplace_back(*type,
                             ::llvm::APInt(64, word).trunc(module.layout().BitSize(*type).value()));
    const llvm::Value result = interpreter_.Call(function, arguments);
    if (result.IsPoison())
      throw Stop(Stop::Reason::UndefinedBehaviour,
                 "@" + rvsdg::QuoteName(name) + " has returned poison");
    return {signature.result() ? result.bits().getZExtValue() : 0, interpreter_.NumSteps()};
  }

private:
  Program program_;
  llvm::Interpreter interpreter_;
};

class Compiling final : public Engine {
public:
  explicit Compiling(const std::string &text)
      : program_(Program::Parse(text)), code_(program_.Lower()) {}

  /// It ends just before a page that cannot be touched, so that running far past its end crashes.
  void *NewBlock(std::string_view bytes) override {
    using ::llvm::sys::Memory;
    const size_t page = ::llvm::sys::Process::getPageSizeEstimate();
    const size_t size = ::llvm::alignTo(bytes.size(), page);
    std::error_code error;
    ::llvm::sys::OwningMemoryBlock pages(Memory::allocateMappedMemory(
        size + page, nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
    char *end = error ? nullptr : static_cast<char *>(pages.base()) + size;
    if (error || mprotect(end, page, PROT_NONE) != 0)
      throw std::bad_alloc();
    char *block = end - ::llvm::alignTo(bytes.size(), BlockAlignment);
    std::ranges::copy(bytes, block);
    blocks_.emplace(block, Block{std::move(pages), bytes.size()});
    return block;
  }
  std::string TakeBlock(void *block) override {
    const auto taken = blocks_.extract(block);
    return {static_cast<char *>(block), taken.mapped().size};
  }

  void Prepare(const std::string &function) override { entry_ = code_.EntryOf(function); }
  Runner::Result Call(const std::string & /*function*/, std::span<const uint64_t> words) override {
    return {entry_(words.data())};
  }

private:
  struct Block {
    ::llvm::sys::OwningMemoryBlock pages;
    size_t size;
  };

  Program program_;
  jit::CompiledModule code_;
  jit::CompiledModule::Entry entry_ = nullptr;
  std::unordered_map<void *, Block> blocks_;
};

/// Makes the reply say so if the work fails, unless something has failed before.
void Attempt(Reply &reply, ::llvm::function_ref<void()> work) {
  const auto fail = [&](Stop::Reason reason, const char *message, int status) {
    if (reply.failure.empty())
      reply = {message, reason, {static_cast<uint64_t>(status)}};
  };
  try {
    work();
  } catch (const Stop &stop) {
    fail(stop.reason(), stop.what(), stop.status());
  } catch (const rvsdg::Error &error) {
    fail(Stop::Reason::Refused, error.what(), 0);
  } catch (const UserError &error) {
    fail(Stop::Reason::Refused, error.what(), 0);
  } catch (const std::exception &error) {
    fail(Stop::Reason::Aborted, (std::string("uncaught exception: ") + error.what()).c_str(), 0);
  }
}

void Answer(Engine &engine, const Request &request, Reply &reply) {
  std::vector<void *> blocks;
  Attempt(reply, [&] {
    engine.Prepare(request.function);
    for (const std::string &bytes : request.blocks)
      blocks.push_back(engine.NewBlock(bytes));
    std::vector<uint64_t> words;
    words.reserve(request.arguments.size());
    for (const auto &[bits, block] : request.arguments)
      words.push_back(bits + (block ? std::bit_cast<uint64_t>(blocks[*block]) : 0));
    const auto start = std::chrono::steady_clock::now();
    reply.result = engine.Call(request.function, words);
    reply.result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  for (void *block : blocks)
    Attempt(reply, [&] {
      reply.blocks.push_back({std::bit_cast<uint64_t>(block), engine.TakeBlock(block)});
    });
}

/// Even in an endless loop, and even if the runner's process was killed.
void EndWithRunner() {
  std::thread([] {
    pollfd hangUp{ServerSocket, POLLRDHUP, 0};
    while (poll(&hangUp, 1, -1) <= 0) {
    }
    std::_Exit(0);
  }).detach();
}

} // namespace

void ServeCalls() {
  // A terminal sends this to both processes, and it is the runner that decides.
  std::signal(SIGINT, SIG_IGN);
  const rlimit noCoreDump{};
  setrlimit(RLIMIT_CORE, &noCoreDump);
  fcntl(ServerSocket, F_SETFD, FD_CLOEXEC);
  EndWithRunner();
  try {
    Channel channel(ServerSocket);
    const auto kind = static_cast<Runner::Engine>(channel.ReceiveNumber());
    const uint64_t maxSteps = channel.ReceiveNumber();
    const std::string text = channel.ReceiveBytes();
    std::unique_ptr<Engine> engine;
    while (true) {
      const Request request = Request::ReceiveFrom(channel);
      Reply reply;
      Attempt(reply, [&] {
        if (!engine && kind == Runner::Engine::Jit)
          engine = std::make_unique<Compiling>(text);
        else if (!engine)
          engine = std::make_unique<Interpreting>(text, maxSteps);
        Answer(*engine, request, reply);
      });
      std::fflush(nullptr);
      reply.SendTo(channel);
    }
  } catch (const Channel::Closed &) {
    std::_Exit(0);
  }
}

} // namespace jlm::driver
