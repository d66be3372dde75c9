#include "tools/driver/processes/Child.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace jlm::driver {
namespace {

/// A person notices no shorter delay.
constexpr int MillisecondsBetweenChecks = 50;
constexpr size_t BytesPerRead = size_t{1} << 16U;

bool IsWorthRetrying() {
  return errno == EINTR || errno == EAGAIN;
}

} // namespace

void Channel::Await(short event) {
  pollfd wanted{socket_, event, 0};
  do {
    if (checkCancelled_)
      checkCancelled_();
  } while (poll(&wanted, 1, checkCancelled_ ? MillisecondsBetweenChecks : -1) <= 0);
}

void Channel::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (IsWorthRetrying())
      Await(POLLOUT);
    else
      throw Closed();
  }
}

size_t Channel::ReadSome(std::span<char> buffer) {
  while (true) {
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count >= 0 || !IsWorthRetrying())
      return std::max<ssize_t>(count, 0);
    Await(POLLIN);
  }
}

void Channel::Read(std::span<char> buffer) {
  while (!buffer.empty()) {
    const size_t count = ReadSome(buffer);
    if (count == 0)
      throw Closed();
    buffer = buffer.subspan(count);
  }
}

void Channel::Send(uint64_t number) {
  Write({reinterpret_cast<const char *>(&number), sizeof number});
}

void Channel::Send(std::string_view bytes) {
  Send(bytes.size());
  Write(bytes);
}

uint64_t Channel::ReceiveNumber() {
  uint64_t number = 0;
  Read({reinterpret_cast<char *>(&number), sizeof number});
  return number;
}

std::string Channel::ReceiveBytes() {
  std::string bytes(ReceiveNumber(), '\0');
  Read(bytes);
  return bytes;
}

std::string Channel::ReceiveRest() {
  std::string bytes;
  std::vector<char> buffer(BytesPerRead);
  while (const size_t count = ReadSome(buffer))
    bytes.append(buffer.data(), count);
  return bytes;
}

Child::Child(const std::vector<std::string> &command, int socketNumber,
             const std::vector<Redirection> &redirections)
    : parent_(getpid()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const ::llvm::scope_exit cleanUp([&] {
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
  });
  posix_spawn_file_actions_adddup2(&actions, ends[1], socketNumber);
  for (const auto &[ours, theirs] : redirections)
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);

  std::vector<char *> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](const std::string &word) { return const_cast<char *>(word.c_str()); });
  pid_t id = 0;
  if (const int error =
          posix_spawn(&id, arguments[0], &actions, nullptr, arguments.data(), environ)) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  }
  id_ = id;
  socket_ = ends[0];
}

Child::~Child() {
  close(socket_);
  if (id_ && IsOurs()) {
    kill(*id_, SIGKILL);
    Wait();
  }
}

bool Child::IsOurs() const {
  return getpid() == parent_;
}

int Child::Wait() {
  int status = 0;
  while (waitpid(id_.value(), &status, 0) < 0 && errno == EINTR) {
  }
  id_.reset();
  return status;
}

} // namespace jlm::driver
