// RUN: %as-native %s %t

#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <vector>

struct Noisy {
  ~Noisy() { std::cout << "cleanup " << std::uncaught_exceptions() << '\n'; }
};
struct Padding {
  virtual ~Padding() = default;
  int value = 4;
};
struct Failure : Padding, std::runtime_error {
  Failure() : std::runtime_error("own failure") {}
  ~Failure() override { std::cout << "destroyed\n"; }
};

static const Noisy global;

static void attempt(const std::function<void()> &work) {
  try {
    const Noisy noisy;
    try {
      work();
    } catch (int number) {
      std::cout << "number " << number << '\n';
      throw;
    }
  } catch (const std::exception &error) {
    std::cout << error.what() << (dynamic_cast<const Padding *>(&error) ? " with padding\n" : "\n");
  } catch (const char *text) {
    std::cout << text << '\n';
  } catch (...) {
    std::cout << "something\n";
  }
}

int main() {
  attempt([] { throw 7; });
  attempt([] { throw "text"; });
  attempt([] { throw Failure(); });
  attempt([] { std::vector<int>(2).at(2); });
  attempt([] { std::stoi("none"); });

  std::exception_ptr saved;
  try {
    throw Failure();
  } catch (...) {
    saved = std::current_exception();
  }
  attempt([&] { std::rethrow_exception(saved); });
  saved = nullptr;

  // The library and the inline code take turns at a string's block.
  std::map<std::string, std::shared_ptr<std::string>> texts;
  for (int i = 0; i < 40; ++i) {
    auto &text = texts[std::to_string(i % 3)];
    text = std::make_shared<std::string>(text ? *text : "a start of more than fifteen bytes");
    std::ostringstream stream(*text, std::ios::ate);
    stream << ' ' << i * 0.5;
    text->replace(0, 1, "an even longer").append(stream.str(), stream.str().size() - 4);
  }
  std::cout << texts["1"]->size() << ' ' << texts["1"]->substr(200) << std::endl;
}
