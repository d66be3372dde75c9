#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jlm::driver {

/// Is called now and then during a wait, and ends that by throwing.
using CancelCheck = std::function<void()>;

/// One end of a connection between two processes. It does not own its socket.
class Channel {
public:
  explicit Channel(int socket, CancelCheck checkCancelled = nullptr)
      : socket_(socket), checkCancelled_(std::move(checkCancelled)) {}

  /// Thrown if the other end goes too early.
  struct Closed : std::exception {};

  void Send(uint64_t number);
  void Send(std::string_view bytes);
  uint64_t ReceiveNumber();
  std::string ReceiveBytes();
  /// All that comes until the other end goes.
  std::string ReceiveRest();

private:
  void Await(short event);
  void Write(std::string_view bytes);
  /// 0 at the end.
  size_t ReadSome(std::span<char> buffer);
  void Read(std::span<char> buffer);

  int socket_;
  CancelCheck checkCancelled_;
};

/// Another program, which is killed if it has not ended when this goes. Failures throw a
/// `std::system_error`.
class Child {
public:
  /// One of our descriptors, and the number that it has there.
  using Redirection = std::pair<int, int>;

  /// `socketNumber` is the descriptor at which it finds its end of the connection.
  Child(const std::vector<std::string> &command, int socketNumber,
        const std::vector<Redirection> &redirections = {});
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;
  ~Child();

  int socket() const { return socket_; }
  /// False in a copy of the process that has started it, which must leave it alone.
  bool IsOurs() const;
  /// Gives the status as `waitpid` does.
  int Wait();

private:
  pid_t parent_;
  std::optional<pid_t> id_;
  int socket_ = -1;
};

} // namespace jlm::driver
